import numpy as np
from scipy.stats import binomtest

import gcnviz
from gcnviz.experiments.baselines import same_label_settings
from gcnviz.experiments.disagreement import disagreement
from gcnviz.training.train import Training


def train(graph, method, **options):
    return gcnviz.train(graph, method, labels_per_class=3, progress=False, **options)


def test_the_counts_explain_the_gap_in_accuracy(planted):
    graph = planted()
    first, second = train(graph, "lp"), train(graph, "mlp", epochs=2)
    found = disagreement(first, second)
    assert np.array_equal(found.nodes, np.flatnonzero(first.predicted != second.predicted))
    gap = round(found.tested * (first.test_accuracy - second.test_accuracy))
    assert found.only_first_right - found.only_second_right == gap != 0
    test = binomtest(found.only_first_right, found.only_first_right + found.only_second_right)
    assert found.within_noise == (test.pvalue > 0.05)
    assert disagreement(first, first).within_noise


def test_only_nodes_that_both_runs_held_out_are_scored(planted):
    first, second = (train(planted(), "lp", seed=seed) for seed in (0, 1))
    labelled = np.union1d(first.labels.train, second.labels.train)
    assert disagreement(first, second).tested == 90 - len(labelled)


def test_the_same_label_gcn_has_the_learners_labels_and_edges(planted):
    run = train(planted(), "lds", validation=30, edges_kept=0.5, seed=4, rounds=1, updates=1)
    task = Training(run.graph, run.labels, same_label_settings(run.settings)).task
    assert set(task.train.nodes) == set((run.task.train + run.task.outer).nodes)
    assert (task.adjacency != run.task.adjacency).nnz == 0
