"""The graph, and everything beside it that changes as training runs."""

from functools import cache, partial

import streamlit as st

from gcnviz.projects.project import TRAINING, Project
from gcnviz.ui.explore import estimate, node_table, scoreboard
from gcnviz.ui.explore.canvas import VIEW, canvas
from gcnviz.ui.explore.explain import suggestions, tabs
from gcnviz.ui.explore.explain.hidden_layout import LAYOUT_JOB, can_lay_out, hidden_geometry
from gcnviz.ui.explore.explain.marks import canvas_notes, marks_of
from gcnviz.ui.explore.picture import picture
from gcnviz.ui.explore.replay import replay_controls, replay_of
from gcnviz.ui.explore.shown_step import ShownStep, shown_step
from gcnviz.ui.explore.state import TRAINING_TAB, state_of
from gcnviz.ui.explore.toolbar import toolbar
from gcnviz.ui.graph_view import Paint, paint
from gcnviz.ui.panels.curves import training_curves
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.panels.training_progress import training_progress
from gcnviz.ui.panels.verdict import verdict_panel
from gcnviz.ui.widgets.charts import chart
from gcnviz.ui.widgets.watching import TICK_SECONDS, watch


def stage(project: Project, graph_alone: bool) -> None:
    project.drop_stale_highlight(None if project.training else project.run)
    suggestions.choose_if_due(project)
    state, tab = state_of(project), tabs.follow_selection(project)
    geometry, laying_out = geometry_of(project.graph), False
    # Worked out on first use, by when the table has set its highlight.
    marks = cache(partial(marks_of, project, tab))
    if state.by_hidden_layer and can_lay_out(project):
        geometry, laying_out = hidden_geometry(project)

    def now() -> ShownStep | None:
        return shown_step(project, replay_of(project).position)

    def look(shown: ShownStep | None) -> Paint:
        return picture(project, shown, marks(), geometry.positions)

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
            toolbar(project)
        if state.table:
            node_table.node_table(project)
        else:
            node_table.close_table(project)
    with frame:
        canvas_notes(project, laying_out, not node_table.is_highlighting(project))
    with right.container(key="beside", gap="xsmall"):
        head = st.container(key="head")
        tabs.tab_bar(project)
        panel = st.container(key="panel", gap="xsmall")
    if tab == TRAINING_TAB:
        curves, verdict, details = (panel.container(key=f"training-{at}") for at in range(3))

    # Ticks take their time from training, which matters more the longer it is.
    tick = TICK_SECONDS * (2 if project.training and not project.trains_itself else 1)

    def live() -> None:
        replay_of(project).advance()
        shown = now()
        paint(VIEW, look(shown))
        with below:
            _transport(project)
        _score(project, shown)
        if tab == TRAINING_TAB:
            # A tick may write only where the full run did, which may precede the first step.
            with curves.container(key="training"):
                if shown:
                    _curves(shown)
            with details.container():
                if shown:
                    scoreboard.details(shown)

    with head:
        names = TRAINING, suggestions.JOB, LAYOUT_JOB
        watch(live, project.jobs, *names, playing=lambda: replay_of(project).playing, seconds=tick)
    # Outside the fragment, so that its highlight comes with the canvas's note on what it means.
    if tab == TRAINING_TAB and not project.training and project.run and project.run.theta:
        with verdict:
            verdict_panel(project, project.run)
    with panel:
        tabs.explanation(project, tab)


def _transport(project: Project) -> None:
    replay = replay_of(project)
    with st.container(key="transport"):
        if project.training:
            training_progress(project)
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


def _curves(shown: ShownStep) -> None:
    run = shown.run
    marked = shown.frame.step if run else None
    curves = training_curves(shown.history, shown.settings.method, marked)
    chart(curves, "curves", shown.history if run else None, height=340, moving=True)
