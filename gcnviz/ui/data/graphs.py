"""The catalogue, as cards."""

import streamlit as st

from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.catalogue.download import is_cached
from gcnviz.projects.project import Project
from gcnviz.ui.data.uploads import size_text
from gcnviz.ui.panels.graph_picker import open_with_progress

EXPLORE = "pages/views/explore.py"


def catalogue(project: Project) -> None:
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
                open_button(name, row, action, name == project.source)


def open_button(
    key: str, row: st.delta_generator.DeltaGenerator, label: str, is_open: bool
) -> None:
    """The button goes in the row; progress and faults go below it."""
    pressed = row.button(
        label,
        key=f"open-{key}",
        type="primary" if is_open else "secondary",
        icon=None if label == "Open" else ":material/download:",
        size="small",
    )
    if pressed and open_with_progress(key):
        st.switch_page(EXPLORE)
