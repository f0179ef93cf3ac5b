"""The record of one training run."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.edges import Theta
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels
from gcnviz.core.origins import Origins
from gcnviz.core.scores import Scores
from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import decide
from gcnviz.core.task import Task

ROLE_NAMES = np.array([role.name.lower() for role in Role], dtype=object)


@dataclass(frozen=True, eq=False)
class Frame:
    """The predictions at one step, in a few bytes a node."""

    step: int
    predicted: np.ndarray
    """Each node's index into the graph's classes, or `UNKNOWN` where undecided."""
    shares: np.ndarray
    """Probabilities from 0 to 255, one row a node and one column a class of the task."""

    @classmethod
    def of(cls, step: int, probabilities: np.ndarray, task: Task) -> "Frame":
        predicted = np.append(task.classes, UNKNOWN).astype(np.int16)[decide(probabilities)]
        return cls(step, predicted, (probabilities * 255 + 0.5).astype(np.uint8))

    @property
    def confidence(self) -> np.ndarray:
        """The predicted class's probability; NaN where undecided."""
        return np.where(self.predicted == UNKNOWN, np.nan, self.shares.max(axis=1) / 255)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What was trained and what came of it, as CPU arrays."""

    graph: Graph
    labels: Labels
    settings: Settings
    task: Task
    device: str
    seconds: float
    stopped: bool
    """Whether it was cut short. The result is then the best step up to that point."""
    history: pd.DataFrame
    """One row a step: losses, and accuracies on the train, stopping and test labels."""
    kept_step: int
    """The step that the probabilities, weights and θ come from."""
    probabilities: np.ndarray
    """One row a node, and one column for each of `task.classes`."""
    weights: tuple[np.ndarray, ...]
    theta: Theta | None
    rounds: dict[int, Theta]
    """θ at the end of each round of LDS, by step."""
    frames: tuple[Frame, ...]
    """Steps to replay, thinned to a fixed number of bytes."""

    @cached_property
    def result(self) -> Frame:
        return Frame.of(self.kept_step, self.probabilities, self.task)

    @cached_property
    def origins(self) -> Origins:
        return Origins.of(self.graph, self.task.adjacency, self.task.knn is not None)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about how the graph, labels and settings were used."""
        return self.task.notes

    @property
    def predicted(self) -> np.ndarray:
        return self.result.predicted

    @property
    def steps(self) -> int:
        return len(self.history)

    @property
    def labels_fitted(self) -> int:
        return len(self.task.train) + len(self.task.outer)

    @property
    def labels_stopping(self) -> int:
        return len(self.task.stopping)

    @property
    def test_accuracy(self) -> float | None:
        """Undecided nodes count as wrong. None where no truth is held out."""
        return accuracy(self.graph, self.predicted, self.labels.test)

    @cached_property
    def scores(self) -> Scores | None:
        """On the test nodes; None where no truth is held out."""
        if len(test := self.labels.test) == 0:
            return None
        return Scores.of(
            self.graph.classes, self.graph.truth[test], self.predicted[test], self.shares_of(test)
        )

    def shares_of(self, nodes: np.ndarray) -> np.ndarray:
        """These nodes' probability of each of the graph's classes."""
        shares = np.zeros((len(nodes), len(self.graph.classes)), np.float32)
        shares[:, self.task.classes] = self.probabilities[nodes]
        return shares

    @property
    def classes(self) -> tuple[str, ...]:
        """The class of each column of `probabilities`."""
        return tuple(self.graph.class_names(self.task.classes))

    @property
    def theta_matrix(self) -> sp.csr_array | None:
        """θ as a symmetric matrix, with a row for each node."""
        return None if self.theta is None else self.theta.adjacency(self.graph.node_count)

    @property
    def predictions(self) -> pd.DataFrame:
        """One row a node: its predicted class, role, known class, and each class's probability.

        `answer` is the class that the model was given for a node, or else its prediction, and
        `origin` says which.
        """
        decided = self.predicted != UNKNOWN
        given = np.isin(self.labels.roles, [Role.TRAIN, Role.VALIDATION])
        columns = {
            "id": self.graph.ids,
            "predicted": self.graph.class_names(self.predicted),
            "confidence": np.where(decided, self.probabilities.max(axis=1), np.nan),
            "answer": self.graph.class_names(np.where(given, self.graph.truth, self.predicted)),
            "origin": np.select([given, decided], ["given", "predicted"], "undecided"),
            "role": ROLE_NAMES[self.labels.roles],
            "class": self.graph.class_names(self.graph.truth),
        }
        shares = {
            f"p({name})": self.probabilities[:, index] for index, name in enumerate(self.classes)
        }
        return pd.DataFrame(columns | shares)

    @property
    def edges(self) -> pd.DataFrame | None:
        """The pairs that LDS gives a probability, strongest first; None for other methods."""
        if self.theta is None:
            return None
        table = pd.DataFrame(
            {
                "source": self.graph.ids[self.theta.sources],
                "target": self.graph.ids[self.theta.targets],
                "theta": self.theta.values,
                "original": self.theta.given,
                "kind": self.origins.kinds(self.theta),
            }
        )
        return table.sort_values("theta", ascending=False, kind="stable", ignore_index=True)

    def __repr__(self) -> str:
        score = "no class held out" if self.scores is None else f"test {self.scores}"
        return (
            f"<Run {self.settings.method} on {self.graph.name}: {self.labels_fitted:,} labels "
            f"fitted, {self.labels_stopping:,} for stopping, {score}>"
        )


def accuracy(graph: Graph, predicted: np.ndarray, nodes: np.ndarray) -> float | None:
    """The share of these nodes predicted rightly; None if there are none."""
    if len(nodes) == 0:
        return None
    return np.count_nonzero(predicted[nodes] == graph.truth[nodes]) / len(nodes)
