import numpy as np
import pytest
from hypothesis import given, settings
from sklearn.feature_selection import f_classif
from sklearn.metrics import mutual_info_score

from genesift import MRMR
from tests.estimators.problems import problems, ranked
from tests.support import planted, z_scored


def bits(a, b):
    table = np.zeros((a.max() + 1, b.max() + 1), dtype=int)
    np.add.at(table, (a, b), 1)
    return mutual_info_score(None, None, contingency=table) / np.log(2)


def slow_mrmr(X, y, n_wanted):
    levels = np.digitize(z_scored(X).T, [-0.5, 0.5])
    relevance, f = np.array([bits(gene, y) for gene in levels]), f_classif(X, y)[0]
    chosen, rest, redundancy = [], list(range(len(levels))), np.zeros(len(levels))
    while rest and len(chosen) < n_wanted:
        scores = relevance - redundancy / max(len(chosen), 1)
        chosen.append(max(rest, key=lambda j: (round(scores[j], 10), f[j])))
        rest.remove(chosen[-1])
        redundancy[rest] += [bits(levels[j], levels[chosen[-1]]) for j in rest]
    return chosen + sorted(rest, key=lambda j: (-round(relevance[j], 10), -f[j])), relevance


@settings(max_examples=15)
@given(problems(max_genes=40))
def test_ranking_matches_the_slow_version(problem):
    order, relevance = slow_mrmr(*problem, 10)
    selector = MRMR(10).fit(*problem)
    assert selector.relevance_ == pytest.approx(relevance, abs=1e-9)
    assert ranked(selector) == order


def test_ties_among_few_samples_go_to_the_larger_f():
    X, y = planted(n_samples=6, n_genes=40)
    assert ranked(MRMR(None).fit(X, y)) == slow_mrmr(X, y, 40)[0]


def test_a_copy_of_the_best_gene_waits():
    X, y = planted(n_genes=30)
    best = ranked(MRMR().fit(X, y))[0]
    assert not MRMR(4).fit(np.column_stack([X, X[:, best]]), y).get_support()[-1]
