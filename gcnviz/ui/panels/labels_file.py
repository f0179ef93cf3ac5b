"""Downloading the labels as a table, and uploading one."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets import File, read_label_rows
from gcnviz.datasets.label_files import LabelRows
from gcnviz.export.recipe import LABELS_FILE
from gcnviz.export.tables import labels_table
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button, csv_button, row


@dataclass(eq=False)
class LabelsUpload:
    turn: int = 0
    """Each file gets a new uploader, which starts empty, so that a mended file can follow."""
    waiting: tuple[str, Graph, LabelRows] | None = None
    """A file's name, the graph as it was then, and the rows, until the visitor chooses."""
    message: str = ""
    failed: bool = False


def labels_file_controls(project: Project) -> None:
    upload = project.state(LabelsUpload)
    key = f"labels-file-{upload.turn}"

    def apply(replaces: bool) -> None:
        if upload.waiting:
            (name, graph, rows), upload.waiting = upload.waiting, None
            labelling.apply_file(project, graph, rows, name, replaces)
            upload.message = (
                ""
                if project.problem
                else f"Applied {count_of(len(rows.nodes), 'row')} of {name}.{_unknown(rows)}"
            )

    def read() -> None:
        if (file := st.session_state[key]) is None:
            return
        upload.turn, upload.waiting, upload.message = upload.turn + 1, None, ""
        graph, labels = project.graph, project.labels
        try:
            rows = read_label_rows(graph, File(file.name, file.getvalue()))
        except InputError as error:
            upload.message, upload.failed = f"{error}. Nothing has changed.", True
            return
        upload.waiting, upload.failed = (file.name, graph, rows), False
        if len(labels.train) + len(labels.validation) == 0:
            apply(replaces=False)

    look = {
        "type": "secondary",
        "size": "medium",
        "icon": ":material/download:",
        "width": "stretch",
    }
    table = partial(labels_table, project.graph, project.labels)
    disabled = not project.graph.classes
    csv_button(
        LABELS_FILE, table, "Download labels", key="labels-download", disabled=disabled, **look
    )
    with st.container(key="labels-file", gap="xsmall"):
        st.file_uploader(
            "Upload labels",
            key=key,
            help="A CSV or xlsx table with an `id` column, and optionally `class` and `role` "
            "(train, validation or test).",
            on_change=read,
        )
        if upload.waiting:
            name, _, rows = upload.waiting
            present = count_of(len(project.labels.train) + len(project.labels.validation), "label")
            notice(
                f"{name} names {count_of(len(rows.nodes), 'node')}.{_unknown(rows)} Add them to "
                f"the present {present}, or use them instead?"
            )
            with row():
                button("Add", key="labels-add", type="primary", on_click=apply, args=(False,))
                button("Replace", key="labels-replace", on_click=apply, args=(True,))
                button(
                    "Cancel",
                    key="labels-cancel",
                    type="tertiary",
                    on_click=setattr,
                    args=(upload, "waiting", None),
                )
        elif upload.message:
            notice(upload.message, "error" if upload.failed else "info")


def _unknown(rows: LabelRows) -> str:
    if not rows.unknown:
        return ""
    ids = count_of(len(rows.unknown), "id")
    return f" Left out {ids} not in the graph: {listed(rows.unknown, 20)}."
