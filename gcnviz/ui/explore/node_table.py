"""A searchable table of the nodes, linked to the picture, for labelling in bulk."""

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import Graph, Role
from gcnviz.projects import labelling
from gcnviz.projects.project import Highlight, Project
from gcnviz.ui.explore.class_controls import chosen_class, class_picker
from gcnviz.ui.widgets.inputs import button

_HEIGHT = 240
_MOST_ROWS = 5000
_HIGHLIGHT = "In the table"
_COLUMNS = {
    "title": st.column_config.TextColumn(width=360),
    "class": st.column_config.TextColumn(width=115),
    "predicted": st.column_config.TextColumn(width=115),
    "confidence": st.column_config.NumberColumn(format="percent"),
}


def node_table(project: Project) -> None:
    """The search and the ticked rows are highlighted on the graph; a clicked node comes first."""
    graph = project.graph
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        search = st.text_input(
            "Search the nodes",
            key="table-search",
            type="search",
            live=True,
            placeholder="Search any column",
            label_visibility="collapsed",
        ).strip()
        class_picker(project, "table-class", label_visibility="collapsed")
        actions = st.container(horizontal=True, gap="xsmall", wrap=False, width="content")
    matches = _matches(graph, search)
    listed = matches[np.argsort(matches != project.selected, kind="stable")][:_MOST_ROWS]
    # Ticks are row numbers, so they must not outlive the order of the rows.
    key = f"table-{hash((graph.structure_key, search, project.selected))}"
    ticked = st.container(key="node-rows").dataframe(
        _rows(project, listed),
        key=key,
        on_select="rerun",
        hide_index=True,
        height=_HEIGHT,
        row_height=28,
        column_config=_COLUMNS,
    )["selection"]["rows"]
    if len(matches) > len(listed):
        st.caption(f"The first {len(listed):,} of {len(matches):,} nodes. Search to narrow them.")
    nodes = listed[ticked] if ticked else matches if search else matches[:0]
    if len(nodes):
        project.highlight = Highlight(_HIGHLIGHT, nodes)
    else:
        close_table(project)
    with actions:
        _actions(project, listed[ticked], matches if search else matches[:0], key)


def is_highlighting(project: Project) -> bool:
    return project.highlight is not None and project.highlight.description == _HIGHLIGHT


def close_table(project: Project) -> None:
    if is_highlighting(project):
        project.highlight = None


def _actions(project: Project, ticked: np.ndarray, matches: np.ndarray, table_key: str) -> None:
    """Ticked rows and all matches have a button each, so that a double click cannot reach both."""

    def label_ticked() -> None:
        # Read now, since the class may have been chosen in the same breath as this click.
        if name := chosen_class(project):
            labelling.assign(project, ticked, name)
        elif labelling.add(project, ticked, None):
            st.toast("Choose or type a class first.")
            return
        # Left ticked, these rows would take the next class too.
        st.session_state[table_key] = {"selection": {"rows": []}}

    def label_matches() -> None:
        if labelling.add(project, matches, chosen_class(project)):
            st.toast("Choose or type a class first.")

    button(
        "Label ticked",
        key="table-assign",
        type="primary",
        help="The ticked rows take the chosen class, whatever class they had.",
        disabled=len(ticked) == 0,
        on_click=label_ticked,
    )
    button(
        f"Label all {len(matches):,}" if len(matches) else "Label all",
        key="table-assign-all",
        help="Every match of the search is labelled. Those that have a class keep it.",
        disabled=len(matches) == 0,
        on_click=label_matches,
    )
    nodes = ticked if len(ticked) else matches
    button(
        "Unlabel",
        key="table-remove",
        disabled=len(nodes) == 0,
        on_click=labelling.remove,
        args=(project, nodes),
    )


def _matches(graph: Graph, search: str) -> np.ndarray:
    if not search:
        return np.arange(graph.node_count)
    return np.flatnonzero(_searchable(graph).str.contains(search.lower(), regex=False))


@cached_on_owner
def _searchable(graph: Graph) -> pd.Series:
    columns = [graph.ids, graph.class_names(graph.truth)]
    columns += [] if graph.titles is None else [graph.titles]
    columns += [column.to_numpy() for _, column in graph.attributes.items()]
    first, *others = (pd.Series(column).astype("string") for column in columns)
    return first.str.cat(others, sep="\n", na_rep="").str.lower()


def _rows(project: Project, nodes: np.ndarray) -> pd.DataFrame:
    graph, run = project.graph, project.run
    roles = np.array(["" if role is Role.NONE else role.name.lower() for role in Role])
    # What a person reads to choose a class comes first.
    table = pd.DataFrame({"id": graph.ids[nodes]})
    if graph.titles is not None:
        table = pd.DataFrame({"title": graph.titles[nodes]})
    table["class"] = pd.Series(graph.class_names(graph.truth[nodes])).fillna("")
    if run is not None:
        table["predicted"] = pd.Series(run.graph.class_names(run.predicted[nodes])).fillna("")
        table["confidence"] = run.result.confidence[nodes].round(2)
    table["role"] = roles[project.labels.roles[nodes]]
    table["degree"] = graph.degrees[nodes]
    table["id"] = graph.ids[nodes]
    return table
