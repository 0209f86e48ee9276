"""RSGSA's gain in stability over SVM-RFE on colon, under the readings of its paper that no config can express.

python -m benchmarks.rsgsa_readings
"""

import numpy as np
import pandas as pd
from scipy.stats import zscore
from threadpoolctl import threadpool_limits

from benchmarks.catalog import loaded
from benchmarks.peers import svm
from genesift import RSGSA, SVMRFE
from genesift.evaluation.splits import resampled_rows
from genesift.evaluation.stability import mean_jaccard

GENE_COUNTS = (50, 100, 150, 200)
N_SEEDS, N_RESAMPLES = 10, 10


def own_orders(X: np.ndarray, y: np.ndarray, seed: int) -> list[np.ndarray]:
    return [selector.fit(X, y).ranking_.argsort() for selector in (RSGSA(tol=0, random_state=seed), SVMRFE())]


def one_norm_orders(X: np.ndarray, y: np.ndarray, seed: int) -> list[np.ndarray]:
    return [svm.rsgsa(X, y, seed), svm.svm_rfe_by_tenths(X, y)]


# How a resample's values are prepared, whether it is drawn with replacement, and who ranks its genes.
READINGS = {
    "log values": (lambda X: zscore(np.log2(X)), True, own_orders),
    "intensities over 1,000, without z-scores": (lambda X: X / 1000, True, own_orders),
    "resamples without replacement": (zscore, False, own_orders),
    "the 1-norm SVM for both": (zscore, True, one_norm_orders),
}


def gain(reading: str, seed: int) -> float:
    prepare, replaces, orders_of = READINGS[reading]
    colon = loaded("colon", scale="as_is", group="none", batch="none")
    y, rng, orders = colon.target.y, np.random.default_rng(seed), []
    for resample in range(N_RESAMPLES):
        rows = resampled_rows(y, rng, replaces)
        orders.append(orders_of(prepare(colon.values[rows]), y[rows], seed * N_RESAMPLES + resample))
    rsgsa, svm_rfe = (
        np.array([mean_jaccard([order[:count] for order in own]) for count in GENE_COUNTS])
        for own in zip(*orders, strict=True)
    )
    return float(np.mean(rsgsa / svm_rfe - 1))


if __name__ == "__main__":
    with threadpool_limits(1):
        gains = pd.DataFrame({name: [gain(name, seed) for seed in range(N_SEEDS)] for name in READINGS})
    print(gains.agg(["mean", "sem", "max"]).T.to_markdown(floatfmt=".1%"))
