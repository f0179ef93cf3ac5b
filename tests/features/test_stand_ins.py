"""What takes the place of missing edges and missing features."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.core.labels import random_per_class, with_validation
from gcnviz.core.methods import edge_learners
from gcnviz.core.settings import Settings
from gcnviz.core.task import Knn
from gcnviz.features.positions import position_features
from gcnviz.training.prepare import prepare


def with_telling(graph, aspect):
    """Features whose `length` or whose `direction` alone gives the class away."""
    rng = np.random.default_rng(0)
    if aspect == "length":
        points = (1 + 0.05 * rng.normal(size=(90, 10))) * (1 + graph.truth[:, None])
    else:
        points = (np.eye(10)[graph.truth] + 3) * rng.uniform(1, 100, size=(90, 1))
    return replace(graph, features=sp.csr_array((points / points.max()).astype(np.float32)))


@pytest.mark.parametrize(("aspect", "metric"), [("length", "euclidean"), ("direction", "cosine")])
def test_every_method_gets_the_knn_graph_that_suits_the_stopping_labels(planted, aspect, metric):
    graph = with_telling(planted(), aspect)
    labels = with_validation(graph, random_per_class(graph, 3, 0), 40, 0)
    first, *others = (
        prepare(graph, labels, Settings(method=method, edges_kept=0, fit_validation=fit))
        for method in ("lp", "gcn", *edge_learners())
        for fit in (False, True)
    )
    assert (first.knn.metric, first.knn.chosen_on) == (metric, 20)
    assert "as chosen on 20 validation labels" in " ".join(first.notes)
    assert all((each.adjacency != first.adjacency).nnz == 0 for each in others)


def test_settings_fix_the_knn_graph_and_the_default_needs_no_validation(planted):
    graph = planted()
    labels = random_per_class(graph, 3, 0)
    assert prepare(graph, labels, Settings()).knn is None
    assert prepare(graph, labels, Settings(edges_kept=0)).knn == Knn(10, "cosine", 0)
    task = prepare(graph, labels, Settings(edges_kept=0, knn_k=2, knn_metric="euclidean"))
    assert task.knn == Knn(2, "euclidean", 0)
    assert np.diff(task.adjacency.indptr).min() == 2


@pytest.mark.parametrize("method", ["gcn", *edge_learners()])
def test_edges_alone_are_enough_to_learn_from(planted, method):
    graph = planted(300)
    bare = replace(graph, features=graph.features[:, :0])
    run = gcnviz.train(bare, method, labels_per_class=10, rounds=1, updates=10, progress=False)
    assert run.test_accuracy > 0.75


def test_position_features_are_repeatable_and_empty_for_isolated_nodes(planted):
    adjacency = sp.csr_array(sp.block_diag([planted().adjacency, np.zeros((2, 2), np.float32)]))
    features = position_features(adjacency).toarray()
    np.testing.assert_array_equal(features, position_features(adjacency.copy()).toarray())
    np.testing.assert_array_equal(features.any(axis=1), adjacency.sum(axis=1) > 0)


@pytest.mark.parametrize("shape", [(1, 4000), (60, 60)], ids=["paths", "grids"])
def test_the_gcn_finds_regions_of_long_graphs_with_no_features(shape):
    two = nx.disjoint_union(*[nx.grid_2d_graph(*shape)] * 2)
    nx.set_node_attributes(two, {node: f"part {node * 4 // len(two)}" for node in two}, "label")
    assert gcnviz.train(gcnviz.load(two), epochs=50, progress=False).test_accuracy > 0.9
