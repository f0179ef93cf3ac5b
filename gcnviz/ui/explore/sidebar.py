"""The controls: which graph, which method, which labels."""

import streamlit as st

from gcnviz.core.methods import METHODS, method_named
from gcnviz.core.settings import setting_text
from gcnviz.projects.project import Project
from gcnviz.ui.explore.label_controls import label_controls
from gcnviz.ui.explore.state import TRAINING_TAB, state_of
from gcnviz.ui.panels.graph_picker import graph_picker
from gcnviz.ui.widgets.inputs import bound, button, settings_grid


def sidebar(project: Project) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        graph_picker()
        _method_controls(project)
        st.space("xxsmall")
        label_controls(project)


def _method_controls(project: Project) -> None:
    def train() -> None:
        project.train()
        state_of(project).tab = TRAINING_TAB

    bound(
        st.segmented_control,
        "method",
        project.settings.method,
        lambda name: project.configure(method=name),
    )(
        "**Method**",
        dict.fromkeys(
            [*METHODS, *(run.settings.method for run in project.runs), project.settings.method]
        ),
        format_func=lambda name: method_named(name).short_title,
        required=True,
        wrap=True,
        help="\n\n".join(f"**{each.title}** {each.summary}" for each in METHODS.values()),
        width="stretch",
    )
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        button(
            "Train",
            key="train",
            icon=":material/play_arrow:",
            type="primary",
            width="stretch",
            disabled=project.settings.definition.is_imported,
            on_click=train,
        )
        panel = st.popover(
            "Settings", key="settings", icon=":material/tune:", width="stretch", on_change="rerun"
        )
    changed = [each for each in project.settings.changed().items() if each[0] != "method"]
    if changed:
        with st.container(key="changed-settings"):
            st.caption(" · ".join(setting_text(*each) for each in changed))
    if panel.open:
        with panel:
            settings_grid(project, project.settings)
            button("Reset to defaults", on_click=project.reset_settings)
