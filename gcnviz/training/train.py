"""One run in progress: a trainer's snapshots, scored and recorded as they come."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import torch

from gcnviz.core.edges import Theta
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.stopping import stop_if_asked
from gcnviz.core.task import Task
from gcnviz.training.hardware import choose_device, one_thread
from gcnviz.training.prepare import prepare
from gcnviz.training.run import Frame, Run, accuracy

_REPLAY_BYTES = 4_000_000
_MOST_FRAMES = 400


class Training:
    """Iterate over it to train, leave the loop to stop, and call `run` at any point after a step.

    Another thread may read `latest`, `frame` and `history` while it trains.
    """

    def __init__(
        self,
        graph: Graph,
        labels: Labels,
        settings: Settings,
        trainer: Callable[..., Iterator[Snapshot]] | None = None,
    ) -> None:
        self._trainer = trainer or settings.definition.load_trainer()
        self._started = time.perf_counter()
        self.graph, self.labels, self.settings = graph, labels, settings
        self.task = prepare(graph, labels, settings)
        self.device = choose_device(settings.device, self.task)
        self.latest: Snapshot | None = None
        self.frame: Frame | None = None
        self._best: Snapshot | None = None
        self._rows: list[dict[str, float | None]] = []
        self._rounds: dict[int, Theta] = {}
        self._frames: list[Frame] = []
        self._frame_stride = 1
        self._finished = False
        self._seconds = 0.0
        scored = {
            "train_accuracy": self.task.train.nodes,
            "outer_accuracy": self.task.outer.nodes,
            "stopping_accuracy": self.task.stopping.nodes,
            "test_accuracy": labels.test,
        }
        self._scored = {name: nodes for name, nodes in scored.items() if len(nodes)}

    def __iter__(self) -> Iterator[Snapshot]:
        try:
            with one_thread():
                for snapshot in self._trainer(self.task, self.settings, self.device):
                    self._record(snapshot)
                    yield snapshot
        except torch.cuda.OutOfMemoryError:
            raise InputError(
                "The GPU ran out of memory. Train on the CPU, or use a smaller model."
            ) from None
        self._finished = True

    def finish(self) -> Run:
        """Train to the end."""
        for _ in self:
            stop_if_asked()
        return self.run()

    def history(self) -> pd.DataFrame:
        return pd.DataFrame(self._rows[:])

    def run(self) -> Run:
        kept = self._best or self.latest
        assert kept is not None and self.frame is not None, "no step has been taken"
        earlier = (frame for frame in self._frames if frame.step < self.frame.step)
        return Run(
            graph=self.graph,
            labels=self.labels,
            settings=self.settings,
            task=self.task,
            device=self.device.type,
            seconds=self._seconds,
            stopped=not self._finished,
            history=self.history(),
            kept_step=kept.step,
            probabilities=np.ascontiguousarray(kept.probabilities),
            weights=kept.weights,
            theta=kept.theta,
            rounds=dict(self._rounds),
            frames=(*earlier, self.frame),
        )

    def _noting(self, *notes: str) -> Task:
        new = [note for note in notes if note and note not in self.task.notes]
        return replace(self.task, notes=(*self.task.notes, *new)) if new else self.task

    def _record(self, snapshot: Snapshot) -> None:
        if not np.isfinite(snapshot.probabilities.sum()):
            raise InputError("Training diverged. Lower the learning rate, or use fewer layers.")
        frame = Frame.of(snapshot.step, snapshot.probabilities, self.task)
        accuracies = {
            name: accuracy(self.graph, frame.predicted, nodes)
            for name, nodes in self._scored.items()
        }
        self._rows.append({"step": snapshot.step, **snapshot.metrics, **accuracies})
        self.task = self._noting(*snapshot.notes)
        if snapshot.best:
            self._best = snapshot
        if snapshot.ends_round and snapshot.theta is not None:
            self._rounds[snapshot.step] = snapshot.theta
        self._keep_for_replay(frame)
        self.frame, self.latest = frame, snapshot
        self._seconds = time.perf_counter() - self._started

    def _keep_for_replay(self, frame: Frame) -> None:
        if (frame.step - 1) % self._frame_stride == 0:
            self._frames.append(frame)
        room = _REPLAY_BYTES // (frame.predicted.nbytes + frame.shares.nbytes)
        if len(self._frames) > min(max(room, 2), _MOST_FRAMES):
            self._frames, self._frame_stride = self._frames[::2], self._frame_stride * 2
