"""The sidebar: how damaged, which learner, and the verdict on it."""

from dataclasses import replace

import streamlit as st

from gcnviz.core.methods import METHODS, edge_learners
from gcnviz.core.settings import Settings
from gcnviz.projects.project import Project
from gcnviz.ui.edges.damage import DAMAGE, can_learn, project_damage
from gcnviz.ui.edges.panes import trust_note
from gcnviz.ui.edges.runs.state import RunView, learned_runs, open_view
from gcnviz.ui.panels.run_names import run_name
from gcnviz.ui.panels.verdict import verdict_panel
from gcnviz.ui.widgets.inputs import bound, button, settings_grid


def learner_settings(project: Project) -> Settings:
    """The project's settings with an edge learner, whichever method Explore has moved on to."""
    runs = learned_runs(project)
    methods = (
        project.settings.method,
        *(run.settings.method for run in runs[-1:]),
        *edge_learners(),
    )
    return replace(
        project.settings, method=next(each for each in methods if each in edge_learners())
    )


def train_button(project: Project, key: str) -> None:
    def train() -> None:
        project.settings = learner_settings(project)
        project.train()

    button(
        "Learn edges",
        key=key,
        icon=":material/play_arrow:",
        type="primary",
        width="stretch",
        disabled=not can_learn(project.graph, project.settings),
        on_click=train,
    )


def sidebar(project: Project, view: RunView | None) -> None:
    project_damage(project)
    method = learner_settings(project).method
    bound(st.segmented_control, "learner", method, lambda m: project.configure(method=m))(
        "Method",
        edge_learners(),
        format_func=lambda name: METHODS[name].title,
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        train_button(project, "train")
        panel = st.popover("Settings", key="settings", on_change="rerun")
    if panel.open:
        with panel:
            settings_grid(project, learner_settings(project), DAMAGE)
    if view:
        st.space("xxsmall")
        _run_picker(project, view)
        view.ringed = verdict_panel(project, view.run)
        if trust := trust_note(view.run):
            st.caption(trust)


def _run_picker(project: Project, view: RunView) -> None:
    names = {run_name(project, run): run for run in learned_runs(project)}
    shown = run_name(project, view.run)
    bound(st.selectbox, "edges-run", shown, lambda name: open_view(project, names[name]))(
        "Run", list(names), label_visibility="collapsed"
    )
