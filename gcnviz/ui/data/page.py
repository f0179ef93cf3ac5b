"""Files and choices on the left; the graph that they give on the right."""

from pathlib import Path

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.datasets import Roles
from gcnviz.export.saved import Saved
from gcnviz.ui.data import choices, graphs, session
from gcnviz.ui.data.columns import table_card
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.data.graph_summary import graph_summary
from gcnviz.ui.data.uploads import file_list, upload_guide, uploader
from gcnviz.ui.panels.graph_picker import graph_picker
from gcnviz.ui.panels.labels_file import labels_file_controls
from gcnviz.ui.session.workspace import Workspace
from gcnviz.ui.widgets.escaping import escaped, notice, plain

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


def data_page(workspace: Workspace) -> None:
    st.html(_STYLE)
    _sidebar(workspace)
    draft = session.current_draft()
    left, right = st.container(key="data").columns([5, 2], gap="medium")
    with left.container(gap="xsmall"):
        st.header("Bring your own graph", anchor=False)
        uploader()
        if draft.upload.files:
            file_list(draft)
            _draft(workspace, draft, right.container(key="outcome", gap="xsmall"))
        else:
            upload_guide()
            with right.container(key="outcome", gap="xsmall"):
                _title(workspace.project.graph.name, "open now")
                graph_summary(workspace.project.graph)
        graphs.own_graphs(workspace)
        graphs.catalogue(workspace)


def _sidebar(workspace: Workspace) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        graph_picker()
        labels = workspace.project.labels
        st.markdown("**Labels**")
        st.caption(
            f"{len(labels.train):,} train, {len(labels.validation):,} validation, "
            f"{len(labels.test):,} test"
        )
        labels_file_controls(workspace.project)


def _draft(workspace: Workspace, draft: Draft, beside: st.delta_generator.DeltaGenerator) -> None:
    with beside, st.spinner("Reading the files"):
        outcome = draft.outcome
    with st.container(key="draft", gap="xsmall"):
        if isinstance(outcome, InputError):
            notice(str(outcome), "error")
        with st.container(gap="xsmall"):
            _questions(draft, outcome if isinstance(outcome, Saved) else None)
    with beside:
        if isinstance(outcome, Saved):
            _offer(workspace, draft, outcome)
        else:
            _title(workspace.project.graph.name, "still open")
            graph_summary(workspace.project.graph)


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


def _offer(workspace: Workspace, draft: Draft, saved: Saved) -> None:
    _title(saved.graph.name, "from your files")
    label = "Open" if saved.graph.classes else "Open, to label by hand"
    if draft.class_column:
        label = f"Open, with classes from **{plain(draft.class_column)}**"
    if st.button(label, key="open-upload", type="primary", width="stretch", wrap=True):
        session.open_draft(workspace, saved)
        st.switch_page(graphs.EXPLORE)
    if saved.runs:
        methods = ", ".join(dict.fromkeys(run.settings.definition.title for run in saved.runs))
        st.caption(f"With its labels, settings and {count_of(len(saved.runs), 'run')}: {methods}.")
    graph_summary(saved.graph)


def _title(name: str, state: str) -> None:
    st.html(f'<h3 class="gcnviz-title">{escaped(name)} <small>{state}</small></h3>')
