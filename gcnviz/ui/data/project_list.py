"""The visitor's projects, and the key that brings them to another browser."""

import textwrap
import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.projects.listing import LONGEST_NAME, Listing
from gcnviz.projects.project import Project
from gcnviz.projects.workspace import Workspace
from gcnviz.ui.data.graphs import open_button
from gcnviz.ui.panels.history import history_picker
from gcnviz.ui.session.workspace import current_workspace
from gcnviz.ui.widgets.escaping import escaped, plain
from gcnviz.ui.widgets.inputs import button, row


def project_list(shown: Project) -> None:
    workspace = current_workspace()
    projects = workspace.projects()
    with row(vertical_alignment="bottom"):
        st.subheader("Your projects", anchor=False, width="stretch")
        _recovery(workspace)
    if not projects:
        st.caption("A graph that you upload, label or train on is kept here, with its history.")
        return
    with st.container(key="own-graphs", gap="xsmall"):
        for each in projects:
            with st.container(key=f"project-{each.id}", border=True, gap="xsmall"):
                _card(workspace, each, each.id == shown.document.id)
                if each.id == shown.document.id:
                    history_picker(shown)


def _card(workspace: Workspace, project: Listing, is_open: bool) -> None:
    edited = time.strftime("%d %b %Y, %H:%M", time.localtime(project.edited))
    facts = f"{project.graph} · {count_of(project.labels, 'label')} · edited {edited}"
    line, name_key = row(wrap=False), f"name-{project.id}-{project.name}"
    line.html(
        f'<div class="gcnviz-entry"><b>{escaped(project.name)}</b></div>'
        f'<div class="gcnviz-meaning">{escaped(facts)}</div>'
    )

    def act(label: str, key: str, failure: str, action: Callable[[], None], **options: Any) -> None:
        button(
            label,
            key=f"{key}-{project.id}",
            on_click=_attempt,
            args=(workspace, failure, action),
            **options,
        )

    with line.popover("Rename", key=f"rename-menu-{project.id}", size="small"):
        st.text_input(
            "Name",
            project.name,
            LONGEST_NAME,
            key=name_key,
            on_change=_attempt,
            args=(
                workspace,
                "It was not renamed",
                lambda: workspace.rename(project.id, st.session_state[name_key]),
            ),
        )
    with line:
        act("Copy", "copy", "It was not copied", lambda: workspace.copy(project.id), size="small")
    with line.popover("Delete", key=f"delete-menu-{project.id}", size="small"):
        st.markdown(f"Delete {plain(project.name)}, with its labels, history and runs?")
        act("Delete for good", "delete", "It was not deleted", lambda: workspace.delete(project.id))
    open_button(project.id, line, "Open", is_open)


def _recovery(workspace: Workspace) -> None:
    def recover() -> None:
        if key := st.session_state["recovery-key"]:
            _attempt(workspace, "Nothing was recovered", lambda: workspace.recover(key))

    with st.popover("Recovery key", key="recovery", type="tertiary"), st.container(width=400):
        st.caption(
            "A cookie ties your projects to this browser. This key finds them from any other, or "
            "if the cookie is cleared. Keep it private: whoever has it can open and delete them."
        )
        st.code("-".join(textwrap.wrap(workspace.token, 8)), None)
        with st.form("recover", clear_on_submit=True, border=False):
            st.text_input(
                "The key that another browser shows", key="recovery-key", autocomplete="off"
            )
            st.form_submit_button("Bring its projects here", on_click=recover)


def _attempt(workspace: Workspace, failure: str, action: Callable[[], None]) -> None:
    try:
        action()
    except InputError as error:
        workspace.tell(f"{failure}: {str(error).rstrip('.')}.")
