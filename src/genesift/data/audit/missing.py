"""Values that are missing more often in one class than in the others."""

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.data.findings import Finding, warning
from genesift.wording import counted, some

_BY_LUCK = 0.05  # that any gene is named
_LEAST_DIFFERENCE = 0.25  # between the shares missing


def report_missing_by_class(
    is_missing: Bools, labels: list[str], genes: list[str], findings: list[Finding]
) -> None:
    patchy = np.flatnonzero(is_missing.any(axis=0))
    classes, y = np.unique(labels, return_inverse=True)
    if not len(patchy) or len(classes) < 2:
        return
    sizes = np.bincount(y)[:, None]
    counts = np.array([is_missing[y == code].sum(axis=0)[patchy] for code in range(len(classes))])
    totals = counts.sum(axis=0)
    differs = counts / sizes - (totals - counts) / (len(y) - sizes) >= _LEAST_DIFFERENCE
    luck = np.ones(counts.shape)
    for code in range(len(classes)):
        these = differs[code]
        luck[code, these] = upper_tail(counts[code, these], totals[these], sizes[code, 0], len(y))
    # A gene with few gaps could never be named, so it does not count as a try.
    n_tries = max(1, int((totals >= 4).sum())) * len(classes)
    least = luck.min(axis=0)
    if named := [k for k in np.argsort(least, kind="stable") if least[k] * n_tries < _BY_LUCK]:
        code = int(luck[:, named[0]].argmin())
        message = (
            f"Missing values follow the class in {counted(len(named), 'gene')}: "
            f"{some((genes[patchy[k]] for k in named), 20)}. The first is missing in {counts[code, named[0]]} of "
            f"{counted(sizes[code, 0], 'sample')} of class '{classes[code]}'. Imputing hides that. If an empty "
            "cell means below detection, write 0 there (for logs, the lowest value measured; for Ct, the last "
            "cycle). If not, check whether the classes were measured differently."
        )
        findings.append(warning("missing_by_class", message))


def upper_tail(hits: Ints, marked: Ints, drawn: int, total: int) -> Floats:
    """The chance of at least `hits` among `drawn` of `total` samples, of which `marked` are hits (Fisher's test)."""
    log_factorial = np.concatenate([[0], np.cumsum(np.log(np.arange(1, total + 1)))])

    def log_ways(n: Ints | int, k: Ints | int) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[np.subtract(n, k)])

    tail = np.zeros(len(hits))
    for extra in range(50):  # this far out in the tail, the terms fall fast
        fits = hits + extra <= np.minimum(marked, drawn)
        k, m = hits[fits] + extra, marked[fits]
        tail[fits] += np.exp(log_ways(m, k) + log_ways(total - m, drawn - k) - log_ways(total, drawn))
    return tail
