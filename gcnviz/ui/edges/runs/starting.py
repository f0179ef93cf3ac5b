"""The page before there is a result: the graph as it will be given, then as θ is learned."""

import streamlit as st

from gcnviz.core.origins import Origins
from gcnviz.projects.project import TRAINING, Project
from gcnviz.training.damage import damage
from gcnviz.ui.edges.panes import canvas
from gcnviz.ui.edges.runs.controls import learner_settings, train_button
from gcnviz.ui.edges.runs.painting import damage_overlays
from gcnviz.ui.graph_view import Colouring, Paint, paint
from gcnviz.ui.panels.edge_layers import learned_overlay, readable_count, starting_edges
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.panels.training_progress import training_progress
from gcnviz.ui.widgets.watching import TICK_SECONDS, watch

_VIEW = "starting"
_HEIGHT = "max(360px, 100vh - 205px)"


def is_learning(project: Project) -> bool:
    return project.attempt is not None and project.attempt.settings.definition.learns_edges


def invitation(project: Project) -> None:
    text, button = st.columns([4, 1], vertical_alignment="center")
    method = learner_settings(project).definition
    hint = " To give it something to repair, damage the graph first."
    text.markdown(
        f"**No run has learned edges yet.** {method.title} {method.summary}"
        + (hint if project.graph.total_edge_count else "")
    )
    with button:
        train_button(project, "start")
    canvas(project, geometry_of(project.graph), _VIEW, _HEIGHT)
    paint(_VIEW, _preview(project))


def learning(project: Project) -> None:
    above = st.container()
    canvas(project, geometry_of(project.graph), _VIEW, _HEIGHT)
    with above:
        watch(lambda: _live(project), project.jobs, TRAINING, seconds=2 * TICK_SECONDS)


def _preview(project: Project) -> Paint:
    graph, settings = project.graph, project.settings
    start = damage(graph.adjacency, settings.edges_kept, settings.edges_added, settings.seed)
    harm = Origins.of(graph, start)
    return Paint(
        Colouring.by_class(graph.truth, graph, "True class", "Unknown"),
        selected=project.selected,
        edge_strength=harm.kept,
        overlays=damage_overlays(harm, None, deleted=True),
    )


def _live(project: Project) -> None:
    training_progress(project)
    training = project.training and project.training.result
    if not (training and training.frame and training.latest and training.latest.theta):
        paint(_VIEW, _preview(project))
        return
    graph = training.graph
    kept, added = starting_edges(graph, training.task)
    learned = learned_overlay(training.latest.theta, readable_count(graph.node_count))
    colouring = Colouring.by_class(training.frame.predicted, graph, "Predicted class")
    paint(
        _VIEW,
        Paint(colouring, selected=project.selected, edge_strength=kept, overlays=[*added, learned]),
    )
