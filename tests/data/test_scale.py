import numpy as np
import pytest

from genesift.data.audit.scale import check_scale, evident_scale, propose_scale
from genesift.errors import InputError
from tests.data.studies import load_frames, said

rng = np.random.default_rng(0)
LOGS = rng.normal(7, 2, size=(20, 500))
VALUES = {
    "counts": rng.poisson(2**LOGS / 20).astype(float),
    "intensities": 2**LOGS,
    "old arrays": np.rint(2**LOGS - 100),
    "ratios": np.minimum(2 ** (LOGS - 8), 28),
    "logs": LOGS,
    "log counts": np.log2(rng.poisson(2**LOGS / 20) + 1),
    "log ratios": np.where(LOGS > 11, np.nan, LOGS - 7),
    "fractions": rng.random(size=(20, 500)),
}


@pytest.mark.parametrize(
    ("kind", "proposed", "is_evident", "contradicted"),
    [
        ("counts", "counts", True, ["log"]),
        ("intensities", "linear", True, ["log"]),
        ("old arrays", "linear", True, ["counts", "log"]),
        ("ratios", "linear", False, ["counts"]),
        ("logs", "log", True, ["counts", "linear"]),
        ("log counts", "log", True, ["counts"]),
        ("log ratios", "log", True, ["counts", "linear"]),
        ("fractions", "log", False, ["counts"]),
    ],
)
def test_what_values_say_about_their_scale(kind, proposed, is_evident, contradicted):
    values = VALUES[kind]
    assert propose_scale(values) == proposed
    assert evident_scale(values) == (proposed if is_evident else None)
    for scale in (proposed, "as_is"):
        check_scale(values, scale, None, "m.csv")
    for scale in contradicted:
        with pytest.raises(
            InputError, match=f"m.csv .* contradicts `scale: {scale}`. Use `scale: {proposed}`"
        ):
            check_scale(values, scale, None, "m.csv")


def test_a_stand_in_for_missing_does_not_make_logs_linear():
    values = LOGS.copy()
    values[0, 0] = -999
    with pytest.raises(InputError, match="Correct the extreme values"):
        check_scale(values, propose_scale(values), None, "m.csv")


@pytest.mark.parametrize(("scale", "message"), [("as_is", "only to `scale: linear`"), ("linear", "Lower it")])
def test_a_floor_that_cannot_apply(scale, message):
    with pytest.raises(InputError, match=message):
        check_scale(VALUES["intensities"], scale, 1e9, "m.csv")


def test_an_evident_scale_is_reported_and_a_doubtful_one_asked_for(matrix, sheet):
    dataset, findings = load_frames(2**matrix, sheet, floor=20)
    assert (dataset.scale, dataset.floor) == ("linear", 20)
    assert "`scale: linear`" in said(findings, "scale")
    with pytest.raises(InputError, match=r"in doubt. Set `scale`"):
        load_frames(matrix / 20, sheet)
    with pytest.raises(InputError, match="contradicts `scale: counts`"):
        load_frames(matrix, sheet, scale="counts")
