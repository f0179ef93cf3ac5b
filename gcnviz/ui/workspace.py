"""Each visitor's projects, kept by the server so that they outlast a reload or a page switch.

A random cookie names the workspace. It is never in the URL, which people share.
"""

import re
import secrets
import threading
import time
from collections import OrderedDict

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gcnviz.datasets.download import Progress
from gcnviz.graph import Graph
from gcnviz.labels import default_labels
from gcnviz.ui import library
from gcnviz.ui.project import Project

_COOKIE = "gcnviz"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_YEAR = 365 * 24 * 3600
_MOST_WORKSPACES, _MOST_PROJECTS = 100, 6
_SECONDS_TO_RELOAD = 15


class Workspace:
    """The graphs that one visitor has opened, each with its own labels and runs."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.projects: list[Project] = []
        """The open one is last."""
        self.sessions: set[str] = set()
        self._last_seen = time.monotonic()

    @property
    def project(self) -> Project:
        if not self.projects:
            graph, source = library.first_graph()
            self.open(new_project(graph, source))
        return self.projects[-1]

    def open(self, project: Project) -> None:
        """Switch to this project. Jobs of the one that was open stop; its work is kept."""
        others = [each for each in self.projects if each is not project]
        for each in others:
            each.stop_all()
        if len(others) >= _MOST_PROJECTS:
            others.remove(next((each for each in others if each.source), others[0]))
        project.wanted = self.is_attended
        self.projects = [*others, project]

    def open_catalogue(self, name: str, progress: Progress | None = None) -> None:
        opened = next((each for each in self.projects if each.source == name), None)
        self.open(opened or new_project(library.catalogue_graph(name, progress), name))

    def is_attended(self) -> bool:
        """Whether a browser is connected, or was a moment ago."""
        if runtime.exists():
            is_active = runtime.get_instance().is_active_session
            self.sessions -= {each for each in tuple(self.sessions) if not is_active(each)}
        if self.sessions:
            self._last_seen = time.monotonic()
        return time.monotonic() - self._last_seen < _SECONDS_TO_RELOAD


def new_project(graph: Graph, source: str | None = None) -> Project:
    """A graph with its default labels. A catalogue graph comes with its default GCN."""
    runs = [] if source is None else [library.opening_run(source)]
    return Project(graph, default_labels(graph, seed=0), source, runs=runs)


_workspaces: OrderedDict[str, Workspace] = OrderedDict()
_lock = threading.Lock()


def current_workspace() -> Workspace:
    if "token" not in st.session_state:
        cookie = str(st.context.cookies.get(_COOKIE, ""))
        st.session_state["token"] = cookie if _TOKEN.fullmatch(cookie) else secrets.token_hex(16)
    token = st.session_state["token"]
    with _lock:
        if token not in _workspaces:
            _make_room()
            _workspaces[token] = Workspace(token)
        _workspaces.move_to_end(token)
        workspace = _workspaces[token]
    if context := get_script_run_ctx():
        workspace.sessions.add(context.session_id)
    return workspace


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
