"""Set operations against Python's own sets, and the record of where edges came from."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gcnviz
from gcnviz.core.edges import Edges

pairs = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=15)


def edges_of(listed, value):
    return Edges.between(*np.array(listed, np.int64).reshape(-1, 2).T, value)


def as_dict(edges):
    return dict(zip(zip(edges.sources, edges.targets, strict=True), edges.values, strict=True))


@given(pairs, pairs)
def test_edges_behave_as_sets(first, second):
    ours, theirs = edges_of(first, 1), edges_of(second, 2)
    a, b = ({(min(p), max(p)) for p in each if p[0] != p[1]} for each in (first, second))
    assert list(as_dict(ours)) == sorted(a)
    assert as_dict(ours - theirs) == dict.fromkeys(a - b, 1)
    assert as_dict(ours & theirs) == dict.fromkeys(a & b, 1)
    assert as_dict(ours | theirs) == dict.fromkeys(b, 2) | dict.fromkeys(a, 1)
    assert theirs[::-1].values_at(ours).tolist() == [2 * (pair in b) for pair in sorted(a)]


def with_derived(graph, own):
    derived = Edges.of(graph.adjacency)[own:].adjacency(graph.node_count)
    return replace(graph, derived={"text neighbours": derived})


@pytest.mark.parametrize("own", [0, 5])
def test_damage_is_counted_among_own_and_derived_edges_alike(planted, own):
    graph, total = with_derived(planted(), own), planted().edge_count
    run = gcnviz.train(graph, "lp", edges_kept=0.5, edges_added=1, progress=False)
    assert (graph.edge_count, graph.total_edge_count) == (own, total)
    assert run.notes[:1] == (
        f"Kept {round(total / 2)} of the {total} edges ({total - own} of them derived), "
        f"and added {total} random ones.",
    )


def test_a_deleted_edge_that_is_recovered_is_not_called_new(planted):
    graph = planted()
    run = gcnviz.train(graph, "lds", edges_kept=0.5, rounds=1, updates=3, progress=False)
    edges = run.edges
    is_own = (
        graph.adjacency[graph.positions_of(edges["source"]), graph.positions_of(edges["target"])]
        > 0
    )
    expected = np.select([edges["original"], is_own], ["own", "removed"], "learned")
    assert edges["kind"].tolist() == expected.tolist()
    assert set(expected) == {"own", "removed", "learned"}
