"""The figures can be drawn at the extremes, agree with the reported measures, and keep things apart."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font
from sklearn.decomposition import PCA

from genesift.figures import classification, comparison, genes
from genesift.figures.colourings import Colouring
from genesift.figures.labels import is_drawable, legible
from genesift.figures.study import study_figures
from genesift.figures.style import look, selector_looks
from genesift.outcomes import Outcome
from genesift.registry import SELECTORS
from genesift.signature.clinic import recall
from genesift.signature.held_out import HeldOut
from genesift.targets.classes import Classes
from tests.support import dataset_of, for_classes, planted, result_of, study_of


def figures_of(dataset, study):
    return dict(study_figures(result_of(dataset, study)))


@pytest.mark.filterwarnings("error")
def test_the_smallest_study_has_its_figures():
    dataset = dataset_of(*planted(n_samples=6, n_genes=3, n_markers=1))
    figures = figures_of(
        dataset, study_of(selectors=list(for_classes(SELECTORS)), gene_counts=[1], extractors=["pca"])
    )
    for figure in figures.values():
        figure.draw_without_rendering()
    assert len(figures) == 14
    curves = [len(ax.get_legend_handles_labels()[1]) for ax in figures["accuracy_by_genes_pca"].axes]
    assert max(curves) <= 8


def test_every_method_and_class_has_its_own_look_and_a_method_keeps_it():
    variants = [{"name": f"redisc_{delta}", "method": "redisc", "delta": delta} for delta in (0.1, 0.3)]
    looks = selector_looks(study_of(selectors=[*for_classes(SELECTORS), *variants])["selectors"])
    del looks["all_genes"]  # a dashed line
    assert len(set(looks.values())) == len(looks)
    assert selector_looks(study_of(selectors=["mrmr"])["selectors"])["mrmr"] == looks["mrmr"]
    assert len({look(k).color for k in range(10)}) == 10


@pytest.mark.parametrize(
    "line_up",
    [
        "moderated_lda t_test svm_rfe svm_rce rsgsa redisc relic kbcgs dkbcgs",
        "svm_rce svm_rfe pda_rfe",
        "rsgsa svm_rfe relieff kl_divergence gain_ratio symmetric_uncertainty",
        "dkbcgs kbcgs chi_square mrmr relieff info_gain fisher_score kruskal_wallis",
    ],
)
def test_methods_that_stand_together_differ_in_colour(line_up):
    looks = selector_looks(study_of(selectors=line_up.split())["selectors"])
    assert len({looks[name].color for name in line_up.split()}) == len(line_up.split())


def test_a_name_is_drawn_only_if_the_font_has_it_and_it_stays_distinct():
    drawable = {code for code in range(0x10000) if is_drawable(chr(code))}
    assert drawable <= FT2Font(findfont("DejaVu Sans")).get_charmap().keys()
    names = ["Müller β", "肿瘤", "x" * 30 + "1", "x" * 30 + "2", "y" * 30, "tab\t"]
    assert legible(names, "Class") == ["Müller β", "Class 2", "Class 3", "Class 4", "y" * 21 + "…", "Class 6"]


def test_roc_and_confusion_agree_with_the_measures_within_batches():
    rng = np.random.default_rng(0)
    y = np.arange(200) % 2
    batches = np.where(rng.random(200) < 0.8, y, 1 - y)
    scores = (y + 4 * batches - 2.5 + rng.normal(size=(3, 200)))[..., None] * [-1, 1]
    held_out = HeldOut(scores, Classes(y, ["a", "b"]), np.arange(200), batches)
    area = np.trapezoid(classification.mean_roc(held_out, 1), classification.FALSE_RATES)
    assert area == pytest.approx(held_out.measures["auc"], abs=0.002)
    assert area < HeldOut(scores, Classes(y, ["a", "b"]), np.arange(200)).measures["auc"] - 0.05
    texts = [text.get_text() for text in classification.confusion(held_out, ["a", "b"], "").axes[0].texts]
    assert texts[::3] == [f"{recall(held_out, code):.0%}" for code in (0, 1)]


@pytest.mark.parametrize(("boldness", "is_calibrated"), [(1, True), (3, False)])
def test_true_probabilities_lie_on_the_diagonal_however_rare_a_class_is(boldness, is_calibrated):
    rng = np.random.default_rng(0)
    y = (rng.random(20_000) < 0.1).astype(int)
    log_odds = 2 * rng.normal(2 * y - 1)  # exact, for equally common classes
    held_out = HeldOut(boldness * log_odds[None, :, None] * [0, 1], Classes(y, ["a", "b"]), np.arange(len(y)))
    said, seen, _ = classification.calibration_bins(held_out)
    assert (np.abs(said - seen).max() < 0.05) == is_calibrated


def test_curves_have_ticks_at_the_sizes_tested_and_one_place_for_far_points():
    sizes = {"subset": ["3", "7", "30", "own"], "n_genes": [3, 7, 28.6, 2000]}
    rest = {"selector": "redisc", "classifier": "k", "balanced_accuracy": 0.8, "balanced_accuracy_sd": 0.1}
    ax = comparison.accuracy_by_genes(
        pd.DataFrame(sizes | rest), {"redisc": look(0)}, {"redisc": "R"}, "", Outcome.CLASSES
    ).axes[0]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["3", "7", "30", ">30"]
    assert list(ax.get_xticks()) == [0, 1, 2, 3]


@pytest.mark.parametrize("shape", [(30, 8), (8, 30)])
def test_principal_components_are_scikit_learns(shape):
    values = np.random.default_rng(0).normal(3, size=shape)
    (points, shares), oracle = genes.first_components(values), PCA(2).fit(values)
    assert np.abs(points) == pytest.approx(np.abs(oracle.transform(values)))
    assert shares == pytest.approx(oracle.explained_variance_ratio_)


def test_a_mislabelled_sample_is_marked_where_it_stands():
    X, y = planted(effect=4)
    y[7] = 1 - y[7]
    figures = figures_of(dataset_of(X, y), study_of(gene_counts=[6]))
    (marks,) = (line for line in figures["panel_heat_map"].axes[1].lines if line.get_marker() == "^")
    (place,), shown = marks.get_xdata(), figures["panel_heat_map"].axes[1].images[0].get_array()
    in_its_class = shown[:, np.sort(y) == y[7]]
    oddness = np.square(shown - in_its_class.mean(axis=1, keepdims=True)).sum(axis=0)
    assert place == np.argmax(oddness * (np.sort(y) == y[7]))
    for name in ("panel_pca", "sample_scores"):
        *classes, rings = (line.get_xydata() for line in figures[name].axes[0].lines[:3])
        assert rings.tolist() == [classes[y[7]][np.count_nonzero(y[:7] == y[7])].tolist()]


def test_a_heat_map_does_not_show_the_order_of_the_rows_as_a_trend():
    rising = np.linspace(-2, 2, 400)[:, None]
    outcome = Colouring("class", np.arange(400) % 2, ["well", "ill"])
    shown = genes.heat_map(rising, ["gene"], [outcome], np.arange(0)).axes[1].images[0].get_array()[0]
    assert sorted(shown[:200]) == list(rising[::2, 0])
    assert abs(np.corrcoef(shown[:200], np.arange(200))[0, 1]) < 0.3
