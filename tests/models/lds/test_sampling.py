import numpy as np
import torch

import gcnviz
from gcnviz.core.edges import Theta
from gcnviz.models.lds.sampling import Sample, predict_on
from gcnviz.models.operators import renormalized_adjacency


def test_each_pair_is_drawn_with_its_own_probability():
    values = np.array([0, 0.1, 0.7, 1], np.float32)
    theta = Theta(np.array([0, 0, 1, 2]), np.array([1, 2, 3, 3]), values, values == 1)
    rng = np.random.default_rng(0)
    counts = np.zeros((4, 4))
    for _ in range(2000):
        sample = Sample.draw(theta, 4, rng)
        counts[sample.sources, sample.targets] += 1
    shares = counts[theta.sources, theta.targets] / 2000
    np.testing.assert_allclose(shares, values, atol=0.03)
    assert (shares[0], shares[3]) == (0, 1)


def test_a_samples_operator_is_the_renormalised_adjacency(device):
    sample = Sample(np.array([0, 0, 2], np.int32), np.array([1, 3, 3], np.int32), 5)
    identity = torch.eye(5, device=device)
    np.testing.assert_allclose(
        (sample.renormalized(identity).rows @ identity).cpu(),
        renormalized_adjacency(sample.adjacency).toarray(),
        atol=1e-6,
    )


def test_a_runs_weights_and_theta_reproduce_its_predictions(planted):
    run = gcnviz.train(planted(), "lds", rounds=2, updates=8, samples=64, progress=False)
    rng = np.random.default_rng(0)
    samples = [Sample.draw(run.theta, 90, rng) for _ in range(64)]
    assert np.abs(predict_on(samples, run.task, run.weights) - run.probabilities).mean() < 0.02
