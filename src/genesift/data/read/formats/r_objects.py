"""The vectors, lists and tables in a file that R saved.

rdata parses the file. Its converter is not used, as it fails on the promises and environments of Bioconductor's
objects, reads a logical NA as true, and converts every part whether it is needed or not.
"""

import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genesift.data import limits
from genesift.data.read.files import extension, reading
from genesift.errors import InputError


class RObject:
    def __init__(self, node: Any, path: Path) -> None:
        while node.info.type.name in ("REF", "PROM"):  # a promise that was kept holds its value first
            node = node.referenced_object or node.value[0]
        self.node, self.type, self.path = node, node.info.type.name, path

    @cached_property
    def attributes(self) -> dict[str, "RObject"]:
        """These are also the slots of an S4 object, where a symbol stands for NULL."""
        return {name: item for name, item in self._pairs(self.node.attributes) if item.type != "SYM"}

    @cached_property
    def items(self) -> list[tuple[str, "RObject"]]:
        """The parts of a list or an environment, or the slots of an S4 object."""
        match self.type:
            case "VEC":
                parts = [RObject(node, self.path) for node in self.node.value]
                names = self.attributes["names"].text() if "names" in self.attributes else [""] * len(parts)
                return list(zip(names, parts, strict=True))
            case "LIST":
                return self._pairs(self.node)
            case "ENV":
                chains = [self.node.value.frame, *(self.node.value.hash_table.value or ())]
                return [pair for chain in chains for pair in self._pairs(chain)]
        return list(self.attributes.items()) if self.type == "S4" else []

    def find(self, *routes: str) -> "RObject | None":
        """The part at the end of the first of these routes, such as `phenoData/data`, that exists."""
        for route in routes:
            step, _, rest = route.partition("/")
            part = dict(self.items).get(step)
            if part := part and (part.find(rest) if rest else part):
                return part
        return None

    def __getitem__(self, route: str) -> "RObject":
        if part := self.find(route):
            return part
        raise KeyError(route)

    def text(self) -> list[str]:
        return ["" if pd.isna(cell) else str(cell) for cell in self.vector()]

    def vector(self) -> Any:
        """Numbers as floats with NaN, and all else as objects with None. A factor gives its levels."""
        if self.type == "STR":
            cells = [node.value and node.value.decode(errors="replace") for node in self.node.value]
            return np.array([cell or None for cell in cells], object)
        if self.type == "REAL":
            return np.where(np.isnan(self.node.value), np.nan, self.node.value)  # R's NA makes NumPy warn
        codes = self.node.value if self.type in ("INT", "LGL") else np.empty(0, int)
        values = np.ma.filled(codes, 1).astype(object)
        if "levels" in self.attributes:
            values = np.array([None, *self.attributes["levels"].text(), None], object)[np.ma.filled(codes, 1)]
        values[np.ma.getmaskarray(codes)] = None
        return values

    @property
    def is_matrix(self) -> bool:
        is_dense = self.type in ("REAL", "INT") and "dim" in self.attributes
        return (
            len(self.attributes["dim"].vector()) == 2
            if is_dense
            else bool(self.find("p") and self.find("Dim"))
        )

    @property
    def is_table(self) -> bool:
        is_frame = self.type == "VEC" and "row.names" in self.attributes
        return is_frame or self.is_matrix or bool(self.find("listData") and self.find("nrows"))

    def table(self) -> pd.DataFrame:
        """A matrix, a data frame or Bioconductor's DataFrame. Columns that are not plain vectors are left out."""
        if self.is_matrix:
            return self._matrix()
        listed = self.find("listData") or self
        row_names = self.attributes.get("row.names") or self.attributes.get("rownames")
        plain = [
            (name, part) for name, part in listed.items if not part.items and "dim" not in part.attributes
        ]
        columns = [
            (name, part.vector()) for name, part in plain if part.type in ("STR", "REAL", "INT", "LGL")
        ]
        index = row_names.text() if row_names else None
        if index and row_names and row_names.type == "INT" and not index[0]:  # R's short form of 1, 2, 3, ...
            index = None
        table = pd.DataFrame(dict(enumerate(cells for _, cells in columns)), index=index).infer_objects()
        return table.set_axis([name for name, _ in columns], axis=1)

    def _matrix(self) -> pd.DataFrame:
        shape = tuple((self.find("Dim") or self.attributes["dim"]).vector())
        limits.check_values(self.path, shape[0] * shape[1])
        if self.type == "S4":  # sparse, by columns
            values, columns = np.zeros(shape), np.repeat(np.arange(shape[1]), np.diff(self["p"].node.value))
            values[self["i"].node.value, columns] = self["x"].vector()
        else:
            flat = (
                self.vector() if self.type == "REAL" else np.ma.filled(self.node.value.astype(float), np.nan)
            )
            values = flat.reshape(shape, order="F")
        dimnames = self.find("Dimnames") or self.attributes.get("dimnames")
        rows, header = [part.text() or None for _, part in dimnames.items] if dimnames else (None, None)
        return pd.DataFrame(values, rows, header, copy=False)

    def _pairs(self, node: Any) -> list[tuple[str, "RObject"]]:
        pairs = []
        while node is not None and node.info.type.name == "LIST":
            name = RObject(node.tag, self.path).node.value.value.decode(errors="replace") if node.tag else ""
            pairs.append((name, RObject(node.value[0], self.path)))
            node = node.value[1]
        return pairs


def read_objects(path: Path) -> dict[str, RObject]:
    """The objects of an .RData file by name, or the one of an .rds file."""
    from rdata.parser import parse_file  # slow to import, and most inputs are text

    with reading(path), warnings.catch_warnings(action="ignore"):
        limits.check_bytes(path, 8 * limits.MAX_VALUES, "Save only the object that holds the values.")
        try:
            content = RObject(parse_file(path).object, path)
        except Exception as error:  # the parser has no error of its own for damage
            raise InputError(f"{path} is not a whole R data file. Save it again with saveRDS().") from error
    return {path.stem: content} if extension(path) == ".rds" else dict(content.items)
