"""Choosing the class to assign, renaming and merging classes, and uploading labels."""

from typing import Any

import streamlit as st

from gcnviz.datasets import File, read_labels
from gcnviz.errors import InputError
from gcnviz.graph import UNKNOWN
from gcnviz.ui import labelling
from gcnviz.ui.project import Project
from gcnviz.ui.text import notice
from gcnviz.ui.widgets import bound


def has_blanks(project: Project) -> bool:
    """Whether the source leaves some classes for the user to supply."""
    return bool((project.original.graph.truth == UNKNOWN).any())


def chosen_class(project: Project) -> str | None:
    return project.memo.get("class")


def class_picker(
    project: Project, key: str, label: str = "Class to assign", **options: Any
) -> None:
    """Every copy of this widget shows the same choice. Typing a new name creates a class."""
    chosen = chosen_class(project)
    bound(
        st.selectbox, key, chosen, lambda name: project.memo.update({"class": labelling.tidy(name)})
    )(
        label,
        sorted({*project.graph.classes, *filter(None, [chosen])}),
        placeholder="Choose or type a class",
        accept_new_options=True,
        **options,
    )


def class_menu(project: Project) -> None:
    panel = st.popover("Classes", key="classes", width="stretch", on_change="rerun")
    if panel.open:
        with panel, st.container(width=320):
            if project.graph.classes:
                _rename_form(project)
            _upload(project)


def _rename_form(project: Project) -> None:
    def rename() -> None:
        old, new = st.session_state["old-name"], labelling.tidy(st.session_state["new-name"])
        if new is not None and old in project.graph.classes:
            labelling.rename(project, old, new)
            if chosen_class(project) == old:
                project.memo["class"] = new

    with st.form("rename", clear_on_submit=True, border=False):
        st.selectbox("Rename", project.graph.classes, key="old-name")
        st.text_input("To", key="new-name", placeholder="Another class's name merges the two")
        st.form_submit_button("Rename or merge", on_click=rename)


def _upload(project: Project) -> None:
    def read() -> None:
        if (upload := st.session_state["labels-file"]) is None:
            return
        try:
            graph, labels = read_labels(project.graph, File(upload.name, upload.getvalue()))
        except InputError as error:
            st.session_state["labels-file-error"] = str(error)
        else:
            project.relabel(labels, graph)

    st.file_uploader(
        "Upload labels",
        key="labels-file",
        help="A table with an `id` column, and optionally `class` and `role`.",
        on_change=read,
    )
    if error := st.session_state.pop("labels-file-error", None):
        notice(error, "error")
