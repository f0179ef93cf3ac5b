from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

import gcnviz
from gcnviz.core.scores import Scores
from gcnviz.experiments.baselines import SAME_LABELS
from gcnviz.experiments.verdict import Score, Verdict, judge

SHORT = {"rounds": 1, "updates": 2, "samples": 2, "progress": False}


def scoring(accuracy):
    right = round(100 * accuracy)
    return Scores(("a", "b"), np.array([[right, 100 - right, 0], [100 - right, right, 0]]))


def verdict(ours, *theirs, fixed=0, broken=0):
    ours, *theirs = (each and scoring(each) for each in (ours, *theirs))
    names = (SAME_LABELS, "MLP", "Majority class")
    baselines = tuple(Score(name, 9, each) for name, each in zip(names, theirs, strict=False))
    return Verdict(Score("LDS", 9, ours), baselines, np.arange(fixed), np.arange(broken))


def test_baselines_are_the_runs_a_user_would_get_on_the_same_damaged_graph():
    cora = gcnviz.load("cora")
    shared = {"seed": 3, "edges_kept": 0.5}
    run = gcnviz.train(cora, "lds", layers=7, **shared, **SHORT)
    gcn = gcnviz.train(cora, fit_validation=True, progress=False, **shared)
    result = judge(run)

    assert result.table[["model", "labels_fitted"]].to_numpy().tolist() == [
        ["LDS", 390],
        [SAME_LABELS, 390],
        ["GCN, train labels", 140],
        ["MLP", 390],
        ["Majority class", 0],
    ]
    assert result.baselines[0].accuracy == gcn.test_accuracy
    truth, test = cora.truth, run.labels.test
    assert result.baselines[-1].accuracy == np.mean(truth[test] == np.bincount(truth).argmax())
    assert list(result.fixed) == [
        n for n in test if run.predicted[n] == truth[n] != gcn.predicted[n]
    ]
    assert list(result.broken) == [
        n for n in test if gcn.predicted[n] == truth[n] != run.predicted[n]
    ]


def test_no_mlp_without_features_and_one_gcn_without_validation_labels():
    run = gcnviz.train(gcnviz.load("karate"), "lds", labels_per_class=2, **SHORT)
    assert [each.name for each in judge(run).baselines] == [SAME_LABELS, "Majority class"]


@pytest.mark.parametrize(
    ("scores", "headline"),
    [
        ((0.8, 0.85, 0.6), "LDS loses to the GCN on the same labels by 5.0 points."),
        ((0.6, 0.5, 0.77), "LDS loses to the MLP by 17.0 points."),
        ((0.8, 0.8, 0.6), "LDS ties with the GCN on the same labels."),
        ((0.8, 0.5, 0.6, 0.7), "LDS beats its best baseline, the majority class, by 10.0 points."),
        ((None, None), "No node of known class is held out, so LDS cannot be judged."),
    ],
)
def test_the_headline_names_the_best_baseline(scores, headline):
    assert verdict(*scores).headline == headline


def test_chance_is_a_two_sided_sign_test():
    level = verdict(0.5, 0.5)
    assert level.could_be_chance
    for fixed in range(1, 25):
        for broken in (0, 3, 10):
            uneven = replace(level, fixed=np.arange(fixed), broken=np.arange(broken))
            assert uneven.could_be_chance == (binomtest(fixed, fixed + broken).pvalue > 0.05)
