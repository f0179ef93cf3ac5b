"""LDS (Franceschi et al. 2019) as a stream of snapshots: rounds, keeping the best."""

from collections.abc import Iterator

import numpy as np
import torch

from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.models.lds.learner import Learner


def learn_edges(task: Task, settings: Settings, device: torch.device) -> Iterator[Snapshot]:
    """One snapshot for each update of θ. Within a round, predictions come from a single sample."""
    learner = Learner(task, settings, device)
    best_accuracy = 0.0
    for round_number in range(1, settings.rounds + 1):
        if round_number > 1:
            learner.begin_round()
        for count in range(1, settings.updates + 1):
            update = learner.update()
            probabilities, ends_round, best = update.probabilities, count == settings.updates, False
            if ends_round:
                probabilities = learner.end_round()
                predicted = probabilities.argmax(axis=1)
                accuracy = task.stopping.accuracy(predicted) if len(task.stopping) else 0.0
                best, best_accuracy = accuracy >= best_accuracy, max(accuracy, best_accuracy)
            theta = learner.theta
            yield Snapshot(
                step=learner.updates,
                total=settings.rounds * settings.updates,
                probabilities=probabilities,
                metrics={
                    "round": round_number,
                    "train_loss": float(np.mean(update.train_losses)),
                    "outer_loss": update.outer_loss,
                    "expected_edges": float(theta.values.sum()),
                },
                best=best,
                weights=learner.adam.arrays(),
                theta=theta[theta.given | (theta.values > 0)],
                ends_round=ends_round,
            )
