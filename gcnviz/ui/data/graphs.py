"""The graphs at hand: the visitor's own, and the catalogue."""

import streamlit as st

from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.catalogue.download import is_cached
from gcnviz.ui.data.uploads import size_text
from gcnviz.ui.panels.graph_picker import distinct_titles, open_with_progress
from gcnviz.ui.session.workspace import Workspace
from gcnviz.ui.widgets.escaping import escaped, plain

EXPLORE = "pages/views/explore.py"


def own_graphs(workspace: Workspace) -> None:
    names = distinct_titles(workspace.own_graphs())
    if not names:
        return
    st.subheader("Your graphs", anchor=False)
    with st.container(key="own-graphs", gap="xsmall"):
        for key, name in reversed(names.items()):
            with st.container(border=True, gap="xsmall"):
                row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
                row.html(f'<div class="gcnviz-entry"><b>{escaped(name)}</b></div>')
                with row.popover("Delete", key=f"delete-menu-{key}", size="small"):
                    st.markdown(f"Delete {plain(name)}, with your labels and runs on it?")
                    st.button(
                        "Delete for good", f"delete-{key}", on_click=workspace.forget, args=(key,)
                    )
                _open(workspace, key, row, "Open")


def catalogue(workspace: Workspace) -> None:
    st.subheader("Catalogue", anchor=False)
    with st.grid(3, min_column_width=205, gap="xsmall", border=True, key="catalogue") as grid:
        for name, entry in CATALOGUE.items():
            action = "Open"
            if entry.remote and not is_cached(name, entry.remote):
                action = f"Get {size_text(entry.remote.size)}"
            with grid.cell(), st.container(gap="xxsmall"):
                row = st.container(
                    horizontal=True, vertical_alignment="center", gap="xxsmall", wrap=False
                )
                row.html(f'<div class="gcnviz-entry"><b>{entry.title}</b></div>')
                st.html(f'<div class="gcnviz-meaning">{entry.description}</div>')
                _open(workspace, name, row, action)


def _open(
    workspace: Workspace, key: str, row: st.delta_generator.DeltaGenerator, label: str
) -> None:
    """The button goes in the row; progress and faults go below it."""
    pressed = row.button(
        label,
        key=f"open-{key}",
        type="primary" if key == workspace.project.key else "secondary",
        icon=None if label == "Open" else ":material/download:",
        size="small",
    )
    if pressed and open_with_progress(workspace, key):
        st.switch_page(EXPLORE)
