"""The rows of long tables as numbers, without the controls and the wells that failed."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from genesift.arrays import Bools, Floats
from genesift.data import names
from genesift.data.findings import Audited, Finding, note, warning
from genesift.data.read.cells import NO_CT, decimal_mark, is_undetected, parse_rows
from genesift.data.read.long.producers import Flag
from genesift.data.read.long.table import LongTable, named
from genesift.data.read.measures import chosen_measure, scale_of
from genesift.data.read.request import Request
from genesift.errors import InputError
from genesift.scales import LAST_CYCLE, Scale
from genesift.wording import counted, some

UNDETECTED = np.inf  # as a Ct
_CODES_FOR_UNDETECTED = (NO_CT, LAST_CYCLE, 0, -1)
_LOWEST_MEDIAN_CT = 10  # a column of lower ones holds differences, whatever it is called
_GLIMPSE = 20_000  # cells that show the decimal mark


@dataclass(frozen=True)
class Wells:
    """A row for each well or, in other tables, for each value."""

    rows: (
        pd.DataFrame
    )  # sample, gene, value, word (in place of a value), file and flag. Pooled text is categories.
    about: pd.DataFrame  # the tables' own columns
    scale: Scale | None

    @classmethod
    def of(cls, table: LongTable, name: str, request: Request) -> Audited[Self]:
        """`name` stands for the sample or the gene, if the table has no column of it."""
        asked = [column for column in table.cells if names.folded(column) == names.folded(request.layer)]
        measures = list(dict.fromkeys([*table.measures, *asked]))
        measure, findings = chosen_measure(table.path, measures, request)
        values, words = _numbers(table, measure)
        flags, scale = _flags(table), scale_of(measure)
        if _are_cycles(table, measure, values, request):
            values, scale = _cycles(values, words, flags, table.is_export), Scale.CT
            words[values == UNDETECTED] = ""
        elif scale is Scale.CT:
            scale = None
        keys = {"sample": table.sample, "gene": table.gene}
        rows = {key: table.cells[column] if column else name for key, column in keys.items()}
        rows |= {"value": values, "word": words, "file": name, "flag": flags}
        about = table.cells.drop(columns=measures)
        return cls(pd.DataFrame(rows, copy=False), about, scale), findings

    def of_samples(self) -> Audited[Self]:
        """Only the rows that measure a gene in a sample. One that failed stays, without its value."""
        rows, flags = self.rows, self.rows["flag"]
        is_control = flags.isin([Flag.BLANK, Flag.CONTROL])
        is_named = (rows["sample"] != "") & (rows["gene"] != "")
        has_failed = (flags == Flag.FAILED) & is_named
        noun = "well" if self.scale is Scale.CT else "value"
        aside = {
            "of controls and standards": is_control,
            "flagged as failed or omitted": has_failed,
            "without a sample or a gene": ~is_control & ~is_named & np.isfinite(rows["value"]),
        }
        told = [f"{counted(int(these.sum()), noun)} {why}" for why, these in aside.items() if these.any()]
        findings = [note("set_aside", f"Set aside {'; '.join(told)}.")] if told else []
        findings += _amplified_blanks(rows) if self.scale is Scale.CT else []
        if len(doubted := rows["sample"][(flags == Flag.DOUBTED) & is_named].unique()):
            message = f"Kept, though the instrument's quality control warns of them: {some(doubted, 20)}."
            findings.append(warning("quality", message))
        rows = rows.assign(value=rows["value"].mask(has_failed), word=rows["word"].mask(has_failed))
        kept = is_named & ~is_control & ~_is_note(rows)
        parts = (rows, self.about) if kept.all() else (rows[kept], self.about[kept])
        return type(self)(*parts, self.scale), findings


def _numbers(table: LongTable, measure: str) -> tuple[Floats, np.ndarray]:
    """The values, and the words that stand in place of some."""
    cells = table.cells[measure]
    if cells.dtype.kind in "fiu":
        return cells.to_numpy(float, na_value=np.nan, copy=True), np.full(len(cells), "", object)
    codes, kinds = pd.factorize(cells)
    text = np.array(kinds, object)
    text[text == "-"] = ""
    glimpse = text[codes[:: len(codes) // _GLIMPSE + 1]].tolist()
    if scale_of(measure) is Scale.CT:  # never in the thousands, though 24.125 beside 999 looks so
        glimpse = [cell for cell in glimpse if not cell.isdecimal()]
    numbers, found = parse_rows([text.tolist()], decimal_mark(table.path, glimpse))
    words = np.full(len(text), "", object)
    for (_, kind), word in found.items():
        words[kind] = "" if names.FAILED.fullmatch(word) else word
    return numbers[0][codes], words[codes]


def _flags(table: LongTable) -> np.ndarray:
    """Each row's first flag, or None."""
    flags = np.full(len(table.cells), None, object)
    for flag, columns, cells in reversed(table.producer.flags):
        for column in named(table.cells.columns, columns):
            flags[table.cells[column].isin(named(table.cells[column].unique(), cells))] = flag
    if (flags == Flag.PLEXSET).any():
        raise InputError(
            f"{table.path} is of a PlexSet run, with eight samples in each file. Calibrate the probe sets in "
            "nSolver, and give its table of counts."
        )
    return flags


def _are_cycles(table: LongTable, measure: str, values: Floats, request: Request) -> bool:
    wanted, stated = request.scale or request.model_scale, scale_of(measure)
    if (stated or wanted) is not Scale.CT:
        return False
    measured = values[(values != 0) & (values < NO_CT)]
    if len(measured) and np.median(measured) < _LOWEST_MEDIAN_CT:
        return False
    if request.scale not in (None, Scale.CT, Scale.AS_IS) and table.is_export:
        raise InputError(
            f"{table.path} holds raw cycles in '{measure}', which contradicts `scale: {request.scale}`. Remove it."
        )
    return request.scale in (None, Scale.CT, Scale.AS_IS)


def _cycles(values: Floats, words: np.ndarray, flags: np.ndarray, is_export: bool) -> Floats:
    """An instrument that has no word for undetected leaves the cell empty, or writes N/A."""
    has_word: Bools = pd.Series(words).isin(list(filter(is_undetected, set(words)))).to_numpy()
    is_blank = np.isnan(values) & (words == "") & is_export & ~(has_word | (values == NO_CT)).any()
    flags[(flags == Flag.FAILED) & (values == NO_CT)] = None  # Fluidigm fails every chamber that stays dark
    is_dark = has_word | is_blank | np.isin(values, _CODES_FOR_UNDETECTED) | (flags == Flag.UNAMPLIFIED)
    return np.where(is_dark, UNDETECTED, values)


def _amplified_blanks(rows: pd.DataFrame) -> list[Finding]:
    blanks = rows[(rows["flag"] == Flag.BLANK) & (rows["value"] < LAST_CYCLE)].sort_values("value")
    if blanks.empty:
        return []
    earliest = [f"{row.gene} at cycle {row.value:.1f}" for row in blanks.drop_duplicates("gene").itertuples()]
    message = (
        f"A no-template control amplified in {counted(len(blanks), 'well')}: {some(earliest, 20)}. "
        "Values near or after that cycle may be contamination."
    )
    return [warning("control_amplified", message)]


def _is_note(rows: pd.DataFrame) -> pd.Series:
    """A line such as `Exported by, Ann` has no value, and its 'sample' occurs nowhere else."""
    is_empty = rows["value"].isna() & rows["flag"].isna()
    return is_empty & ~rows["sample"].duplicated(keep=False) & (rows["gene"].nunique() > 1)
