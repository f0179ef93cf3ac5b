import gc
import weakref

import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.neighbors import kneighbors_graph

from gcnviz.core.cache import cached_on_owner
from gcnviz.features.neighbours import EXACT_NODES, knn_graph, rough_knn_graph


def reference(points, k, metric):
    directed = kneighbors_graph(points, k, metric=metric)
    return directed.maximum(directed.T).toarray()


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("k", [3, 25])
@pytest.mark.parametrize(("shape", "density"), [((2100, 9), 1), ((130, 3000), 0.02)])
def test_equals_scikit_learn(metric, k, shape, density):
    points = sp.random_array(shape, density=density, rng=0).toarray()
    found = knn_graph(sp.csr_array(points), k, metric).toarray()
    np.testing.assert_array_equal(found, reference(points, k, metric))


def test_rows_that_are_empty_or_share_nothing_are_not_joined():
    words = sp.csr_array(np.array([[1, 1, 0], [0, 1, 0], [0, 0, 0], [0, 0, 1]], np.float32))
    assert np.argwhere(knn_graph(words, 10).toarray()).tolist() == [[0, 1], [1, 0]]
    assert knn_graph(words[2:], 10, "euclidean").nnz == 0


def test_the_search_in_groups_finds_most_true_neighbours():
    points = np.random.default_rng(0).normal(size=(EXACT_NODES + 1, 3)) * [4, 1, 1]
    exact = kneighbors_graph(points, 5)
    found = knn_graph(sp.csr_array(points, dtype=np.float32), 5, "euclidean")
    assert 0.8 < found.multiply(exact).sum() / exact.sum() < 1


@pytest.mark.parametrize("width", [8, 40])
def test_the_rough_search_joins_like_rows_and_leaves_empty_ones_alone(width):
    truth = np.arange(10_100) % 4
    vectors = 3 * np.eye(width)[truth] + np.random.default_rng(0).normal(0, 0.4, (10_100, width))
    vectors[:10] = 0
    found = rough_knn_graph(sp.csr_array(vectors), 10).tocoo()
    assert set(found.row) == set(range(10, 10_100))
    assert (truth[found.row] == truth[found.col]).mean() > 0.99


def test_a_result_is_remembered_for_as_long_as_its_matrix_lives():
    scaled = cached_on_owner(lambda matrix, factor: matrix.toarray() * factor)
    matrix = sp.eye_array(3, format="csr")
    result = weakref.ref(scaled(matrix, 2))
    assert scaled(matrix, 2) is result()
    assert scaled(matrix, 3)[0, 0] == 3
    del matrix
    gc.collect()
    assert result() is None
