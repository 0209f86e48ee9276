import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata, zscore

from genesift.evaluation.folding import prepare_folds
from genesift.evaluation.splits import Split
from genesift.kernels.tmm import effective_library_size
from genesift.prepare.batches import dealt_evenly
from genesift.prepare.clouds import Clouds
from genesift.prepare.floor import default_floor
from tests.support import dataset_of, on_scale, planted

EVERYONE, TRAIN = np.arange(30), np.arange(24)


def prepared(values, scale, z_score=True, **fields):
    dataset = dataset_of(values, EVERYONE % 2, scale, **fields)
    (fold,) = prepare_folds(dataset, [Split(TRAIN, TRAIN, EVERYONE[24:], 0)])
    return fold.values(dataset, EVERYONE, z_score=z_score), fold.preparation


def raw(scale):
    return on_scale(planted(n_samples=30)[0], scale)


def textbook_tmm(sample, reference):
    N, R = sample.sum(), reference.sum()
    y, r = sample[sample > 0], reference[sample > 0]
    M, A = np.log2((y / N) / (r / R)), 0.5 * np.log2((y / N) * (r / R))
    keep = np.ones(len(y), dtype=bool)
    for values, trim in ((M, 0.3), (A, 0.05)):
        lowest = np.floor(len(y) * trim) + 1
        keep &= (rankdata(values) >= lowest) & (rankdata(values) <= len(y) + 1 - lowest)
    weights = 1 / ((N - y) / (N * y) + (R - r) / (R * r))
    return N * 2 ** np.average(M[keep], weights=weights[keep])


@given(st.integers(0, 999))
def test_tmm_agrees_with_the_textbook(seed):
    rng = np.random.default_rng(seed)
    reference = rng.lognormal(3, 2, 400)
    sample = rng.poisson(reference * rng.lognormal(0.5, 0.5, 400)).astype(float)
    assert effective_library_size(sample, np.arange(400), reference) == pytest.approx(
        textbook_tmm(sample, reference)
    )


def test_counts_are_not_fooled_by_one_gene_that_takes_half_the_reads():
    counts = raw("counts")
    counts[29] = counts[28]
    counts[29, 0] = counts[28].sum()
    logs, _ = prepared(counts, "counts", z_score=False)
    np.testing.assert_allclose(logs[29, 1:], logs[28, 1:], atol=0.02)


def test_counts_keep_genes_expressed_in_as_many_samples_as_the_smallest_class():
    counts = raw("counts")
    counts[12:24, 0], counts[11:24, 1] = 0, 0
    assert list(prepared(counts, "counts")[1].genes[:2]) == [0, 2]


def test_linear_values_are_floored_logged_and_centred():
    values = raw("linear")
    logs = np.log2(np.maximum(values, 30))
    ours, preparation = prepared(values, "linear", z_score=False, floor=30)
    varying = logs[:, np.ptp(logs[TRAIN], axis=0) > 0]
    assert len(preparation.genes) == varying.shape[1]
    np.testing.assert_allclose(ours, varying - varying.mean(axis=1, keepdims=True), atol=1e-9)


@pytest.mark.parametrize(
    ("typical", "change", "low", "high"),
    [
        (1, lambda values: values, 0.03, 0.06),
        (100, lambda values: np.where(values < 50, 0, values), 1, 1),
        (1, lambda values: np.where(values < 0.2, 0, values), 0.2, 0.3),
        (500, lambda values: values - 300, 20, 20),
        (10, lambda values: values - 5, 1, 3),
    ],
    ids=["ratios", "TPM", "ratios with zeros", "old Affymetrix", "a faint background"],
)
def test_the_default_floor_follows_the_data_and_no_single_value(typical, change, low, high):
    values = change(typical * np.random.default_rng(0).lognormal(size=(40, 200)))
    assert low <= default_floor(values) <= high
    for stray in (-0.01, -1e6, 0, 1e-12):
        spoiled = values.copy()
        spoiled[3, 4] = stray
        assert default_floor(spoiled) == pytest.approx(default_floor(values), rel=0.1)


def test_a_higher_ct_is_less_and_an_undetected_gene_is_at_the_floor():
    cycles = 40 - raw("log")
    cycles[0, 0], cycles[1, 0] = 40, 45
    logs, _ = prepared(cycles, "ct", z_score=False)
    expected = -np.minimum(cycles, 40)
    np.testing.assert_allclose(logs - logs[:, 1:2], expected - expected[:, 1:2], atol=1e-9)


def test_z_scores_use_the_training_rows():
    values = raw("log")
    z_scores, _ = prepared(values, "log")
    np.testing.assert_allclose(z_scores[TRAIN], zscore(values[TRAIN], ddof=1))
    np.testing.assert_allclose(z_scores, (values - values[TRAIN].mean(0)) / values[TRAIN].std(0, ddof=1))


@pytest.mark.parametrize("scale", ["counts", "linear", "log"])
def test_missing_values_get_the_training_mean_and_unusable_genes_go(scale):
    values = raw(scale)
    values[[3, 27], 0], values[:13, 1], values[:24, 2], values[:, 3] = np.nan, np.nan, 50, np.nan
    z_scores, preparation = prepared(values, scale)
    assert list(preparation.genes[:2]) == [0, 4]
    assert np.isfinite(z_scores).all()
    assert not z_scores[[3, 27], 0].any()


@given(st.integers(0, 1000))
def test_batches_are_dealt_to_every_class_in_the_same_proportions(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=90)
    batches = np.where(rng.random(90) < 0.8, y, 3)
    dealt = dealt_evenly(batches, y)
    for code in range(3):
        fair = np.bincount(batches, minlength=4) * np.mean(y == code)
        assert np.abs(np.bincount(dealt[y == code], minlength=4) - fair).max() <= 1


def test_a_classifier_is_not_shown_a_batch_that_follows_the_class():
    X, y = planted(n_samples=200, n_markers=0)
    batches = np.where(np.arange(200) % 5 == 0, 1 - y, y)
    X[:, 0] += 10 * batches
    dataset, rows = dataset_of(X, y, batches=batches), np.arange(200)
    (fold,) = prepare_folds(dataset, [Split(rows, rows, rows[:0], 0)])
    shown = fold.train_and_test(dataset, np.arange(20))[0][:, 0]
    assert shown.std() > 3  # new samples will bring their batch's effect, so it must be there
    assert abs(np.corrcoef(shown, y)[0, 1]) < 0.1


def test_every_class_counts_equally_in_the_clouds():
    y = np.repeat([0, 1], [50, 5])
    z_scores = np.random.default_rng(0).normal(size=(55, 3)) * (1 + 3 * y[:, None])
    expected = np.mean([np.cov(z_scores[y == code].T) for code in (0, 1)], axis=0)
    np.testing.assert_allclose(Clouds.of(z_scores, y).covariance, expected)
