"""A study's data after reading and auditing, and its form on disk."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints

_VALUES, _DESCRIPTION = "values.npy", "description.json"
_ARRAYS = ("y", "groups", "is_test")


@dataclass(frozen=True)
class Dataset:
    name: str
    values: Floats  # (samples, genes), C-contiguous float64 on the file's own scale; NaN where missing
    samples: list[str]
    genes: list[str]  # unique
    symbols: list[str]  # one per gene; "" where unknown
    classes: list[str]  # of two, the second is the positive class
    y: Ints  # each sample's index into `classes`
    groups: Ints  # codes from 0; samples that share one stay on one side of every split
    scale: str  # counts, linear, log or as_is
    floor: float | None  # for linear; None leaves it to each training fold
    is_test: Bools | None  # the published test set, where there is one
    checksums: dict[str, str]  # SHA-256 of each input file, by file name

    @property
    def positive(self) -> str | None:
        return self.classes[1] if len(self.classes) == 2 else None

    def save(self, folder: str | Path) -> None:
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / _VALUES, self.values)
        described = {
            field.name: getattr(self, field.name) for field in fields(self) if field.name != "values"
        }
        (folder / _DESCRIPTION).write_text(json.dumps(described, default=np.ndarray.tolist), encoding="utf-8")

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """The values are mapped, so a step that reads few of them pays for few."""
        described = json.loads((Path(folder) / _DESCRIPTION).read_text(encoding="utf-8"))
        described |= {key: np.array(described[key]) for key in _ARRAYS if described[key] is not None}
        return cls(values=np.asarray(np.load(Path(folder) / _VALUES, mmap_mode="r")), **described)
