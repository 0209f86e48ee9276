"""Clinical measurements that stand among the genes."""

import re
from collections import Counter
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from genesift.arrays import Bools, Floats
from genesift.data.audit.columns import words_in
from genesift.data.audit.likeness import spread_out
from genesift.data.catalog.nomenclature import are_symbols
from genesift.data.read.joined import Joined

_CLINICAL = re.compile(
    "os|pfs|dfs|rfs|dss|dmfs|efs|pfi|dfi|survival|follow|followup|days?|weeks?|months?|years?|yrs|age|time"
    "|purity|ploidy|cellularity|stage|grade|gleason|ecog|score|weight|height|bmi|size|dose|event|status"
    "|censored|death|dead|relapse|recurrence|smoking|smoker|percent|mito|fraction|reads|depth"
)
_BESIDE = re.compile(
    "at|to|of|in|up|last|free|overall|disease|progression|tumou?r|diagnosis|dx|initial|pathologic(al)?|clinical"
    "|vital|pack|body|birth|onset|since|total|mapped|surv|pct|mt|library|risk|cm|mm|kg|mg|surgery|metastasis|patient"
)
_BIOLOGICAL = re.compile(r"(?i:rna|gfp|cherry|tomato|lacz|^affx|^ercc|^mt-|mir-|let-|_at$)|^Cre$")
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{2,}(?![^\W_])")
_FORM = str.maketrans(ascii_lowercase + ascii_uppercase + digits, "a" * 26 + "A" * 26 + "9" * 10)
_FEWEST_GENES = 10  # to show what a gene's values are like
_SAMPLES = 200  # enough to show a column's range
_LARGEST_LOG = 50  # the last cycle of a qPCR
_RARE_COUNT, _RARE_ONE_IN = 8, 100  # a form of name this rare is not the platform's
_FAR_WIDER = 3  # times the range of the most variable gene


def clinical_columns(joined: Joined, columns: list[int]) -> set[int]:
    """Columns that no gene is named like, and whose values no gene has or whose name is plainly clinical."""
    names = [joined.matrix.genes[column] for column in columns]
    is_odd = _have_odd_names(names)
    if not is_odd.any():
        return set()
    is_clinical = np.array([odd and _reads_clinical(name) for name, odd in zip(names, is_odd, strict=True)])
    if (~is_odd).sum() >= max(_FEWEST_GENES, is_odd.sum()):
        rows = np.array(joined.rows)[spread_out(len(joined.rows), _SAMPLES)]
        is_clinical[is_odd] |= _have_odd_values(joined.matrix.cells[rows][:, columns], is_odd)
    return {columns[k] for k in np.flatnonzero(is_clinical)}


def _have_odd_names(names: list[str]) -> Bools:
    """Whether each is no symbol, and either holds a word in a rare form or is a bare word among symbols."""
    forms = re.sub(r"([aA9])\1+", r"\1", "\0".join(names).translate(_FORM)).split("\0")
    counts, few = Counter(forms), max(_RARE_COUNT, len(names) // _RARE_ONE_IN)
    is_symbol = are_symbols(names)
    among_symbols = 2 * sum(is_symbol) > len(names)
    return np.array(
        [
            not known
            and (counts[form] <= few or (among_symbols and name.isalpha()))
            and bool(_WORD.search(name))
            and not _BIOLOGICAL.search(name)
            for name, form, known in zip(names, forms, is_symbol, strict=False)
        ],
        bool,
    )


def _reads_clinical(name: str) -> bool:
    """Every word counts, as `survival motor neuron` is a gene."""
    words = [word for word in words_in(name) if not _BESIDE.fullmatch(word)]
    is_numbered = re.fullmatch(r"[A-Za-z]+-\d+", name)  # as the worm's age-1 is
    return bool(words) and all(map(_CLINICAL.fullmatch, words)) and not is_numbered


def _have_odd_values(values: Floats, is_odd: Bools) -> Bools:
    """For each odd name, whether its values are of another kind or range than those of all other columns."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    is_gene = ~is_odd & (low < high)
    if not is_gene.any():
        return np.zeros(is_odd.sum(), bool)
    is_whole = (abs(values - np.rint(values)) > 0).sum(axis=0) == 0
    share_whole, lowest, highest = is_whole[is_gene].mean(), low[is_gene].min(), high[is_gene].max()
    differs = (is_whole & (share_whole == 0)) | (~is_whole & (share_whole == 1))
    if max(highest, -lowest) <= _LARGEST_LOG:  # without logs, a real gene can dwarf all others
        widest = (high - low)[is_gene].max()
        differs |= (high < lowest) | (high > highest + widest) | (high - low > _FAR_WIDER * widest)
    else:
        differs |= (low < 0) & (lowest >= 0)
    return (differs & (low < high))[is_odd]
