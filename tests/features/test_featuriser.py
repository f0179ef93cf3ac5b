from types import SimpleNamespace

import numpy as np
import pytest

from gcnviz import datasets
from gcnviz.core.labels import default_labels
from gcnviz.datasets import File, featurise
from gcnviz.export import saved
from gcnviz.features.scaling import apply_numbers

FITTED = "id,title,size,colour\na,sparse cuts,1,Red\nb,sparse walks,3,blue\nc,The <i>walks</i>,,\n"
ROLES = {"title": "title", "size": "number", "colour": "category"}


def table(text):
    return datasets.read(File("papers.csv", text.encode())).nodes


@pytest.fixture
def graph():
    return datasets.load(File("papers.csv", FITTED.encode()), node_columns=ROLES)


def test_the_fitted_rows_get_the_graphs_own_features(graph):
    assert (featurise(graph.featuriser, table(FITTED)) != graph.features).nnz == 0


def test_new_rows_get_the_fitted_vocabulary_scale_and_categories(graph):
    new = table("id,Colour,size,title\nx,RED,5,cuts of sparse sparse trees\ny,green,,trees\n")
    cuts, sparse = 1 + np.log(4 / 2), (1 + np.log(2)) * (1 + np.log(4 / 3))
    length = np.hypot(cuts, sparse)
    assert graph.feature_names[:4] == ("cuts", "sparse", "walks", "size")
    np.testing.assert_allclose(
        featurise(graph.featuriser, new).toarray(),
        [[cuts / length, sparse / length, 0, 3, 0, 1], [0] * 6],
        rtol=1e-6,
    )


def test_the_saved_file_keeps_the_featuriser(graph):
    data = saved.to_bytes(saved.Saved(graph, default_labels(graph, seed=0)))
    featuriser = saved.read(File("work.gcnviz", data)).graph.featuriser
    assert (featurise(featuriser, table(FITTED)) != graph.features).nnz == 0


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [([[1, 5, 7], [3, 9, 7]], [2, -3, 0]), ([[2, 0, 0], [0, 0, 1]], [0.5, 0.125, 0.375])],
)
def test_a_matrix_is_scaled_as_measurements_or_as_counts(matrix, expected):
    graph = datasets.load(SimpleNamespace(edge_index=np.array([[0], [1]]), x=np.array(matrix)))
    numbers = graph.featuriser.numbers
    assert (apply_numbers(numbers, np.array(matrix)) != graph.features).nnz == 0
    assert apply_numbers(numbers, np.array([[4, 1, 3]])).toarray()[0] == pytest.approx(expected)


def test_a_graph_without_features_has_no_featuriser():
    assert datasets.load("karate").featuriser is None
