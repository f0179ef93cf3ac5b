"""Pieces that several of the page's views are made of."""

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.graph_view import Geometry, Pick, graph_view

HALF_WIDTH_HEIGHT = "clamp(360px, 25vw + 170px, 100vh - 220px)"
"""For one of two views in a row, whose width is what limits the drawing."""


def canvas(
    project: Project, geometry: Geometry, key: str, height: str, search: bool = True
) -> None:
    """A view on the page's one camera, in which a click selects a node."""

    def select(pick: Pick) -> None:
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None

    graph_view(
        geometry, key=key, height=height, on_pick=select, camera_group="edges", search=search
    )


def heading(name: str, *facts: str, help: str | None = None) -> None:
    """All of it is Markdown, so users' text must go through `plain` first."""
    details = f" &nbsp; :small[{' · '.join(facts)}]" if facts else ""
    st.markdown(f"**{name}**{details}", help=help)
