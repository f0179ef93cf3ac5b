"""What step 11 of the Derivation page states about LDS on its dozen nodes."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import log_softmax

from gcnviz.analysis.bilevel import component_count, theta_matrix
from gcnviz.models.lds.sampling import Sample
from gcnviz.ui.derivation import small_lds

TRUTH, GIVEN = small_lds.GRAPH.truth, small_lds.GRAPH.adjacency.toarray()


def outer_loss(pair, entry):
    looped = GIVEN.astype(float) + np.eye(12)
    looped[pair] = looped[pair[::-1]] = entry
    operator = looped / np.sqrt(np.outer(looped.sum(axis=1), looped.sum(axis=1)))
    first, second = small_lds.learned().weights
    scores = operator @ (operator @ small_lds.GRAPH.features.toarray() @ first).clip(min=0) @ second
    return -log_softmax(scores, axis=1)[
        small_lds.TASK.outer.nodes, small_lds.TASK.outer.classes
    ].mean()


def test_theta_starts_as_the_given_graph_over_all_66_pairs():
    theta = small_lds.learned().updates[0].before
    assert len(theta.values) == 66
    assert (Sample.draw(theta, 12, np.random.default_rng(0)).adjacency.toarray() == GIVEN).all()
    crossing = np.argwhere(np.triu(GIVEN) * (TRUTH[:, None] != TRUTH))
    assert crossing.tolist() == [[0, 11], [5, 6]]


def test_samples_are_symmetric_and_average_to_theta():
    rng = np.random.default_rng(0)
    theta = replace(small_lds.learned().updates[0].before, values=rng.random(66))
    samples = np.array([Sample.draw(theta, 12, rng).adjacency.toarray() for _ in range(1000)])
    assert (samples == samples.transpose(0, 2, 1)).all()
    assert np.abs(samples.mean(axis=0) - theta_matrix(theta, 12)).max() < 0.06
    assert samples.sum() / 2000 == pytest.approx(theta.values.sum(), rel=0.02)


def test_learning_lowers_both_wrong_edges_and_raises_pairs_of_both_kinds():
    updates = small_lds.learned().updates
    assert all(0 <= each.after.values.min() <= each.after.values.max() <= 1 for each in updates)
    moves = theta_matrix(updates[-1].after, 12) - GIVEN
    assert moves[5, 6] < -0.1 and moves[0, 11] < -0.1
    alike, squares = TRUTH[:, None] == TRUTH, small_lds.TASK.outer.nodes
    raised = moves.clip(min=0)
    assert (raised * alike)[squares].sum() > (raised * ~alike)[squares].sum() > 0


@pytest.mark.parametrize("pair", [(5, 6), (0, 11), (2, 5), (3, 4)])
def test_straight_through_takes_the_tangents_and_is_most_biased_at_an_end(pair):
    edge = small_lds.one_edge(pair)
    assert edge.losses == pytest.approx([outer_loss(pair, each) for each in edge.entries])
    tangents = [(outer_loss(pair, at + 1e-6) - outer_loss(pair, at - 1e-6)) / 2e-6 for at in (0, 1)]
    assert edge.slopes == pytest.approx(tangents, rel=1e-4)
    chances = np.array([0.2, 0.7])
    expected_losses = chances * edge.losses[-1] + (1 - chances) * edge.losses[0]
    assert edge.true_gradient == pytest.approx(np.diff(expected_losses)[0] / 0.5)
    biases = np.abs([edge.mean_estimate(each) - edge.true_gradient for each in edge.entries])
    assert biases.argmax() in (0, len(biases) - 1) and biases.max() > 1e-4


def test_some_samples_are_disconnected_and_they_disagree_most_at_the_wrong_edges():
    samples, predictions = small_lds.final_samples()
    assert {component_count(each) > 1 for each in samples} == {True, False}
    assert predictions[:, :, 1].std(axis=0).argmax() in (0, 5, 6, 11)
