from dataclasses import replace

import numpy as np
import pytest

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, edge_list, encode_classes, undirected
from gcnviz.datasets.builder import build_graph


@pytest.fixture
def graph():
    return build_graph(
        "toy", ["007", "7", "x"], np.array([0]), np.array([1]), classes=["b", "a", None]
    )


def test_repeated_and_reversed_edges_keep_the_largest_weight_and_loops_go():
    adjacency = undirected(
        np.array([0, 1, 0, 2, 2]), np.array([1, 0, 1, 2, 1]), 3, np.array([1, 5, 2, 9, 3])
    )
    np.testing.assert_array_equal(adjacency.toarray(), [[0, 5, 0], [5, 0, 3], [0, 3, 0]])
    assert [part.tolist() for part in edge_list(adjacency)] == [[0, 1], [1, 2], [5, 3]]


def test_classes_are_sorted_and_missing_ones_unknown():
    classes, truth = encode_classes(["b", None, "a", np.nan, "b"])
    assert (classes, list(truth)) == (("a", "b"), [1, UNKNOWN, 0, UNKNOWN, 1])


def test_ids_are_text(graph):
    assert list(graph.positions_of([7, "007"])) == [1, 0]
    with pytest.raises(InputError, match="'07'"):
        graph.positions_of(["07"])


def test_assigning_classes_leaves_the_structure_and_the_original_alone(graph):
    changed = graph.with_classes({"x": "c", "7": None})
    assert changed.class_counts() == {"b": 1, "c": 1}
    assert graph.class_counts() == {"a": 1, "b": 1}
    assert changed.structure_key == graph.structure_key


def test_derived_edges_are_trained_on_but_counted_apart(graph):
    extra = undirected(np.array([1]), np.array([2]), 3)
    joined = replace(graph, adjacency=graph.adjacency + extra, derived={"text neighbours": extra})
    assert (joined.edge_count, joined.derived_counts()) == (1, {"text neighbours": 1})
    assert list(joined.degrees) == [1, 2, 1]
    assert joined.own_adjacency.nnz == 2
    assert joined.structure_key != graph.structure_key
