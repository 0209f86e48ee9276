import tracemalloc

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import f_classif
from sklearn.neighbors import NearestNeighbors

from genesift import RSGSA
from genesift.kernels.gene_graph import Graph, multiply
from genesift.kernels.scout import Scout
from genesift.kernels.svm import one_vs_rest_costs
from genesift.selectors.correlation_graph import correlation_graph
from genesift.selectors.leaders import assign_leaders
from genesift.selectors.schedule import shrinking_sizes
from genesift.selectors.smote import smote
from tests.estimators.svm_reference import reference_elimination, reference_machines
from tests.support import planted


def modules(seed, n_samples, n_genes):
    """Genes that follow a few factors, with correlations on both sides of 0.9."""
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(n_samples, 5))[:, rng.integers(5, size=n_genes)]
    return factors * rng.choice([1, 1, -3], n_genes) + rng.normal(size=factors.shape) * rng.uniform(
        0.2, 0.6, n_genes
    )


def adjacency(graph):
    return np.array([multiply(*graph, unit) for unit in np.eye(len(graph.starts) - 1)]) > 0


def packed(network):
    edges = np.triu(nx.to_numpy_array(network, dtype=bool))
    masks = np.packbits(np.pad(edges, [(0, 0), (0, -len(edges) % 64)]), axis=1, bitorder="little").view(
        np.int64
    )
    rows, words = np.nonzero(masks)
    return Graph(np.searchsorted(rows, np.arange(len(edges) + 1)), words.astype(np.int32), masks[rows, words])


def reference_leaders(network, tie_places):
    network, leaders = network.copy(), np.arange(len(network))
    while network.number_of_edges():
        genes = sorted(max(nx.connected_components(network), key=len))
        centrality = np.abs(np.linalg.eigh(nx.to_numpy_array(network, genes))[1][:, -1])
        leader = min(np.compress(centrality > centrality.max() - 1e-9, genes), key=tie_places.__getitem__)
        leaving = [leader, *network[leader]]
        leaders[leaving] = leader
        network.remove_nodes_from(leaving)
    return leaders


def reference_rsgsa(X, y, n_bootstraps, n_svms, n_flips, seed):
    """The paper's two stages on explicit resampled matrices, drawing the same random numbers."""
    rng, n_classes, tie_places = (
        np.random.default_rng(seed),
        y.max() + 1,
        (-f_classif(X, y)[0]).argsort().argsort(),
    )
    leader_of = reference_leaders(nx.Graph(np.triu(np.corrcoef(X.T) >= 0.9, 1)), tie_places)
    leaders = np.unique(leader_of)
    starts, ends, shares = smote(X, leaders, y, rng)
    balanced, labels = (X[starts] + shares[:, None] * (X[ends] - X[starts]))[:, leaders], y[starts]

    rank_sums, all_weights = np.zeros(len(leaders)), []
    for _ in range(n_bootstraps):
        size = len(labels) // n_classes
        draws = rng.integers(size, size=(n_classes, size))
        rows = np.concatenate([np.flatnonzero(labels == label)[draws[label]] for label in range(n_classes)])

        shape = len(shrinking_sizes(len(leaders), 0, 0.2)) - 1, n_svms, n_flips
        swaps = rng.integers(np.arange(n_flips), len(rows), size=shape)
        steps = zip(swaps, rng.integers(1, n_classes, size=shape), strict=True)

        def importance(genes, rows=rows, steps=steps):
            weights = []
            for others, shifts in zip(*next(steps), strict=True):
                for place, other in enumerate(others):
                    rows[[place, other]] = rows[[other, place]]
                noisy = labels[rows]
                noisy[:n_flips] = (noisy[:n_flips] + shifts) % n_classes
                weights.append(reference_machines(balanced[rows][:, genes], noisy)[0])
            weights = np.concatenate(np.swapaxes(weights, 0, 1))
            all_weights.append(weights / np.abs(weights).sum(axis=1, keepdims=True))
            return (all_weights[-1] ** 2).sum(axis=0)

        rank_sums += np.argsort(reference_elimination(X[:, leaders], y, 0.2, importance))
    ranked = list(leaders[np.lexsort((tie_places[leaders], rank_sums))])
    followers = {k: [g for g in tie_places.argsort() if leader_of[g] == k and g != k] for k in ranked}
    return followers, all_weights[0]


@given(
    seed=st.integers(0, 10**6),
    n_samples=st.integers(3, 120),
    n_genes=st.sampled_from([2, 63, 64, 65, 300, 800]),
    threshold=st.sampled_from([0.3, 0.9, 0.97]),
)
def test_the_graph_is_the_thresholded_correlation_matrix(seed, n_samples, n_genes, threshold):
    X = modules(seed, n_samples, n_genes)
    expected = (np.corrcoef(X.T) >= threshold) & ~np.eye(n_genes, dtype=bool)
    assert np.array_equal(adjacency(correlation_graph(X, threshold)), expected)


def test_the_threshold_is_sharper_than_single_precision():
    X = modules(0, 40, 30)
    correlations = np.corrcoef(X.T)
    for first, second in np.argwhere(np.triu(correlations > 0.8, 1))[:10]:
        r = correlations[first, second]
        assert adjacency(correlation_graph(X, r))[first, second]
        assert not adjacency(correlation_graph(X, r + 1e-10))[first, second]


@pytest.mark.parametrize(
    "network",
    [
        nx.cycle_graph(9),
        nx.cycle_graph(100),
        nx.path_graph(130),
        nx.barbell_graph(40, 3),
        nx.complete_bipartite_graph(50, 50),
        nx.grid_2d_graph(10, 12),
        nx.star_graph(70),
        nx.empty_graph(3),
        nx.gnp_random_graph(200, 0.012, seed=0),
        nx.random_geometric_graph(300, 0.1, seed=0),
    ],
    ids=str,
)
def test_leaders_match_networkx_and_ties_follow_the_given_order(network):
    network = nx.convert_node_labels_to_integers(network)
    tie_places = np.random.default_rng(0).permutation(len(network))
    assert list(assign_leaders(packed(network), tie_places)) == list(reference_leaders(network, tie_places))


def test_a_block_of_near_identical_genes_gets_one_leader_in_little_memory():
    X, y = planted(n_samples=40, n_genes=10_020)
    X[:, 20:] = X[:, [20]] + 0.05 * X[:, 20:]
    model = RSGSA(n_bootstraps=1, random_state=0).fit(X[:, :30], y)
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sorted(map(len, model.followers_.values())) == [0] * 20 + [9_999]
    assert peak < 60e6  # 50 million edges


@pytest.mark.parametrize(("sizes", "n_flips"), [((14, 9), 1), ((30, 30), 2), ((12, 7, 3), 1), ((4,) * 9, 1)])
def test_matches_the_papers_two_stages(sizes, n_flips):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.c_[modules(1, len(y), 30), planted(2, len(y), 35)[0] + 0.3 * y[:, None]]
    followers, first_weights = reference_rsgsa(X, y, n_bootstraps=2, n_svms=3, n_flips=n_flips, seed=5)
    with_constant = np.c_[np.ones(len(y)), X]
    model = RSGSA(n_bootstraps=2, n_svms=3, step=0.2, random_state=5, tol=0).fit(with_constant, y)

    assert any(followers.values())
    assert list(model.leaders_ - 1) == list(followers)
    assert {k - 1: [gene - 1 for gene in genes] for k, genes in model.followers_.items()} == followers
    assert list(model.ranking_.argsort() - 1) == [*followers, *np.concatenate(list(followers.values())), -1]
    np.testing.assert_allclose(
        model.first_step_weights_[:, np.sort(model.leaders_)], first_weights, atol=1e-8
    )


def test_smote_balances_with_points_towards_near_neighbours_of_the_same_class(monkeypatch):
    monkeypatch.setattr("genesift.selectors.smote._BLOCK", 7)
    y = np.repeat([0, 1, 2, 3], [200, 20, 3, 1])
    X, genes = planted(n_samples=len(y), n_genes=12)[0], np.arange(6)
    starts, ends, shares = smote(X, genes, y, np.random.default_rng(0))
    assert list(np.bincount(y[starts])) == [200] * 4
    assert np.array_equal(y[starts], y[ends])
    assert (list(starts[: len(y)]), shares[: len(y)].any()) == (list(range(len(y))), False)
    assert 0 < shares[len(y) :].min() < shares.max() < 1

    nearest = NearestNeighbors(n_neighbors=5).fit(X[y == 1][:, genes]).kneighbors()[1] + 200
    is_new = (y[starts] == 1) & (shares > 0)
    places = [list(nearest[a - 200]).index(b) for a, b in zip(starts[is_new], ends[is_new], strict=True)]
    assert set(places) == set(range(5))


@pytest.mark.parametrize(("n_classes", "n_genes"), [(2, 400), (2, 60), (5, 110)])
def test_the_scout_knows_nearly_all_support_vectors(n_classes, n_genes):
    X, y = planted(n_samples=200, n_genes=n_genes, n_classes=n_classes, effect=1)
    X -= X.mean(axis=0)
    costs = one_vs_rest_costs(y, 1.0)
    guesses = Scout(X.T, np.arange(n_genes), len(costs)).guess(np.arange(n_genes), costs[:, 0])
    weights, biases = reference_machines(X, y)
    signs = costs[:, 0, 1] - costs[:, 0, 0]
    assert np.mean((signs * guesses <= 1) == (signs * (weights @ X.T + biases[:, None]) <= 1)) > 0.98


@pytest.mark.parametrize(("n_samples", "n_genes", "n_classes"), [(40, 300, 2), (300, 40, 2), (90, 90, 3)])
@pytest.mark.parametrize("C", [0.001, 1.0])
def test_the_weights_come_nearer_to_the_exact_ones_as_tol_falls(n_samples, n_genes, n_classes, C):
    X, y = planted(n_samples=n_samples, n_genes=n_genes, n_classes=n_classes, effect=0.5)
    exact, close, usual = (
        RSGSA(n_bootstraps=1, C=C, random_state=0, tol=tol).fit(X + 50, y) for tol in (0, 1e-4, 0.05)
    )
    for model, allowed in ((close, 0.005), (usual, 0.15)):
        error = np.linalg.norm(model.first_step_weights_ - exact.first_step_weights_)
        assert error < allowed * np.linalg.norm(exact.first_step_weights_)
    assert np.corrcoef(close.ranking_, exact.ranking_)[0, 1] > 0.9


@pytest.mark.parametrize("sizes", [(25, 25), (40, 15), (30, 20, 10)])
def test_the_default_ranks_more_like_the_exact_solver_than_another_seed_does(sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = planted(3, len(y), 300, effect=0)[0] + 0.8 * (np.arange(300) % 30 == y[:, None])
    exact, other_seed = (RSGSA(random_state=seed, tol=0).fit(X, y).ranking_ for seed in (0, 1))
    usual = RSGSA(random_state=0).fit(X, y).ranking_
    assert np.abs(usual - exact).mean() < 0.7 * np.abs(other_seed - exact).mean()


def test_a_gene_that_is_too_loud_for_single_precision_gets_the_exact_solver():
    X, y = planted(n_samples=30, n_genes=80)
    X[:, -1] *= 1e5
    usual, exact = (RSGSA(n_bootstraps=2, random_state=0, tol=tol).fit(X, y) for tol in (0.05, 0))
    assert list(usual.ranking_) == list(exact.ranking_)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("tol", [0, 0.05])
def test_huge_values_rank_as_a_large_c_does(tol):
    X, y = planted(n_samples=22, n_genes=60, n_classes=4)
    y[y == 3] = np.arange(5) % 4  # a lone sample, whose flipped copies contradict each other
    huge = RSGSA(n_bootstraps=3, random_state=0, tol=tol).fit(1e6 * X, y)
    hard = RSGSA(n_bootstraps=3, C=1e4, random_state=0, tol=tol).fit(X, y)
    assert np.corrcoef(huge.ranking_, hard.ranking_)[0, 1] > 0.95


def test_without_flips_the_machines_agree():
    weights = RSGSA(n_bootstraps=1, flip_share=0, random_state=0).fit(*planted()).first_step_weights_
    np.testing.assert_allclose(weights, weights[[0] * 10], atol=1e-6)


@pytest.mark.parametrize(
    "bad", [{"correlation": 0}, {"n_svms": 0}, {"flip_share": 0.5}, {"step": -1}, {"tol": 1}]
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        RSGSA(**bad).fit(*planted())
