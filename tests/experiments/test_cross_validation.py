from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from gcnviz.core.labels import pick
from gcnviz.core.scores import Scores
from gcnviz.core.settings import Settings
from gcnviz.experiments.cross_validation import Estimate, cross_validate, folds


def test_every_label_but_a_classs_only_one_is_hidden_once_and_no_class_vanishes(planted):
    graph = planted(200, 20)
    train = np.array([*range(20), *range(20, 32), *range(40, 45)])
    hidden = folds(graph, pick(graph, train), seed=0)
    assert sorted(np.concatenate(hidden)) == [node for node in train if node % 20 < 12]
    assert all(len(set(graph.truth[np.setdiff1d(train, fold)])) == 20 for fold in hidden)
    assert folds(graph, pick(graph, np.arange(24)), seed=0) == []


def test_it_is_high_for_real_classes_and_near_chance_for_random_ones(planted):
    graph = planted()
    shuffled = replace(graph, truth=np.random.default_rng(0).permutation(graph.truth))
    real, random = (
        list(cross_validate(each, pick(each, np.arange(60)), Settings(epochs=60)))[-1]
        for each in (graph, shuffled)
    )
    assert real.scored == 60
    assert real.scores.accuracy > 0.8
    assert random.scores.accuracy < 0.5


@pytest.mark.parametrize("right", [0, 7, 20])
def test_the_interval_is_wilsons(right):
    expected = binomtest(right, 20).proportion_ci(method="wilson")
    assert Estimate(Scores(("a",), np.array([[right, 20 - right]]))).interval == pytest.approx(
        tuple(expected), abs=1e-4
    )
