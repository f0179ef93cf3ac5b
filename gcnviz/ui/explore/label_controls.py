"""Presets for which nodes are labelled, and the counts per class and role."""

from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.core import labels as choose
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels
from gcnviz.core.phrases import count_of
from gcnviz.drawing.palette import colours_of
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.explore.class_controls import class_menu, class_picker, has_blanks, listen_for_typing
from gcnviz.ui.explore.explain.suggestions import suggestions_card
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.panels.history import undo_buttons
from gcnviz.ui.widgets.escaping import plain
from gcnviz.ui.widgets.html_table import html_table
from gcnviz.ui.widgets.inputs import bound, button, remembered


def label_controls(project: Project) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.markdown(
            "**Labels**",
            help="The model sees the classes of train and validation nodes, and no others. "
            "Use **Add** and **Remove** on the graph to click or lasso nodes.",
            width="stretch",
        )
        undo_buttons(project)
        button(
            "Clear",
            key="clear",
            size="small",
            on_click=lambda: labelling.remove(project, np.arange(project.graph.node_count)),
        )
    suggestions_card(project)
    if has_blanks(project):
        class_picker(
            project,
            "class",
            help="**Add label** gives this class to nodes whose class is not known.",
        )
    _counts(project)
    listen_for_typing()
    if project.graph.unedited.classes:
        _presets(project)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        if project.graph.split is not None:
            button(
                "Given split",
                key="split",
                width="stretch",
                help=f"The source's split: {plain(project.graph.split.name)}",
                on_click=lambda: project.relabel(
                    choose.source_split(project.graph), "Chose the given split"
                ),
            )
        class_menu(project)


def _presets(project: Project) -> None:
    state = state_of(project)

    def known() -> Graph:
        """Presets choose among the classes that the person did not assign."""
        graph = project.graph
        return replace(graph, truth=np.where(graph.assigned, UNKNOWN, graph.truth))

    def random() -> Labels:
        # The first press matches `--labels-per-class` for this seed; each further one draws anew.
        seed, state.draws = project.settings.seed + state.draws, state.draws + 1
        return choose.random_per_class(known(), state.per_class, seed)

    def hubs() -> Labels:
        return choose.hubs_per_class(known(), state.per_class)

    def spare() -> int:
        return len(choose.pick(known(), project.labels.train).test)

    def set_validation(count: int) -> None:
        seed = project.settings.seed
        labels = choose.with_validation(known(), project.labels, min(count, spare()), seed)
        project.relabel(labels, f"Chose {count_of(count, 'validation label')}")

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        remembered(st.number_input, state, "per_class")("Per class", 1, 10_000)
        bound(st.number_input, "validation", len(project.labels.validation), set_validation)(
            "Validation", 0, max(spare(), len(project.labels.validation)), step=50
        )
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        button(
            "At random",
            key="random",
            width="stretch",
            help="Label that many random nodes of each class.",
            on_click=lambda: project.relabel(random(), "Chose labels at random"),
        )
        button(
            "By degree",
            key="hubs",
            width="stretch",
            help="Label that many of each class's best-connected nodes.",
            on_click=lambda: project.relabel(hubs(), "Chose labels by degree"),
        )


def _counts(project: Project) -> None:
    graph, labels = project.graph, project.labels
    counts = np.transpose(
        [
            np.bincount(graph.truth[nodes], minlength=len(graph.classes))
            for nodes in (labels.train, labels.validation, labels.test)
        ]
    )
    with st.container(key="label-counts"):
        html_table(
            ["Class", "◆ Train", "■ Val.", "Test"],
            (
                [name, *map("{:,}".format, row)]
                for name, row in zip(graph.classes, counts, strict=True)
            ),
            ["All", *map("{:,}".format, counts.sum(axis=0))],
            colours_of(graph),
        )
