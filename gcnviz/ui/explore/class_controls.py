"""Choosing the class to assign, renaming and merging classes, and uploading labels."""

from typing import Any

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.phrases import count_of
from gcnviz.datasets import File, read_labels
from gcnviz.export.recipe import LABELS_FILE
from gcnviz.export.tables import csv_bytes, labels_table
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.widgets.escaping import notice, plain
from gcnviz.ui.widgets.inputs import bound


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
                project.memo["class"] = new

    with st.form("rename", clear_on_submit=True, border=False):
        st.selectbox("Rename the class", project.graph.classes, key="old-name")
        st.text_input("To", key="new-name", placeholder="Another class's name merges the two")
        st.form_submit_button("Rename or merge", on_click=rename, width="stretch")


def labels_file_controls(project: Project) -> None:
    """Download and upload. The uploader starts empty again, so a mended file can follow."""
    turn = st.session_state.get("labels-turn", 0)
    graph, labels = project.graph, project.labels

    def read() -> None:
        if (upload := st.session_state[f"labels-file-{turn}"]) is None:
            return
        st.session_state["labels-turn"] = turn + 1
        try:
            graph, labels = read_labels(project.graph, File(upload.name, upload.getvalue()))
        except InputError as error:
            st.session_state["labels-file-error"] = f"{error}. Nothing has changed."
        else:
            project.relabel(labels, graph)
            shown = count_of(len(labels.train) + len(labels.validation), "label")
            st.toast(f"Now using the {shown} of {plain(upload.name)}. Undo takes this back.")

    st.download_button(
        "Download labels",
        lambda: csv_bytes(labels_table(graph, labels)),
        LABELS_FILE,
        "text/csv",
        key="labels-download",
        on_click="ignore",
        icon=":material/download:",
        disabled=not graph.classes,
        width="stretch",
    )
    with st.container(key="labels-file"):
        st.file_uploader(
            "Upload labels",
            key=f"labels-file-{turn}",
            help="A CSV or xlsx table with an `id` column, and optionally `class` and `role` "
            "(train, validation or test). Its roles take the place of the present ones.",
            on_change=read,
        )
    if error := st.session_state.pop("labels-file-error", None):
        notice(error, "error")
