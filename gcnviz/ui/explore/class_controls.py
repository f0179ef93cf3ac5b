"""Choosing the class to assign, renaming and merging classes, and uploading labels."""

from typing import Any

import streamlit as st

from gcnviz.core.graph import UNKNOWN
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.panels.labels_file import labels_file_controls
from gcnviz.ui.widgets.inputs import bound


def has_blanks(project: Project) -> bool:
    """Whether the source leaves some classes for the user to supply."""
    return bool((project.original.graph.truth == UNKNOWN).any())


def chosen_class(project: Project) -> str | None:
    return state_of(project).chosen_class


def class_picker(
    project: Project, key: str, label: str = "Class to assign", **options: Any
) -> None:
    """Every copy of this widget shows the same choice. Typing a new name creates a class."""
    chosen = chosen_class(project)
    bound(
        st.selectbox,
        key,
        chosen,
        lambda name: setattr(state_of(project), "chosen_class", labelling.tidy(name)),
    )(
        label,
        sorted({*project.graph.classes, *filter(None, [chosen])}),
        placeholder="Choose or type a class",
        accept_new_options=True,
        **options,
    )


def class_menu(project: Project) -> None:
    # Filled even while closed: a popover that opens empty does not make room for what follows.
    with st.popover("Classes", key="classes", width="stretch"), st.container(width=320):
        if project.graph.classes:
            _rename_form(project)
        labels_file_controls(project)


def _rename_form(project: Project) -> None:
    def rename() -> None:
        old, new = st.session_state["old-name"], labelling.tidy(st.session_state["new-name"])
        if new is not None and old in project.graph.classes:
            labelling.rename(project, old, new)
            if chosen_class(project) == old:
                state_of(project).chosen_class = new

    with st.form("rename", clear_on_submit=True, border=False):
        st.selectbox("Rename the class", project.graph.classes, key="old-name")
        st.text_input("To", key="new-name", placeholder="Another class's name merges the two")
        st.form_submit_button("Rename or merge", on_click=rename, width="stretch")
