import numpy as np
import pytest

from gcnviz.core.graph import edge_list, undirected
from gcnviz.core.weights import unit_free


def path(*weights):
    nodes = np.arange(len(weights) + 1)
    return undirected(nodes[:-1], nodes[1:], len(nodes), np.array(weights))


@pytest.mark.parametrize("unit", [1e-30, 0.01, 1, 7, 7e37])
def test_the_unit_makes_no_difference(unit):
    scaled = unit_free(path(unit, 2 * unit, 4 * unit))
    assert scaled.dtype == np.float32
    assert edge_list(scaled)[2] == pytest.approx([0.5, 1, 2])


def test_equal_weights_give_exactly_the_unweighted_graph():
    plain = path(1, 1)
    assert unit_free(plain) is plain
    assert (unit_free(path(3e38, 3e38)) != plain).nnz == 0


def test_no_edge_overflows_or_vanishes():
    weights = edge_list(unit_free(path(1e-38, 1e-3, 3e38)))[2]
    assert weights == pytest.approx([1e-12, 1, 1e12], rel=1e-6, abs=0)
