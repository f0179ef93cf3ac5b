"""The graph, and everything beside it that changes as training runs."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz import labels as choose
from gcnviz.ui.charts import chart
from gcnviz.ui.curves import training_curves
from gcnviz.ui.explore import scoreboard
from gcnviz.ui.explore.colourings import COLOURINGS
from gcnviz.ui.explore.moment import Moment, current_moment
from gcnviz.ui.explore.picture import picture
from gcnviz.ui.explore.replay import Replay, replay_controls, replay_of
from gcnviz.ui.geometry import geometry_of
from gcnviz.ui.graph_view import Pick, graph_view, paint
from gcnviz.ui.project import Project
from gcnviz.ui.widgets import TICK_SECONDS, remembered

_VIEW = "explore"
_LEARNED_COUNTS = (0, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def stage(project: Project) -> None:
    left, right = st.columns([5, 2], gap="small")
    with left.container(gap="xxsmall"):
        above = st.container()
        graph_view(
            geometry_of(project.graph),
            key=_VIEW,
            height="max(420px, calc(100vh - 185px))",
            tools=("inspect", "add", "remove"),
            on_pick=lambda pick: _apply(project, pick),
        )
        below = st.container()
    ticking = _is_moving(project, replay_of(project))
    live = st.fragment(_live, run_every=TICK_SECONDS if ticking else None)
    with right:
        live(project, ticking, above, below)


def _apply(project: Project, pick: Pick) -> None:
    if pick.tool == "inspect":
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None
    else:
        edit = choose.adding if pick.tool == "add" else choose.removing
        project.relabel(edit(project.graph, project.labels, pick.nodes))


def _is_moving(project: Project, replay: Replay) -> bool:
    return project.training is not None or replay.playing


def _live(project: Project, ticking: bool, above: DeltaGenerator, below: DeltaGenerator) -> None:
    project.collect()
    replay = replay_of(project)
    if replay.playing and ticking:
        replay.advance()
    if _is_moving(project, replay) != ticking:
        st.rerun()  # Only a full rerun starts or stops the ticks.
    moment = current_moment(project, replay.position)
    with above:
        colour_by, learned_count = _view_controls(project, moment)
    paint(_VIEW, picture(project, moment, colour_by, learned_count))
    with below, st.container(key="transport"):
        if project.training:
            scoreboard.progress(project)
        elif replay.run:
            replay_controls(replay)
    with st.container(gap="xsmall"):
        with st.container(key="standing", gap="xsmall"):
            scoreboard.standing(project, moment)
        if moment:
            scoreboard.score(moment)
            marked = moment.frame.step if moment.run else None
            curves = training_curves(moment.history, moment.settings.method, marked)
            chart(curves, "curves", moment.history if moment.run else None, height=380)
            scoreboard.details(moment)


def _view_controls(project: Project, moment: Moment | None) -> tuple[str, int]:
    # About one learned edge for every five nodes is visible without hiding the given ones.
    suitable = min(_LEARNED_COUNTS[1:7], key=lambda n: abs(n - project.graph.node_count / 5))
    project.memo.setdefault("learned-count", suitable)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.segmented_control(
            "Colour by",
            COLOURINGS,
            required=True,
            label_visibility="collapsed",
            **remembered(project, "colour-by", "Predicted"),
        )
        if moment and moment.theta:
            st.selectbox(
                "Learned edges to draw",
                _LEARNED_COUNTS,
                format_func="{:,} strongest learned".format,
                label_visibility="collapsed",
                width=200,
                **remembered(project, "learned-count", suitable),
            )
    return project.memo["colour-by"], project.memo["learned-count"]
