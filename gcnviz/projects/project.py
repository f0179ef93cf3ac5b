"""One visitor's work on one graph: the document that they edit, its runs, and its jobs."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from gcnviz.core.edges import Edges
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.export.saved import Saved
from gcnviz.projects import editing
from gcnviz.projects.document import Deleted, Document, Edit
from gcnviz.projects.jobs import LONG, QUICK, Job, Jobs
from gcnviz.projects.runs import Record, Request, Runs, is_of
from gcnviz.projects.store import Store
from gcnviz.projects.versions import carried_over
from gcnviz.training.run import Run

if TYPE_CHECKING:
    from gcnviz.training.train import Training

State = TypeVar("State")

TRAINING = "training"
_LARGE_NODES, _LARGE_VALUES = 30_000, 2_000_000


@dataclass(frozen=True, eq=False)
class Highlight:
    """Nodes that stay in colour while the rest are greyed."""

    description: str
    nodes: np.ndarray
    run: Run | None = None
    """The run that they are about, if any."""


class Project:
    """What pages work on. A change that cannot be kept is not made, and `problem` says why."""

    def __init__(
        self,
        graph: Graph,
        labels: Labels,
        source: str | None = None,
        settings: Settings | None = None,
        runs: Iterable[Run] = (),
        document: Document | None = None,
    ) -> None:
        """A view of these, or the stored `document` that has them."""
        self.document = document or Document(Store(), graph, labels, source, settings or Settings())
        self.jobs = Jobs()
        self.problem: str | None = None
        self.run: Run | None = None
        """The run to show. It may no longer match the labels or settings."""
        self.run_before_edit: Run | None = None
        self.selected: int | None = None
        """The node being inspected."""
        self.highlight: Highlight | None = None
        self._runs, self._states, self._graph = Runs(self.document), dict[type, object](), graph
        self._collected: Job[Training] | None = None
        self._lock = threading.RLock()
        for run in runs:
            self._runs.records.append(Record(len(self._runs.records) + 1, run, asked=True))
        self._choose_run()

    @classmethod
    def stored(cls, store: Store, project: str) -> "Project":
        document = Document.open(store, project)
        opened = cls(document.content.graph, document.content.labels, document=document)
        opened.refresh()
        return opened

    @property
    def graph(self) -> Graph:
        return self.document.content.graph

    @property
    def labels(self) -> Labels:
        return self.document.content.labels

    @property
    def source(self) -> str | None:
        """The catalogue name, if the graph has one."""
        return self.document.catalogue

    @property
    def settings(self) -> Settings:
        return self.document.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        with self._keeping("These settings were not saved"):
            self.document.configure(settings)

    @property
    def request(self) -> Request:
        content = self.document.content
        return Request(content.graph, content.labels, self.settings)

    @property
    def runs(self) -> list[Run]:
        """Finished runs on the present nodes, oldest first."""
        return [each.run for each in self._runs.records if is_of(each.run, self.graph)]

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

    def number_of(self, run: Run) -> int:
        """The same on every page and after a restart; 0 for a run that has made way."""
        return next((each.number for each in self._runs.records if each.run is run), 0)

    def as_saved(self) -> Saved:
        return Saved(self.graph, self.labels, self.settings, tuple(self.runs), self.source)

    def state(self, kind: type[State]) -> State:
        """What a page keeps about this project, so that it survives a reload."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(State, self._states[kind])

    def drop_stale_highlight(self, shown: Run | None) -> None:
        if self.highlight and self.highlight.run not in (None, shown):
            self.highlight = None

    def edit(self, description: str, edit: Edit) -> None:
        """One step that Undo takes back."""
        with self._editing():
            self.document.edit(description, edit)

    def relabel(self, labels: Labels, description: str = "Chose other labels") -> None:
        self.edit(description, editing.with_roles(self.graph, labels))

    def edit_edges(self, added: Edges | None = None, removed: Edges | None = None) -> None:
        self.edit(*editing.with_edges(self.graph, added, removed))

    def update_source(self, source: Graph, description: str) -> None:
        """Go on with a new version of the graph. Every label stays on its node."""
        with self._editing():
            self.document.change(description, lambda before: carried_over(before, source))

    def undo(self) -> None:
        with self._editing():
            self.document.move(-1)

    def redo(self) -> None:
        with self._editing():
            self.document.move(+1)

    def restore(self, number: int) -> None:
        with self._editing():
            self.document.restore(number)

    def configure(self, **changes: Any) -> None:
        with self._keeping("These settings were not saved"):
            self.document.refresh()
            self.document.configure(replace(self.settings, **changes))

    def reset_settings(self) -> None:
        self.settings = Settings(method=self.settings.method)

    def choose_class(self, name: str | None) -> None:
        with self._keeping("Nothing can be saved"):
            self.document.choose_class(name)

    def keep(self) -> None:
        """Make a view a project now, or raise `InputError`."""
        self.document.keep()
        self._store_runs()

    def refresh(self) -> None:
        """Take in what another server has done. Raises `Deleted`."""
        with self._lock:
            before, count = self.request, len(self._runs.records)
            try:
                self.document.refresh()
                self.problem = " ".join(self._runs.load()) or self.problem
            except Deleted:
                raise
            except InputError as error:
                self.problem = f"This project cannot be read or saved: {error}."
            if len(self._runs.records) != count or self.request.differences(before):
                self._choose_run()

    def train(self, asked: bool = True) -> None:
        """Start training with the present labels and settings."""
        request = self.request

        def work() -> Iterator["float | Training"]:
            from gcnviz.training.train import Training  # The page can draw before torch loads.

            training = Training(request.graph, request.labels, request.settings)
            for snapshot in training:
                yield training
                yield snapshot.step / snapshot.total

        def ended(job: "Job[Training]") -> None:
            """On the job's thread, so that the run is kept even if nobody is watching."""
            if job is self.jobs.find(TRAINING) and job.result and not job.error:
                self._add(job.result.run(), asked)

        if asked:
            with self._keeping("This run will not be saved"):
                self.document.keep()
        quick = self.trains_itself and not _costs_more_than_default(request.settings)
        self.jobs.start(TRAINING, work, inputs=request, lane=QUICK if quick else LONG, ended=ended)

    def train_if_due(self) -> None:
        """Bring the result up to date, if the method trains itself and has not just tried."""
        with self._lock:
            if not self.trains_itself or self._last_try():
                return
            if self.attempt and not self.attempt.settings.definition.trains_itself:
                return  # Someone asked for that run; only they may stop it.
            if self.run and not self.run.stopped and not self.request.differences(self.run):
                self.jobs.drop(TRAINING)
            else:
                self.train(asked=False)

    def collect(self) -> None:
        """Show the result of a training job that has ended."""
        with self._lock:
            if (job := self.training) and job.done:
                self._collected, job.result = job, None
                self._choose_run()

    def add_run(self, run: Run, asked: bool = False) -> None:
        """Keep a run that was trained elsewhere, and show it."""
        self._add(run, asked)
        self.run = run

    def _add(self, run: Run, asked: bool) -> None:
        for gone in self._runs.add(run, asked):
            self.jobs.forget(gone)
        if asked:
            self._store_runs()

    def _store_runs(self) -> None:
        try:
            self._runs.store()
        except InputError as error:
            self.problem = f"A run was not saved, and will be gone after a restart: {error}."

    def _choose_run(self) -> None:
        """The latest run of this request; else of this method; else whichever was shown."""
        if self._graph.ids is not self.graph.ids and not np.array_equal(
            self._graph.ids, self.graph.ids
        ):
            self.jobs.drop(TRAINING)  # All that names nodes by position is now wrong.
            self.selected, self.highlight, self.run_before_edit, self._states = None, None, None, {}
        self._graph, runs, request = self.graph, self.runs, self.request
        choices = (
            *runs,
            *(run for run in runs if run is self.run),
            *(run for run in runs if run.settings.method == request.settings.method),
            *(run for run in runs if not request.differences(run)),
        )
        self.run = choices[-1] if choices else None

    @contextmanager
    def _keeping(self, otherwise: str) -> Iterator[None]:
        with self._lock:
            was_view = self.document.id is None
            try:
                yield
                self.problem = None
            except InputError as error:
                self.problem = f"{otherwise}: {error}."
            self._choose_run()
            if was_view:
                self._store_runs()

    @contextmanager
    def _editing(self) -> Iterator[None]:
        before, shown = self.document.content, self.run
        is_current = shown is not None and not self.request.differences(shown)
        with self._keeping("That change could not be saved, so it was not made"):
            yield
            # Several quick edits are set against the result from before them all.
            if is_current and self.document.content is not before:
                self.run_before_edit = shown

    def _last_try(self) -> "Job[Training] | None":
        """The last training job, if it was for the present labels and settings."""
        job = self.jobs.find(TRAINING)
        return job if job and not self.request.differences(cast(Request, job.inputs)) else None


def _costs_more_than_default(settings: Settings) -> bool:
    default = Settings()
    return (
        settings.epochs * settings.hidden * settings.layers
        > 4 * default.epochs * default.hidden * default.layers
    )
