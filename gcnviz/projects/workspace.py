"""One visitor's projects, and the views that they have opened. Opening changes nothing on disk."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from weakref import WeakValueDictionary

from gcnviz.core.atomic import write_atomically
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels, default_labels
from gcnviz.core.phrases import quoted
from gcnviz.core.settings import Settings
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.catalogue.download import Progress
from gcnviz.export.saved import Saved
from gcnviz.projects import labels_folder, listing, shared, sources
from gcnviz.projects.document import Deleted
from gcnviz.projects.listing import Listing
from gcnviz.projects.project import Project
from gcnviz.projects.store import Store
from gcnviz.projects.versions import likeness

_MOST_IN_MEMORY, _MOST_COMPARED, _ALIKE = 6, 5, 0.5


class Workspace:
    def __init__(self, token: str, wanted: Callable[[], bool] = lambda: True) -> None:
        self.token, self.store = token, Store()
        self.notices: list[str] = []
        """What the visitor should be told until they dismiss it."""
        self._wanted = wanted
        self._recent: deque[Project] = deque(maxlen=_MOST_IN_MEMORY)
        self._open: WeakValueDictionary[Hashable, Project] = WeakValueDictionary()
        self._lock, self._has_migrated = threading.RLock(), False

    def projects(self) -> list[Listing]:
        """The last edited first."""
        with self._lock:
            if not self._has_migrated:
                self._has_migrated = True
                self.notices += labels_folder.migrate(self.store, self.token)
        try:
            return listing.listed_projects(self.store, listing.owner_of(self.store, self.token))
        except InputError as error:
            self.tell(f"Your projects cannot be read: {error}.")
            return []

    def tell(self, notice: str) -> None:
        self.notices = [*dict.fromkeys([*self.notices, notice])]

    def open(self, project: Project) -> Project:
        """Make it this visitor's, and the one that a new tab opens on."""
        with self._lock:
            project.document.token, project.jobs.wanted = self.token, self._wanted
            self._open[id(project)] = project
            if project in self._recent:
                self._recent.remove(project)
            self._recent.append(project)
        return project

    def open_project(self, project: str) -> Project:
        """Raises `InputError` unless it is this visitor's and can be read."""
        with self._lock:
            listed = self._listing(project)
            try:
                return self.open(self._in_memory(project) or Project.stored(self.store, project))
            except InputError as error:
                raise InputError(
                    f"The project “{listed.name}” cannot be opened: {error}. Its labels are safe. "
                    "If its graph was uploaded, upload the same files again to mend it."
                ) from error

    def open_view(self, key: Hashable, make: Callable[[], Project]) -> Project:
        """The same view for the same key, until an edit makes a project of it."""
        with self._lock:
            view = self._open.get(("view", key))
            if view is None or view.document.id is not None:
                view = self._open["view", key] = make()
            return self.open(view)

    def open_link(
        self, name: str, labels: Labels | None = None, settings: Settings | None = None
    ) -> Project:
        """A view of a catalogue graph."""
        graph, settings = shared.catalogue_graph(name), settings or Settings()
        usual = default_labels(graph, seed=0)
        labels = usual if labels is None else labels

        def view() -> Project:
            project = Project(graph, labels, name, settings)
            if labels == usual and settings.in_use() == Settings().in_use():
                project.add_run(shared.opening_run(name))
            return project

        return self.open_view((name, labels, settings), view)

    def open_catalogue(self, name: str, progress: Progress | None = None) -> Project:
        """The visitor's latest work on this graph, or else a view of it."""
        shared.catalogue_graph(name, progress)
        return self._latest(name) or self.open_link(name)

    def open_default(self) -> Project:
        """What was open last; else the served graph; else the last edited project; else Cora."""
        with self._lock:
            while self._recent:
                try:
                    self._recent[-1].refresh()
                    return self._recent[-1]
                except Deleted:
                    self._recent.pop()
            served = shared.served()
            if served is None:
                return self._latest() or self.open_link("cora")
            if served.source and not served.runs and served.graph.before_edits is None:
                return self.open_catalogue(served.source)
            latest = self._latest(sources.file_name(served.graph.unedited))
            return latest or self.open_view("served", lambda: _view_of(served))

    def add(self, saved: Saved) -> Project:
        """A new project of an upload, or `InputError` if it cannot be kept."""
        project = _view_of(saved)
        project.document.token = self.token
        try:
            project.keep()
        except InputError as error:
            raise InputError(f"This graph cannot be kept: {error}.") from error
        return self.open(project)

    def earlier_version(self, graph: Graph) -> Listing | None:
        """The project that has this very graph; else the latest with most of the same nodes."""
        uploads = [each for each in self.projects() if each.source not in CATALOGUE]
        name = sources.file_name(graph)
        for each in uploads:
            if each.source == name:
                return each
        uploads.sort(key=lambda each: each.graph != graph.name)
        for each in uploads[:_MOST_COMPARED]:
            with suppress(InputError):
                held = self._in_memory(each.id)
                old = held.graph.unedited if held else sources.read_source(self.store, each.source)
                if likeness(old, graph) >= _ALIKE:
                    return each
        return None

    def update(self, project: Listing, graph: Graph) -> Project:
        """Go on with a project on this version of its graph."""
        if project.source == sources.file_name(graph):
            # Written again, which mends the file if it was damaged.
            write_atomically(self.store.folder / project.source, sources.file_bytes(graph))
            return self.open_project(project.id)
        opened = self.open_project(project.id)
        opened.update_source(graph, f"Updated the graph from {quoted(graph.name)}")
        return opened

    def rename(self, project: str, name: str) -> None:
        listing.rename_project(self.store, self._listing(project), name)

    def copy(self, project: str) -> None:
        listing.copy_project(self.store, self._listing(project))

    def delete(self, project: str) -> None:
        listing.delete_project(self.store, self._listing(project).id)
        with self._lock:
            if held := self._in_memory(project):
                held.jobs.stop_all()
                if held in self._recent:
                    self._recent.remove(held)

    def recover(self, key: str) -> None:
        """Bring here the projects of the browser that shows this recovery key."""
        listing.join_owner(self.store, self.token, "".join(filter(str.isalnum, key)).lower())

    def _listing(self, project: str) -> Listing:
        for each in self.projects():
            if each.id == project:
                return each
        raise InputError("That project was deleted, or it belongs to another browser.")

    def _in_memory(self, project: str) -> Project | None:
        return next(
            (each for each in list(self._open.values()) if each.document.id == project), None
        )

    def _latest(self, source: str | None = None) -> Project | None:
        """One in which only settings were changed gives way to one that was edited."""
        listed = [each for each in self.projects() if source in (None, each.source)]
        for each in sorted(listed, key=lambda each: each.source in CATALOGUE and not each.edits):
            try:
                return self.open_project(each.id)
            except InputError as error:
                self.tell(str(error))
        return None


def _view_of(saved: Saved) -> Project:
    """A saved file's graph is kept as it is, even if the catalogue has one of that name."""
    return Project(saved.graph, saved.labels, None, saved.settings, saved.runs)
