"""How often a panel is said to add to a covariate that its genes only echo, and how often when they know more.

python -m benchmarks.echo
"""

import logging

import numpy as np
import pandas as pd

import genesift

N_SETS, N_GENES = 60, 200
KEYS = {"selectors": ["moderated_lda", "t_test"], "gene_counts": [5, 20], "extractors": ["none"]}


def is_said_to_add(n_samples: int, echoes: bool, seed: int) -> bool:
    rng, y = np.random.default_rng([n_samples, seed]), np.arange(n_samples) % 2
    age, logs = 1.3 * y + rng.normal(size=n_samples), rng.normal(8, 1, (n_samples, N_GENES))
    logs[:, :8] += np.outer(age if echoes else y, [1, -1] * 4)
    values = pd.DataFrame(logs).add_prefix("gene_").add_prefix("sample_", axis=0)
    sheet = pd.DataFrame({"class": np.where(y, "ill", "well"), "age": age}, values.index)
    quick = {"gene_sets": [], "cores": 1, "progress": False}
    result = genesift.run_study(
        values, sheet, label="class", scale="log", covariates=["age"], **KEYS, **quick
    )
    return "The panel adds to age" in result.summary["comparison"]


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for echoes, n_samples in ((True, 60), (True, 200), (False, 200)):
        count = sum(is_said_to_add(n_samples, echoes, seed) for seed in range(N_SETS))
        print(
            f"{n_samples} samples, genes {'echo' if echoes else 'know more'}: {count} of {N_SETS}", flush=True
        )
