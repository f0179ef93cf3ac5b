"""Undo, Redo, and the way back to any earlier state."""

import time

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.projects.history import states_of
from gcnviz.projects.project import Project
from gcnviz.ui.widgets.inputs import button, row


def undo_buttons(project: Project) -> None:
    """Put them in a row."""
    document = project.document
    button("Undo", key="undo", size="small", on_click=project.undo, disabled=not document.can_undo)
    button("Redo", key="redo", size="small", on_click=project.redo, disabled=not document.can_redo)


def history_picker(project: Project) -> None:
    document = project.document
    try:
        states = states_of(document.store, document.id or "")
    except InputError:
        return  # The project's own problem says why.
    titles = {
        each.number: f"{each.number}. {each.description} · {count_of(each.labels, 'label')} · "
        + time.strftime("%d %b %H:%M", time.localtime(each.made))
        for each in states
    }
    present, key = document.content.number, f"history-{document.id}-{document.content.number}"
    if len(titles) < 2 or present not in titles:
        return
    with row(key="history", vertical_alignment="bottom", wrap=False):
        chosen = st.selectbox(
            "History",
            titles,
            index=list(titles).index(present),
            format_func=titles.__getitem__,
            key=key,
            help="Every state that this project has been in. Restoring one is itself an edit, so "
            "it loses none of the others.",
        )
        button(
            "Restore",
            key="restore",
            disabled=chosen == present,
            on_click=lambda: project.restore(st.session_state[key]),
        )
