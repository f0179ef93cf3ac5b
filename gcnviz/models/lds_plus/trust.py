"""How far to trust given edges, proposed links and feature neighbours. A real link need not help.

Each of a few weightings is judged by a ridge regression on topics spread along its graph, whose
leave-one-out predictions have a closed form. No network is trained for this.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

from gcnviz.core.edges import Edges, Theta
from gcnviz.core.stopping import stop_if_asked
from gcnviz.core.task import Task
from gcnviz.features.topics import Topics
from gcnviz.models.edge_model.model import EdgeModel
from gcnviz.models.operators import personalised, random_walk


class Trust(NamedTuple):
    given: float
    proposed: float
    neighbours: float


CHOICES = (
    Trust(1, 0.4, 0.03),
    Trust(1, 0.4, 0),
    Trust(1, 0, 0),
    Trust(0.3, 0.1, 0.03),
    Trust(0.1, 0.04, 0.03),
    Trust(0.01, 0, 0.03),
    Trust(0.01, 0, 0),
)
"""The first is kept unless the labels speak clearly for another."""
_PRUNING_POWER = 3
"""The noise is estimated a little low, and a false edge harms more than a true one helps."""
_PROPOSALS_A_NODE, _NEIGHBOURS = 5, 10
_SCORE_SCALES = (2, 3, 4, 6, 8, 12)
_NATS_TO_SWITCH = 2


@dataclass(frozen=True, eq=False)
class Links:
    """Every pair that LDS+ may use, with one row of `parts` for each field of `Trust`."""

    pairs: Edges
    parts: np.ndarray
    given: np.ndarray

    @classmethod
    def of(cls, model: EdgeModel, topics: Topics) -> "Links":
        given, proposed = model.doubtful, model.candidates[: _PROPOSALS_A_NODE * model.node_count]
        nodes, ranks = np.nonzero(topics.nearest[:, :_NEIGHBOURS] >= 0)
        neighbours = Edges.between(nodes, topics.nearest[nodes, ranks])
        pairs = given | proposed | neighbours
        parts = np.stack([each.values_at(pairs) for each in (given, proposed, neighbours)])
        parts[0] **= _PRUNING_POWER
        return cls(pairs, parts, pairs.among(given))

    def theta(self, trust: Trust) -> Theta:
        values = (np.array(trust, np.float32) @ self.parts).clip(max=1)
        theta = Theta(self.pairs.sources, self.pairs.targets, values, self.given)
        return theta[self.given | (values > 0)]


def choose_trust(links: Links, topics: Topics, task: Task) -> Trust:
    """Another choice must beat the first by a standard error, and by a margin over all labels."""
    losses = []
    for trust in CHOICES:
        stop_if_asked()
        walk = random_walk(links.theta(trust).adjacency(task.node_count))
        losses.append(_held_out_losses(personalised(walk, topics.points), task))
    gains = losses[0] - np.array(losses)
    count = gains.shape[1]
    surplus = gains.mean(axis=1) - gains.std(axis=1) / count**0.5 - _NATS_TO_SWITCH / count
    return CHOICES[surplus.argmax() if surplus.max() > 0 else 0]


def _held_out_losses(points: np.ndarray, task: Task) -> np.ndarray:
    """Cross-entropy at each fitted label when it is left out, and at each stopping label."""
    labels, fitted = task.train + task.stopping, len(task.train)
    z = points[labels.nodes].astype(np.float64)
    z -= z[:fitted].mean(axis=0)
    z = np.column_stack([z / (np.mean(z**2) * z.shape[1] + 1e-12) ** 0.5, np.ones(len(z))])
    y = np.eye(task.class_count)[task.train.classes]
    solved = np.linalg.solve(z[:fitted].T @ z[:fitted] + np.eye(z.shape[1]), z[:fitted].T)
    scores, leverage = z @ (solved @ y), np.vecdot(z[:fitted], solved.T)[:, None]
    scores[:fitted] = (scores[:fitted] - leverage * y) / (1 - leverage)
    at_labels = np.arange(len(labels)), labels.classes
    return min((-log_softmax(k * scores, axis=1)[at_labels] for k in _SCORE_SCALES), key=np.mean)
