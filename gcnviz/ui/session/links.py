"""The address bar as a record of the tab's project, and of what anyone may see of it.

Its owner gets the project as it is now. Anyone else gets a view of a catalogue graph with the
labels and settings in the address. Neither changes anything.
"""

import base64
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from gcnviz.core.edits import Edits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels, default_labels
from gcnviz.core.settings import DEFAULTS, Settings
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.projects.workspace import Workspace
from gcnviz.ui.session.problems import show_problems
from gcnviz.ui.session.workspace import Tab, current_project, current_workspace, show_project
from gcnviz.ui.widgets.escaping import plain
from gcnviz.ui.widgets.inputs import tab_state


@dataclass(frozen=True)
class Link:
    source: str
    labels: Labels
    settings: Settings


def to_query(project: Project) -> dict[str, str]:
    """Empty for a visitor's own graph, classes or edges, which a link cannot carry."""
    if project.source is None or project.graph.edits != Edits():
        return {}
    query = {"graph": project.source}
    query |= {name: str(value) for name, value in project.settings.changed().items()}
    if project.labels != default_labels(project.graph, seed=0):
        query["labels"] = _packed(project.labels)
    return query


def from_query(query: Mapping[str, str]) -> Link:
    """Raises `InputError` for anything that `to_query` could not have written."""
    settings = Settings(**{name: _typed(name, query[name]) for name in DEFAULTS if name in query})
    source = query.get("graph", "cora")
    graph = shared.catalogue_graph(source)
    if "labels" in query:
        return Link(source, _unpacked(graph, query["labels"]), settings)
    return Link(source, default_labels(graph, seed=0), settings)


@contextmanager
def linked_project() -> Iterator[Project]:
    """The tab's project, which its first address names. The address then follows it."""
    complaint = None if tab_state(Tab).project else _follow_link(current_workspace())
    project = current_project()
    yield project
    show_address(to_query(project))
    complain(complaint)
    show_problems(project)


def show_address(query: dict[str, str]) -> None:
    project = tab_state(Tab).project
    if project and project.document.id:
        query = query | {"project": project.document.id}
    elif project is None and "project" in st.query_params:
        query = query | {"project": st.query_params["project"]}
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def complain(error: InputError | None) -> None:
    if error:
        words = plain(f"That link could not be followed, so it was left aside: {error}.")
        st.toast(words, icon=":material/link_off:", duration="infinite")


def _follow_link(workspace: Workspace) -> InputError | None:
    query = st.query_params.to_dict()
    is_own = any(each.id == query.get("project") for each in workspace.projects())
    if is_own or not query.keys() & {"graph", "labels", *DEFAULTS}:
        return None
    try:
        link = from_query(query)
    except InputError as error:
        show_project(workspace.open_default())
        return error
    if query.keys() & {"project", "labels", *DEFAULTS}:
        show_project(workspace.open_link(link.source, link.labels, link.settings))
    else:
        show_project(workspace.open_catalogue(link.source))
    return None


def _typed(name: str, text: str) -> Any:
    """The text as the setting's type. What does not convert is left for `Settings` to refuse."""
    kind = type(DEFAULTS[name])
    if kind is bool:
        return {"true": True, "false": False}.get(text.lower(), text)
    try:
        return kind(text)
    except ValueError:
        return text


def _packed(labels: Labels) -> str:
    squeezed = zlib.compress(labels.roles.astype(np.uint8).tobytes(), level=9)
    return base64.urlsafe_b64encode(squeezed).decode().rstrip("=")


def _unpacked(graph: Graph, text: str) -> Labels:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), graph.node_count + 1)
    except (ValueError, zlib.error):
        data = b""
    roles = np.frombuffer(data, np.uint8)
    fits = unpacker.eof and len(roles) == graph.node_count and roles.max() <= max(Role)
    if not fits or roles[graph.truth == UNKNOWN].any():
        raise InputError(f"its labels are cut short, or are not for {graph.name}")
    return Labels(roles)
