"""What the panel is compared with. A rival learns from a fold's training samples, and gives others their log odds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.data.matching import ABSENT, same_genes
from genesift.errors import InputError
from genesift.evaluation.cross_validated import CrossValidated
from genesift.evaluation.fold import Fold
from genesift.evaluation.in_memory import evaluate
from genesift.evaluation.subsets import Pipeline
from genesift.prepare.adaptation import adapted
from genesift.prepare.assay import Assay
from genesift.prepare.clouds import Clouds
from genesift.prepare.normalisers import Normaliser
from genesift.prepare.preparation import unlabelled_z_scores
from genesift.published.matching import Matched
from genesift.published.scoring import directions
from genesift.settings import Study
from genesift.signature.choice import pipeline_only
from genesift.signature.covariates import covariate_cells, encoded
from genesift.signature.summary import COMBINED, COVARIATES, RANDOM_GENES
from genesift.targets.class_measures import reported_classes
from genesift.targets.classes import Classes
from genesift.targets.cox import RiskSets
from genesift.targets.interval import Z_95
from genesift.targets.survival import Survival
from genesift.targets.target import Target
from genesift.wording import counted

_RIDGE = 0.1
_INNER_FOLDS = 4
_MOST_NAMED = 20  # genes, in a table's cell


@dataclass
class Rival(ABC):
    """`new` is a validation cohort. Without one, the fold's test samples are scored.

    `panel` holds the panel's own log odds for those samples, as (versions, samples, classes), and so does the result.
    """

    name: str
    dataset: Dataset

    @abstractmethod
    def log_odds(self, fold: Fold, panel: Floats, new: Dataset | None) -> Floats: ...

    def described(self, fold: Fold) -> str:
        """The genes that it uses in this fold."""
        return ""

    def twins(self, rows: Ints) -> Ints | None:
        """A shared code for those of these samples that it cannot tell apart, if there may be any."""
        return None


@dataclass
class _GeneScore(Rival):
    """Weighted sums of a few genes' z-scores."""

    # By validation cohort: which of the study's genes it has, and their z-scores. Rivals may share it.
    elsewhere: dict[str, tuple[Ints, Floats]] = field(default_factory=dict, kw_only=True)

    @abstractmethod
    def genes(self, fold: Fold, among: Ints) -> tuple[Ints, Floats]:
        """Their columns, and a column of weights for each sum."""

    def described(self, fold: Fold) -> str:
        genes = self.genes(fold, fold.preparation.genes)[0]
        return ", ".join(self.dataset.symbols[gene] or self.dataset.genes[gene] for gene in genes)

    def measured(self, fold: Fold, new: Dataset | None) -> Ints:
        if new is None:
            return fold.preparation.genes
        if new.name not in self.elsewhere:
            columns = same_genes(self.dataset, new)
            genes = np.intersect1d(np.flatnonzero(columns != ABSENT), fold.preparation.genes)
            self.elsewhere[new.name] = (
                genes,
                unlabelled_z_scores(new.filled(), new.scale, new.floor, columns[genes]),
            )
        return self.elsewhere[new.name][0]

    def log_odds(self, fold: Fold, panel: Floats, new: Dataset | None) -> Floats:
        (genes, weights), split = self.genes(fold, measured := self.measured(fold, new)), fold.split
        if len(genes) == 0:
            raise InputError("None of its genes was measured.")
        test = (
            fold.values(self.dataset, split.test, genes)
            if new is None
            else self.elsewhere[new.name][1][:, measured.searchsorted(genes)]
        )
        train, test = fold.values(self.dataset, split.train, genes) @ weights, test @ weights
        target = self.dataset.target_of(split.train)
        if new is not None or split.leaves_out_a_cohort:
            unit = Assay(Normaliser(), np.zeros(train.shape[1]), np.ones(train.shape[1]), finds_loading=False)
            test = adapted(unit, Clouds.of(train, target.mix()), Normaliser(), test).z_scores(test)
        return _scores(target, train, test)[None]


class SingleGene(_GeneScore):
    """The gene whose training samples the outcome explains best: by class means, or by a line on the response."""

    def genes(self, fold: Fold, among: Ints) -> tuple[Ints, Floats]:
        candidates, target = fold.candidates(self.dataset), self.dataset.target_of(fold.split.select)
        z_scores, y = fold.values(self.dataset, fold.split.select, candidates), target.response()
        terms = np.eye(y.max() + 1)[y] if target.outcome.is_classes else y[:, None]
        sums = (
            np.vstack([terms.T, np.ones(len(y))]) @ z_scores
        )  # centring these spares a pass over the matrix
        means = sums[-1] / len(y)
        products = sums[:-1] - np.outer(terms.sum(axis=0), means)
        explained = (products**2 / np.maximum(np.square(terms).sum(axis=0), 1e-300)[:, None]).sum(axis=0)
        squares = np.einsum("ij,ij->j", z_scores, z_scores) - len(y) * means**2
        best = np.argmax(explained / np.maximum(squares, 1e-12))
        return np.intersect1d(candidates[[best]], among), np.ones((1, 1))


@dataclass
class KnownSignature(_GeneScore):
    """Its weights as given. A plain list learns its directions in training, for each of several classes."""

    matched: Matched

    def genes(self, fold: Fold, among: Ints) -> tuple[Ints, Floats]:
        usable = self.matched.only(among)
        signs = directions(*self._training(fold, usable.genes)) if usable.signature.is_list else 1
        weights = usable.weights[:, None] * signs
        return usable.genes, weights / max(np.abs(usable.weights).sum(), 1e-300)

    def described(self, fold: Fold) -> str:
        genes, weights = self.genes(fold, fold.preparation.genes)
        names = [self.dataset.symbols[gene] or self.dataset.genes[gene] for gene in genes]
        text = ", ".join(names) if len(names) <= _MOST_NAMED else counted(len(names), "gene")
        if self.matched.signature.is_list:
            return f"{text}; directions learned"
        values, response = self._training(fold, genes)
        products = (weights[:, 0] @ values) * response[:, 0]
        is_backwards = response.shape[1] == 1 and products.sum() < -Z_95 * np.linalg.norm(products)
        return f"{text}; backwards, so turned round" if is_backwards else text

    def _training(self, fold: Fold, genes: Ints) -> tuple[Floats, Floats]:
        """The genes' z-scores in rows, and the centred response in a column, or in one for each of several classes."""
        target = self.dataset.target_of(fold.split.train)
        response = target.response()[:, None]
        if isinstance(target, Classes):
            response = response == reported_classes(len(target.names))
        return fold.values(self.dataset, fold.split.train, genes).T, response - response.mean(axis=0)


class RandomGenes(Rival):
    """The `random` baseline's panels of the signature's size, with the signature's classifier."""

    def __init__(self, dataset: Dataset, cv: CrossValidated, pipeline: Pipeline) -> None:
        super().__init__(RANDOM_GENES, dataset)
        self._tested, self._scores = cv.tested, cv.scores[cv.pipelines.index(pipeline)]

    def log_odds(self, fold: Fold, panel: Floats, new: Dataset | None) -> Floats:
        return self._scores[fold.split.repeat, self._tested.searchsorted(fold.split.test)][None]


class Covariates(Rival):
    """A linear model of columns of the sample sheet."""

    def __init__(self, columns: Sequence[object], dataset: Dataset, name: str = COVARIATES) -> None:
        super().__init__(name, dataset)
        self._columns, self._cells = columns, covariate_cells(dataset, columns)

    def log_odds(self, fold: Fold, panel: Floats, new: Dataset | None) -> Floats:
        train, test = self._features(fold, new)
        return _scores(self.dataset.target_of(fold.split.train), train, test)[None]

    def twins(self, rows: Ints) -> Ints | None:
        return np.unique(self._cells[rows].astype(str), axis=0, return_inverse=True)[1]

    def _features(self, fold: Fold, new: Dataset | None) -> tuple[Floats, Floats]:
        test = self._cells[fold.split.test] if new is None else covariate_cells(new, self._columns)
        return encoded(self._cells[fold.split.train], test)


class CovariatesAndPanel(Covariates):
    """The same, with the panel's log odds as further columns.

    On the samples that chose its genes, a panel would seem to need no help. So the training samples' log odds come
    from a cross-validation among themselves.
    """

    def __init__(self, columns: Sequence[object], dataset: Dataset, study: Study, pipeline: Pipeline) -> None:
        super().__init__(columns, dataset, COMBINED)
        self._pipeline, self._study = pipeline, pipeline_only(study, pipeline)
        self._study["cv"] = {"scheme": "k_fold", "folds": _INNER_FOLDS, "repeats": 1}

    def twins(self, rows: Ints) -> None:
        return None

    def log_odds(self, fold: Fold, panel: Floats, new: Dataset | None) -> Floats:
        inner = evaluate(replace(self.dataset.take(fold.split.train), is_test=None), self._study)
        scores = inner.scores[inner.pipelines.index(self._pipeline)]
        seen = inner.compared.calibrate(scores, inner.weighting.weights) * scores[0]
        if panel.shape[-1] > 1:
            seen, panel = (odds - odds.mean(axis=-1, keepdims=True) for odds in (seen, panel))
        unit = max(seen.std(), 1e-9)
        train, test = self._features(fold, new)
        versions = np.concatenate([np.broadcast_to(test, (len(panel), *test.shape)), panel / unit], axis=-1)
        return _scores(inner.compared, np.hstack([train[inner.tested], seen / unit]), versions)


def _scores(target: Target, train: Floats, test: Floats) -> Floats:
    """Of a linear discriminant, a Cox model or a least-squares fit, each under a light ridge."""
    if isinstance(target, Classes):
        return Clouds.of(train, target.y).scores(test, _RIDGE)
    train, test = train - (centre := train.mean(axis=0)), test - centre
    if isinstance(target, Survival):
        weights = RiskSets.of(target.time, target.event, target.strata).fit(train, ridge=1.0).coefficients
    else:
        weights = np.linalg.solve(train.T @ train + np.eye(train.shape[1]), target.response() @ train)
    return test @ weights[:, None]
