import gc
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch

import gcnviz
from gcnviz import InputError
from gcnviz.core.graph import undirected
from gcnviz.core.labels import pick, random_per_class, with_validation
from gcnviz.core.methods import edge_learners
from gcnviz.core.settings import Settings
from gcnviz.models.lds.learner import Learner
from gcnviz.training.prepare import prepare
from gcnviz.training.train import Training

QUICK = {"rounds": 2, "updates": 3, "progress": False}
every_learner = pytest.mark.parametrize("method", edge_learners())


def test_there_is_a_snapshot_for_each_update_and_the_best_round_is_kept(planted):
    graph = planted()
    labels = with_validation(graph, random_per_class(graph, 3, 0), 40, 0)
    training = Training(graph, labels, Settings(method="lds", rounds=4, updates=2))
    snapshots = list(training)
    assert [each.step for each in snapshots] == list(range(1, 9))
    assert [each.step for each in snapshots if each.ends_round] == [2, 4, 6, 8]
    assert [each.metrics["round"] for each in snapshots] == [1, 1, 2, 2, 3, 3, 4, 4]
    for each in snapshots:
        assert each.theta.given.sum() == graph.edge_count
        assert each.metrics["expected_edges"] == pytest.approx(each.theta.values.sum(), rel=1e-5)
    run = training.run()
    accuracies = run.history.set_index("step")["stopping_accuracy"]
    assert run.kept_step in run.rounds
    assert accuracies[run.kept_step] == accuracies[list(run.rounds)].max()


@every_learner
@pytest.mark.parametrize("budget", [300, 10_000])
def test_learned_edges_mostly_join_nodes_of_one_class(planted, method, budget):
    graph = planted()
    options = {"labels_per_class": 8, "rounds": 2, "updates": 15, "progress": False}
    theta = gcnviz.train(graph, method, budget=budget, **options).theta
    new = theta[~theta.given]
    alike = graph.truth[new.sources] == graph.truth[new.targets]
    assert np.average(alike, weights=new.values) > 0.6  # A third by chance.


def test_theta_lowers_the_outer_loss(planted):
    options = {"labels_per_class": 3, "validation": 40, "edges_kept": 0.3, "rounds": 1}
    learned, fixed = (
        gcnviz.train(planted(), "lds", progress=False, **options, **rate)
        .history["outer_loss"]
        .tail(5)
        .mean()
        for rate in ({}, {"outer_rate": 0})
    )
    assert learned < 0.7 * fixed


def test_without_validation_labels_each_round_divides_them_afresh(planted):
    graph, settings = planted(), Settings(method="lds")
    labels = pick(graph, [0, 3, 6, 9, 1, 4, 7, 2])  # The third class has one label.
    learner = Learner(prepare(graph, labels, settings), settings, torch.device("cpu"))
    assert "8 labels afresh, 5 to fit the weights and 3 to fit the edges" in learner.task.notes[0]
    divisions = set()
    for _ in range(10):
        learner.begin_round()
        assert sorted((learner.inner + learner.outer).nodes) == sorted(labels.train)
        assert set(learner.inner.classes) == {0, 1, 2}
        divisions.add(frozenset(learner.outer.nodes))
    assert len(divisions) > 3


def test_one_label_a_class_is_a_plain_message(planted):
    with pytest.raises(InputError, match="needs two"):
        gcnviz.train(planted(), "lds", labels_per_class=1)


@every_learner
@pytest.mark.parametrize(("per_class", "validation"), [(2, 1), (1, 1), (1, 3), (1, 30)])
def test_every_fitted_and_stopping_label_is_counted(planted, method, per_class, validation):
    run = gcnviz.train(
        planted(), method, labels_per_class=per_class, validation=validation, **QUICK
    )
    assert run.labels_stopping == validation // 2
    assert run.labels_fitted + run.labels_stopping == 3 * per_class + validation


@every_learner
@pytest.mark.parametrize("missing", [None, "features", "edges"])
def test_three_nodes_are_enough(planted, method, missing):
    graph = replace(
        planted(3, 2),
        adjacency=undirected(np.array([0]), np.array([0 if missing == "edges" else 1]), 3),
        features=sp.eye_array(3, 0 if missing == "features" else 3, format="csr", dtype="float32"),
    )
    run = gcnviz.train(graph, method, labels=pick(graph, [0, 1, 2]), **QUICK)
    assert np.isfinite(run.history.to_numpy(float)).all()
    assert np.isfinite(run.theta.values).all()


def test_nothing_is_held_from_one_update_to_the_next(planted):
    graph, settings = planted(), Settings(method="lds")
    task = prepare(graph, random_per_class(graph, 4, 0), settings)
    learner = Learner(task, settings, torch.device("cpu"))

    def tensors_after(updates):
        for _ in range(updates):
            learner.update()
        return sum(type(each) is torch.Tensor for each in gc.get_objects())

    gc.disable()  # Memory must come back without waiting for the collector.
    try:
        assert tensors_after(2) == tensors_after(4)
    finally:
        gc.enable()


@every_learner
def test_settings_that_would_exhaust_memory_are_refused(planted, method):
    graph = planted()
    wide = replace(graph, features=sp.eye_array(90, 600_000, format="csr", dtype="float32"))
    with pytest.raises(InputError, match="GB"):
        gcnviz.train(wide, method, hidden=256, tau=20)
