"""Chooses one pipeline, and estimates its accuracy with the optimism of choosing taken out."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.stability import nogueira
from genesift.evaluation.subsets import Pipeline
from genesift.registry import BASELINES, CLASSIFIERS
from genesift.settings import Study
from genesift.signature.interval import accuracy_interval

_BOOTSTRAPS = 1000


@dataclass(frozen=True)
class Choice:
    pipeline: Pipeline
    balanced_accuracy: float  # corrected
    ci_low: float
    ci_high: float
    uncorrected: float
    chance: float
    n_candidates: int

    @property
    def is_usable(self) -> bool:
        return self.ci_low > self.chance


@dataclass(frozen=True)
class Contest:
    """The pipelines that could be the signature."""

    pipelines: list[Pipeline]
    y: Ints
    groups: Ints
    correct: Floats  # (pipelines, samples), the share of repeats that classified the sample rightly
    tiers: Ints  # lower is preferred: fewer genes, then more stable

    @classmethod
    def of(cls, outcome: Outcome, study: Study) -> Self:
        selectors = {step["name"] for step in candidates_only(study)["selectors"]}
        classifiers = {step["name"] for step in candidates_only(study)["classifiers"]}
        preference = {}
        for selector, subset in dict.fromkeys(p[:2] for p in outcome.pipelines if p.selector in selectors):
            size = outcome.mean_size(selector, subset)
            if max(size, len(outcome.final[selector].subsets[subset])) <= study["max_genes"]:
                stability = nogueira(outcome.subsets(selector, subset), outcome.n_usable_genes).value
                preference[selector, subset] = (size, -np.nan_to_num(stability).round(12))
        rows = [
            i for i, p in enumerate(outcome.pipelines) if p[:2] in preference and p.classifier in classifiers
        ]
        pipelines = [outcome.pipelines[row] for row in rows]
        tiers = np.unique([preference[p[:2]] for p in pipelines], axis=0, return_inverse=True)[1]
        correct = (outcome.predictions[rows] == outcome.y).mean(axis=1)
        return cls(pipelines, outcome.y, outcome.groups, correct, tiers)

    def winners(self, weights: Floats) -> Ints:
        """For each row of sample weights, the most preferred pipeline within a standard error of the best."""
        in_class = np.eye(self.y.max() + 1)[self.y]
        class_sizes = weights @ in_class
        shares = weights / class_sizes[:, self.y]
        accuracy = (shares @ self.correct.T / in_class.shape[1]).round(12)

        best = self.correct[accuracy.argmax(axis=1)]
        variances = np.maximum((shares * best**2) @ in_class - ((shares * best) @ in_class) ** 2, 0)
        standard_error = np.sqrt((variances / class_sizes).sum(axis=1)) / in_class.shape[1]
        is_close = accuracy >= (accuracy.max(axis=1) - standard_error)[:, None] - 1e-9
        return np.where(is_close, self.tiers - accuracy / 2, np.inf).argmin(axis=1)


def candidates_only(study: Study) -> Study:
    """The study without the baselines and nonlinear classifiers, which cannot be the signature."""
    reduced = study.copy()
    reduced["selectors"] = [step for step in study["selectors"] if step["method"] not in BASELINES]
    reduced["classifiers"] = [step for step in study["classifiers"] if CLASSIFIERS[step["method"]].linear]
    return reduced


def choose(contest: Contest, seed: int) -> Choice:
    """Bias-corrected cross-validation (Tsamardinos 2018): choose on a bootstrap, score on the rest."""
    y, groups, classes = contest.y, contest.groups, np.unique(contest.y)
    draws = _bootstrap(y, groups, np.random.default_rng(seed))
    correct, is_left_out = contest.correct[contest.winners(draws)], draws == 0
    recalls = [correct[:, y == k][is_left_out[:, y == k]].mean() for k in classes]
    corrected = float(np.mean(recalls))

    winner = contest.winners(np.ones((1, len(y))))[0]
    independent = np.array([len(np.unique(groups[y == k])) for k in classes])
    return Choice(
        contest.pipelines[winner],
        corrected,
        *accuracy_interval(corrected, independent),
        uncorrected=float(np.mean([contest.correct[winner, y == k].mean() for k in classes])),
        chance=1 / len(classes),
        n_candidates=len(contest.pipelines),
    )


def _bootstrap(y: Ints, groups: Ints, rng: np.random.Generator) -> Floats:
    """How often each sample is drawn, a row per bootstrap. Groups are drawn whole, and every class appears."""
    members = np.unique(groups, return_inverse=True)[1]
    n_groups, in_class = members.max() + 1, np.eye(y.max() + 1)[y]
    draws = np.empty((0, len(y)))
    while len(draws) < _BOOTSTRAPS:
        more = rng.multinomial(n_groups, np.full(n_groups, 1 / n_groups), size=_BOOTSTRAPS)[:, members]
        draws = np.vstack([draws, more[(more @ in_class).all(axis=1)]])
    return draws[:_BOOTSTRAPS]
