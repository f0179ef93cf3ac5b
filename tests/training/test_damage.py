import numpy as np
import pytest

from gcnviz.core.graph import edge_list
from gcnviz.core.labels import random_per_class
from gcnviz.core.methods import edge_learners
from gcnviz.core.settings import Settings
from gcnviz.training.damage import damage
from gcnviz.training.prepare import prepare


def edges(adjacency):
    assert (adjacency != adjacency.T).nnz == 0
    assert not adjacency.diagonal().any()
    return set(zip(*(part.tolist() for part in edge_list(adjacency)), strict=True))


def test_a_smaller_share_keeps_a_subset_with_its_weights(planted):
    adjacency = planted(weighted=True).adjacency
    quarter, half = (edges(damage(adjacency, share, 0, seed=3)) for share in (0.25, 0.5))
    assert quarter < half < edges(adjacency)
    assert len(quarter) == round(len(edges(adjacency)) / 4)
    assert quarter != edges(damage(adjacency, 0.25, 0, seed=4))


@pytest.mark.parametrize("kept", [0, 1])
def test_added_edges_were_never_in_the_graph(planted, kept):
    graph = planted()
    damaged = edges(damage(graph.adjacency, kept, 2, seed=0))
    assert len(damaged - edges(graph.adjacency)) == 2 * graph.edge_count
    assert len(damaged & edges(graph.adjacency)) == kept * graph.edge_count


def test_adding_stops_at_the_complete_graph(planted):
    assert damage(planted(6, 1).adjacency, 1, 2, seed=0).nnz == 6 * 5


def test_every_method_gets_the_same_damage_and_is_told_the_counts(planted):
    graph = planted()
    labels = random_per_class(graph, 3, 0)
    first, *others = (
        prepare(graph, labels, Settings(method=method, seed=2, edges_kept=0.5, edges_added=1))
        for method in ("lp", "gcn", *edge_learners())
    )
    assert all(
        np.array_equal(first.adjacency.toarray(), each.adjacency.toarray()) for each in others
    )
    count = graph.edge_count
    assert f"Kept {round(count / 2)} of the {count} edges, and added {count} " in first.notes[0]
