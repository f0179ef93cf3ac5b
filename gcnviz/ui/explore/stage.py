"""The graph, and everything beside it that changes as training runs."""

import itertools

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.ui import labelling
from gcnviz.ui.charts import chart
from gcnviz.ui.curves import training_curves
from gcnviz.ui.explore import estimate, node_table, scoreboard
from gcnviz.ui.explore.class_controls import chosen_class
from gcnviz.ui.explore.moment import Moment, current_moment
from gcnviz.ui.explore.picture import picture
from gcnviz.ui.explore.replay import replay_controls, replay_of
from gcnviz.ui.explore.toolbar import ViewOptions, toolbar
from gcnviz.ui.geometry import geometry_of
from gcnviz.ui.graph_view import Pick, graph_view, paint
from gcnviz.ui.project import Project
from gcnviz.ui.text import count_of
from gcnviz.ui.verdict import verdict_panel
from gcnviz.ui.widgets import TICK_SECONDS

_VIEW = "explore"
_AROUND_THE_VIEW = 170
"""Pixels of the window that the header, the toolbar and the replay slider take."""


def stage(project: Project) -> None:
    left, right = st.columns([5, 2], gap="small")
    with left.container(gap="xsmall"):
        options = toolbar(project)
        taken = _AROUND_THE_VIEW + node_table.HEIGHT * options.table
        graph_view(
            geometry_of(project.graph),
            key=_VIEW,
            height=f"max(300px, calc(100vh - {taken}px))",
            tools=("inspect", "add", "remove"),
            on_pick=lambda pick: _apply(project, pick),
        )
        below = st.container()
        if options.table:
            node_table.node_table(project)
        else:
            node_table.close_table(project)
    ticking, calls = _is_moving(project), itertools.count()

    @st.fragment(run_every=TICK_SECONDS if ticking else None)
    def live() -> None:
        if next(calls):  # The first call is part of the full run, which must not be cut short.
            project.collect()
            replay_of(project).advance()
            if _is_moving(project) != ticking:
                st.rerun()  # Only a full rerun starts or stops the ticks.
        _draw(project, options, below)

    with right:
        live()


def _apply(project: Project, pick: Pick) -> None:
    if pick.tool == "inspect":
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None
    elif pick.tool == "remove":
        labelling.remove(project, pick.nodes)
    elif passed_over := labelling.add(project, pick.nodes, chosen_class(project)):
        st.toast(
            f"The class of {count_of(passed_over, 'node')} is not known. "
            "Choose a **Class to assign** first."
        )


def _is_moving(project: Project) -> bool:
    estimating = estimate.JOB in project.jobs and not project.jobs[estimate.JOB].done
    return project.training is not None or replay_of(project).playing or estimating


def _draw(project: Project, options: ViewOptions, below: DeltaGenerator) -> None:
    replay = replay_of(project)
    moment = current_moment(project, replay.position)
    paint(_VIEW, picture(project, moment, options))
    with below, st.container(key="transport"):
        if project.training:
            scoreboard.progress(project)
        elif replay.run:
            replay_controls(replay)
    with st.container(key="beside", gap="xsmall"):
        with st.container(key="standing", gap="xsmall"):
            scoreboard.standing(project, moment)
        if moment:
            _result(project, moment)


def _result(project: Project, moment: Moment) -> None:
    run = moment.run
    with st.container(key="score", gap="xsmall"):
        scoreboard.score(moment)
        if run and run.test_accuracy is None:
            estimate.estimate_panel(project, run)
    marked = moment.frame.step if run else None
    curves = training_curves(moment.history, moment.settings.method, marked)
    chart(curves, "curves", moment.history if run else None, height=340)
    if run and run.theta:
        verdict_panel(project, run)
    scoreboard.details(moment)
