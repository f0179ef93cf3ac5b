"""The row of controls above the graph."""

from functools import partial

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.explore.colourings import COLOURINGS
from gcnviz.ui.explore.explain.hidden_layout import can_lay_out
from gcnviz.ui.explore.export_menu import export_menu
from gcnviz.ui.explore.state import learned_count, state_of
from gcnviz.ui.widgets.inputs import bound, remembered, row

_LEARNED_COUNTS = (0, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def toolbar(project: Project) -> None:
    state = state_of(project)
    with row(key="toolbar"):
        remembered(st.segmented_control, state, "colour_by")(
            "Colour by", COLOURINGS, required=True, label_visibility="collapsed"
        )
        if project.settings.definition.learns_edges or (project.run and project.run.theta):
            bound(
                st.selectbox,
                "learned-count",
                learned_count(project),
                partial(setattr, state, "learned_count"),
            )(
                "Learned edges to draw",
                _LEARNED_COUNTS,
                format_func="{:,} learned".format,
                label_visibility="collapsed",
                width=125,
            )
        st.space("stretch")
        remembered(st.toggle, state, "by_hidden_layer")(
            "Hidden layer",
            help="Place nodes by the network's hidden layer instead of by their edges.",
            disabled=not can_lay_out(project),
        )
        remembered(st.toggle, state, "table")("Table")
        export_menu(project)
