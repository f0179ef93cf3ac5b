import numpy as np
import pytest
import scipy.sparse as sp

from gcnviz.features.neighbours import knn_graph
from gcnviz.features.weighting import comparable


def sparse(rows):
    return sp.csr_array(np.array(rows, np.float32))


def test_sharing_a_rare_word_counts_for_more_than_sharing_a_common_one():
    words = sparse([[0.6, 0.4, 0], [0, 0.5, 0.5], *[[0.5, 0, 0.5]] * 20, [0, 0, 1]])
    plain, weighted = ((each @ each.T).toarray() for each in (words, comparable(words)))
    assert plain[0, 1] < plain[0, 2]
    assert weighted[0, 1] > weighted[0, 2]


def test_one_outlying_measurement_does_not_decide_a_distance():
    points = sparse([[30, 1, 1], [3, 1, 1], [30, -1, -1], [30, -1, -1.1], [3, 1, 1.1]])
    assert knn_graph(points, 1, "euclidean")[0, 2]
    assert knn_graph(comparable(points), 1, "euclidean")[0, 1]


def test_rare_categories_do_not_drown_the_measurements():
    table = sparse(np.column_stack([np.full(40, 0.1), 0.1 * np.eye(20)[np.arange(40) % 20]]))
    assert comparable(table).toarray() == pytest.approx(table.toarray(), rel=0.01)
