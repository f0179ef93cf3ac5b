"""What a trainer yields after each step."""

from dataclasses import dataclass, field

import numpy as np

from gcnviz.core.edges import Theta
from gcnviz.core.graph import UNKNOWN


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One step of training. Its arrays are on the CPU and are not changed by later steps."""

    step: int
    """Counts from 1: an epoch, an iteration of label propagation, or an update of θ."""
    total: int
    """The steps that this run is expected to take; it may stop sooner."""
    probabilities: np.ndarray
    """One row a node and one column a class of the task."""
    metrics: dict[str, float] = field(default_factory=dict)
    """What only the trainer knows, such as `train_loss`. Accuracies are added by the recorder."""
    best: bool = True
    """Whether this step is the one to keep, if training ended now."""
    weights: tuple[np.ndarray, ...] = ()
    theta: Theta | None = None
    ends_round: bool = False
    """Whether θ here is the outcome of a whole round of LDS."""
    notes: tuple[str, ...] = ()
    """What the trainer has to tell the user. Each joins the notes of the run once."""


def decide(probabilities: np.ndarray) -> np.ndarray:
    """Each node's most probable class, or `UNKNOWN` where nothing favours any class."""
    predicted = probabilities.argmax(axis=1)
    highest = probabilities[np.arange(len(predicted)), predicted]
    if probabilities.shape[1] == 1:
        return np.where(highest > 0, predicted, UNKNOWN)
    # argmax takes the first of equals, so only rows that chose column 0 can be level throughout.
    first = np.flatnonzero(predicted == 0)
    predicted[first[probabilities[first].min(axis=1) == highest[first]]] = UNKNOWN
    return predicted
