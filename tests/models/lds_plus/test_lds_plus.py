from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score

import gcnviz
from gcnviz.core.graph import undirected
from gcnviz.core.labels import pick, random_per_class, with_validation
from gcnviz.core.settings import Settings
from gcnviz.core.stopping import stoppable
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.lds_plus.self_training import guess
from gcnviz.models.lds_plus.trainer import links_of
from gcnviz.models.operators import personalised, random_walk
from gcnviz.training.prepare import prepare
from gcnviz.training.train import Training


def train(graph, **options):
    return gcnviz.train(graph, "lds-plus", progress=False, **options)


def test_it_fits_the_labels_that_lds_fits_and_no_more(planted):
    options = {"labels_per_class": 3, "validation": 21, "seed": 2}
    lds = gcnviz.train(planted(), "lds", rounds=1, updates=1, **options).task
    plus = train(planted(), **options).task
    assert set((plus.train + plus.outer).nodes) == set((lds.train + lds.outer).nodes)
    assert set(plus.stopping.nodes) == set(lds.stopping.nodes)


def test_edges_that_join_different_classes_are_not_trusted(planted):
    graph, nodes = planted(150), np.arange(150)
    across = undirected(np.r_[nodes, nodes], np.random.default_rng(0).integers(150, size=300), 150)
    helpful, harmful = (
        train(each, labels_per_class=25) for each in (graph, replace(graph, adjacency=across))
    )
    assert helpful.history["trust_given"].iloc[-1] == 1
    assert harmful.theta.values[harmful.theta.given].mean() < 0.1
    assert "1 in the given edges" in " ".join(helpful.notes)


@pytest.mark.parametrize("options", [{}, {"edges_added": 1}, {"edges_kept": 0}])
def test_other_labels_find_the_same_links_again(planted, options):
    graph, settings = planted(weighted=True), Settings(method="lds-plus", **options)
    first, second = (
        links_of(prepare(each, random_per_class(each, count, 0), settings))
        for each, count in ((graph, 3), (graph.with_classes({"n0": "class 1"}), 4))
    )
    assert first is second


def test_it_keeps_the_update_with_the_lowest_stopping_loss_or_else_the_last(planted):
    graph = planted()
    labels = with_validation(graph, random_per_class(graph, 3, 0), 40, 0)
    some = labels.validation[::3]
    misleading = graph.with_classes(dict.fromkeys(graph.ids[some], "class 0"))
    run = train(misleading, labels=labels)
    assert run.kept_step == run.history.set_index("step")["stopping_loss"].idxmin() < run.steps
    assert train(graph, labels_per_class=3).kept_step == run.steps


def test_one_label_a_class_is_enough(planted):
    graph = planted()
    assert train(graph, labels=pick(graph, [0, 1, 2])).test_accuracy > 0.6


@pytest.mark.parametrize(("relevant", "others"), [(5, 45), (2, 200)])
def test_a_rare_class_is_ranked_at_least_as_well_as_by_logistic_regression(relevant, others):
    graph = gcnviz.load("citeseer")
    graph = replace(graph, classes=("other", "wanted"), truth=(graph.truth == 5).astype(np.int64))
    wanted, other = (np.flatnonzero(graph.truth == index) for index in (1, 0))
    labels = pick(graph, np.append(wanted[:relevant], other[:others]))
    plus, logistic = train(graph, labels=labels), gcnviz.train(graph, "logistic", labels=labels)
    ours, theirs = (
        roc_auc_score(graph.truth[labels.test], run.probabilities[labels.test, 1])
        for run in (plus, logistic)
    )
    assert ours > theirs


def test_a_flag_of_the_bilevel_problem_gets_a_note(planted):
    with pytest.warns(UserWarning, match="outer_rate does not apply to LDS"):
        assert "outer_rate does not apply" in " ".join(train(planted(), outer_rate=3).notes)


def test_it_can_be_stopped_before_its_first_step(planted):
    graph = planted()
    training = Training(graph, random_per_class(graph, 3, 0), Settings(method="lds-plus"))
    with stoppable(lambda: False):
        training.finish()
    assert training.latest is None


def test_guesses_follow_labels_along_edges_where_the_network_is_undecided():
    two_paths = undirected(np.array([0, 1, 3, 4]), np.array([1, 2, 4, 5]), 6)
    walk = SparseMatrix.of(random_walk(two_paths), torch.device("cpu"))
    probabilities = torch.tensor([[0, 1], *[[0.5, 0.5]] * 4, [1, 0]])
    guesses = guess(probabilities, walk, torch.tensor([0.5, 0.5]))
    assert guesses.argmax(dim=1).tolist() == [1, 1, 1, 0, 0, 0]
    assert guesses.sum(dim=1).tolist() == pytest.approx([1] * 6)


def test_propagation_has_the_right_gradient(planted, device):
    walk = SparseMatrix.of(random_walk(planted(12, weighted=True).adjacency), device, torch.float64)
    signal = torch.arange(24.0, device=device).double().view(12, 2).requires_grad_()
    assert torch.autograd.gradcheck(lambda each: walk.polynomial(personalised, each), signal)


@pytest.mark.parametrize(
    ("options", "gain"), [({"labels_per_class": 5}, 0.05), ({"edges_added": 1}, 0.08)]
)
def test_it_beats_the_gcn_on_citeseer_with_few_labels_or_many_false_edges(options, gain):
    graph = gcnviz.load("citeseer")
    gcn = gcnviz.train(graph, fit_validation=True, progress=False, **options)
    assert train(graph, **options).test_accuracy > gcn.test_accuracy + gain
