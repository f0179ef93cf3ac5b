"""The heading, and the choice between sweeps and single runs."""

from pathlib import Path

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.compare.runs_view import runs_view
from gcnviz.ui.compare.state import state_of
from gcnviz.ui.compare.sweep_view import sweep_picker, sweep_view
from gcnviz.ui.widgets.inputs import remembered, row

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
_VIEWS = {"Sweep": sweep_view, "Runs so far": runs_view}


def comparison(project: Project) -> None:
    state = state_of(project)
    st.html(_STYLE)
    with st.container(gap="xsmall"):
        with row():
            st.header("Which method is better?", anchor=False, width="stretch")
            if state.view == "Sweep":
                sweep_picker(project)
            remembered(st.segmented_control, state, "view", "compare-")(
                "View", _VIEWS, required=True, label_visibility="collapsed"
            )
        _VIEWS[state.view](project)
