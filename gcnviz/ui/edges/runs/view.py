"""One run: its views, and the round that they show."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.analysis.edges.repair import Repair
from gcnviz.core.phrases import count_of
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import answer
from gcnviz.ui.edges.runs import round_views
from gcnviz.ui.edges.runs.checks import checks, count_slider
from gcnviz.ui.edges.runs.controls import learner_settings, sidebar
from gcnviz.ui.edges.runs.sampling import sample_button, sample_view
from gcnviz.ui.edges.runs.starting import invitation, is_learning, learning
from gcnviz.ui.edges.runs.state import RunsState, RunView, current_view
from gcnviz.ui.edges.runs.statistics import statistics
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import remembered


def run_view(project: Project, side: DeltaGenerator) -> None:
    if project.settings.definition.learns_edges and len(project.labels.train):
        project.train_if_due()
    busy = is_learning(project)
    view = None if busy else current_view(project)
    project.drop_stale_highlight(view.run if view else None)
    with side:
        sidebar(project, view)
    with st.container(gap="xsmall"):
        with st.container(key="standing", gap="xsmall"):
            _standing(project, view)
        # Each state has a container of its own, so that none inherits another's elements.
        with st.container(key="learning" if busy else "result", gap="xsmall"):
            if busy:
                learning(project)
            elif view is None:
                invitation(project)
            else:
                _views(project, view)


def _standing(project: Project, view: RunView | None) -> None:
    if project.failure:
        notice(project.failure, "error")
    if view is None:
        return
    wanted = replace(project.request, settings=learner_settings(project))
    changed = " and ".join(wanted.differences(view.run))
    if changed and not view.run.settings.definition.is_imported:
        notice(
            f"This run used other {changed} than those now chosen. Press Learn edges.", "warning"
        )
    elif view.run.stopped:
        notice(f"Stopped early, after {count_of(view.run.steps, 'step')}.", "warning")
    if summary := Repair.by(view.theta, view.run.origins).summary:
        answer("", summary.replace("It", view.run.settings.definition.title, 1))


def _views(project: Project, view: RunView) -> None:
    # A run keeps the weights of its result alone, so samples and checks have no round to choose.
    views = {
        "Side by side": (_round_slider, round_views.side_by_side),
        "Difference": (_round_slider, round_views.difference),
        "Statistics": (_round_slider, statistics),
        "Sample": (sample_button, sample_view),
        "Check these edges": (count_slider, checks),
    }
    state = project.state(RunsState)
    if view.run.settings.definition.is_imported:
        del views["Sample"], views["Check these edges"]  # They need its weights and its trainer.
        state.view = state.view if state.view in views else next(iter(views))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        name = remembered(st.segmented_control, state, "view", "edges-")(
            "View", list(views), required=True, label_visibility="collapsed"
        )
        control, show = views[name]
        control(view)
    with st.container(key=f"view-{show.__name__}", gap="xsmall"):
        show(project, view)


def _round_slider(view: RunView) -> None:
    remembered(st.select_slider, view, "step", "edges-")(
        "Round",
        list(view.thetas),
        format_func=view.step_names.__getitem__,
        label_visibility="collapsed",
    )
