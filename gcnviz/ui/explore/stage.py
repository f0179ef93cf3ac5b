"""The graph, and everything beside it that changes as training runs."""

import itertools

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.explore import estimate, node_table, scoreboard
from gcnviz.ui.explore.canvas import VIEW, canvas
from gcnviz.ui.explore.explain import mistakes, suggestions, tabs
from gcnviz.ui.explore.explain.hidden_layout import hidden_geometry
from gcnviz.ui.explore.explain.marks import canvas_notes, marks_of
from gcnviz.ui.explore.picture import picture
from gcnviz.ui.explore.replay import replay_controls, replay_of
from gcnviz.ui.explore.shown_step import ShownStep, shown_step
from gcnviz.ui.explore.toolbar import toolbar, view_options
from gcnviz.ui.graph_view import Paint, paint
from gcnviz.ui.panels.curves import training_curves
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.panels.verdict import verdict_panel
from gcnviz.ui.widgets.charts import chart
from gcnviz.ui.widgets.inputs import TICK_SECONDS


def stage(project: Project, graph_alone: bool) -> None:
    mistakes.drop_stale_cell(project)
    choosing = suggestions.keep_up(project)
    tab = tabs.follow_selection(project)
    options, marks = view_options(project), marks_of(project, tab)
    geometry, laying_out = (
        hidden_geometry(project) if options.hidden_layout else (geometry_of(project.graph), None)
    )

    def now() -> ShownStep | None:
        return shown_step(project, replay_of(project).position)

    def look(shown: ShownStep | None) -> Paint:
        return picture(project, shown, options, marks, geometry.positions)

    left, right = st.container(key="stage").columns([5, 2], gap="small")
    with left.container(key="around", gap="xsmall"):
        above, frame = st.container(key="above"), st.container(key="canvas", gap=None)
        below = st.container(key="below")
        with frame:
            canvas(project, geometry, lambda: look(now()), graph_alone)
        if graph_alone:
            above.skeleton(height=32)
            below.skeleton(height=32)
            return
        with above:
            toolbar(project, options)
        if options.table:
            node_table.node_table(project)
        else:
            node_table.close_table(project)
    with frame:
        canvas_notes(project, laying_out is not None, not node_table.is_highlighting(project))
    with right.container(key="beside", gap="xsmall"):
        head = st.container(key="head")
        tabs.tab_bar(project)
        panel = st.container(key="panel")

    awaited = [job for job in (choosing, laying_out) if job]
    moving, calls = _is_moving(project), itertools.count()
    # Ticks take their time from training, which matters more the longer it is.
    tick = TICK_SECONDS * (2 if project.training and not project.trains_itself else 1)

    @st.fragment(run_every=tick if moving or awaited else None)
    def live() -> None:
        if next(calls):  # The first call is part of the full run, which must not be cut short.
            project.collect()
            replay_of(project).advance()
            if _is_moving(project) != moving or any(job.done for job in awaited):
                st.rerun()  # Only a full rerun starts or stops the ticks.
        shown = now()
        paint(VIEW, look(shown))
        with below:
            _transport(project)
        _score(project, shown)
        if tab == tabs.TRAINING:
            # A tick may write only where the full run did, which may precede the first step.
            with panel.container(key="training", gap="xsmall"):
                if shown:
                    _training(project, shown)

    with head:
        live()
    with panel:
        tabs.explanation(project, tab)


def _is_moving(project: Project) -> bool:
    estimating = estimate.JOB in project.jobs and not project.jobs[estimate.JOB].done
    return project.training is not None or replay_of(project).playing or estimating


def _transport(project: Project) -> None:
    replay = replay_of(project)
    with st.container(key="transport"):
        if project.training:
            scoreboard.progress(project)
        elif replay.run:
            replay_controls(replay)


def _score(project: Project, shown: ShownStep | None) -> None:
    with st.container(gap="xsmall"):
        with st.container(key="standing", gap="xsmall"):
            scoreboard.standing(project, shown)
        if shown:
            with st.container(key="score", gap="xsmall"):
                scoreboard.score(shown)
                if shown.run and shown.run.test_accuracy is None:
                    estimate.estimate_panel(project, shown.run)


def _training(project: Project, shown: ShownStep) -> None:
    run = shown.run
    marked = shown.frame.step if run else None
    curves = training_curves(shown.history, shown.settings.method, marked)
    chart(curves, "curves", shown.history if run else None, height=340, moving=True)
    if run and run.theta:
        verdict_panel(project, run)
    scoreboard.details(shown)
