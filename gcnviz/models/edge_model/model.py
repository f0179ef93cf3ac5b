"""The edge model: fitted once for a graph, it scores any pair of nodes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp
from scipy.optimize import brentq
from scipy.special import expit

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.edges import Edges, Theta
from gcnviz.core.errors import InputError
from gcnviz.core.weights import typical_weight
from gcnviz.features.topics import topics_of
from gcnviz.models.edge_model.evidence import Evidence
from gcnviz.models.edge_model.mixture import Mixture
from gcnviz.models.kernels.pair_products import row_products

_MOST_FITTED_EDGES = 30_000
_FEWEST_RANDOM_PAIRS = 10_000
_WEIGHT_RANGE = 0.1, 10
"""Relative to the median, so that no one edge drowns the others at a node."""
_MOST_PROPOSED_THETA, _TEMPERATURE = 0.5, 3
_PROPOSED_A_NODE = 1
"""How many links are missing cannot be told from a graph, so this scale is a choice."""
_DUPLICATE_COSINE, _FEWEST_DUPLICATE_WORDS, _WORDS_DENSITY = 0.95, 5, 0.2


@dataclass(frozen=True, eq=False)
class EdgeModel:
    """Sets of pairs that it returns hold θ as their values."""

    evidence: Evidence
    mixture: Mixture
    unit_weight: float
    """The median weight of the edges that it was fitted on."""
    mean_degree: float

    @property
    def noise(self) -> float:
        """The estimated share of the given edges that are random."""
        return self.mixture.noise

    @property
    def node_count(self) -> int:
        return len(self.evidence.degrees)

    def score(self, pairs: Edges) -> np.ndarray:
        """Log odds of a real link against a random pair. It ranks pairs even where every θ is 1."""
        ends = pairs.sources, pairs.targets
        against = self.mixture.log_noise_shape(_rho(self.evidence, self.mean_degree, *ends))
        is_given = self.evidence.weights_at(*ends) > 0
        return self.mixture.log_odds(self.evidence.at(*ends)) - against * is_given

    def theta_at(self, pairs: Edges) -> np.ndarray:
        """The probability that a given edge is real; for another pair, its θ as a proposal."""
        scores, is_given = self.score(pairs), self.evidence.weights_at(pairs.sources, pairs.targets)
        return np.where(is_given > 0, self._real(scores), self._proposed(scores))

    @cached_property
    def doubtful(self) -> Edges:
        """Every given edge, least likely first."""
        edges, scores = self._given
        return Edges(edges.sources, edges.targets, self._real(scores))

    @cached_property
    def missing(self) -> Edges:
        """The candidates that are not likely duplicates, likeliest first."""
        return self.candidates - self.duplicates

    @cached_property
    def candidates(self) -> Edges:
        """Every pair that was scored and is not a given edge, likeliest first."""
        pairs, scores = self._candidates
        return Edges(pairs.sources, pairs.targets, self._proposed(scores))

    @cached_property
    def duplicates(self) -> Edges:
        """Pairs, linked or not, whose words are nearly the same. Measurements give none."""
        topics = self.evidence.topics
        words, near = topics.words, topics.nearest
        wordy = np.diff(words.indptr) >= _FEWEST_DUPLICATE_WORDS
        wordy &= words.nnz < _WORDS_DENSITY * words.shape[0] * words.shape[1]
        nodes, ranks = np.nonzero((near[:, :3] >= 0) & wordy[:, None])
        pairs = Edges.between(nodes, near[nodes, ranks])
        pairs = pairs[row_products(words, pairs.sources, pairs.targets) >= _DUPLICATE_COSINE]
        return Edges(pairs.sources, pairs.targets, self.theta_at(pairs))

    @cached_property
    def theta(self) -> Theta:
        """The given edges, least likely first, and then the candidates, likeliest first."""
        given, new = self.doubtful, self.candidates
        return Theta(
            np.append(given.sources, new.sources),
            np.append(given.targets, new.targets),
            np.append(given.values, new.values),
            np.arange(len(given) + len(new)) < len(given),
        )

    @property
    def scores(self) -> np.ndarray:
        """The score of each pair of `theta`."""
        return np.append(self._given[1], self._candidates[1])

    def applied_to(self, adjacency: sp.csr_array, features: sp.csr_array) -> "EdgeModel":
        """The same fit on a graph with new nodes or other edges, and the same feature columns."""
        topics = self.evidence.topics
        topics = topics.applied_to(features[:, : len(topics.rarities)])
        evidence = Evidence(_in_units(adjacency, self.unit_weight), topics)
        return replace(self, evidence=evidence)

    @cached_property
    def _given(self) -> tuple[Edges, np.ndarray]:
        return self._ranked(Edges.of(self.evidence.adjacency), 1)

    @cached_property
    def _candidates(self) -> tuple[Edges, np.ndarray]:
        return self._ranked(self.evidence.candidates() - self._given[0], -1)

    @cached_property
    def _shift(self) -> float:
        """Makes the candidates' θ add up to the chosen number, or to half of what they could."""
        logits = self._candidates[1] / _TEMPERATURE
        wanted = min(_PROPOSED_A_NODE * self.node_count / _MOST_PROPOSED_THETA, len(logits) / 2)
        if len(logits) == 0:
            return 0
        return brentq(lambda shift: expit(logits + shift).sum() - wanted, -50, 50, xtol=1e-3)

    def _ranked(self, pairs: Edges, sign: int) -> tuple[Edges, np.ndarray]:
        scores = self.score(pairs)
        order = np.argsort(sign * scores, kind="stable")
        return pairs[order], scores[order]

    def _real(self, scores: np.ndarray) -> np.ndarray:
        return (1 / (1 + self.noise * np.exp(-scores))).astype(np.float32)

    def _proposed(self, scores: np.ndarray) -> np.ndarray:
        return (_MOST_PROPOSED_THETA * expit(scores / _TEMPERATURE + self._shift)).astype(
            np.float32
        )


def fit_edge_model(adjacency: sp.csr_array, features: sp.csr_array | None) -> EdgeModel:
    """It is kept for as long as both matrices live, and depends on nothing else."""
    return _fitted(adjacency, features if features is not None and features.nnz else None)


@cached_on_owner
def _fitted(adjacency: sp.csr_array, features: sp.csr_array | None) -> EdgeModel:
    if adjacency.nnz == 0:
        raise InputError("There are no edges, so nothing shows what a link looks like.")
    node_count, unit_weight = adjacency.shape[0], float(typical_weight(adjacency))
    features = sp.csr_array((node_count, 0), dtype=np.float32) if features is None else features
    evidence = Evidence(_in_units(adjacency, unit_weight), topics_of(features))

    rng = np.random.default_rng(0)
    edges = Edges.of(adjacency)
    edges = edges[rng.permutation(len(edges))[:_MOST_FITTED_EDGES]]
    shape = 2, max(len(edges), _FEWEST_RANDOM_PAIRS)
    drawn = np.hstack([rng.integers(node_count, size=shape), rng.choice(adjacency.indices, shape)])
    drawn = drawn[:, (drawn[0] != drawn[1]) & (evidence.weights_at(*drawn) == 0)]
    ones, others = np.hstack([[edges.sources, edges.targets], drawn])
    mean_degree = adjacency.nnz / node_count
    rho, is_edge = _rho(evidence, mean_degree, ones, others), np.arange(len(ones)) < len(edges)
    # Without features, a real edge that closes no path looks just like one drawn by degree.
    by_degree = features.nnz > 0
    mixture = Mixture.fit(evidence.at(ones, others), rho, is_edge, np.log((1 + rho) / 2), by_degree)
    return EdgeModel(evidence, mixture, unit_weight, mean_degree)


def _in_units(adjacency: sp.csr_array, unit_weight: float) -> sp.csr_array:
    scaled = adjacency.copy()
    scaled.data = (scaled.data / np.float64(unit_weight)).clip(*_WEIGHT_RANGE).astype(np.float32)
    return scaled


def _rho(
    evidence: Evidence, mean_degree: float, ones: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """How much likelier each pair is when ends are drawn by degree than when drawn uniformly."""
    return (evidence.other_degrees(ones, others) / mean_degree).prod(axis=0)
