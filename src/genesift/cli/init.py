"""`genesift init`: look at a user's files and write a config for them."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from genesift.errors import InputError

CONFIG = Path("config/config.yaml")
_FOLDS = 10  # what the audit assumes; a run audits again with the config's own number

_COMMENTS = {
    "name": "the results go to a folder of this name",
    "label": "the column that holds the classes",
    "scale": "counts, linear (intensities, TPM, ratios), log or as_is",
    "group": "samples that share this stay on one side of every split",
    "batch": "checked for confounding with the label",
    "classes": "only these are used",
    "positive": "the class that sensitivity is about",
    "annotation": "gene ids and their symbols, for enrichment",
}
_SUGGESTIONS = {"group": "patient", "batch": "site", "annotation": "symbols.tsv"}
_OTHER_KEYS = """
# Every other key has a default. These are the ones most often changed:
# selectors: [moderated_lda, t_test, svm_rfe]   # fewer selectors make a quicker study
# max_genes: 20                                 # the largest signature
# permutations: 100                             # adds a p-value, at 100 times the work
"""


def init(
    expression: Annotated[
        Path, typer.Option(help="The expression matrix, with genes in rows or in columns.")
    ],
    samples: Annotated[
        Path | None, typer.Option(help="The sample sheet, unless the matrix has the labels.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="The column that holds the classes.")] = None,
    group: Annotated[
        str | None, typer.Option(help="A column, such as the patient, whose samples stay together.")
    ] = None,
    batch: Annotated[
        str | None, typer.Option(help="A column to check for confounding with the label.")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(help="counts, linear, log or as_is. Proposed if left out.")
    ] = None,
    classes: Annotated[
        list[str] | None, typer.Option(help="Use only this class. Give it once for each.")
    ] = None,
    positive: Annotated[str | None, typer.Option(help="The class that sensitivity is about.")] = None,
    annotation: Annotated[
        str | None, typer.Option(help="A table of gene ids and symbols, or a catalog name.")
    ] = None,
) -> None:
    """Read and audit your files, and write config/config.yaml for them."""
    if CONFIG.exists() or CONFIG.is_symlink():
        raise InputError(f"{CONFIG} exists already, and is never overwritten. Edit it, or move it away.")

    from genesift.data.load import load_dataset

    given = {
        "name": _name_for(expression),
        "expression": str(expression),
        "samples": samples and str(samples),
        "label": label,
        "scale": scale,
        "group": group,
        "batch": batch,
        "classes": classes or None,
        "positive": positive,
        "annotation": annotation,
    }
    entry = {key: value for key, value in given.items() if value is not None}
    _fetch_annotation(annotation)
    dataset, findings = load_dataset(entry, _FOLDS, guess_scale=True)
    for finding in sorted(findings, key=lambda finding: finding.level == "warning"):
        typer.echo(f"Warning: {finding.message}" if finding.level == "warning" else finding.message)

    _write(_config_text(given | {"scale": dataset.scale, "positive": dataset.positive}))
    typer.echo(f"\nWrote {CONFIG}. Check it, then start the study with: genesift run --cores 2")


def _name_for(expression: Path) -> str:
    return re.sub(r"[^\w-]+", "_", expression.name.partition(".")[0]).strip("_-") or "study"


def _fetch_annotation(annotation: str | None) -> None:
    from genesift.data.catalog.download import fetch
    from genesift.data.catalog.entries import ANNOTATIONS, DOWNLOADS, annotation_file

    if annotation in ANNOTATIONS and (path := annotation_file(annotation)).name in DOWNLOADS:
        fetch(path.name, path)


def _config_text(entry: dict[str, Any]) -> str:
    settings = {key: f"{key}: {_quoted(value)}" for key, value in entry.items() if value is not None}
    settings |= {key: f"# {key}: {example}" for key, example in _SUGGESTIONS.items() if key not in settings}
    lines = [f"{text:<32} # {_COMMENTS[key]}" if key in _COMMENTS else text for key, text in settings.items()]
    return "datasets:\n  - " + "\n    ".join(lines) + "\n" + _OTHER_KEYS


def _quoted(value: str | list[str]) -> str:
    """JSON's quoting is YAML's too, and keeps `no`, `007` and `a: b` as text."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in text)


def _write(text: str) -> None:
    try:
        CONFIG.parent.mkdir(exist_ok=True)
        with CONFIG.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(
            f"Cannot write {CONFIG} ({error.strerror}). Run this in a folder of your own."
        ) from error
