"""The two views of a round: side by side, and as a difference."""

import streamlit as st

from gcnviz.analysis.edges.summary import homophily
from gcnviz.core.edges import Theta
from gcnviz.core.phrases import count_of
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import HALF_WIDTH_HEIGHT, canvas, heading
from gcnviz.ui.edges.runs import painting
from gcnviz.ui.edges.runs.edge_table import edge_table
from gcnviz.ui.edges.runs.node_view import node_view
from gcnviz.ui.edges.runs.state import COUNTS, MOST_DRAWN, THRESHOLDS, Changes, RunView
from gcnviz.ui.graph_view import paint
from gcnviz.ui.widgets.inputs import remembered


def side_by_side(project: Project, view: RunView) -> None:
    changes = _filtered(project, view, weakened=False)
    left, right = st.columns(2, gap="xsmall")
    with left.container(key="original-pane", gap="xxsmall"):
        size = count_of(len(view.start), "edge")
        heading(_start_name(view), size, *_within_class(view, view.start))
        canvas(project, view.geometry, "original", HALF_WIDTH_HEIGHT)
    with right.container(key="learned-pane", gap="xxsmall"):
        size = f"{view.theta.values.sum(dtype=float):,.0f} expected"
        heading("Learned", size, *_within_class(view, view.theta))
        canvas(project, view.geometry, "learned", HALF_WIDTH_HEIGHT, search=False)
    _hint(project, changes)
    with st.grid(1 if project.selected is None else 2, min_column_width=300):
        node_view(project, view, height=290)
        chosen = edge_table(project, view, changes, height=280)
    look = painting.nodes(project, view)
    paint("original", painting.with_chosen(painting.original(look, view, changes), chosen))
    paint("learned", painting.with_chosen(painting.learned(look, view, changes), chosen))


def difference(project: Project, view: RunView) -> None:
    changes = _filtered(project, view, weakened=True)
    left, right = st.columns([3, 2], gap="small")
    with left:
        height = "clamp(360px, 33vw + 190px, 100vh - 245px)"
        canvas(project, view.geometry, "difference", height)
    with right.container(gap="xsmall"):
        node_view(project, view, height=280)
        chosen = edge_table(project, view, changes, 430 if project.selected is None else 230)
        _hint(project, changes)
    look = painting.difference(painting.nodes(project, view), view, changes)
    paint("difference", painting.with_chosen(look, chosen))


def _filtered(project: Project, view: RunView, weakened: bool) -> Changes:
    """Draw the filters, and return what passes them."""
    classes = view.run.graph.classes
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", wrap=False):
        remembered(st.select_slider, view, "threshold", "edges-")(
            "Threshold on θ",
            THRESHOLDS,
            format_func="{:g}".format,
            help="Pairs below it are not drawn. The scale is logarithmic, because LDS spreads a "
            "little probability over very many new pairs and few get near θ = 0.5.",
        )
        if weakened:
            remembered(st.select_slider, view, "weakened_count", "edges-")(
                "Weakest given",
                COUNTS,
                format_func="{:,}".format,
                help="How many given edges count as weakened, by the rank of 1 − θ. Even bad "
                "edges usually stay near θ = 1, so no threshold would find them.",
            )
        remembered(st.multiselect, view, "classes", "edges-")(
            "Only edges that touch these classes",
            range(len(classes)),
            format_func=classes.__getitem__,
            placeholder="All classes",
            label_visibility="collapsed",
        )
        remembered(st.toggle, view, "only_node", "edges-")(
            "One node",
            help="Show only the edges of the selected node. Click a node, or find it by name.",
            width=135,
        )
    return view.changes(view.in_filter(project.selected))


def _start_name(view: RunView) -> str:
    if knn := view.run.task.knn:
        return f"{knn.k} nearest neighbours"
    return "Damaged" if view.run.origins.is_damaged else "Original"


def _within_class(view: RunView, theta: Theta) -> list[str]:
    share = homophily(theta, view.run.graph.truth)
    return [f"{share:.0%} within a class"] if share >= 0 else []


def _hint(project: Project, changes: Changes) -> None:
    notes = []
    if undrawn := len(changes.added) - len(changes.drawn):
        notes.append(
            f"The {MOST_DRAWN:,} strongest added pairs are drawn; {undrawn:,} more pass "
            "the threshold."
        )
    if project.selected is None:
        notes.append("Click a node for its neighbours. Tick rows to find them in the picture.")
    if notes:
        st.caption(" ".join(notes))
