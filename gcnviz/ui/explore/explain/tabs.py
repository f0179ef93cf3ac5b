"""The tabs beside the graph. Only the open one is computed."""

from functools import partial

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain import choices, mistakes, node
from gcnviz.ui.widgets.inputs import remembered

TRAINING, NODE, ERRORS = "Training", "Node", "Errors"
_PANELS = {NODE: node.node_panel, ERRORS: mistakes.errors_panel}
_TAB, _FOLLOWED = "tab", "tab-followed"


def open_tab(project: Project, name: str) -> None:
    project.memo[_TAB] = name


def follow_selection(project: Project) -> str:
    """Selecting a node opens its tab, and letting go of it goes back. Returns the open tab."""
    tab = project.memo.get(_TAB, TRAINING)
    followed, before = project.memo.get(_FOLLOWED, (None, TRAINING))
    if project.selected != followed:
        before = before if tab == NODE else tab
        tab = before if project.selected is None else NODE
        project.memo[_FOLLOWED] = project.selected, before
    open_tab(project, tab)
    return tab


def tab_bar(project: Project) -> None:
    def select(position: int) -> None:
        if 0 <= position < project.graph.node_count:
            project.selected = position
            open_tab(project, NODE)

    remembered(st.segmented_control, project, _TAB, TRAINING)(
        "Panel", (TRAINING, *_PANELS), required=True, label_visibility="collapsed", width="stretch"
    )
    choices.listen(
        {
            "node": select,
            "class": partial(node.explain_class, project),
            "cell": partial(mistakes.select_cell, project),
        }
    )


def explanation(project: Project, tab: str) -> None:
    """These are of the finished run, so they stay out of the fragment that ticks."""
    if tab in _PANELS:
        with st.container(key="explanation", gap="xsmall"):
            _PANELS[tab](project)
