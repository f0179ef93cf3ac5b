"""What steps 7 to 10 of the Derivation page state."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import shortest_path

import gcnviz
from gcnviz.analysis.smoothing import Limit, repeated
from gcnviz.analysis.spectra import Spectrum
from gcnviz.analysis.traces import hidden_layer_trace
from gcnviz.core.hops import hops_from
from gcnviz.core.labels import hubs_per_class, pick
from gcnviz.core.published import GCN_PAPER
from gcnviz.datasets.catalogue import toys
from gcnviz.models import operators


def test_renormalised_entries_and_their_number(adjacency):
    operator, looped = operators.renormalized_adjacency(adjacency), adjacency.sum(axis=1) + 1
    with_loops = adjacency.toarray() + np.eye(len(looped))
    assert_allclose(operator.toarray(), with_loops / np.sqrt(np.outer(looped, looped)))
    assert_allclose(operator.diagonal(), 1 / looped)
    assert operator.nnz == adjacency.nnz + len(looped)


def test_renormalised_eigenvalues_lie_above_minus_one_and_reach_one(adjacency):
    operator, root = operators.renormalized_adjacency(adjacency), np.sqrt(adjacency.sum(axis=1) + 1)
    values = Spectrum.of(operator).values
    assert values[0] > -0.99 and values[-1] == pytest.approx(1)
    assert_allclose(operator @ root, root)


def test_one_operator_never_lengthens_a_signal_and_the_other_doubles_it(adjacency, signal):
    def lengths(operator, start):
        return np.linalg.norm(repeated(operator, start, 10), axis=1)

    assert (np.diff(lengths(operators.renormalized_adjacency(adjacency), signal)) <= 1e-12).all()
    grown = lengths(operators.single_parameter(adjacency), np.sqrt(adjacency.sum(axis=1)))
    assert grown[-1] / grown[0] == pytest.approx(1024)


def test_the_receptive_field_is_everything_within_n_hops(adjacency):
    operator = operators.renormalized_adjacency(adjacency)
    fields = repeated(operator, np.eye(adjacency.shape[0])[0], 6)
    assert ((fields > 0) == (hops_from(adjacency, np.array([0])) <= np.arange(7)[:, None])).all()


def test_depth_takes_a_signal_to_its_limit_at_least_as_fast_as_the_bound(adjacency, signal):
    operator, limit = operators.renormalized_adjacency(adjacency), Limit.of(adjacency, signal)
    assert_allclose(operator @ limit.signal, limit.signal, atol=1e-12)
    distances = np.linalg.norm(repeated(operator, signal, 1000) - limit.signal, axis=1)
    assert limit.rate < 1
    assert (distances <= distances[0] * limit.rate ** np.arange(1001) + 1e-11).all()
    assert distances[-1] < 1e-8 < distances[0]


def test_the_karate_club_is_narrower_than_the_path_and_mixes_faster():
    graphs = gcnviz.load("karate"), toys.path().graph
    assert [shortest_path(each.adjacency).max() for each in graphs] == [5, 13]
    karate, path = (Limit.of(each.adjacency, np.ones(each.node_count)).rate for each in graphs)
    assert karate < path


def test_with_the_identity_the_loss_reaches_the_rows_within_two_hops_of_a_label():
    ring = toys.ring().graph
    graph = replace(ring, features=operators.identity(ring.adjacency))
    labels = pick(graph, np.array([3, 14]))
    plain = {"dropout": 0, "weight_decay": 0, "progress": False}
    first, later = (gcnviz.train(graph, labels=labels, epochs=each, **plain) for each in (1, 5))
    moved = (first.weights[0] != later.weights[0]).any(axis=1)
    assert (moved == (hops_from(graph.adjacency, labels.train) <= 2)).all()
    shown, expected = (hidden_layer_trace(each, labels, 3, 0).hidden for each in (ring, graph))
    assert (shown == expected).all()


def test_two_hidden_units_separate_karate_from_some_starts_and_stall_from_others():
    graph = gcnviz.load("karate")
    traces = [
        hidden_layer_trace(graph, hubs_per_class(graph, 1), 150, seed) for seed in range(1, 11)
    ]
    ends = [trace.history.iloc[-1] for trace in traces]
    assert any(end["train_loss"] < 0.1 and end["test_accuracy"] > 0.9 for end in ends)
    assert any(abs(end["train_loss"] - np.log(2) / 2) < 0.03 for end in ends)


def test_in_the_paper_the_renormalised_layer_comes_first_on_all_three_graphs():
    for name in ("cora", "citeseer", "pubmed"):
        assert max(GCN_PAPER, key=lambda row: GCN_PAPER[row][name]) == "renormalized"
