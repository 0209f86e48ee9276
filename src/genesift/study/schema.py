"""Checks a config against the schema, in words that say what to fix, and fills in the defaults."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from genesift.data.wording import nearest
from genesift.errors import InputError
from genesift.paths import ROOT

_EXPONENT_NUMBER = re.compile(r"[+-]?\d+\.?\d*[eE][+-]?\d+")
_TEXT_KEYS = {"name", "label", "group", "batch", "classes", "positive"}


@cache
def schema() -> dict[str, Any]:
    return yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text(encoding="utf-8"))


def checked(config: dict[str, Any]) -> dict[str, Any]:
    config = _as_meant(config)
    errors = Draft202012Validator(schema()).iter_errors(config)
    # A misspelt key is also a missing one, and the spelling is the better news.
    error = min(errors, key=lambda error: error.validator != "additionalProperties", default=None)
    if error is not None:
        place = error.json_path.removeprefix("$").lstrip(".") or "top level"
        raise InputError(f"In the config ({place}): {_explain(error)}")
    return _with_defaults(config, schema())


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    return f"unknown {kind} {name!r}. {nearest(name, known)}"


def _as_meant(value: Any, key: str = "") -> Any:
    """Undo YAML's surprises: `1e-3` is a number, a numeric name is text, an empty `group:` is unset."""
    if isinstance(value, dict):
        keeps_nulls = key in ("selectors", "extractors", "classifiers")
        return {str(k): _as_meant(v, str(k)) for k, v in value.items() if v is not None or keeps_nulls}
    if isinstance(value, list):
        return [_as_meant(item, key) for item in value]
    if key == "name" and isinstance(value, int | float):
        return str(value)
    if isinstance(value, str) and key not in _TEXT_KEYS and _EXPONENT_NUMBER.fullmatch(value):
        value = float(value)
    is_count = key in ("gene_counts", "max_genes", "permutations", "seed", "folds", "repeats", "prefilter")
    return int(value) if is_count and isinstance(value, float) and value.is_integer() else value


def _explain(error: ValidationError) -> str:
    rules: Any = error.schema
    if error.validator == "additionalProperties":
        given: Any = error.instance
        return unknown(
            "key", next(key for key in given if key not in rules["properties"]), rules["properties"]
        )
    if error.validator == "pattern":
        return f"{error.instance!r} is not allowed. Expected: {rules['description']}"
    return f"{error.message}."


def _with_defaults(config: dict[str, Any], rules: dict[str, Any]) -> dict[str, Any]:
    filled = {}
    for key, rule in rules["properties"].items():
        value = config.get(key, rule.get("default"))
        filled[key] = _with_defaults(value, rule) if isinstance(value, dict) else value
    return filled
