"""Downloading the labels as a table, and uploading one."""

from functools import partial

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.datasets import File, read_labels
from gcnviz.export.recipe import LABELS_FILE
from gcnviz.export.tables import labels_table
from gcnviz.projects.project import Project
from gcnviz.ui.widgets.escaping import notice, plain
from gcnviz.ui.widgets.inputs import csv_button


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

    look = {
        "type": "secondary",
        "size": "medium",
        "icon": ":material/download:",
        "width": "stretch",
    }
    table = partial(labels_table, graph, labels)
    csv_button(
        LABELS_FILE,
        table,
        "Download labels",
        key="labels-download",
        disabled=not graph.classes,
        **look,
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
