"""The graph on Explore, and what clicks and lassos on it do."""

import itertools
from collections.abc import Callable

import streamlit as st

from gcnviz.core.phrases import count_of
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.explore.class_controls import chosen_class
from gcnviz.ui.graph_view import Geometry, Paint, Pick, graph_view, paint_ahead

VIEW = "explore"


def canvas(project: Project, geometry: Geometry, look: Callable[[], Paint], alone: bool) -> None:
    """A pick is answered here first, since the browser takes far longer over the whole page.

    `alone` does the same for a page that is opening.
    """
    calls = itertools.count()

    @st.fragment
    def picking() -> None:
        graph_view(
            geometry,
            key=VIEW,
            height="100cqh",
            tools=("inspect", "add", "remove"),
            on_pick=lambda pick: _apply(project, pick),
        )
        if next(calls) or alone:
            paint_ahead(VIEW, look())

    picking()


def _apply(project: Project, pick: Pick) -> None:
    is_click = len(pick.nodes) == 1 and not pick.lasso
    if pick.tool == "inspect":
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None
    elif pick.tool == "remove":
        labelling.remove(project, pick.nodes)
    elif passed_over := labelling.add(
        project, pick.nodes, chosen_class(project), corrects=is_click
    ):
        st.toast(
            f"The class of {count_of(passed_over, 'node')} is not known. "
            "Choose a **Class to assign** first."
        )
