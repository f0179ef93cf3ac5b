"""What the page opens on: the noise in a sentence, the graph, and the two lists."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.projects.project import TRAINING, Project
from gcnviz.ui.edges.links import effects
from gcnviz.ui.edges.links.lists import link_lists
from gcnviz.ui.edges.links.picture import picture
from gcnviz.ui.edges.links.state import pair, scoring, state_of
from gcnviz.ui.edges.panes import answer
from gcnviz.ui.graph_view import Pick, graph_view, paint
from gcnviz.ui.panels.common_work import common_outcome
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.widgets.inputs import csv_button
from gcnviz.ui.widgets.watching import watch

_VIEW = "links"


def links_view(project: Project, side: DeltaGenerator) -> None:
    if len(project.labels.train):
        project.train_if_due()
    source, geometry = project.graph.unedited, geometry_of(project.graph)
    with st.container(key="edges-answer"):
        scored = common_outcome(
            project,
            source,
            "edge-model",
            partial(scoring, source),
            "Learning what a link looks like",
        )
        if scored:
            answer(scored.summary)
    left, right = st.columns([4, 3], gap="small")
    with left.container(gap=None):
        graph_view(
            geometry,
            key=_VIEW,
            height="var(--links-height)",
            tools=("inspect", "link", "cut"),
            on_pick=partial(_apply, project),
        )
        paint(_VIEW, picture(project, scored, geometry.positions))
    if scored:
        with right.container(key="link-lists", gap="xsmall"):
            link_lists(project, scored)
    with side:
        st.space("xxsmall")
        effects.edits(project)
        with st.container(key="edge-effects", gap="xxsmall"):
            watch(partial(effects.effects, project), project.jobs, TRAINING)
        effects.download(project)
        if scored:
            hint = "θ and the score of every edge and every candidate."
            csv_button("edge-scores.csv", lambda: scored.table, "All scores (CSV)", help=hint)


def _apply(project: Project, pick: Pick) -> None:
    state_of(project).chosen = None
    if pick.tool == "inspect":
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None
    elif len(pick.nodes) == 2:
        project.edit_edges(**{"added" if pick.tool == "link" else "removed": pair(*pick.nodes)})
