"""model.json: writing it, checking it, and bringing the files of earlier releases up to date."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from genesift.errors import InputError
from genesift.prepare.normalisers import NORMALISERS

FORMAT_VERSION = 2

Content = dict[str, Any]
Built = TypeVar("Built")

_FORMAT_1_DISTANCE = 3.0


def write_model(content: Content, path: Path) -> None:
    content = {"format_version": FORMAT_VERSION, **content}
    lines = [f"  {json.dumps(key)}: {json.dumps(value, allow_nan=False)}" for key, value in content.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def holds_a_model(path: Path) -> bool:
    with path.open("rb") as file:
        return b'"format_version"' in file.read(100)


def read_model(path: Path, build: Callable[[Content], Built]) -> Built:
    fix = "Copy it again from the study's results."
    try:
        content = json.loads(path.read_bytes())
        version = content.pop("format_version")
        if version > FORMAT_VERSION:
            raise InputError(f"{path} has format version {version}, which needs a newer genesift.")
        fault = next(_faults(content, version), None)
        if fault:
            raise InputError(f"{path} is damaged: {fault}. {fix}")
        return build(_from_format_1(content) if version == 1 else content)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a whole genesift model. {fix}") from error


def _from_format_1(old: Content) -> Content:
    expected = dict(old["expectations"])
    (lowest, highest), within_sd = np.array(expected.pop("class_means")), np.array(expected.pop("within_sd"))
    # Format 1 does not say which class has a gene's highest mean. Its weights are the best guess.
    weights = np.array(old["weights"])
    places = (weights - weights.min(axis=0)) / np.maximum(np.ptp(weights, axis=0), 1e-300)
    expected |= {"n_samples": 0, "knows_classes": False, "landmark_means": [], "least_correlation": -1.0}
    return old | {
        "measured_as": old["genes"],
        "roles": ["marker"] * len(old["genes"]),
        "normalise": "profile" if old["profile_genes"] else "none",
        "class_means": (lowest + places * (highest - lowest)).tolist(),
        "covariance": np.diag(within_sd**2).tolist(),
        "expectations": expected | {"distance": max(_FORMAT_1_DISTANCE, expected["distance"])},
    }


def _faults(content: Content, version: int) -> Iterator[str]:
    expected = content["expectations"]
    n_classes, n_genes, fields = len(content["classes"]), len(content["genes"]), expected | content
    shapes: dict[str, tuple[int, ...]] = {
        "mean": (n_genes,),
        "sd": (n_genes,),
        "weights": (n_classes, n_genes),
        "intercepts": (n_classes,),
        "sharpness": (),
        "reference": (len(content["profile_genes"]),),
        "distance": (),
        "least_magnitude": (),
    }
    shapes |= {key: (2 * bool(fields["spread"]),) for key in ("level", "spread", "negative_share")}
    names = {"classes": n_classes, "genes": n_genes, "symbols": n_genes}
    if version == 1:
        shapes |= {"class_means": (2, n_genes), "within_sd": (n_genes,)}
    else:
        shapes |= {"class_means": (n_classes, n_genes), "covariance": (n_genes, n_genes), "threshold": ()}
        shapes |= {"landmark_means": (len(fields["landmarks"]) * bool(fields["landmark_means"]),)}
        shapes |= {"least_correlation": (), "n_samples": ()}
        names |= {"measured_as": n_genes, "roles": n_genes}
    for key, shape in shapes.items():
        if not _are_numbers(fields[key], shape):
            yield f"`{key}` does not hold a finite number for each of its {n_genes} genes or {n_classes} classes"
    for key, count in names.items():
        if len(fields[key]) != count or not all(isinstance(name, str) for name in fields[key]):
            yield f"`{key}` does not hold {count} names"
    is_linear, prevalence = content["scale"] == "linear", content.get("prevalence")
    soundness = {
        "classes": len(set(content["classes"])) == n_classes > 1,
        "genes": len(set(content["genes"])) == n_genes > 0,
        "positive": content["positive"] == (content["classes"][-1] if n_classes == 2 else None),
        "scale": content["scale"] in NORMALISERS,
        "floor": (not is_linear and content["floor"] is None)
        or (_are_numbers(content["floor"], ()) and content["floor"] > 0),
        "sd": min(content["sd"], default=0) > 0,
        "sharpness": content["sharpness"] > 0,
        "profile_genes": version > 1
        or bool(content["profile_genes"]) == (content["scale"] in ("counts", "linear")),
        "normalise": version == 1
        or content["normalise"] in (["profile"] if content["reference"] else ["panel", "none"]),
        "prevalence": prevalence is None or (n_classes == 2 and 0 < prevalence < 1),
        "about": "usable" in content["about"],
        "format_version": version in range(1, FORMAT_VERSION + 1),
    }
    yield from (f"`{key}` has an impossible value" for key, is_sound in soundness.items() if not is_sound)


def _are_numbers(value: Any, shape: tuple[int, ...]) -> bool:
    cells = np.array(value, dtype=object)
    return cells.shape == shape and all(
        type(cell) in (int, float) and np.isfinite(cell) for cell in cells.flat
    )
