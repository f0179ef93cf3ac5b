"""Which visitor a browser tab belongs to, and which of their projects it shows.

A random cookie names the visitor. It is never in the address, which people share.
"""

import re
import secrets
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gcnviz.core.errors import InputError
from gcnviz.projects.document import Deleted
from gcnviz.projects.project import Project
from gcnviz.projects.workspace import Workspace
from gcnviz.ui.widgets.inputs import tab_state

COOKIE = "gcnviz"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_MOST_WORKSPACES = 100
_SECONDS_TO_RELOAD = 15


@dataclass(eq=False)
class Tab:
    project: Project | None = None


class _Attendance:
    """The browser sessions of one visitor."""

    def __init__(self) -> None:
        self.sessions: set[str] = set()
        self._last_seen = time.monotonic()

    def __call__(self) -> bool:
        """Whether one is connected, or was a moment ago."""
        if runtime.exists():
            is_active = runtime.get_instance().is_active_session
            self.sessions -= {each for each in tuple(self.sessions) if not is_active(each)}
        if self.sessions:
            self._last_seen = time.monotonic()
        return time.monotonic() - self._last_seen < _SECONDS_TO_RELOAD


_visitors: OrderedDict[str, tuple[Workspace, _Attendance]] = OrderedDict()
_lock = threading.Lock()


def current_workspace() -> Workspace:
    if "token" not in st.session_state:
        cookie = str(st.context.cookies.get(COOKIE, ""))
        st.session_state["token"] = cookie if _TOKEN.fullmatch(cookie) else secrets.token_hex(16)
    token = st.session_state["token"]
    with _lock:
        if token not in _visitors:
            _make_room()
            attendance = _Attendance()
            _visitors[token] = Workspace(token, attendance), attendance
        _visitors.move_to_end(token)
        workspace, attendance = _visitors[token]
    if context := get_script_run_ctx():
        attendance.sessions.add(context.session_id)
    return workspace


def current_project() -> Project:
    """This tab's project, brought up to date. A new tab has the one that its address names."""
    workspace, tab = current_workspace(), tab_state(Tab)
    try:
        if tab.project is None and "project" in st.query_params:
            tab.project = workspace.open_project(st.query_params["project"])
        if tab.project is not None:
            tab.project.refresh()
    except InputError as error:
        tab.project = None
        if not isinstance(error, Deleted):
            workspace.tell(str(error))
    tab.project = tab.project or workspace.open_default()
    tab.project.collect()
    return tab.project


def show_project(project: Project) -> None:
    """In this tab alone."""
    tab_state(Tab).project = current_workspace().open(project)


def _make_room() -> None:
    gone = (token for token, (_, attends) in tuple(_visitors.items()) if not attends())
    while len(_visitors) >= _MOST_WORKSPACES and (token := next(gone, None)):
        del _visitors[token]
