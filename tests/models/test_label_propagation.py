from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

import gcnviz
from gcnviz.core.graph import UNKNOWN, undirected
from gcnviz.core.labels import pick


@pytest.mark.parametrize("mu", [1e-4, 0.01, 1, 100])
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_equals_the_closed_form(planted, device, mu, seed):
    graph = planted(seed=seed, weighted=True)
    run = gcnviz.train(graph, "lp", labels_per_class=2, mu=mu, device=device.type)
    _, component = connected_components(graph.adjacency)
    reached = np.isin(component, component[run.labels.train])
    adjacency = run.task.adjacency.toarray().astype(float)[reached][:, reached]
    mask = np.diag(np.isin(np.flatnonzero(reached), run.labels.train).astype(float))
    laplacian = np.diag(adjacency.sum(axis=1)) - adjacency
    expected = np.linalg.solve(mask + mu * laplacian, mask @ np.eye(3)[graph.truth[reached]])
    expected /= expected.sum(axis=0)
    expected /= expected.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(run.probabilities[reached], expected, atol=1e-5)


def test_a_rare_class_is_not_presumed_to_be_as_large_as_the_others(planted):
    graph = planted(600, 10)
    graph = replace(graph, classes=("common", "rare"), truth=(graph.truth == 0).astype(np.int64))
    run = gcnviz.train(graph, "lp", labels=pick(graph, np.arange(60)))
    assert np.mean(run.predicted == 1) < 0.15 and run.test_accuracy >= 0.9


def test_nodes_it_cannot_reach_are_undecided_and_count_as_wrong(planted):
    graph = replace(
        planted(6, 2), adjacency=undirected(np.array([0, 1, 4]), np.array([2, 3, 5]), 6)
    )
    run = gcnviz.train(graph, "lp", labels=pick(graph, [0, 1]))
    assert run.predicted.tolist() == [0, 1, 0, 1, UNKNOWN, UNKNOWN]
    assert run.test_accuracy == 0.5
    assert run.predictions["predicted"].isna().tolist() == [False] * 4 + [True] * 2


def test_labels_spread_one_hop_a_step_to_the_end_of_a_long_path(planted):
    path = sp.diags_array([np.ones(299), np.ones(299)], offsets=[1, -1], dtype=np.float32).tocsr()
    graph = replace(planted(300, 2), adjacency=path)
    run = gcnviz.train(graph, "lp", labels=pick(graph, [0, 299]))
    assert [(frame.predicted != UNKNOWN).sum() for frame in run.frames[:4]] == [2, 4, 6, 8]
    assert run.predicted.tolist() == [0] * 150 + [1] * 150


def test_the_largest_class_does_not_take_every_node_when_labels_are_few():
    cora = gcnviz.load("cora")
    draws = [np.random.default_rng(seed).permutation(cora.node_count)[:30] for seed in range(4)]
    runs = [gcnviz.train(cora, "lp", labels=pick(cora, each), progress=False) for each in draws]
    assert np.mean([run.test_accuracy for run in runs]) > 0.58  # 0.42 if scaled by their shares.
