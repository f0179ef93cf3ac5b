"""What steps 1 and 2 of the Derivation page state."""

import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import connected_components

from gcnviz.analysis.smoothing import edge_roughness, roughness
from gcnviz.analysis.traces import label_propagation_trace
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.hops import hops_from
from gcnviz.core.labels import pick
from gcnviz.datasets.catalogue import toys
from gcnviz.models.operators import laplacian

LABELLED = np.array([0, 5, 10])


def trace_on(adjacency, mu):
    size = adjacency.shape[0]
    graph = Graph(
        name="random",
        ids=np.arange(size).astype(str).astype(object),
        adjacency=adjacency,
        features=sp.csr_array((size, 0), dtype=np.float32),
        classes=("a", "b"),
        truth=np.arange(size) % 2,
    )
    targets = np.zeros((size, 2))
    targets[LABELLED, graph.truth[LABELLED]] = 1
    return label_propagation_trace(graph, pick(graph, LABELLED), mu), targets


def test_the_quadratic_form_is_the_sum_over_edges_and_half_that_over_pairs(adjacency, signal):
    gaps = signal[:, None] - signal
    dense = adjacency.toarray()
    assert_allclose(laplacian(adjacency) @ signal, (dense * gaps).sum(axis=1), atol=1e-12)
    assert roughness(adjacency, signal) == pytest.approx((dense * gaps**2).sum() / 2)
    assert roughness(adjacency, signal) == pytest.approx(edge_roughness(adjacency, signal).sum())


def test_roughness_is_zero_exactly_for_signals_constant_on_each_component(adjacency, signal):
    count, component = connected_components(adjacency)
    assert roughness(adjacency, signal[component]) == pytest.approx(0, abs=1e-12)
    values = np.linalg.eigvalsh(laplacian(adjacency).toarray())
    assert values.min() > -1e-12
    assert np.count_nonzero(values < 1e-9) == count


@pytest.mark.parametrize("mu", [0.03, 3])
def test_label_propagation_ends_at_the_minimum_and_no_iteration_goes_uphill(adjacency, mu):
    trace, targets = trace_on(adjacency, mu)
    objective = np.array([each.error + mu * each.roughness for each in trace])
    assert (np.diff(objective) <= 1e-12).all()
    scores = trace[-1].scores
    mask = targets.any(axis=1)[:, None]
    gradient = 2 * mask * (scores - targets) + 2 * mu * laplacian(adjacency) @ scores
    assert_allclose(gradient, 0, atol=1e-4 * mu)
    nudged = scores + np.random.default_rng(0).normal(0, 1e-3, scores.shape)
    assert (
        np.sum(mask * (nudged - targets) ** 2) + mu * roughness(adjacency, nudged) > objective[-1]
    )


def test_small_mu_holds_the_labels_and_other_nodes_are_their_neighbours_mean(adjacency):
    trace, targets = trace_on(adjacency, 1e-4)
    scores, degrees = trace[-1].scores, adjacency.sum(axis=1)
    assert_allclose(scores[LABELLED], targets[LABELLED], atol=2e-3)
    free = np.setdiff1d(np.flatnonzero(degrees), LABELLED)
    assert_allclose(scores[free], (adjacency @ scores)[free] / degrees[free, None], atol=1e-5)


def test_each_iteration_reaches_one_hop_further_and_never_another_component(adjacency):
    trace, _ = trace_on(adjacency, 0.03)
    hops = hops_from(adjacency, LABELLED)
    for iteration, each in enumerate(trace):
        assert (each.scores.any(axis=1) == (hops < iteration)).all()
    assert ((trace[-1].predicted == UNKNOWN) == np.isinf(hops)).all()


@pytest.mark.parametrize("homophily", [0, 0.25, 0.5, 1])
def test_the_true_classes_of_the_block_model_cost_four_for_each_crossing_edge(homophily):
    graph = toys.block_model(homophily).graph
    cost = roughness(graph.adjacency, 2.0 * graph.truth - 1)
    assert cost == pytest.approx(4 * graph.edge_count * (1 - homophily))


def test_label_propagation_fails_as_homophily_falls():
    def accuracy(homophily):
        toy = toys.block_model(homophily)
        labels = pick(toy.graph, toy.central_nodes(3))
        return label_propagation_trace(toy.graph, labels, 0.01)[-1].accuracy

    assert accuracy(0.9) > 0.9
    assert accuracy(0) <= 0.5
