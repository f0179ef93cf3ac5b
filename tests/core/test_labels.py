from dataclasses import replace

import numpy as np
import pytest

from gcnviz import InputError
from gcnviz.core import labels
from gcnviz.core.graph import UNKNOWN, Role, Split


def test_random_labels_are_balanced_nested_and_leave_the_rest_for_testing(planted):
    graph = planted()
    few, more = (labels.random_per_class(graph, count, seed=3) for count in (2, 5))
    assert np.bincount(graph.truth[more.train]).tolist() == [5, 5, 5]
    assert set(few.train) < set(more.train)
    assert (len(more.validation), len(more.test)) == (0, 75)
    assert more != labels.random_per_class(graph, 5, seed=4)


def test_hubs_are_the_best_connected_of_their_class(planted):
    graph = planted()
    for node in labels.hubs_per_class(graph, 1).train:
        assert graph.degrees[node] == graph.degrees[graph.truth == graph.truth[node]].max()


def test_a_node_has_one_role_through_edits(planted):
    graph = planted()
    start = labels.pick(graph, [0, 1], [2, 3])
    added = labels.adding(graph, start, [2, 4])
    assert (added.train.tolist(), added.validation.tolist()) == ([0, 1, 2, 4], [3])
    removed = labels.removing(graph, added, [0, 3])
    assert (removed.train.tolist(), removed.validation.tolist()) == ([1, 2, 4], [])
    assert {0, 3} < set(removed.test)


def test_validation_never_takes_a_training_node(planted):
    graph = planted()
    start = labels.random_per_class(graph, 10, seed=0)
    chosen = labels.with_validation(graph, start, 60, seed=0)
    assert np.array_equal(chosen.train, start.train)
    assert len(chosen.validation) == 60
    with pytest.raises(InputError, match="from 0 to 60"):
        labels.with_validation(graph, start, 61, seed=0)


def test_default_prefers_the_split_then_the_given_classes_then_a_sample(planted):
    graph = planted(300)
    assert len(labels.default_labels(graph, 0).train) == 60
    assert len(labels.default_labels(planted(24), 0).train) == 6

    partial = replace(graph, truth=np.where(np.arange(300) < 7, graph.truth, UNKNOWN))
    chosen = labels.default_labels(partial, 0)
    assert (chosen.train.tolist(), len(chosen.test)) == (list(range(7)), 0)

    roles = np.where(np.arange(300) < 3, Role.TRAIN, Role.TEST)
    chosen = labels.default_labels(replace(partial, split=Split("own", roles)), 0)
    assert (chosen.train.tolist(), chosen.test.tolist()) == ([0, 1, 2], [3, 4, 5, 6])
