"""Run with version 0.1.0 on the path: its signature's calls for each split that benchmarks/choice.py saved."""

import pickle
import sys
from pathlib import Path

import numpy as np

from genesift.data.dataset import Dataset
from genesift.evaluation.in_memory import evaluate
from genesift.signature.choice import Contest, candidates_only, choose
from genesift.signature.fitting import fit_model
from genesift.study.config import resolve

config, values, y, groups, scale, splits = pickle.loads(Path(sys.argv[1]).read_bytes())
study, results = candidates_only(resolve(config)), []
genes, classes = list(map(str, range(values.shape[1]))), list(map(str, range(y.max() + 1)))
for train, test in splits:
    samples = list(map(str, train))
    dataset = Dataset(
        "old", values[train], samples, genes, genes, classes, y[train], groups[train], scale, None, None, {}
    )
    outcome = evaluate(dataset, study)
    model = fit_model(dataset, outcome, choose(Contest.of(outcome, study), 0), study)
    z_scores = model.z_scores(values[np.ix_(test, list(map(int, model.needed_genes)))])
    results.append((model.probabilities(z_scores).argmax(axis=1), len(model.genes)))
Path(sys.argv[1]).write_bytes(pickle.dumps(results))
