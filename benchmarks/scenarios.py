"""Simulated studies as users bring them: with repeated patients, lanes, sites, batches, cohorts and uneven depth."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from benchmarks.simulation import simulate

N_GENES = 500


@dataclass(frozen=True)
class Scenario:
    sizes: tuple[int, ...] = (30, 30)  # patients of each class
    effect: float = 0.0
    copies: int = 1  # samples from each patient
    own_share: float = 0.0  # how much of a sample's variance is not its patient's
    patient_column: bool = True
    column: str | None = None  # the name of the places where samples were processed
    mixes: tuple[float, ...] = ()  # how much more each place gets of the last class than of the first
    shift: float = 0.0  # a place's effect on each gene, in logs
    depth: float | None = None  # for counts: the last class's depth over the first's
    keys: dict = field(default_factory=dict)

    def draw(self, population: list[int], draw: int = 0, times: int = 1) -> tuple[pd.DataFrame, pd.DataFrame]:
        y = np.repeat(np.arange(len(self.sizes)), np.multiply(self.sizes, times))
        number, rng = (
            int(np.random.SeedSequence(population).generate_state(1)[0]),
            np.random.default_rng([*population, draw]),
        )
        sheet = pd.DataFrame({"class": [f"class_{k}" for k in y]})
        logs = simulate(y, N_GENES, self.effect, number, draw)
        if self.column:
            places = self._places(y)
            # New samples come from the same plates, but from other sites and cohorts.
            shifts = np.random.default_rng([*population, 1, 0 if self.column == "plate" else draw])
            logs += shifts.normal(0, self.shift, (len(self.mixes), N_GENES))[places]
            sheet[self.column] = [f"{self.column}_{place}" for place in places]
        if self.copies > 1:
            patients = np.repeat(np.arange(len(y)), self.copies)
            logs, sheet = logs[patients], sheet.iloc[patients].reset_index(drop=True)
            logs += rng.normal(0, 0.65 * np.sqrt(self.own_share / (1 - self.own_share)), logs.shape)
            if self.patient_column:
                sheet["case_submitter_id"] = [f"case_{patient}" for patient in patients]
        if self.depth:
            depths = np.where(sheet["class"] == "class_0", 1, self.depth) * rng.lognormal(0, 0.2, len(logs))
            logs = rng.poisson(depths[:, None] * 2 ** (logs - 4)) * rng.uniform(0.97, 1.03, logs.shape)
        sheet.index = [f"sample_{row}" for row in rng.permutation(len(logs))]
        return pd.DataFrame(logs, sheet.index, [f"gene_{gene}" for gene in range(N_GENES)]), sheet

    def new_samples(self, population: list[int]) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        if self.column in (None, "plate"):
            yield self.draw(population, 1, 3000 // (sum(self.sizes) * self.copies))
            return
        for draw in range(1, 1 + 3000 // sum(self.sizes)):
            values, sheet = self.draw(population, draw)
            yield from ((values.loc[rows.index], rows) for _, rows in sheet.groupby(self.column))

    def _places(self, y: np.ndarray) -> np.ndarray:
        places = np.empty_like(y)
        for k in np.unique(y):
            shares = 1 + np.array(self.mixes) * (2 * k / y.max() - 1)
            places[y == k] = np.searchsorted(
                np.cumsum(shares) / shares.sum(), (np.arange(sum(y == k)) + 0.5) / sum(y == k)
            )
        return places


def _sites(count: int, effect: float) -> Scenario:
    mixes = tuple(np.linspace(-0.4, 0.4, count))
    return Scenario((45, 45), effect, column="hospital", mixes=mixes, shift=0.15, keys={"group": "hospital"})


def _plates(confounding: float, effect: float = 0.0) -> Scenario:
    return Scenario((40, 40), effect, column="plate", mixes=(-confounding, confounding) * 2, shift=0.5)


def _cohorts(count: int, effect: float) -> Scenario:
    mixes = tuple(np.linspace(-0.6, 0.6, count))
    return Scenario((20 * count,) * 2, effect, column="study", mixes=mixes, shift=1, keys={"cohort": "study"})


SCENARIOS = {
    "noise, 30 samples": Scenario((15, 15)),
    "noise, 45 + 15 samples": Scenario((45, 15)),
    "noise, 3 classes of 20": Scenario((20, 20, 20)),
    "noise, 200 samples": Scenario((100, 100)),
    "noise, 20 patients x 3": Scenario((10, 10), copies=3, own_share=0.5),
    "noise, 2 lanes, no column": Scenario((15, 15), copies=2, own_share=0.05, patient_column=False),
    "noise, 3 sites": _sites(3, 0),
    "noise, plates 65:35": _plates(0.3),
    "noise, plates 85:15": _plates(0.7),
    "noise, plates 100:0": _plates(1),
    "noise, depth 3:1": Scenario(depth=3),
    "noise, 2 cohorts": _cohorts(2, 0),
    "noise, 4 cohorts": _cohorts(4, 0),
    "signal, 30 samples": Scenario((15, 15), 0.9),
    "signal, 45 + 15 samples": Scenario((45, 15), 0.7),
    "signal, 3 classes of 20": Scenario((20, 20, 20), 0.8),
    "signal, 200 samples": Scenario((100, 100), 0.4),
    "strong signal, 60 samples": Scenario((30, 30), 0.95),
    "very strong signal, 60 samples": Scenario((30, 30), 1.3),
    "signal, 30 patients x 2": Scenario((15, 15), 1.0, copies=2, own_share=0.3),
    "signal, 5 sites": _sites(5, 0.9),
    "signal, plates 85:15": _plates(0.7, 0.9),
    "signal, 4 cohorts": _cohorts(4, 0.6),
}
