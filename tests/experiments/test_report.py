import numpy as np
import pytest
from scipy.stats import ttest_rel

from gcnviz.experiments import report
from gcnviz.experiments.paired import Difference
from gcnviz.experiments.results import Results
from gcnviz.experiments.sweep import Cell, Contender, Sweep
from gcnviz.experiments.trial import Outcome


@pytest.fixture
def answer_to(planted):
    def answer(fitted=(), **accuracies):
        results = Results(Sweep(planted(), tuple(map(Contender, accuracies))))
        (condition,) = results.sweep.conditions
        for method, values in accuracies.items():
            for seed, value in enumerate(values):
                outcome = Outcome(value, dict(fitted).get(method, 10), 0)
                results.record([Cell(condition, Contender(method), seed)], outcome)
        return report.answer(results.rows(condition))

    return answer


@pytest.mark.parametrize("shift", [0, 0.1])
def test_the_interval_is_that_of_the_paired_t_test(shift):
    ours, theirs = np.random.default_rng(1).normal([[0.7 + shift], [0.7]], 0.02, (2, 6))
    difference = Difference.between(dict(enumerate(ours)), dict(enumerate(theirs)))
    test = ttest_rel(ours, theirs)
    interval = difference.mean - difference.margin, difference.mean + difference.margin
    assert interval == pytest.approx(tuple(test.confidence_interval()))
    assert difference.within_noise == (test.pvalue > 0.05) == (shift == 0)


def test_pairing_finds_a_small_steady_lead_under_a_large_spread(answer_to):
    answer = answer_to(lp=[0.4, 0.6, 0.8], gcn=[0.42, 0.621, 0.819])
    assert (answer.headline, answer.is_clear) == ("GCN is best", True)
    assert answer.detail == "GCN against Label propagation: +2.0 ± 0.2 points."


def test_the_leader_must_be_clear_of_every_other_not_only_the_runner_up(answer_to):
    answer = answer_to(gcn=[0.8] * 3, lp=[0.79] * 3, mlp=[0.9, 0.5, 0.7])
    assert answer.headline == "GCN leads, but within noise of MLP"
    assert not answer.is_clear


def test_a_stopped_sweep_is_judged_on_the_seeds_that_all_finished(answer_to):
    answer = answer_to(lp=[0.5, 0.5, 0.99], gcn=[0.6, 0.6])
    assert answer.headline == "GCN leads, but it takes 3 seeds to judge"


def test_a_lead_bought_with_more_labels_says_so(answer_to):
    answer = answer_to({"mlp": 260}, gcn=[0.7] * 3, mlp=[0.8] * 3)
    assert answer.detail.endswith("with 250 more labels fitted.")


@pytest.mark.parametrize("theirs", [[0.1, 0.2, 0.3], [0.3, 0.3, 0.0], [0.1]])
def test_nobody_leads_on_a_tie(answer_to, theirs):
    answer = answer_to(lp=[0.1, 0.2, 0.3], mlp=[0, 0, 0], gcn=theirs)
    assert (answer.headline, answer.is_clear) == ("Label propagation and GCN tie", False)
