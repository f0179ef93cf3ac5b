from dataclasses import replace

import numpy as np
import pytest
import torch

from gcnviz.core.labels import random_per_class, with_validation
from gcnviz.core.settings import Settings
from gcnviz.models.lds.hypergradient import Hypergradient
from gcnviz.models.lds.learner import Learner
from gcnviz.training.prepare import prepare


def dense_hypergradient(learner, adam, samples):
    """Plain autograd through N x N matrices, from the formula."""
    task, settings = learner.task, learner.settings
    features = torch.tensor(task.features.toarray(), dtype=torch.float64)
    identity = torch.eye(task.node_count, dtype=torch.float64)
    theta = torch.zeros_like(identity, requires_grad=True)

    def loss(sample, weights, labels):
        straight_through = theta.triu(1) + theta.triu(1).T
        looped = torch.tensor(sample.adjacency.toarray()) + straight_through + identity
        scale = looped.sum(dim=1) ** -0.5
        operator = scale[:, None] * looped * scale
        scores = operator @ (operator @ features @ weights[0]).relu() @ weights[1]
        return torch.nn.functional.cross_entropy(scores[labels.nodes], torch.tensor(labels.classes))

    for sample in samples[:-1]:
        penalty = settings.weight_decay / 2 * adam.weights[0].square().sum()
        objective = loss(sample, adam.weights, learner.inner) + penalty
        adam = adam.step(torch.autograd.grad(objective, adam.weights, create_graph=True))
    outer_loss = loss(samples[-1], adam.weights, learner.outer)
    return torch.autograd.grad(outer_loss, theta)[0].numpy(), outer_loss.item()


def on_cpu(adam):
    moved = {
        name: tuple(each.cpu() for each in getattr(adam, name))
        for name in ("weights", "means", "squares")
    }
    return replace(adam, **moved).detached()


@pytest.mark.parametrize("tau", [1, 5])
@pytest.mark.parametrize("budget", [100, 10_000])
def test_equals_dense_autograd_in_float64(planted, device, tau, budget):
    graph = planted(45)
    labels = with_validation(graph, random_per_class(graph, 3, 0), 14, 0)
    settings = Settings(method="lds", dropout=0, tau=tau, budget=budget)
    learner = Learner(prepare(graph, labels, settings), settings, device, torch.float64)
    for _ in range(3):  # Later updates start from a fractional θ and a warm Adam.
        adam = on_cpu(learner.adam)
        update = learner.update()
        dense, outer_loss = dense_hypergradient(learner, adam, update.samples)
        expected = dense[update.before.sources, update.before.targets]
        assert np.abs(expected).max() > 1e-3
        np.testing.assert_allclose(update.gradient, expected, rtol=0, atol=1e-12)
        assert update.outer_loss == pytest.approx(outer_loss, abs=1e-12)


def test_rows_and_pairs_read_the_same_matrix(device):
    u, v = torch.tensor(np.random.default_rng(0).normal(size=(2, 9, 4)), device=device)
    gradient = Hypergradient(u, v)
    matrix = (u @ v.T + v @ u.T).fill_diagonal_(0).cpu().numpy()
    np.testing.assert_allclose(gradient.rows(np.array([7, 2])), matrix[[7, 2]], atol=1e-12)
    pairs = np.triu_indices(9, k=1)
    np.testing.assert_allclose(gradient.at(*pairs), matrix[pairs], atol=1e-12)
