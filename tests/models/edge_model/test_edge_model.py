import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score

import gcnviz
from gcnviz.core.edges import Edges
from gcnviz.core.graph import undirected
from gcnviz.core.stopping import stoppable
from gcnviz.features.topics import topics_of
from gcnviz.models.edge_model.evidence import TERMS, Evidence
from gcnviz.models.edge_model.model import fit_edge_model


@pytest.fixture(scope="module")
def citeseer():
    return gcnviz.load("citeseer")


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("columns", [30, 3, 0])
def test_a_pairs_evidence_is_the_same_with_and_without_its_own_edge(planted, weighted, columns):
    graph = planted(40, weighted=weighted)
    topics, edges = topics_of(graph.features[:, :columns]), Edges.of(graph.adjacency)
    with_edge = Evidence(graph.adjacency, topics).at(edges.sources, edges.targets)
    assert (with_edge.std(axis=0) > 0).sum() == (len(TERMS) if columns else 4)
    for index in range(len(edges)):
        pair = edges[index : index + 1]
        without = Evidence((edges - pair).adjacency(40), topics).at(pair.targets, pair.sources)
        np.testing.assert_allclose(without[0], with_edge[index], atol=1e-4)


def test_paths_equal_the_dense_formula(planted):
    graph = planted(40, weighted=True)
    dense = graph.adjacency.toarray()
    step = dense / (dense.sum(axis=1) + 1)
    pairs = np.nonzero(np.triu(dense == 0, k=1))
    terms = dict(
        zip(TERMS, Evidence(graph.adjacency, topics_of(graph.features)).at(*pairs).T, strict=True)
    )
    two, three = 20 * step @ dense, 200 * step @ step @ dense
    np.testing.assert_allclose(terms["shared neighbours"], np.log1p(two[pairs]), atol=1e-5)
    np.testing.assert_allclose(terms["paths of three"], np.log1p(three[pairs]), atol=1e-5)


@pytest.mark.parametrize(("added", "tolerance"), [(0, 0.03), (0.25, 0.1), (1, 0.1)])
def test_the_noise_of_citeseer_is_estimated(citeseer, added, tolerance):
    noise = gcnviz.score_edges(citeseer, edges_added=added).noise
    assert noise == pytest.approx(added / (1 + added), abs=tolerance)


def test_random_edges_are_doubted_and_deleted_ones_proposed(citeseer):
    noisy = gcnviz.score_edges(citeseer, edges_added=1)
    doubtful = noisy.model.doubtful
    assert roc_auc_score(~doubtful.among(noisy.origins.random), doubtful.values) > 0.96
    thinned = gcnviz.score_edges(citeseer, edges_kept=0.85)
    deleted = thinned.origins.deleted
    assert thinned.model.missing[: len(deleted)].among(deleted).mean() > 0.06  # Chance: 0.0001.


def test_without_features_paths_still_tell_real_edges_from_random_ones(citeseer):
    scored = gcnviz.score_edges(replace(citeseer, features=citeseer.features[:, :0]), edges_added=1)
    real = ~scored.model.doubtful.among(scored.origins.random)
    assert roc_auc_score(real, scored.doubtful["score"]) > 0.78


def test_the_scale_of_the_weights_does_not_matter(planted):
    graph = planted(weighted=True)
    one, other = (fit_edge_model(graph.adjacency * k, graph.features) for k in (1, 1024))
    np.testing.assert_allclose(one.scores, other.scores, atol=1e-3)


def test_any_pair_gets_the_score_and_theta_that_the_lists_give_it(planted):
    model = gcnviz.score_edges(planted(), edges_added=0.5).model
    np.testing.assert_allclose(model.score(model.theta), model.scores, atol=1e-4)
    np.testing.assert_allclose(model.theta_at(model.theta), model.theta.values, atol=1e-5)
    assert model.candidates.values.sum() == pytest.approx(90, rel=0.01)


def test_new_nodes_are_joined_to_their_own_class(planted):
    graph = planted(300)
    old = Edges.of(graph.adjacency[:270][:, :270])
    model = fit_edge_model(old.adjacency(270), graph.features[:270])
    grown = model.applied_to(old.adjacency(300), graph.features)
    np.testing.assert_allclose(grown.score(old), model.score(old), atol=1e-4)
    proposed = grown.missing[grown.missing.touching(np.arange(300) >= 270)][:60]
    assert np.mean(graph.truth[proposed.sources] == graph.truth[proposed.targets]) > 0.7


def test_copies_of_a_record_are_listed_apart(citeseer):
    rows = np.arange(citeseer.node_count)
    rows[5] = 900
    model = fit_edge_model(citeseer.adjacency, citeseer.features[rows])
    copy = Edges.between(np.array([5]), np.array([900]))
    assert copy.among(model.duplicates).all()
    assert not copy.among(model.missing).any()


def test_it_is_fitted_once_for_a_graph_and_goes_with_it(planted):
    graph = planted()
    model = weakref.ref(gcnviz.score_edges(graph, edges_added=1).model)
    assert gcnviz.score_edges(graph.with_classes({"n0": "new"}), edges_added=1).model is model()
    assert gcnviz.score_edges(graph, edges_added=1, seed=1).model is not model()
    del graph
    gc.collect()
    assert model() is None


@pytest.mark.parametrize("checks", [0, 3, 20])
def test_a_stopped_fit_leaves_nothing_half_made(planted, checks):
    graph, left, tables = planted(), iter(range(checks)), []
    with stoppable(lambda: next(left, None) is not None):
        tables.append(gcnviz.score_edges(graph).table)
    assert not tables
    assert gcnviz.score_edges(graph).table.equals(gcnviz.score_edges(planted()).table)


@pytest.mark.parametrize("columns", [0, 4])
@pytest.mark.parametrize("ends", [([0], [1]), ([0, 0, 1], [1, 2, 2]), ([0, 0, 0], [1, 2, 3])])
def test_tiny_and_complete_graphs_give_finite_scores(ends, columns):
    size = max(ends[1]) + 1
    features = sp.eye_array(size, columns, format="csr", dtype=np.float32)
    model = fit_edge_model(undirected(*np.array(ends), size), features)
    assert np.isfinite(model.scores).all()
    assert np.isfinite(model.theta_at(model.theta)).all()
    assert model.noise < 0.5
    assert len(model.duplicates) == 0
