"""Does the reported accuracy match the truth? Whole studies on simulated data, checked on 3,000 new samples.

python -m benchmarks.calibration [--sets 150] [--first-seed 0] [--cores 2]
"""

import argparse

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from benchmarks.simulation import as_dataset, simulate
from genesift.evaluation.in_memory import evaluate
from genesift.signature.choice import Contest, candidates_only, choose
from genesift.signature.fitting import fit_model
from genesift.study.config import resolve

N_GENES = 1000
DESIGNS = {"balanced": (30, 30), "imbalanced": (45, 15), "3 classes": (20, 20, 20)}
EFFECTS = {"noise": 0.0, "signal": 0.8}
CONFIG = {"datasets": [{"name": "simulated"}], "selectors": ["moderated_lda", "t_test", "svm_rfe", "redisc"]}


def one_study(design: str, kind: str, seed: int) -> dict:
    sizes, effect = DESIGNS[design], EFFECTS[kind]
    y, study = (
        np.repeat(np.arange(len(sizes)), sizes),
        candidates_only(resolve(CONFIG | {"gene_counts": [5, 10, 20, 50]})),
    )
    population = seed * len(DESIGNS) + list(DESIGNS).index(design)
    dataset = as_dataset(simulate(y, N_GENES, effect, population), y)
    outcome = evaluate(dataset, study)
    choice = choose(Contest.of(outcome, study), study["seed"])

    truth = choice.chance
    if effect:
        model, new_y = fit_model(dataset, outcome, choice), np.arange(3000) % len(sizes)
        panel = simulate(new_y, N_GENES, effect, population, draw=1)[
            :, [dataset.genes.index(g) for g in model.genes]
        ]
        truth = np.mean(model.probabilities(model.z_scores(panel)).argmax(axis=1) == new_y)
    return {
        "data": kind,
        "design": design,
        "truth": truth,
        "uncorrected bias": choice.uncorrected - truth,
        "bias": choice.balanced_accuracy - truth,
        "interval width": choice.ci_high - choice.ci_low,
        "coverage": choice.ci_low <= truth <= choice.ci_high,
        "signature found": choice.is_usable,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=150, help="data sets per scenario")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.sets)
    jobs = [
        delayed(one_study)(design, kind, seed) for kind in EFFECTS for design in DESIGNS for seed in seeds
    ]
    results = pd.DataFrame(Parallel(options.cores, verbose=1)(jobs))
    print(
        results.groupby(["data", "design"], sort=False, as_index=False)
        .mean()
        .to_markdown(index=False, floatfmt=".3f")
    )


if __name__ == "__main__":
    main()
