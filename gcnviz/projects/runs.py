"""A project's finished runs. Those that were asked for are kept on disk."""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.export import saved
from gcnviz.projects.document import Document
from gcnviz.training.run import Run

MOST_ASKED, MOST_AUTOMATIC = 20, 8


class Inputs(Protocol):
    @property
    def graph(self) -> Graph: ...
    @property
    def labels(self) -> Labels: ...
    @property
    def settings(self) -> Settings: ...


@dataclass(frozen=True, eq=False)
class Request:
    """All that decides a result."""

    graph: Graph
    labels: Labels
    settings: Settings

    def differences(self, other: Inputs) -> list[str]:
        """Which of `labels`, `edges` and `settings` differ in another request, or in a run."""
        ours, theirs = self.graph, other.graph
        same = {
            "labels": self.labels == other.labels
            and ours.classes == theirs.classes
            and np.array_equal(ours.truth, theirs.truth),
            "edges": ours.edits.edges == theirs.edits.edges
            and ours.unedited.structure_key == theirs.unedited.structure_key,
            "settings": self.settings.in_use() == other.settings.in_use(),
        }
        return [name for name, equal in same.items() if not equal]


@dataclass(eq=False)
class Record:
    number: int
    run: Run
    asked: bool
    file: str | None = None


class Runs:
    """Numbers are never used twice, and a retrain never pushes out a run that was asked for."""

    def __init__(self, document: Document) -> None:
        self.records: list[Record] = []
        """Oldest first, whichever version of the source each is of."""
        self._document, self._last_number, self._unreadable = document, 0, set[str]()
        self._seen: set[str] = set()
        """The files that have been read or written here."""
        self._lock = threading.RLock()

    def add(self, run: Run, asked: bool) -> list[Run]:
        """Returns the runs that made way for it."""
        with self._lock:
            added = Record(self._next_number(), run, asked)
            request = Request(run.graph, run.labels, run.settings)
            kind = [each for each in self.records if each.asked == asked]
            # A seed repeats its result, so a whole run says all that an earlier, equal one did.
            is_whole = not run.stopped and not run.settings.definition.is_imported
            gone = [
                e for e in self.records if asked and is_whole and not request.differences(e.run)
            ]
            if not gone and len(kind) >= (MOST_ASKED if asked else MOST_AUTOMATIC):
                latest = {each.run.settings.method: each for each in [*kind, added]}.values()
                gone = [each for each in kind if each not in latest][:1]
            self.records = [*(each for each in self.records if each not in gone), added]
            return [each.run for each in gone]

    def store(self) -> None:
        """Write the runs that were asked for, and remove the files of those that made way."""
        with self._lock:
            project, store = self._document.id, self._document.store
            if project is None:
                return
            for each in [each for each in self.records if each.asked and each.file is None]:
                name = f"run-{secrets.token_hex(12)}{saved.SUFFIX}"
                data = saved.to_bytes(saved.Saved.of(each.run))
                with store.writing() as database:
                    store.add_file(database, project, name, data, each.number)
                    database.execute(
                        "UPDATE projects SET last_run = max(last_run, ?) WHERE id = ?",
                        (each.number, project),
                    )
                each.file = name
                self._seen.add(name)
            if gone := [*self._seen - {each.file for each in self.records}]:
                with store.writing() as database:
                    database.executemany(
                        "DELETE FROM files WHERE project = ? AND name = ?",
                        [(project, name) for name in gone],
                    )
                store.remove_files(gone)
                self._seen -= set(gone)

    def load(self) -> list[str]:
        """Read the stored runs that are new here. Returns a line for each that cannot be read."""
        document, faults = self._document, []
        query = "SELECT name, run FROM files WHERE project = ? AND run IS NOT NULL"
        for name, number in document.store.rows(query, document.id) if document.id else []:
            if name in self._seen or name in self._unreadable:
                continue
            with self._lock:
                if name in self._seen:
                    continue
                try:
                    (run,) = saved.read(document.store.folder / name).runs
                except InputError:
                    self._unreadable.add(name)
                    faults.append(f"The file of run {number} is missing or damaged.")
                    continue
                self._seen.add(name)
                record = Record(number, _sharing(run, document.content.graph), True, name)
                self.records = sorted([*self.records, record], key=lambda each: each.number)
        return faults

    def _next_number(self) -> int:
        self._last_number = max([self._last_number, *(each.number for each in self.records)]) + 1
        if self._document.id:
            # A run is still worth showing if the disk fails; `store` says that it has.
            with suppress(InputError), self._document.store.writing() as database:
                values = self._last_number, self._document.id
                database.execute(
                    "UPDATE projects SET last_run = max(last_run + 1, ?) WHERE id = ?", values
                )
                for row in database.execute(
                    "SELECT last_run FROM projects WHERE id = ?", values[1:]
                ):
                    self._last_number = row[0]
        return self._last_number


def is_of(run: Run, graph: Graph) -> bool:
    """Whether it has the graph's nodes, so that it can be drawn on it."""
    return run.graph.ids is graph.ids or np.array_equal(run.graph.ids, graph.ids)


def _sharing(run: Run, graph: Graph) -> Run:
    """The run on the project's own copy of the graph, in place of the one in its file."""
    own, source = run.graph, graph.unedited
    if not is_of(run, source) or own.unedited.structure_key != source.structure_key:
        return run
    parts = {name: getattr(source, name) for name in ("ids", "features", "titles", "attributes")}
    adjacency: sp.csr_array = own.adjacency if own.edits.edges else source.adjacency
    before = own.before_edits and replace(own.before_edits, adjacency=source.adjacency, **parts)
    task = replace(
        run.task,
        adjacency=adjacency if run.task.adjacency is own.adjacency else run.task.adjacency,
        features=source.features if run.task.features is own.features else run.task.features,
    )
    return replace(
        run, graph=replace(own, adjacency=adjacency, before_edits=before, **parts), task=task
    )
