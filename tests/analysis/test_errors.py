from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import gcnviz
from gcnviz.analysis import errors
from gcnviz.core.graph import UNKNOWN, undirected
from gcnviz.core.labels import pick


def propagated(graph, train, validation=None):
    labels = pick(graph, np.array(train), validation)
    return gcnviz.train(graph, "lp", labels=labels, progress=False)


@pytest.fixture
def chain(planted):
    """0 - 1 - ... - 7, and two nodes with no edges."""
    truth = np.array([0, 0, 1, 0, 1, 1, 1, 1, 0, 1])
    edges = undirected(np.arange(7), np.arange(1, 8), 10)
    return replace(planted(10, 2), adjacency=edges, truth=truth)


def test_the_confusion_matrix_counts_test_nodes_and_its_cells_name_them(planted):
    run = gcnviz.train(planted(), "lp", labels_per_class=2, validation=20, progress=False)
    test, counts = run.labels.test, run.scores.confusion
    expected = confusion_matrix(run.graph.truth[test], run.predicted[test], labels=[0, 1, 2, -1])
    assert (counts == expected[:3]).all() and counts.sum() == 64
    assert np.trace(counts) / counts.sum() == run.test_accuracy
    for true in range(3):
        for predicted in (0, 1, 2, UNKNOWN):
            assert len(errors.confused_nodes(run, true, predicted)) == counts[true, predicted]


def test_undecided_nodes_have_a_column_of_their_own(chain):
    run = propagated(chain, [0, 7])
    assert run.scores.confusion.tolist() == [[2, 0, 1], [1, 3, 1]]
    assert errors.confused_nodes(run, 1, 0).tolist() == [2]
    assert errors.confused_nodes(run, 1, UNKNOWN).tolist() == [9]


def test_accuracy_is_grouped_over_held_out_nodes_only(chain):
    run = propagated(chain, [0, 7], validation=np.array([6]))
    assert errors.accuracy_by_hops(run).to_numpy().tolist() == [
        ["1", 1, 1.0],
        ["2", 2, 0.5],
        ["3", 2, 1.0],
        ["No path", 2, 0.0],
    ]
    assert errors.accuracy_by_degree(run).to_numpy().tolist() == [["0", 2, 0.0], ["2", 5, 0.8]]


def test_nothing_is_counted_when_nothing_is_held_out(chain):
    run = propagated(chain, range(10))
    assert run.scores is None
    assert errors.accuracy_by_hops(run).empty


def test_flips_compare_class_names_since_a_new_class_renumbers_the_others(chain):
    before = propagated(chain, [0, 7])
    after = propagated(chain.with_classes({"n9": "a new first class"}), [0, 7, 9])
    assert errors.flipped(before, after).tolist() == [9]
    assert errors.flipped(before, before).tolist() == []
