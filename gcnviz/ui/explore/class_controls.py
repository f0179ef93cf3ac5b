"""Choosing the class to assign, renaming and merging classes, and uploading labels."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from gcnviz.core.graph import UNKNOWN
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.panels.labels_file import labels_file_controls
from gcnviz.ui.widgets.inputs import bound, tab_state

_TYPING = "class-typing"
_typing = st.components.v2.component(
    "gcnviz_class_typing",
    js=Path(__file__).with_name("class_typing.js").read_text(encoding="utf-8"),
)


@dataclass(eq=False)
class ClassChoice:
    """The class that this tab assigns. It starts as the one last chosen in the project."""

    project: Project | None = None
    name: str | None = None
    typed_at: int = 0
    tab: str = field(default_factory=lambda: secrets.token_hex(4))
    """Tells what is typed now from what the browser sends again to a restarted server."""


def has_blanks(project: Project) -> bool:
    """Whether the source leaves some classes for the user to supply."""
    return bool((project.graph.unedited.truth == UNKNOWN).any())


def chosen_class(project: Project) -> str | None:
    choice, typed = tab_state(ClassChoice), st.session_state.get(_TYPING, {}).get("typed")
    if choice.project is not project:
        choice.project, choice.name = project, project.document.chosen_class
    if typed and typed["tab"] == choice.tab and typed["at"] != choice.typed_at:
        choice.typed_at = typed["at"]
        _choose(project, typed["text"])
    return choice.name


def _choose(project: Project, name: str | None) -> None:
    name = tab_state(ClassChoice).name = labelling.spelled(project.graph, name)
    project.choose_class(name)


def listen_for_typing() -> None:
    """Call it once a page."""
    _typing(key=_TYPING, data=tab_state(ClassChoice).tab, on_typed_change=lambda: None)


def class_picker(
    project: Project, key: str, label: str = "Class to assign", **options: Any
) -> None:
    """Every copy of this widget shows the same choice. Typing a new name creates a class."""
    chosen = chosen_class(project)
    bound(st.selectbox, key, chosen, partial(_choose, project))(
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
        old, typed = st.session_state["old-name"], st.session_state["new-name"]
        new = labelling.spelled(project.graph, typed, besides=old)
        if new is not None and old in project.graph.classes:
            labelling.rename(project, old, new)
            if chosen_class(project) == old:
                _choose(project, new)

    with st.form("rename", clear_on_submit=True, border=False):
        st.selectbox("Rename the class", project.graph.classes, key="old-name")
        st.text_input("To", key="new-name", placeholder="Another class's name merges the two")
        st.form_submit_button("Rename or merge", on_click=rename, width="stretch")
