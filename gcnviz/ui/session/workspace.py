"""Each visitor's projects, kept by the server so that they outlast a reload or a page switch.

A random cookie names the workspace. It is never in the URL, which people share.
"""

import logging
import re
import secrets
import threading
import time
from collections import OrderedDict

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import default_labels
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.catalogue.download import Progress
from gcnviz.export.saved import Saved
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.projects.store import Shelf, key_of

_COOKIE = "gcnviz"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_YEAR = 365 * 24 * 3600
_MOST_WORKSPACES, _MOST_PROJECTS = 100, 6
_SECONDS_TO_RELOAD = 15

_log = logging.getLogger(__name__)


class Workspace:
    """The graphs that one visitor has opened, each with its own labels and runs."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.projects: list[Project] = []
        """The open one is last."""
        self.sessions: set[str] = set()
        self._last_seen = time.monotonic()
        self._shelf = Shelf(token)
        self._shelved = self._shelf.names()

    @property
    def project(self) -> Project:
        """The open project: at first the served graph, else the last one labelled, else Cora."""
        if not self.projects:
            served = shared.served()
            if served and served.source and not served.runs:
                self.open_key(served.source)
            elif served:
                self.open_saved(served)
            else:
                self.open_key(next(reversed(self._shelved), "cora"))
        return self.projects[-1]

    def own_graphs(self) -> dict[str, str]:
        """The names of the graphs that this visitor has brought, by key."""
        names = self._shelved | {each.key: each.graph.name for each in self.projects}
        return {key: name for key, name in names.items() if key not in CATALOGUE}

    def open_key(self, key: str, progress: Progress | None = None) -> None:
        """Open a catalogue graph by name, or one of `own_graphs`."""
        if opened := self._find(key):
            self.open(opened)
        elif key in self.own_graphs():
            self.open_saved(self._shelf.original(key))
        else:
            self.open(new_project(shared.catalogue_graph(key, progress), key))

    def open_saved(self, saved: Saved) -> None:
        self.open(Project(saved.graph, saved.labels, None, saved.settings, list(saved.runs)))

    def open(self, project: Project) -> None:
        """Switch to this project. Jobs of the one that was open stop; its work is kept."""
        if project not in self.projects:
            project.key = project.source or key_of(project.graph, project.labels)
            self._shelf.restore(project)
            if project.can_undo:
                st.toast("Your labels for this graph are back. Undo returns to its own.")
            project.jobs.wanted, project.on_relabel = self.is_attended, self._shelve
        for each in self.projects:
            if each is not project:
                each.jobs.stop_all()
        others = [each for each in self.projects if each.key != project.key]
        if len(others) >= _MOST_PROJECTS:
            others.remove(next((each for each in others if each.source), others[0]))
        self.projects = [*others, project]

    def forget(self, key: str) -> None:
        """Delete one of `own_graphs`, from memory and from disk."""
        if project := self._find(key):
            project.jobs.stop_all()
            self.projects.remove(project)
        self._shelved.pop(key, None)
        self._shelf.drop(key)

    def is_attended(self) -> bool:
        """Whether a browser is connected, or was a moment ago."""
        if runtime.exists():
            is_active = runtime.get_instance().is_active_session
            self.sessions -= {each for each in tuple(self.sessions) if not is_active(each)}
        if self.sessions:
            self._last_seen = time.monotonic()
        return time.monotonic() - self._last_seen < _SECONDS_TO_RELOAD

    def _find(self, key: str) -> Project | None:
        return next((each for each in self.projects if each.key == key), None)

    def _shelve(self, project: Project) -> None:
        try:
            self._shelf.keep(project)
        except (OSError, InputError):
            _log.exception("Labels could not be saved")
            st.toast("The server could not save these labels. Download a copy.", duration="long")
        else:
            self._shelved[project.key] = project.graph.name


def new_project(graph: Graph, source: str | None = None) -> Project:
    """A graph with its default labels. A catalogue graph comes with its default GCN."""
    runs = [] if source is None else [shared.opening_run(source)]
    return Project(graph, default_labels(graph, seed=0), source, runs=runs)


_workspaces: OrderedDict[str, Workspace] = OrderedDict()
_lock = threading.Lock()


def current_workspace() -> Workspace:
    if "token" not in st.session_state:
        cookie = str(st.context.cookies.get(_COOKIE, ""))
        st.session_state["token"] = cookie if _TOKEN.fullmatch(cookie) else secrets.token_hex(16)
    workspace = workspace_of(st.session_state["token"])
    if context := get_script_run_ctx():
        workspace.sessions.add(context.session_id)
    return workspace


def workspace_of(token: str) -> Workspace:
    with _lock:
        if token not in _workspaces:
            _make_room()
            _workspaces[token] = Workspace(token)
        _workspaces.move_to_end(token)
        return _workspaces[token]


def current_project() -> Project:
    """The visitor's open project, with any training that has ended among its runs."""
    project = current_workspace().project
    project.collect()
    return project


def cookie_script() -> str:
    """Streamlit can read cookies but not set them."""
    cookie = f"{_COOKIE}={current_workspace().token}; path=/; max-age={_YEAR}; samesite=lax"
    return f"<script>document.cookie = '{cookie}'</script>"


def _make_room() -> None:
    unattended = (token for token, each in tuple(_workspaces.items()) if not each.is_attended())
    while len(_workspaces) >= _MOST_WORKSPACES and (token := next(unattended, None)):
        del _workspaces[token]
