"""The two views of a round: side by side, and as a difference."""

from collections.abc import Callable

import streamlit as st

from gcnviz.analysis.edges.summary import homophily
from gcnviz.snapshot import Theta
from gcnviz.ui.edges import looks
from gcnviz.ui.edges.edge_table import edge_table
from gcnviz.ui.edges.node_view import node_view
from gcnviz.ui.edges.study import COUNTS, MOST_DRAWN, THRESHOLDS, Changes, Study
from gcnviz.ui.graph_view import Geometry, Pick, graph_view, paint
from gcnviz.ui.project import Project
from gcnviz.ui.text import count_of


def canvas(
    project: Project, geometry: Geometry, key: str, around: int, search: bool = True
) -> None:
    """A view on the page's one camera, leaving `around` pixels of the window for the rest."""
    graph_view(
        geometry,
        key=key,
        height=f"max(340px, calc(100vh - {around}px))",
        on_pick=_selecting(project),
        camera_group="edges",
        search=search,
    )


def side_by_side(project: Project, study: Study) -> None:
    _filters(project, study)
    marked = study.in_filter(project.selected)
    changes = study.changes(marked)
    left, right = st.columns(2, gap="xsmall")
    with left.container(gap="xxsmall"):
        _heading(_start_name(study), count_of(len(study.start.values), "edge"), study.start, study)
        canvas(project, study.geometry, "original", 330)
    with right.container(gap="xxsmall"):
        _heading("Learned", f"{study.theta.values.sum():,.0f} expected", study.theta, study)
        canvas(project, study.geometry, "learned", 330, search=False)
    left, right = st.columns(2, gap="xsmall")
    with left:
        node_view(project, study, height=300)
    with right:
        chosen = edge_table(project, study, changes, height=300)
    _limit_note(changes)
    look = looks.nodes(project, study)
    paint("original", looks.with_chosen(looks.original(look, study, changes, marked), chosen))
    paint("learned", looks.with_chosen(looks.learned(look, study, changes, marked), chosen))


def difference(project: Project, study: Study) -> None:
    _filters(project, study)
    marked = study.in_filter(project.selected)
    changes = study.changes(marked)
    left, right = st.columns([3, 2], gap="small")
    with left.container(gap="xxsmall"):
        canvas(project, study.geometry, "difference", 225)
        _limit_note(changes)
    with right.container(gap="xsmall"):
        node_view(project, study, height=280)
        height = 520 if project.selected is None else 250
        chosen = edge_table(project, study, changes, height)
    look = looks.difference(looks.nodes(project, study), study, changes, marked)
    paint("difference", looks.with_chosen(look, chosen))


def _filters(project: Project, study: Study) -> None:
    classes = study.run.graph.classes
    threshold, weakened, by_class, by_node = st.columns(
        [5, 5, 5, 3], gap="medium", vertical_alignment="center"
    )
    threshold.select_slider(
        "Added: θ at least",
        THRESHOLDS,
        format_func="{:g}".format,
        help="A logarithmic scale. New pairs rarely get near θ = 0.5: LDS spreads a little "
        "probability over very many of them.",
        **study.bound("threshold"),
    )
    weakened.select_slider(
        "Weakened: the lowest",
        COUNTS,
        format_func="{:,}".format,
        help="How many given edges count as weakened, by the rank of 1 − θ. Even bad edges "
        "usually stay near θ = 1, so no threshold would find them.",
        **study.bound("weakened_count"),
    )
    by_class.multiselect(
        "Only edges that touch these classes",
        range(len(classes)),
        format_func=classes.__getitem__,
        placeholder="All classes",
        label_visibility="collapsed",
        **study.bound("classes"),
    )
    by_node.toggle(
        "One node",
        help="Show only the edges of the selected node. Click a node, or find it by name.",
        **study.bound("only_node"),
    )


def _selecting(project: Project) -> Callable[[Pick], None]:
    def select(pick: Pick) -> None:
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None

    return select


def _start_name(study: Study) -> str:
    run = study.run
    if run.task.adjacency is run.graph.adjacency:
        return "Original"
    kept = round(run.settings.edges_kept * run.graph.edge_count)
    return "Damaged" if kept or len(study.damage.random.values) else "Nearest neighbours"


def _heading(name: str, size: str, theta: Theta, study: Study) -> None:
    share = homophily(theta, study.run.graph.truth)
    within = f" · {share:.0%} within a class" if share >= 0 else ""
    st.markdown(f"**{name}** &nbsp; :gray[:small[{size}{within}]]")


def _limit_note(changes: Changes) -> None:
    if changes.undrawn:
        st.caption(
            f"The {MOST_DRAWN:,} strongest added pairs are drawn; {changes.undrawn:,} more pass "
            "the threshold."
        )
