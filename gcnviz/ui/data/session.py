"""The draft of one browser tab, and how it becomes the open graph."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from gcnviz.datasets import File
from gcnviz.export.saved import Saved
from gcnviz.projects.project import Project
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.session.workspace import Workspace

_DRAFT, _OPENED = "draft", "draft-opened-as"


def current_draft() -> Draft:
    return st.session_state.setdefault(_DRAFT, Draft())


def edit(change: Callable[[Draft], Draft]) -> None:
    st.session_state[_DRAFT] = change(current_draft())


def choose(**choices: Any) -> None:
    edit(lambda draft: replace(draft, **choices))


def discard() -> None:
    st.session_state.pop(_DRAFT, None)
    st.session_state.pop(_OPENED, None)


def receive(files: list[File]) -> None:
    """Files join the draft until it has been opened. After that, they start the next graph."""
    if _OPENED in st.session_state:
        discard()
    edit(lambda draft: draft.adding(files))


def open_draft(workspace: Workspace, saved: Saved) -> None:
    """Opening the same files again with other choices keeps the labels assigned meanwhile."""
    opened_as = st.session_state.get(_OPENED)
    earlier = next((each for each in workspace.projects if each.key == opened_as), None)
    workspace.open_saved(saved)
    project = workspace.project
    st.session_state[_OPENED] = project.key
    if earlier and earlier.can_undo and _same_nodes_and_classes(earlier, project):
        edited = earlier.graph
        graph = replace(
            project.graph, classes=edited.classes, truth=edited.truth, kept_slots=edited.class_slots
        )
        project.relabel(earlier.labels, graph)


def _same_nodes_and_classes(*projects: Project) -> bool:
    first, second = (project.original.graph for project in projects)
    return (
        np.array_equal(first.ids, second.ids)
        and first.classes == second.classes
        and np.array_equal(first.truth, second.truth)
    )
