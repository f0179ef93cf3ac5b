"""The controls: which graph, which method, which labels."""

import streamlit as st

from gcnviz.settings import METHODS, SPECS
from gcnviz.ui.explain import tabs
from gcnviz.ui.explore.label_controls import label_controls
from gcnviz.ui.graph_picker import graph_picker
from gcnviz.ui.project import Project
from gcnviz.ui.text import setting_text
from gcnviz.ui.widgets import bound, button, setting_widget

_SHORT_NAMES = METHODS | {"lp": "LP", "lds-plus": "LDS+"}
_METHOD_HELP = """
**LP**, label propagation, spreads the labels along edges and reads no features.

**MLP** reads features and no edges.

**GCN** averages features over neighbours between its layers.

**LDS** trains a GCN while it learns a probability θ for each edge.

**LDS+** is this project's variant of LDS, made for accuracy rather than fidelity to the paper.
"""


def sidebar(project: Project) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        graph_picker()
        _method_controls(project)
        st.space("xxsmall")
        label_controls(project)


def _method_controls(project: Project) -> None:
    def train() -> None:
        project.train()
        tabs.open_tab(project, tabs.TRAINING)

    bound(
        st.segmented_control,
        "method",
        project.settings.method,
        lambda name: project.configure(method=name),
    )(
        "**Method**",
        METHODS,
        format_func=_SHORT_NAMES.__getitem__,
        required=True,
        help=_METHOD_HELP,
        width="stretch",
    )
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        button(
            "Train",
            key="train",
            icon=":material/play_arrow:",
            type="primary",
            width="stretch",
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
            _settings(project)


def _settings(project: Project) -> None:
    names = [name for name in project.settings.in_use() if name != "method"]
    # What is particular to the method comes first.
    names.sort(key=lambda name: len(SPECS[name].methods))
    with st.container(width=560):
        with st.grid(3, min_column_width=150, vertical_alignment="bottom"):
            for name in names:
                setting_widget(project, name)
        button("Reset to defaults", on_click=project.reset_settings)
