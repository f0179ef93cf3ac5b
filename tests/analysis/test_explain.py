from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
import torch
from scipy.special import softmax

import gcnviz
from gcnviz.analysis.explain import network
from gcnviz.analysis.explain.paths import paths_to_labels, two_hop_tree
from gcnviz.analysis.explain.smoothing import label_shares, neighbour_shares
from gcnviz.core.graph import undirected
from gcnviz.core.hops import hops_from
from gcnviz.core.labels import pick
from gcnviz.core.methods import edge_learners
from gcnviz.core.settings import PROPAGATIONS
from gcnviz.models import gcn
from gcnviz.models.operators import random_walk
from gcnviz.models.propagation import propagation_of

NETWORKS = [
    *({"propagation": name, "layers": layers} for name in PROPAGATIONS for layers in (1, 2, 4)),
    {"method": "mlp"},
    {"method": "lds-plus"},
    {"edges_kept": 0.5, "edges_added": 0.5},
]


def train(graph, **options):
    options = {"labels_per_class": 4, "epochs": 15, "progress": False} | options
    return gcnviz.train(graph, **options)


def gradient_times_input(run, node, column):
    """The same quantity by autograd, through the model's own code, on dense matrices."""
    propagation = propagation_of(run.settings)
    operator = torch.tensor(propagation.operator(network.model_edges(run)).toarray()).float()
    features = torch.tensor(run.task.features.toarray(), requires_grad=True)
    weights = [torch.tensor(weight) for weight in run.weights]
    if "trust_given" in run.history:
        walk = torch.tensor(random_walk(network.model_edges(run)).toarray()).float()
        spreading = 0.2 * sum((0.8 * walk).matrix_power(k) for k in range(8))
        spreading += (0.8 * walk).matrix_power(8)
        rows = features / features.detach().norm(dim=1, keepdim=True).clamp(min=1e-9)
        scores = spreading @ (rows @ weights[0]).relu() @ weights[1][:-1] + weights[1][-1]
    else:
        scores = gcn.logits(lambda each: propagation.mix(operator, each), features, weights)
    scores[node, column].backward()
    return scores[node, column].item(), (features * features.grad).detach().numpy()


def assert_exact(run, node, column):
    parts = network.contributions(run, node, column)
    logit, expected = gradient_times_input(run, node, column)
    assert abs(logit) > 1e-4
    close = {"rel": 1e-3, "abs": 1e-4 * float(np.abs(expected).max())}
    assert parts.logit == pytest.approx(logit, **close)
    assert parts.by_node.sum() + parts.constant == pytest.approx(logit, **close)
    assert parts.by_feature.sum() + parts.constant == pytest.approx(logit, **close)
    assert parts.by_node == pytest.approx(expected.sum(axis=1), **close)
    assert parts.by_feature == pytest.approx(expected.sum(axis=0), **close)


@pytest.mark.parametrize("options", NETWORKS, ids=str)
def test_contributions_sum_to_the_logit_behind_the_prediction(planted, options):
    run = train(planted(weighted=True), **options)
    assert softmax(network.logits(run), axis=1) == pytest.approx(run.probabilities, abs=1e-5)
    assert_exact(run, int(np.diff(run.task.adjacency.indptr).argmax()), 1)


@pytest.mark.parametrize("method", edge_learners())
def test_lds_is_explained_on_its_expected_graph(planted, method):
    run = train(planted(), method=method, rounds=1, updates=8)
    edges = network.model_edges(run)
    assert edges[run.theta.sources, run.theta.targets] == pytest.approx(run.theta.values)
    assert edges.nnz > run.task.adjacency.nnz
    assert np.mean(network.logits(run).argmax(axis=1) == run.predicted) > 0.9
    assert_exact(run, 5, 2)


def test_a_saved_run_of_lds_plus_that_was_a_gcn_is_explained_as_one(planted):
    run = train(planted(), method="lds", rounds=1, updates=8)
    earlier = replace(run, settings=replace(run.settings, method="lds-plus"))
    np.testing.assert_array_equal(network.logits(earlier), network.logits(run))


@pytest.mark.parametrize("method", ["mlp", "lds-plus"])
def test_the_hidden_layer_is_what_the_last_weights_read(planted, method):
    run = train(planted(), method=method)
    hidden, last = network.hidden_layer(run), run.weights[1]
    weights, bias = np.split(last, [hidden.shape[1]])
    assert hidden @ weights + bias.sum(axis=0) == pytest.approx(network.logits(run), abs=1e-4)


def test_a_graph_without_features_is_explained_by_node(planted):
    run = train(replace(planted(), features=sp.csr_array((90, 0), dtype=np.float32)))
    assert_exact(run, int(run.labels.train[0]), 0)


@pytest.mark.parametrize(("options", "reach"), [({}, 2), ({"method": "mlp"}, 0)])
def test_only_nodes_in_reach_contribute(planted, options, reach):
    run = train(planted(), **options)
    hops = hops_from(run.graph.adjacency, np.array([7]))
    assert hops[network.contributions(run, 7, 1).by_node != 0].max() == reach


def test_the_hidden_layer_is_what_the_last_layer_reads(planted):
    run = train(planted(), method="mlp", layers=3, hidden=5)
    hidden = network.hidden_layer(run)
    assert softmax(hidden @ run.weights[-1], axis=1) == pytest.approx(run.probabilities, abs=1e-5)
    assert network.has_hidden_layer(run)
    assert not network.has_hidden_layer(train(planted(), layers=1))
    assert not network.has_hidden_layer(train(planted(), method="lp"))


@pytest.mark.parametrize("mu", [1e-4, 0.01, 5])
def test_label_shares_match_the_closed_form_and_sum_to_the_probabilities(planted, mu):
    graph = planted(weighted=True)
    # Unequal classes, so that balancing them matters.
    labels = pick(graph, np.array([0, 3, 6, 9, 12, 1, 4, 2]))
    run = gcnviz.train(graph, "lp", labels=labels, mu=mu, progress=False)
    train, edges = run.task.train, run.task.adjacency.toarray().astype(float)
    mask = np.isin(np.arange(90), train.nodes)
    weights = np.linalg.pinv(np.diag(mask + mu * edges.sum(axis=1)) - mu * edges)[:, train.nodes]
    even = weights / np.bincount(train.classes, weights.sum(axis=0))[train.classes]
    # The classes have 5, 2 and 1 labels, so one ratio at one node gives the power that was chosen.
    gains = run.probabilities[20] / np.bincount(train.classes, even[20])
    power = np.log(gains[0] / gains[2]) / np.log(5)
    assert -1e-3 < power < 1.001
    balanced = even * np.bincount(train.classes)[train.classes] ** power
    for node in (0, 20, 55):
        shares = label_shares(run, node)
        assert shares == pytest.approx(balanced[node] / balanced[node].sum(), abs=1e-4)
        by_class = np.bincount(train.classes, shares)
        assert by_class == pytest.approx(run.probabilities[node], abs=1e-4)


def chain_run(planted, method):
    """0 - 1 - 2 - 3 - 4 with its ends labelled; the other nodes have no edges."""
    graph = replace(planted(), adjacency=undirected(np.arange(4), np.arange(1, 5), 90))
    return gcnviz.train(graph, method, labels=pick(graph, np.array([0, 4])), progress=False)


def test_shares_along_a_chain_fall_with_distance(planted):
    run = chain_run(planted, "lp")
    assert label_shares(run, 1) == pytest.approx([0.75, 0.25], abs=0.01)
    # Node 1 is the mean of its neighbours, which hold 1 and 1/2 of the first class.
    assert neighbour_shares(run, 1, 0)[:4] == pytest.approx([0.5, 0, 0.25, 0], abs=0.01)
    assert neighbour_shares(run, 0, 0)[0] > 0.98


def test_a_node_that_no_label_reaches_has_no_shares_or_paths(planted):
    run = chain_run(planted, "lp")
    assert not label_shares(run, 50).any()
    assert not neighbour_shares(run, 50, 0).any()
    assert paths_to_labels(run.task, 50, 3) == []


def test_paths_are_shortest_and_lead_to_the_nearest_other_labels(planted):
    run = train(planted(weighted=True), method="lp")
    edges = nx.from_scipy_sparse_array(run.graph.adjacency)
    for node in (int(run.labels.train[0]), int(run.labels.test[0])):
        hops = nx.shortest_path_length(edges, node)
        nearest = sorted(hops[each] for each in run.labels.train if each in hops and each != node)
        paths = paths_to_labels(run.task, node, 5)
        assert [len(path) - 1 for path in paths] == nearest[:5]
        for path in paths:
            assert path[0] == node and path[-1] in run.labels.train
            assert nx.is_path(edges, path.tolist())


def test_a_cut_neighbourhood_keeps_the_most_important_nodes_and_their_strongest_bridges():
    pairs = np.array([[0, 1], [0, 2], [0, 5], [1, 3], [2, 3], [3, 4]])
    edges = undirected(*pairs.T, 6, np.array([0.1, 0.9, 1, 1, 1, 1]))
    importance = np.array([9, 0, 0, 5, 7, 1])
    assert two_hop_tree(edges, 0, importance, 1) == {3: 2, 2: 0}
    assert two_hop_tree(edges, 0, importance, 9) == {1: 0, 2: 0, 3: 2, 5: 0}
