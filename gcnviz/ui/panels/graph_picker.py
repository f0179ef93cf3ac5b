"""Choosing which graph is open."""

from collections import Counter

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.datasets import CATALOGUE
from gcnviz.ui.session.workspace import Workspace, current_workspace
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import bound

_WANTED = "graph-wanted"


def graph_picker() -> None:
    """The visitor's own graphs, then the catalogue."""
    workspace = current_workspace()
    project = workspace.project
    titles = distinct_titles(workspace.own_graphs()) | {
        name: f"{entry.title} (download)" if entry.downloads else entry.title
        for name, entry in CATALOGUE.items()
    }
    bound(st.selectbox, "graph", project.key, lambda key: st.session_state.update({_WANTED: key}))(
        "Graph", titles, format_func=titles.__getitem__, label_visibility="collapsed"
    )
    # Opened here rather than in the callback, where a download could show no progress.
    wanted = st.session_state.get(_WANTED)
    opened = wanted in titles and open_with_progress(workspace, wanted)
    st.session_state.pop(_WANTED, None)
    if opened:
        st.rerun()
    graph = project.graph
    derived = sum(graph.derived_counts().values())
    st.caption(
        f"{count_of(graph.node_count, 'node')}, {count_of(graph.edge_count, 'edge')}"
        + (f" and {derived:,} derived" if derived else ""),
        help=project.source and f"{CATALOGUE[project.source].description}\n\n{graph.credit}",
    )


def distinct_titles(names: dict[str, str]) -> dict[str, str]:
    """The box tells options apart by their text, so repeated names get a number."""
    seen = Counter(entry.title for entry in CATALOGUE.values())
    distinct = {}
    for key, name in names.items():
        seen[name] += 1
        distinct[key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return distinct


def open_with_progress(workspace: Workspace, key: str) -> bool:
    """Open a graph, or say why it cannot be had."""
    slot = st.empty()

    def show(done: int, total: int) -> None:
        slot.progress(min(done / total, 1.0), "Downloading")

    try:
        with st.spinner("Opening the graph"):
            workspace.open_key(key, show)
    except InputError as error:
        with slot:
            notice(str(error), "error")
        return False
    return True
