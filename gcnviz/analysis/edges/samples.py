"""Single graphs drawn from a run's θ, and how its predictions vary between them."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from gcnviz.analysis.explain.network import logits_on
from gcnviz.core.graph import undirected
from gcnviz.training.run import Frame, Run

SAMPLE_COUNT = 32


@dataclass(frozen=True, eq=False)
class Draw:
    drawn: np.ndarray
    """Which pairs of the run's θ are edges in this graph."""
    predicted: np.ndarray
    """What the run's weights predict on this graph alone."""


def draw(run: Run, number: int) -> Draw:
    """The same run and number always give the same graph."""
    assert run.theta is not None
    rng = np.random.default_rng([run.settings.seed, *b"shown", number])
    drawn = rng.random(len(run.theta), np.float32) < run.theta.values
    edges = undirected(run.theta.sources[drawn], run.theta.targets[drawn], run.graph.node_count)
    probabilities = softmax(logits_on(run, edges, run.task.features), axis=1)
    return Draw(drawn, Frame.of(run.kept_step, probabilities, run.task).predicted)


def wavering(run: Run) -> Generator[float | np.ndarray, None, None]:
    """Yields progress, then each node's share of samples that go against its commonest class."""
    nodes = np.arange(run.graph.node_count)
    votes = np.zeros((len(nodes), len(run.graph.classes) + 1), np.uint8)  # The last: undecided.
    for number in range(SAMPLE_COUNT):
        votes[nodes, draw(run, number).predicted] += 1
        yield (number + 1) / SAMPLE_COUNT
    yield 1 - votes.max(axis=1) / SAMPLE_COUNT
