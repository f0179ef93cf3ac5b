from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.analysis.suggest import suggest, suggested_labels
from gcnviz.core.graph import UNKNOWN, undirected

NONE = np.array([])
NO_FEATURES = {"features": sp.csr_array((90, 0), dtype=np.float32)}
NO_EDGES = {"adjacency": undirected(NONE, NONE, 90)}


@pytest.fixture
def stars(planted):
    """Four stars of ten nodes, each with a word of its own. Nodes 0 to 3 are their hubs."""
    leaves = np.arange(4, 40)
    features = sp.csr_array(np.eye(4, dtype=np.float32)[np.arange(40) % 4])
    return replace(planted(40, 4), adjacency=undirected(leaves % 4, leaves, 40), features=features)


def test_hidden_classes_are_never_read(planted):
    graph, labelled = planted(), np.array([0, 1, 2])
    run = gcnviz.train(graph, labels_per_class=1, epochs=5, progress=False)
    scrambled = replace(graph, truth=np.random.default_rng(0).permutation(graph.truth))

    def chosen(each):
        each = replace(each, features=each.features.copy())  # So that nothing is cached.
        following = suggest(each, labelled, 8, 0, probabilities=run.probabilities)
        return following.tolist(), suggested_labels(each, 9, 0).train.tolist()

    assert chosen(graph) == chosen(scrambled)


def test_each_cluster_is_covered_by_its_most_central_node(stars):
    assert sorted(suggest(stars, NONE, 4, 0)) == [0, 1, 2, 3]


def test_clusters_that_hold_a_label_are_passed_over(stars):
    assert sorted(suggest(stars, np.array([4, 6]), 2, 0)) == [1, 3]


@pytest.mark.parametrize("unsure", range(4))
def test_the_cluster_that_the_model_is_unsure_of_comes_first(stars, unsure):
    probabilities = np.where((stars.truth == unsure)[:, None], [0.5, 0.5], [0.9, 0.1])
    assert suggest(stars, NONE, 4, 0, probabilities=probabilities)[0] == unsure


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "lacks",
    [
        {},
        NO_FEATURES,
        NO_EDGES,
        NO_FEATURES | NO_EDGES,
        {"features": sp.csr_array(np.ones((90, 1)))},
    ],
    ids=["nothing", "features", "edges", "both", "any difference"],
)
def test_suggestions_are_distinct_unlabelled_candidates(planted, lacks):
    graph, candidates = replace(planted(), **lacks), np.arange(0, 90, 2)
    for count, expected in ((0, 0), (7, 7), (500, 43)):
        chosen = suggest(
            graph, [0, 1, 2], count, 0, probabilities=np.ones((90, 1)), candidates=candidates
        )
        assert len(set(chosen)) == len(chosen) == expected
        assert set(chosen) <= set(candidates) - {0, 2}


@pytest.mark.parametrize("lacks", [{}, NO_FEATURES, NO_EDGES], ids=["nothing", "features", "edges"])
def test_a_few_suggestions_find_every_class(planted, lacks):
    graph = replace(planted(), **lacks)
    for seed in range(5):
        assert set(graph.truth[suggest(graph, NONE, 6, seed)]) == {0, 1, 2}


def test_suggested_labels_are_candidates_of_known_class(planted):
    graph = replace(planted(), truth=np.where(np.arange(90) < 30, UNKNOWN, np.arange(90) % 3))
    labels = suggested_labels(graph, 12, 0, candidates=np.arange(60))
    assert len(labels.train) == 12 and set(labels.train) <= set(range(30, 60))
    assert len(labels.validation) == 0 and len(labels.test) == 48
