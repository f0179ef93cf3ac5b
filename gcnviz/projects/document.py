"""What a person edits: a graph's labels, classes and edges, and the settings.

A change is written to disk first, and shown only then. Until its first change a document is a
view, which is nowhere on disk.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import SPECS, Settings
from gcnviz.datasets import CATALOGUE
from gcnviz.projects import history, sources
from gcnviz.projects.listing import add_project, owner_of
from gcnviz.projects.states import Facts, change_between, facts_of, restored
from gcnviz.projects.store import Store

Edit = Callable[[Graph, Labels], tuple[Graph, Labels]]


class Deleted(InputError):
    def __init__(self) -> None:
        super().__init__("this project has been deleted")


@dataclass(frozen=True, eq=False)
class Content:
    """One state, replaced as a whole so that another thread never sees half of an edit."""

    graph: Graph
    labels: Labels
    facts: Facts | None = None
    """None for a view."""
    number: int = 0


class Document:
    def __init__(
        self, store: Store, graph: Graph, labels: Labels, catalogue: str | None, settings: Settings
    ) -> None:
        self.store, self.content, self.settings = store, Content(graph, labels), settings
        self.token = ""
        """The cookie of the visitor who will own it."""
        self.id: str | None = None
        self.name = CATALOGUE[catalogue].title if catalogue else graph.name
        self.chosen_class: str | None = None
        """The class last chosen to assign."""
        self._catalogue, self._tip, self._stored_settings = catalogue, 0, ""
        self._lock = threading.RLock()

    @classmethod
    def open(cls, store: Store, project: str) -> "Document":
        row = _row(store, project)
        facts = history.facts_at(store, project, row["head"])
        graph, labels = restored(facts, sources.read_source(store, facts["about"]["source"]))
        document = cls(store, graph, labels, None, Settings())
        document.id, document.content = project, Content(graph, labels, facts, row["head"])
        document.refresh()
        return document

    @property
    def catalogue(self) -> str | None:
        """The graph's name in the catalogue, if it has one."""
        facts = self.content.facts
        name = facts["about"]["source"] if facts else self._catalogue
        return name if name in CATALOGUE else None

    @property
    def can_undo(self) -> bool:
        return self.content.number > 1

    @property
    def can_redo(self) -> bool:
        return self.content.number != self._tip

    def refresh(self) -> None:
        """Take in what another server has done."""
        with self._lock:
            if self.id is None:
                return
            row = _row(self.store, self.id)
            if row["head"] != self.content.number:
                self.content = self._content_at(row["head"])
            self.name, self._tip, self.chosen_class = row["name"], row["tip"], row["chosen_class"]
            if row["settings"] != self._stored_settings:
                self._stored_settings, stored = row["settings"], json.loads(row["settings"])
                self.settings = Settings(**{name: stored[name] for name in stored.keys() & SPECS})

    def keep(self, description: str = "Opened") -> str:
        """Make a view a project of its own. Returns the project's id."""
        with self._lock:
            if self.id is None:
                graph, labels = self.content.graph, self.content.labels
                source = self._catalogue or sources.file_name(graph.unedited)
                content = Content(graph, labels, facts_of(source, graph, labels))
                data, owner = _new_file(content, None), owner_of(self.store, self.token)
                with self.store.writing() as database:
                    project = add_project(database, owner, self.name, source)
                    content = self._append(database, project, description, content, {}, data)
                    _set(database, project, settings=json.dumps(asdict(self.settings)))
                self.id, self.content = project, content
                self.refresh()
            return self.id

    def edit(self, description: str, edit: Edit) -> None:
        """Apply it to the latest state, whoever made that."""

        def edited(before: Content) -> Content:
            assert before.facts is not None
            graph, labels = edit(before.graph, before.labels)
            source = before.facts["about"]["source"]
            return Content(graph, labels, facts_of(source, graph, labels, before.facts))

        with self._lock:
            if self.id is None:
                graph, labels = edit(self.content.graph, self.content.labels)
                if (graph.edits, labels) == (self.content.graph.edits, self.content.labels):
                    return
            self.change(description, edited)

    def change(self, description: str, change: Callable[[Content], Content]) -> None:
        with self._lock:
            project = self.keep()
            while True:
                self.refresh()
                before = self.content
                after = change(before)
                if after.facts == before.facts:
                    return
                data = _new_file(after, before)
                with self.store.writing() as database:
                    if not _is_at(database, project, before.number):
                        continue  # Another server came first, so the change is made again.
                    after = self._append(
                        database, project, description, after, before.facts or {}, data
                    )
                self.content, self._tip = after, after.number
                return

    def restore(self, number: int) -> None:
        """Return to any earlier state, as a new edit."""
        self.change(f"Restored state {number}", lambda _: self._content_at(number))

    def move(self, steps: int) -> None:
        """Undo is -1 and Redo is +1."""
        with self._lock:
            self.refresh()
            if self.id is None:
                return
            line = history.line_to(self.store, self.id, self._tip)
            place = line.index(self.content.number) + steps
            if 0 <= place < len(line):
                content = self._content_at(line[place])
                with self.store.writing() as database:
                    if not _is_at(database, self.id, self.content.number):
                        raise InputError("another tab changed this project at the same moment")
                    _set(database, self.id, head=content.number, edited=time.time())
                self.content = content

    def configure(self, settings: Settings) -> None:
        with self._lock:
            if settings != self.settings:
                self.settings = settings  # Unlike a label, it is of use even if it is not kept.
                self._store(settings=json.dumps(asdict(settings)))
                self._stored_settings = json.dumps(asdict(settings))

    def choose_class(self, name: str | None) -> None:
        with self._lock:
            self._store(chosen_class=name)
            self.chosen_class = name

    def _store(self, **columns: object) -> None:
        project = self.keep()
        with self.store.writing() as database:
            _set(database, project, **columns)

    def _content_at(self, number: int) -> Content:
        assert self.id is not None and self.content.facts is not None
        facts, like = history.facts_at(self.store, self.id, number), self.content.graph
        if (source := facts["about"]["source"]) != self.content.facts["about"]["source"]:
            like = sources.read_source(self.store, source)
        return Content(*restored(facts, like), facts, number)

    def _append(
        self,
        database: sqlite3.Connection,
        project: str,
        description: str,
        after: Content,
        before: Facts,
        data: bytes | None,
    ) -> Content:
        assert after.facts is not None
        source, change = after.facts["about"]["source"], change_between(before, after.facts)
        number = history.append_state(
            database,
            project,
            description,
            source,
            after.graph.name,
            len(after.labels.train),
            change,
        )
        self.store.check_room(database, project, for_files=False)
        if data is not None:
            self.store.add_file(database, project, source, data)
        return replace(after, number=number)


def _row(store: Store, project: str) -> sqlite3.Row:
    for row in store.rows("SELECT * FROM projects WHERE id = ?", project):
        return row
    raise Deleted


def _is_at(database: sqlite3.Connection, project: str, number: int) -> bool:
    query = "SELECT 1 FROM projects WHERE id = ? AND head = ?"
    return database.execute(query, (project, number)).fetchone() is not None


def _set(database: sqlite3.Connection, project: str, **columns: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    database.execute(f"UPDATE projects SET {settings} WHERE id = ?", (*columns.values(), project))


def _new_file(after: Content, before: Content | None) -> bytes | None:
    """The source, if it is not in the catalogue and the state before had another."""
    assert after.facts is not None
    source = after.facts["about"]["source"]
    is_known = before and before.facts and before.facts["about"]["source"] == source
    return None if is_known or source in CATALOGUE else sources.file_bytes(after.graph.unedited)
