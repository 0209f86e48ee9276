"""The fitted signature as plain data: what model.json holds, and how it scores new samples."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from genesift.arrays import Floats
from genesift.errors import InputError
from genesift.prepare.normalisers import NORMALISERS
from genesift.prepare.preparation import Preparation

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Expectations:
    """What the training samples looked like, to recognise values on another scale."""

    whole_numbers: bool
    missing_values: bool
    per_million: bool  # every sample summed to a million, as TPM do
    least_magnitude: float  # the least, over samples, of the largest absolute value among the needed genes
    landmarks: list[str]  # genes from all over the profile, in the training file's order
    level: list[float]  # the range, over samples, of the landmarks' median prepared value
    spread: list[float]  # and of their standard deviation
    negative_share: list[float]  # and of the share of them below zero
    class_means: list[list[float]]  # the lowest and the highest class mean of each panel gene's z-scores
    within_sd: list[float]  # their standard deviation within classes
    distance: float  # the most, over samples, of the panel's median distance beyond those means


@dataclass(frozen=True)
class Model:
    classes: list[str]
    positive: str | None
    genes: list[str]  # the panel
    symbols: list[str]
    scale: str
    floor: float | None
    profile_genes: list[str]  # the genes that normalise a sample; none if the panel is enough
    reference: list[float]  # their average training profile
    mean: list[float]
    sd: list[float]
    weights: list[list[float]]  # (classes, panel genes), on z-scores
    intercepts: list[float]
    sharpness: float  # probabilities are softmax(sharpness * scores)
    about: dict[str, Any]  # the pipeline and its accuracy, for readers; prediction does not use it
    expectations: Expectations | None = None  # None only while it is being fitted

    @property
    def needed_genes(self) -> list[str]:
        return self.profile_genes or self.genes

    @property
    def preparation(self) -> Preparation:
        """Its reference is for `needed_genes`, and its means and deviations for the panel."""
        reference, panel = np.array(self.reference) if self.reference else None, np.arange(len(self.genes))
        return Preparation(
            NORMALISERS[self.scale](self.floor or 1.0, reference),
            panel,
            np.array(self.mean),
            np.array(self.sd),
        )

    def z_scores(self, values: Floats) -> Floats:
        """The panel's, from values of `needed_genes`."""
        preparation = self.preparation
        return preparation.apply(
            self.panel_of(values), preparation.normaliser.sample_factors(values), preparation.genes
        )

    def panel_of(self, values: Floats) -> Floats:
        column_of = {gene: column for column, gene in enumerate(self.needed_genes)}
        return values.take([column_of[gene] for gene in self.genes], axis=1)

    def probabilities(self, z_scores: Floats) -> Floats:
        """Under equal priors."""
        # Not a matrix product, whose rounding would depend on the other samples in the batch.
        scores = (z_scores[:, None, :] * np.array(self.weights)).sum(axis=2) + self.intercepts
        odds = np.exp(self.sharpness * (scores - scores.max(axis=1, keepdims=True)))
        return odds / odds.sum(axis=1, keepdims=True)

    def save(self, path: str | Path) -> None:
        content = {"format_version": FORMAT_VERSION, **asdict(self)}
        lines = [
            f"  {json.dumps(key)}: {json.dumps(value, allow_nan=False)}" for key, value in content.items()
        ]
        Path(path).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            content = json.loads(Path(path).read_bytes())
            version = content.pop("format_version")
            if version == FORMAT_VERSION:
                return cls(**content | {"expectations": Expectations(**content["expectations"])})
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} is not a whole genesift model. Give results/<data set>/model.json."
            ) from error
        raise InputError(f"{path} has format version {version}, which needs a newer genesift.")
