"""Choosing which graph is open."""

import streamlit as st

from gcnviz.core.edits import BY_HAND
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.datasets import CATALOGUE
from gcnviz.ui.session.workspace import current_project, current_workspace, show_project
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import bound

_WANTED, _VIEW = "graph-wanted", "view"


def graph_picker() -> None:
    """The visitor's projects, then the graphs of the catalogue that they have none on."""
    project, projects = current_project(), current_workspace().projects()
    titles = {each.id: each.name for each in projects} | {
        name: f"{entry.title} (download)" if entry.downloads else entry.title
        for name, entry in CATALOGUE.items()
        if all(each.source != name for each in projects)
    }
    shown = project.document.id or project.source or _VIEW
    if shown not in titles:
        name = project.document.name
        name += ", as shared" if name in titles.values() else ""
        shown, titles = _VIEW, {_VIEW: name} | titles
    bound(st.selectbox, "graph", shown, lambda key: st.session_state.update({_WANTED: key}))(
        "Graph", titles, format_func=titles.__getitem__, label_visibility="collapsed"
    )
    # Opened here rather than in the callback, where a download could show no progress.
    wanted = st.session_state.get(_WANTED)
    opened = wanted in titles.keys() - {_VIEW} and open_with_progress(str(wanted))
    st.session_state.pop(_WANTED, None)
    if opened:
        st.rerun()
    graph = project.graph
    drawn = graph.derived_counts().get(BY_HAND, 0)
    derived = graph.total_edge_count - graph.edge_count - drawn
    st.caption(
        f"{count_of(graph.node_count, 'node')}, {count_of(graph.edge_count, 'edge')}"
        + (f" and {derived:,} derived" if derived else "")
        + (f", {drawn:,} drawn" if drawn else ""),
        help=project.source and f"{CATALOGUE[project.source].description}\n\n{graph.credit}",
    )


def open_with_progress(key: str) -> bool:
    """Open a project or a catalogue graph in this tab, or say why it cannot be had."""
    workspace = current_workspace()
    slot = st.empty()

    def show(done: int, total: int) -> None:
        slot.progress(min(done / total, 1.0), "Downloading")

    try:
        with st.spinner("Opening the graph"):
            show_project(
                workspace.open_catalogue(key, show)
                if key in CATALOGUE
                else workspace.open_project(key)
            )
    except InputError as error:
        with slot:
            notice(str(error), "error")
        return False
    return True
