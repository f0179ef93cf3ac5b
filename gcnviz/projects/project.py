"""One visitor's work on one graph: labels, settings, runs and the jobs that make them."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.export.saved import Saved
from gcnviz.projects.jobs import LONG, QUICK, Job, Jobs
from gcnviz.training.run import Run

if TYPE_CHECKING:
    from gcnviz.training.train import Training

State = TypeVar("State")

TRAINING = "training"
_LARGE_NODES, _LARGE_VALUES = 30_000, 2_000_000
_MOST_RUNS, _MOST_UNDOS = 12, 50


@dataclass(frozen=True, eq=False)
class Request:
    """All that decides a result."""

    graph: Graph
    labels: Labels
    settings: Settings

    def differences(self, other: Any) -> list[str]:
        """Which of `labels` and `settings` differ in another request, or in a run."""
        same = {
            "labels": self.labels == other.labels
            and self.graph.classes == other.graph.classes
            and np.array_equal(self.graph.truth, other.graph.truth),
            "settings": self.settings.in_use() == other.settings.in_use(),
        }
        return [name for name, equal in same.items() if not equal]


@dataclass(frozen=True, eq=False)
class Highlight:
    """Nodes that stay in colour while the rest are greyed."""

    description: str
    nodes: np.ndarray
    run: Run | None = None
    """The run that they are about, if any."""


@dataclass(eq=False)
class Project:
    """Pages read these fields, and change the graph, labels and runs through the methods."""

    graph: Graph
    labels: Labels
    source: str | None = None
    """The catalogue name, if the graph has one."""
    settings: Settings = field(default_factory=Settings)
    runs: list[Run] = field(default_factory=list)
    """Finished runs, oldest first."""
    selected: int | None = None
    """The node being inspected."""
    highlight: Highlight | None = None
    jobs: Jobs = field(default_factory=Jobs)
    on_relabel: Callable[["Project"], None] = lambda _: None
    original: Saved = field(init=False)
    """The graph and labels as they were opened, before any classes were assigned."""
    key: str = ""
    """Names it among the visitor's projects, and on disk."""
    _history: deque[tuple[Graph, Labels]] = field(default_factory=lambda: deque(maxlen=_MOST_UNDOS))
    _states: dict[type, object] = field(default_factory=dict)
    _collected: Job["Training"] | None = None
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def __post_init__(self) -> None:
        self.original = Saved(self.graph, self.labels)

    @property
    def request(self) -> Request:
        return Request(self.graph, self.labels, self.settings)

    @property
    def run(self) -> Run | None:
        """The latest finished run. It may no longer match the labels or settings."""
        return self.runs[-1] if self.runs else None

    @property
    def training(self) -> "Job[Training] | None":
        """The training job, from its start until `collect` has taken its result."""
        job = self.jobs.find(TRAINING)
        return None if job is self._collected else job

    @property
    def attempt(self) -> Request | None:
        """What is being trained."""
        job = self.training
        return cast(Request, job.inputs) if job else None

    @property
    def failure(self) -> str | None:
        """Why training with the present labels and settings failed, if it did."""
        job = self._last_try()
        return job.error if job and job is self._collected else None

    @property
    def is_large(self) -> bool:
        values = self.graph.adjacency.nnz + self.graph.features.nnz
        return self.graph.node_count > _LARGE_NODES or values > _LARGE_VALUES

    @property
    def trains_itself(self) -> bool:
        return self.settings.definition.trains_itself and not self.is_large

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def state(self, kind: type[State]) -> State:
        """What a page keeps about this project, so that it survives a reload."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(State, self._states[kind])

    def drop_stale_highlight(self, shown: Run | None) -> None:
        if self.highlight and self.highlight.run not in (None, shown):
            self.highlight = None

    def relabel(self, labels: Labels, graph: Graph | None = None) -> None:
        """Change the labels, and with them the graph's classes if a graph is given."""
        graph = graph or self.graph
        if Request(graph, labels, self.settings).differences(self.request):
            self._history.append((self.graph, self.labels))
            self.graph, self.labels = graph, labels
            self.on_relabel(self)

    def undo(self) -> None:
        if self._history:
            self.graph, self.labels = self._history.pop()
            self.on_relabel(self)

    def configure(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def reset_settings(self) -> None:
        self.settings = Settings(method=self.settings.method)

    def train(self) -> None:
        """Start training with the present labels and settings."""
        request = self.request

        def work() -> Iterator["float | Training"]:
            from gcnviz.training.train import Training  # The page can draw before torch loads.

            training = Training(request.graph, request.labels, request.settings)
            for snapshot in training:
                yield training
                yield snapshot.step / snapshot.total

        quick = self.trains_itself and not _costs_more_than_default(request.settings)
        self.jobs.start(TRAINING, work, inputs=request, lane=QUICK if quick else LONG)

    def train_if_due(self) -> None:
        """Bring the result up to date, if the method trains itself and has not just tried."""
        with self._lock:
            if not self.trains_itself or self._last_try():
                return
            if self.attempt and not self.attempt.settings.definition.trains_itself:
                return  # Someone asked for that run; only they may stop it.
            earlier = [r for r in self.runs if not r.stopped and not self.request.differences(r)]
            if earlier:
                self.jobs.drop(TRAINING)
                self.add_run(earlier[-1])
            else:
                self.train()

    def collect(self) -> None:
        """Take the result of a training job that has ended."""
        with self._lock:
            if (job := self.training) and job.done:
                self._collected = job
                if job.result is not None and job.error is None:
                    self.add_run(job.result.run())
                job.result = None

    def add_run(self, run: Run) -> None:
        """Make it the latest run. The oldest go first, but each method keeps its latest."""
        runs = [*(each for each in self.runs if each is not run), run]
        if len(runs) > _MOST_RUNS:
            latest = {each.settings.method: each for each in runs}
            oldest = next(each for each in runs if each is not latest[each.settings.method])
            runs.remove(oldest)
            self.jobs.forget(oldest)
        self.runs = runs

    def _last_try(self) -> "Job[Training] | None":
        """The last training job, if it was for the present labels and settings."""
        job = self.jobs.find(TRAINING)
        return job if job and not self.request.differences(job.inputs) else None


def _costs_more_than_default(settings: Settings) -> bool:
    default = Settings()
    return (
        settings.epochs * settings.hidden * settings.layers
        > 4 * default.epochs * default.hidden * default.layers
    )
