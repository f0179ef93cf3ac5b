"""Files and choices on the left; the graph that they give on the right."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of, listed, shortened
from gcnviz.datasets import Roles, extend
from gcnviz.export.saved import Saved
from gcnviz.projects.project import Project
from gcnviz.ui.data import choices, graphs, session
from gcnviz.ui.data.columns import table_card
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.data.graph_summary import graph_summary
from gcnviz.ui.data.own_model import own_model
from gcnviz.ui.data.project_list import project_list
from gcnviz.ui.data.uploads import file_list, upload_guide, uploader
from gcnviz.ui.panels.graph_picker import graph_picker
from gcnviz.ui.panels.history import undo_buttons
from gcnviz.ui.panels.labels_file import labels_file_controls
from gcnviz.ui.session.workspace import current_workspace
from gcnviz.ui.widgets.escaping import escaped, notice, plain
from gcnviz.ui.widgets.inputs import row

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


def data_page(project: Project) -> None:
    st.html(_STYLE)
    _sidebar(project)
    draft = session.current_draft()
    left, right = st.container(key="data").columns([5, 2], gap="medium")
    with left.container(gap="xsmall"):
        st.header("Bring your own graph", anchor=False)
        uploader()
        if draft.upload.files:
            file_list(draft)
            _draft(project, draft, right.container(key="outcome", gap="xsmall"))
        else:
            upload_guide()
            with right.container(key="outcome", gap="xsmall"):
                _title(project.graph.name, "open now")
                graph_summary(project.graph)
        own_model(project)
        project_list(project)
        graphs.catalogue(project)


def _sidebar(project: Project) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        graph_picker()
        labels = project.labels
        with row(wrap=False):
            st.markdown("**Labels**", width="stretch")
            undo_buttons(project)
        st.caption(
            f"{len(labels.train):,} train, {len(labels.validation):,} validation, "
            f"{len(labels.test):,} test"
        )
        labels_file_controls(project)


def _draft(project: Project, draft: Draft, beside: st.delta_generator.DeltaGenerator) -> None:
    with beside, st.spinner("Reading the files"):
        outcome = draft.outcome
    with st.container(key="draft", gap="xsmall"):
        if isinstance(outcome, InputError):
            notice(str(outcome), "error")
        with st.container(gap="xsmall"):
            _questions(draft, outcome if isinstance(outcome, Saved) else None)
    with beside:
        if isinstance(outcome, Saved):
            _offer(project, draft, outcome)
        else:
            _title(project.graph.name, "still open")
            graph_summary(project.graph)


def _questions(draft: Draft, saved: Saved | None) -> None:
    tables = draft.tables
    if tables is None:
        if saved:
            notice("This format says what everything in it is, so there is nothing to choose.")
        return
    roles = (
        draft.roles if isinstance(draft.roles, Roles) else Roles({**draft.nodes}, {**draft.edges})
    )
    if tables.nodes is not None:
        choices.class_question(draft, tables.nodes)
        choices.derived_edge_offers(draft, roles, saved.graph if saved else None)
        table_card("nodes", tables.nodes, roles)
    if tables.edges is not None:
        table_card("edges", tables.edges, roles)
    choices.pairing_choices(draft)


def _offer(project: Project, draft: Draft, saved: Saved) -> None:
    _title(saved.graph.name, "from your files")
    label = "Open" if saved.graph.classes else "Open, to label by hand"
    if draft.class_column:
        label = f"Open, with classes from **{plain(draft.class_column)}**"
    workspace, is_saved_file = current_workspace(), isinstance(draft.upload.content, Saved)
    if earlier := None if is_saved_file else session.earlier_version(saved.graph):
        _open(label, "open-upload", lambda: workspace.update(earlier, saved.graph), "primary")
        st.caption(
            f"This goes on with your project “{plain(earlier.name)}”, and keeps its "
            f"{count_of(earlier.labels, 'label')}, settings and history."
        )
        _open("Open as a new project", "open-new", lambda: workspace.add(saved))
    else:
        _open(label, "open-upload", lambda: workspace.add(saved), "primary")
    if not is_saved_file and len(project.graph.attributes.columns):
        title = plain(shortened(project.document.name, 40))
        _open(f"Add these to “{title}”", "add-upload", lambda: _joined(project, draft))
    if saved.runs:
        methods = ", ".join(dict.fromkeys(run.settings.definition.title for run in saved.runs))
        st.caption(f"With its labels, settings and {count_of(len(saved.runs), 'run')}: {methods}.")
    graph_summary(saved.graph)


def _joined(project: Project, draft: Draft) -> Project:
    """The open project, with the files' new nodes."""
    files = draft.upload.files
    graph = extend(
        project.graph.unedited, files, node_columns=draft.nodes, edge_columns=draft.edges
    )
    project.update_source(graph, f"Added {listed((file.name for file in files), 3)}")
    return project


def _open(
    label: str,
    key: str,
    make: Callable[[], Project],
    kind: Literal["primary", "secondary"] = "secondary",
) -> None:
    if not st.button(label, key=key, type=kind, width="stretch", wrap=True):
        return
    try:
        with st.spinner("Keeping the graph"):
            session.opened(project := make())
    except InputError as error:
        notice(str(error), "error")
        return
    if project.problem is None:
        st.switch_page(graphs.EXPLORE)


def _title(name: str, state: str) -> None:
    st.html(f'<h3 class="gcnviz-title">{escaped(name)} <small>{state}</small></h3>')
