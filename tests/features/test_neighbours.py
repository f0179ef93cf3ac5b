import gc
import weakref

import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.neighbors import kneighbors_graph

from gcnviz.core.cache import cached_on_owner
from gcnviz.features import neighbours
from gcnviz.features.neighbours import knn_graph


def reference(points, k, metric):
    directed = kneighbors_graph(points, k, metric=metric)
    return directed.maximum(directed.T).toarray()


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("k", [3, 25])
@pytest.mark.parametrize("dense_entries", [0, 10**6])
def test_equals_scikit_learn(monkeypatch, metric, k, dense_entries):
    monkeypatch.setattr(neighbours, "_DENSE_ENTRIES", dense_entries)
    monkeypatch.setattr(neighbours, "_BLOCK_ENTRIES", 3000)
    points = np.random.default_rng(0).normal(size=(130, 9))
    found = knn_graph(sp.csr_array(points), k, metric).toarray()
    np.testing.assert_array_equal(found, reference(points, k, metric))


def test_rows_that_are_empty_or_share_nothing_are_not_joined():
    words = sp.csr_array(np.array([[1, 1, 0], [0, 1, 0], [0, 0, 0], [0, 0, 1]], np.float32))
    assert np.argwhere(knn_graph(words, 10).toarray()).tolist() == [[0, 1], [1, 0]]
    assert knn_graph(words[2:], 10, "euclidean").nnz == 0


def test_the_search_in_groups_finds_most_true_neighbours(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_NODES", 200)
    points = np.random.default_rng(0).normal(size=(700, 3)) * [4, 1, 1]
    exact = reference(points, 5, "euclidean")
    found = knn_graph(sp.csr_array(points), 5, "euclidean").toarray()
    assert 0.8 < (found * exact).sum() / exact.sum() < 1


def test_a_result_is_remembered_for_as_long_as_its_matrix_lives():
    scaled = cached_on_owner(lambda matrix, factor: matrix.toarray() * factor)
    matrix = sp.eye_array(3, format="csr")
    result = weakref.ref(scaled(matrix, 2))
    assert scaled(matrix, 2) is result()
    assert scaled(matrix, 3)[0, 0] == 3
    del matrix
    gc.collect()
    assert result() is None
