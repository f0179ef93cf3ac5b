from dataclasses import replace

import numpy as np

import gcnviz
from gcnviz.experiments.edge_checks import measure, recurring, rerunning, with_shuffled_labels
from gcnviz.experiments.verdict import starting_graph

SHORT = {"rounds": 2, "updates": 4, "samples": 2, "progress": False}


def test_reruns_keep_the_damaged_graph_and_stop_where_the_run_was_kept(planted):
    run = gcnviz.train(planted(), "lds", validation=30, edges_kept=0.5, seed=4, **SHORT)
    run = replace(run, kept_step=4, theta=run.rounds[4])
    *shares, reruns = rerunning(run)
    assert shares == sorted(shares)
    assert (len(shares), shares[-1]) == (12, 1)
    assert list(reruns.by_seed) == [5, 6]

    again = gcnviz.train(starting_graph(run), "lds", labels=run.labels, seed=5, **SHORT)
    np.testing.assert_array_equal(reruns.by_seed[5].keys, again.rounds[4].strongest_new().keys)
    assert recurring(run.theta, run.theta, 50).all()
    assert recurring(reruns.by_seed[5], reruns.shuffled, 50).mean() < 0.5


def test_shuffling_moves_classes_only_among_the_labels_of_a_role(planted):
    graph = planted()
    labels = gcnviz.train(graph, "lp", validation=30, progress=False).labels
    truth = with_shuffled_labels(graph, labels, seed=0).truth
    np.testing.assert_array_equal(truth[labels.test], graph.truth[labels.test])
    for nodes in (labels.train, labels.validation):
        assert sorted(truth[nodes]) == sorted(graph.truth[nodes])
        assert np.mean(truth[nodes] == graph.truth[nodes]) < 0.7


def test_stopping_labels_are_neither_fitted_nor_held_out(planted):
    run = gcnviz.train(planted(), "lds", validation=30, **SHORT)
    strongest = run.theta.strongest_new(400)
    ends = [{i, j} for i, j in zip(strongest.sources, strongest.targets, strict=True)]
    fitted = {*run.task.train.nodes, *run.task.outer.nodes}
    yardsticks = measure(run, 400)
    assert yardsticks.touching_fitted == np.mean([bool(pair & fitted) for pair in ends])
    assert yardsticks.agreement.pairs == sum(bool(pair & {*run.labels.test}) for pair in ends)
