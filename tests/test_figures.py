"""The figures can be drawn at the extremes, and methods and classes stay apart in them."""

import pytest

from genesift.figures.study import study_figures
from genesift.figures.style import look, selector_looks
from genesift.registry import SELECTORS
from tests.support import dataset_of, planted, result_of, study_of


def figures_of(dataset, study):
    return dict(study_figures(result_of(dataset, study)))


@pytest.mark.filterwarnings("error")
def test_the_smallest_study_has_its_figures():
    dataset = dataset_of(*planted(n_samples=6, n_genes=3, n_markers=1))
    figures = figures_of(dataset, study_of(selectors=list(SELECTORS), gene_counts=[1], extractors=["pca"]))
    for figure in figures.values():
        figure.draw_without_rendering()
    assert len(figures) == 9
    curves = [len(ax.get_legend_handles_labels()[1]) for ax in figures["accuracy_by_genes_pca"].axes]
    assert max(curves) <= 8


def test_every_method_and_class_has_its_own_look_and_a_method_keeps_it():
    variants = [{"name": f"redisc_{delta}", "method": "redisc", "delta": delta} for delta in (0.1, 0.3)]
    looks = selector_looks(study_of(selectors=[*SELECTORS, *variants])["selectors"])
    del looks["all_genes"]  # a dashed line
    assert len(set(looks.values())) == len(looks)
    assert selector_looks(study_of(selectors=["mrmr"])["selectors"])["mrmr"] == looks["mrmr"]
    assert len({look(k).color for k in range(10)}) == 10
