"""The tables that describe the signature's genes, and the samples that it finds hard."""

import numpy as np
import pandas as pd

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.subsets import Pipeline
from genesift.model.model import Model
from genesift.signature.choice import Contest

STAND_IN_CORRELATION = 0.7
SUSPECT_ERROR_RATE = 0.8
_MOST_STAND_INS = 3


def signature_table(dataset: Dataset, outcome: Outcome, pipeline: Pipeline, model: Model) -> pd.DataFrame:
    fold, panel = outcome.final_fold, outcome.final[pipeline.selector].subsets[pipeline.subset]
    z_scores = fold.values(dataset, fold.split.train)
    positions = np.searchsorted(fold.preparation.genes, panel)
    table = pd.DataFrame({"gene": model.genes, "symbol": model.symbols})
    table["selection_frequency"] = outcome.frequencies(pipeline.selector, pipeline.subset, panel)

    effects = np.array([_cohens_d(z_scores[:, positions], dataset.y == k) for k in range(len(model.classes))])
    if dataset.positive is None:
        for name, weights in zip(model.classes, model.weights, strict=True):
            table[f"weight_{name}"] = weights
        marked = np.abs(effects).argmax(axis=0)
    else:
        table["weight"] = model.weights[1]
        marked = np.ones(len(panel), dtype=int)
    effect = effects[marked, np.arange(len(panel))]
    table["direction"] = [
        f"{'up' if d > 0 else 'down'} in {model.classes[k]}" for d, k in zip(effect, marked, strict=True)
    ]
    table["effect_size"] = effect
    table["stand_ins"] = _stand_ins(dataset, fold.preparation.genes, z_scores, positions)
    return table


def samples_table(dataset: Dataset, outcome: Outcome, contest: Contest, pipeline: Pipeline) -> pd.DataFrame:
    """How often each sample was misclassified when it was held out, the hardest first."""
    error_rate = 1 - contest.correct.mean(axis=0)
    table = {
        "sample": np.array(dataset.samples)[outcome.tested],
        "label": np.array(dataset.classes)[outcome.y],
        "signature_error_rate": 1 - contest.correct[contest.pipelines.index(pipeline)],
        "overall_error_rate": error_rate,
        "suspect": error_rate >= SUSPECT_ERROR_RATE,
    }
    return pd.DataFrame(table).sort_values("overall_error_rate", ascending=False, kind="stable")


def _cohens_d(X: Floats, in_class: np.ndarray) -> Floats:
    inside, outside = X[in_class], X[~in_class]
    pooled = (len(inside) * inside.var(axis=0) + len(outside) * outside.var(axis=0)) / (len(X) - 2)
    return (inside.mean(axis=0) - outside.mean(axis=0)) / np.sqrt(np.maximum(pooled, 1e-12))


def _stand_ins(dataset: Dataset, genes: Ints, z_scores: Floats, panel: Ints) -> list[str]:
    """For each panel gene, the genes outside the panel that follow it most closely."""
    correlations = z_scores[:, panel].T @ z_scores / (len(z_scores) - 1)
    correlations[:, panel] = 0

    def describe(gene: int, r: float) -> str:
        name, symbol = dataset.genes[gene], dataset.symbols[gene]
        return f"{name} ({symbol}, r={r:.2f})" if symbol not in ("", name) else f"{name} (r={r:.2f})"

    closest = np.argsort(-np.abs(correlations), axis=1, kind="stable")[:, :_MOST_STAND_INS]
    return [
        "; ".join(describe(genes[j], row[j]) for j in best if abs(row[j]) >= STAND_IN_CORRELATION)
        for row, best in zip(correlations, closest, strict=True)
    ]
