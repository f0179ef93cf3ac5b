from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from scipy.special import softmax

import gcnviz
from gcnviz.core.graph import edge_list, undirected
from gcnviz.core.labels import random_per_class, with_validation
from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.lds.plus import PlusLearner
from gcnviz.models.lds.prior import with_feature_prior
from gcnviz.models.lds.self_training import guess
from gcnviz.models.operators import renormalized_adjacency
from gcnviz.training.prepare import prepare

CPU = torch.device("cpu")
ONE_UPDATE = {"rounds": 1, "updates": 1, "progress": False}


def test_the_prior_keeps_every_edge_and_weakly_joins_similar_nodes(planted):
    graph = planted(weighted=True)
    start = with_feature_prior(graph.adjacency, graph.features)
    sources, targets, values = edge_list(start)
    given = graph.adjacency[sources, targets] > 0
    assert given.sum() == graph.edge_count
    assert (values[given] == 1).all()
    assert values[~given].max() < 0.1
    assert np.mean((graph.truth[sources] == graph.truth[targets])[~given]) > 0.7  # Chance: 1/3.


def test_a_node_without_features_is_placed_by_its_neighbours(planted):
    graph = planted()
    hub = graph.degrees.argmax()
    features = graph.features.toarray()
    features[hub] = 0
    row = with_feature_prior(graph.adjacency, sp.csr_array(features)).toarray()[hub]
    assert np.mean(graph.truth[(row > 0) & (row < 1)] == graph.truth[hub]) > 0.7


def test_theta_starts_at_the_prior(planted):
    graph = planted()
    theta = gcnviz.train(graph, "lds-plus", outer_rate=0, **ONE_UPDATE).theta
    start = with_feature_prior(graph.adjacency, graph.features)
    assert (undirected(theta.sources, theta.targets, 90, theta.values) != start).nnz == 0


def test_it_fits_the_labels_that_lds_fits_and_no_more(planted):
    options = {"labels_per_class": 3, "validation": 21, "seed": 2, **ONE_UPDATE}
    lds, plus = (gcnviz.train(planted(), method, **options).task for method in ("lds", "lds-plus"))
    assert set((plus.train + plus.outer).nodes) == set((lds.train + lds.outer).nodes)
    assert set(plus.stopping.nodes) == set(lds.stopping.nodes)


def test_after_a_round_theta_is_fitted_on_predictions_and_never_on_stopping_labels(planted):
    graph, settings = planted(), Settings(method="lds-plus")
    task = prepare(graph, with_validation(graph, random_per_class(graph, 4, 0), 20, 0), settings)
    wrong = replace(task.stopping, classes=(task.stopping.classes + 1) % 3)
    learner = PlusLearner(replace(task, stopping=wrong), settings, CPU)
    assert len(learner.inner + learner.outer) == len(task.train)
    predicted = learner.end_round().argmax(axis=1)
    learner.begin_round()
    fitted = learner.inner + learner.outer
    predicted[task.train.nodes] = task.train.classes
    assert sorted(fitted.nodes) == list(range(90))
    np.testing.assert_array_equal(fitted.classes, predicted[fitted.nodes])


def test_it_predicts_with_its_weights_on_the_expected_graph(planted):
    run = gcnviz.train(planted(), "lds-plus", rounds=2, updates=3, progress=False)
    theta, (first, second) = run.theta, run.weights
    operator = renormalized_adjacency(undirected(theta.sources, theta.targets, 90, theta.values))
    scores = operator @ (operator @ run.task.features @ first).clip(min=0) @ second
    np.testing.assert_allclose(run.probabilities, softmax(scores, axis=1), atol=1e-5)


def test_guesses_follow_labels_along_edges_where_the_network_is_undecided():
    two_paths = undirected(np.array([0, 1, 3, 4]), np.array([1, 2, 4, 5]), 6)
    operator = SparseMatrix.of(renormalized_adjacency(two_paths), CPU)
    guesses = guess(torch.full((6, 2), 0.5), operator, Examples(np.array([0, 5]), np.array([1, 0])))
    assert guesses.argmax(dim=1).tolist() == [1, 1, 1, 0, 0, 0]
    assert guesses.sum(dim=1).tolist() == pytest.approx([1] * 6)


def test_it_beats_the_gcn_on_cora_with_few_labels():
    cora, options = gcnviz.load("cora"), {"labels_per_class": 5, **ONE_UPDATE}
    plus, gcn = (gcnviz.train(cora, method, **options) for method in ("lds-plus", "gcn"))
    assert plus.test_accuracy > gcn.test_accuracy + 0.04
