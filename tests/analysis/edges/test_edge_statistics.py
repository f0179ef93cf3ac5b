"""Each statistic against a plain loop over all pairs."""

from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import cosine_similarity

import gcnviz
from gcnviz.analysis.edges import cosine, meaning, recovery, samples, summary
from gcnviz.core.edges import Edges, Theta
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.origins import Origins
from gcnviz.training.damage import damage

NODES = 60
ALL_PAIRS = list(combinations(range(NODES), 2))


@pytest.fixture
def case(planted):
    """A damaged graph with some unknown classes, and a θ with ties that lists few pairs."""
    rng = np.random.default_rng(1)
    graph = planted(NODES, weighted=True)
    features = graph.features.copy()
    features.data *= rng.uniform(0.5, 2, features.nnz).astype(np.float32)
    graph = replace(
        graph, features=features, truth=np.where(rng.random(NODES) < 0.15, UNKNOWN, graph.truth)
    )
    start = damage(graph.adjacency, 0.6, 0.4, seed=0)
    own, given = graph.adjacency.toarray() > 0, start.toarray() > 0
    listed = [p for p in ALL_PAIRS if given[p] or rng.random() < (0.6 if own[p] else 0.2)]
    sources, targets = np.array(listed, np.int32).T
    moved = rng.integers(0, 12, len(listed)) / 50
    is_given = given[sources, targets]
    theta = Theta(sources, targets, np.abs(is_given - moved).astype(np.float32), is_given)
    dense = np.zeros((NODES, NODES))
    dense[sources, targets] = theta.values
    return SimpleNamespace(
        graph=graph,
        start=start,
        own=own,
        given=given,
        theta=theta,
        dense=dense,
        cosines=cosine_similarity(features.toarray()),
        origins=Origins.of(graph, start),
        run=SimpleNamespace(
            graph=graph, origins=Origins.of(graph, start), task=SimpleNamespace(adjacency=start)
        ),
    )


def as_list(theta):
    return list(zip(theta.sources.tolist(), theta.targets.tolist(), strict=True))


def tied_precision(wanted, scores, top):
    wanted, scores = np.array(wanted), np.array(scores)
    last = np.sort(scores)[-top]
    above = scores > last
    return (wanted[above].sum() + (top - above.sum()) * wanted[scores == last].mean()) / top


@pytest.mark.parametrize("count", [0, 1, 17, 10_000, None])
def test_strongest_and_weakest_go_by_rank(case, count):
    new = [p for p in ALL_PAIRS if not case.given[p] and case.dense[p] > 0]
    moved = [p for p in ALL_PAIRS if case.given[p] and case.dense[p] < 1]
    strongest, weakest = (
        case.theta.strongest_new(count),
        case.theta.weakest_given(count),
    )
    assert as_list(strongest) == sorted(new, key=lambda p: -case.dense[p])[:count]
    assert as_list(weakest) == sorted(moved, key=lambda p: case.dense[p])[:count]


def test_damage_lists_deleted_and_random_edges_but_not_nearest_neighbours(case):
    assert as_list(case.origins.deleted) == [p for p in ALL_PAIRS if case.own[p] > case.given[p]]
    assert as_list(case.origins.random) == [p for p in ALL_PAIRS if case.own[p] < case.given[p]]
    assert as_list(Origins.of(case.graph, case.start, nearest=True).random) == []


def test_means_count_the_pairs_that_are_not_listed(case):
    truth, given, own = case.graph.truth, case.given, case.own
    new = [(i, j) for i, j in ALL_PAIRS if not given[i, j] and UNKNOWN not in truth[[i, j]]]
    groups = {
        "Given edges": [p for p in ALL_PAIRS if given[p]],
        "Given, real": [p for p in ALL_PAIRS if given[p] and own[p]],
        "Given, random": [p for p in ALL_PAIRS if given[p] and not own[p]],
        "Deleted edges": [p for p in ALL_PAIRS if own[p] and not given[p]],
        "Not given, same class": [(i, j) for i, j in new if truth[i] == truth[j]],
        "Not given, other class": [(i, j) for i, j in new if truth[i] != truth[j]],
    }
    means = summary.mean_theta(case.theta, truth, case.origins)
    assert means.to_numpy().tolist() == [
        [name, len(members), pytest.approx(np.mean([case.dense[p] for p in members]))]
        for name, members in groups.items()
    ]


def test_class_matrix_and_homophily(case):
    expected = np.zeros((3, 3))
    for pair in ALL_PAIRS:
        one, other = case.graph.truth[list(pair)]
        if UNKNOWN not in (one, other):
            expected[one, other] = expected[other, one] = expected[one, other] + case.dense[pair]
    np.testing.assert_allclose(summary.class_matrix(case.theta, case.graph), expected)
    (row,) = summary.trend({4: case.theta}, case.graph.truth).itertuples()
    assert row.homophily == pytest.approx(expected.trace() / np.triu(expected).sum())
    assert row.expected_edges == pytest.approx(case.dense.sum())
    assert np.isnan(summary.homophily(case.theta, np.full(NODES, UNKNOWN)))


def test_the_histogram_holds_every_pair_that_moved():
    values = np.array([1e-9, 0.02, 1, 0, 0.98, 1], np.float32)
    theta = Theta(np.zeros(6, int), np.arange(1, 7), values, np.arange(6) > 3)
    counts = summary.movement_histogram(theta, np.array([0, 0, 1, UNKNOWN, 0, 1, 0]))
    assert counts["same class"].iloc[0] == counts["class unknown"].iloc[-1] == 1
    assert counts[(counts["from"] < 0.02) & (counts["to"] > 0.02)]["other class"].item() == 2
    assert counts.drop(columns=["from", "to"]).to_numpy().sum() == 4


@pytest.mark.parametrize("top", [1, 9, 40, 300])
def test_ranking_with_ties_and_unlisted_zeros(top):
    rng = np.random.default_rng(top)
    wanted, others = rng.integers(-1, 6, 30) / 5, rng.integers(-2, 5, 120) / 5
    labels, scores = [True] * 30 + [False] * 320, [*wanted, *others, *[0] * 200]
    result = recovery.rank(wanted, others, top, other_zeros=200)
    assert result.auc == pytest.approx(roc_auc_score(labels, scores))
    assert result.precision == pytest.approx(tied_precision(labels, scores, top))


@pytest.mark.parametrize("kind", ["deleted", "random"])
def test_finding_damage(case, kind):
    find, sign = (recovery.find_deleted, 1) if kind == "deleted" else (recovery.find_random, -1)
    pool = [p for p in ALL_PAIRS if case.given[p] == (kind == "random")]
    wanted = [case.own[p] != case.given[p] for p in pool]
    search = find(case.run, {1: case.theta, 0: Theta.certain(case.start)})

    assert (search.wanted, search.candidates) == (sum(wanted), len(pool))
    for ranking, matrix in ((search.theta[1], case.dense), (search.cosine, case.cosines)):
        scores = [sign * matrix[p] for p in pool]
        assert ranking.auc == pytest.approx(roc_auc_score(wanted, scores), abs=1e-4)
        assert ranking.precision == pytest.approx(tied_precision(wanted, scores, search.top))
    assert vars(search.theta[0]) == pytest.approx(vars(search.chance))


def test_a_large_graph_estimates_the_cosine_and_says_so(case):
    exact = recovery.find_deleted(case.run, {})
    rough = recovery.find_deleted(case.run, {}, most_cosines=NODES * 40)
    assert (exact.cosine_nodes, rough.cosine_nodes) == (None, 41)
    assert 0 < abs(rough.cosine.auc - exact.cosine.auc) < 0.05


def test_cosines_are_the_same_in_many_blocks():
    features = sp.random_array((2000, 50), density=0.5, random_state=0, format="csr")
    expected, measure = cosine_similarity(features), cosine.Cosine(features)
    blocks = [block for _, block in measure.rows(np.arange(2000))]
    assert len(blocks) > 1
    np.testing.assert_allclose(np.vstack(blocks), expected)
    pairs = Edges.between(*np.triu_indices(500, k=1))
    np.testing.assert_allclose(measure.at(pairs), expected[pairs.sources, pairs.targets])


def test_chance_of_touching(case):
    marked = np.arange(NODES) % 7 == 0
    expected = np.mean([marked[i] or marked[j] for i, j in ALL_PAIRS if not case.given[i, j]])
    assert meaning.chance_of_touching(case.start, marked) == pytest.approx(expected)


def test_hubs_are_counted_busiest_first():
    sources, targets = np.array([(0, 1), (0, 2), (0, 3), (1, 2), (4, 5), (4, 6), (7, 8), (7, 9)]).T
    theta = Theta(sources, targets, np.ones(8), np.zeros(8, bool))
    assert meaning.hub_count(theta) == 2
    assert meaning.hub_count(theta[np.arange(8) < 6]) == 1


def test_agreement_on_held_out_nodes(case):
    truth, held_out = case.graph.truth, np.arange(NODES) >= 25
    strongest = case.theta.strongest_new(120)
    scored = [p for p in as_list(strongest) if p[1] >= 25 and UNKNOWN not in truth[list(p)]]
    by_features, by_chance = [], []
    for node in {j for _, j in scored}:
        others = [
            n for n in range(NODES) if n != node and truth[n] >= 0 and not case.given[node, n]
        ]
        others.sort(key=lambda other: -case.cosines[node, other])
        count = sum(j == node for _, j in scored)
        by_features += [truth[other] == truth[node] for other in others[:count]]
        by_chance += [np.mean(truth[others] == truth[node])] * count
    learned = np.mean([truth[i] == truth[j] for i, j in scored])
    agreement = meaning.held_out_agreement(strongest, case.graph, case.start, held_out)
    assert list(vars(agreement).values()) == pytest.approx(
        [len(scored), learned, np.mean(by_features), np.mean(by_chance)]
    )


def test_samples_follow_theta_and_wavering_counts_their_votes(planted):
    run = gcnviz.train(planted(NODES), "lds", rounds=1, updates=3, outer_rate=20, progress=False)
    draws = [samples.draw(run, number) for number in range(samples.SAMPLE_COUNT)]
    np.testing.assert_array_equal(samples.draw(run, 3).drawn, draws[3].drawn)
    frequency = np.mean([each.drawn for each in draws], axis=0)
    assert np.abs(frequency - run.theta.values).mean() < 0.05
    assert (frequency[run.theta.values == 1] == 1).all()

    *_, shares = samples.wavering(run)
    votes = np.transpose([each.predicted for each in draws])
    assert shares.tolist() == [1 - np.bincount(row + 1).max() / len(row) for row in votes]
    assert shares.any()
