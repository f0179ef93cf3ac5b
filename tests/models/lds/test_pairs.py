import numpy as np
import torch

from gcnviz.models.lds import support
from gcnviz.models.lds.hypergradient import Hypergradient


def as_dict(theta):
    ends = zip(theta.sources.tolist(), theta.targets.tolist(), strict=True)
    return dict(zip(ends, theta.values.tolist(), strict=True))


def random_gradient(node_count, seed):
    return Hypergradient(*torch.tensor(np.random.default_rng(seed).normal(size=(2, node_count, 5))))


def test_a_budget_that_covers_all_pairs_holds_them_all(planted):
    graph = planted(30, weighted=True)
    others = 30 * 29 // 2 - graph.edge_count
    theta = support.starting_theta(graph.adjacency, others)
    assert len(as_dict(theta)) == 30 * 29 // 2
    is_edge = graph.adjacency.toarray()[theta.sources, theta.targets] > 0
    np.testing.assert_array_equal(theta.values, is_edge)
    np.testing.assert_array_equal(theta.given, is_edge)
    assert len(support.starting_theta(graph.adjacency, others - 1).values) == graph.edge_count


def test_regrowth_admits_the_most_negative_gradients(planted):
    theta = support.starting_theta(planted().adjacency, 10)
    gradient = random_gradient(90, 0)
    grown = support.regrow(theta, gradient, np.array([40]), 10)
    wanted = gradient.rows(np.array([40]))[0].argsort()[:10]
    assert as_dict(grown) == {tuple(sorted((40, j))): 0 for j in wanted} | as_dict(theta)


def test_regrowth_keeps_the_given_and_the_strongest_within_the_budget(planted):
    graph = planted()
    theta = support.starting_theta(graph.adjacency, 100)
    for seed in range(8):
        gradient = random_gradient(90, seed)
        strongest = sorted(as_dict(theta[~theta.given]).items(), key=lambda item: -item[1])[:20]
        theta = support.regrow(theta, gradient, np.arange(90 if seed % 2 else 7), 100)
        assert all(as_dict(theta)[pair] == value for pair, value in strongest if value > 0)
        assert theta.given.sum() == graph.edge_count
        assert (~theta.given).sum() <= 100
        assert (theta.sources < theta.targets).all()
        assert (np.diff(theta.sources * 90 + theta.targets) > 0).all()
        theta = support.descend(theta, gradient.at(theta.sources, theta.targets), 0.01)
    assert (theta.values[~theta.given] > 0).sum() > 50


def test_descent_stays_between_zero_and_one(planted):
    theta = support.starting_theta(planted(12).adjacency, 100)
    assert set(support.descend(theta, np.full(66, -3.0), 1).values) == {1}
    assert set(support.descend(theta, np.full(66, 0.5), 0.5).values) == {0, 0.75}
