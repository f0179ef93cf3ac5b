"""The row of controls above the graph."""

from dataclasses import dataclass

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.explore.colourings import COLOURINGS
from gcnviz.ui.explore.explain.hidden_layout import can_lay_out
from gcnviz.ui.explore.export_menu import export_menu
from gcnviz.ui.widgets.inputs import remembered

_LEARNED_COUNTS = (0, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


@dataclass(frozen=True)
class ViewOptions:
    colour_by: str
    learned_count: int
    hidden_layout: bool
    table: bool


def view_options(project: Project) -> ViewOptions:
    # About one learned edge for every five nodes is visible without hiding the given ones.
    suitable = min(_LEARNED_COUNTS[1:7], key=lambda n: abs(n - project.graph.node_count / 5))
    return ViewOptions(
        project.memo.get("colour-by", "Predicted"),
        project.memo.get("learned-count", suitable),
        project.memo.get("by-hidden-layer", False) and can_lay_out(project),
        project.memo.get("table", False),
    )


def toolbar(project: Project, options: ViewOptions) -> None:
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        remembered(st.segmented_control, project, "colour-by", options.colour_by)(
            "Colour by", COLOURINGS, required=True, label_visibility="collapsed"
        )
        if project.settings.definition.learns_edges or (project.run and project.run.theta):
            remembered(st.selectbox, project, "learned-count", options.learned_count)(
                "Learned edges to draw",
                _LEARNED_COUNTS,
                format_func="{:,} learned".format,
                label_visibility="collapsed",
                width=135,
            )
        st.space("stretch")
        remembered(st.toggle, project, "by-hidden-layer", False)(
            "Hidden layer",
            help="Place nodes by the network's hidden layer instead of by their edges.",
            disabled=not can_lay_out(project),
        )
        remembered(st.toggle, project, "table", options.table)("Table")
        export_menu(project)
