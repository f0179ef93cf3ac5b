"""LDS beside LDS+, on the same graph and labels."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.analysis.edges.recovery import find_random
from gcnviz.analysis.edges.repair import Repair
from gcnviz.core.cache import cached_on_owner
from gcnviz.core.labels import default_labels
from gcnviz.core.methods import METHODS
from gcnviz.core.phrases import count_of
from gcnviz.core.settings import Settings
from gcnviz.experiments.edge_checks import measure
from gcnviz.projects.project import Project
from gcnviz.projects.runs import Request
from gcnviz.training.run import Run
from gcnviz.ui.edges.damage import can_learn, project_damage
from gcnviz.ui.edges.panes import answer, canvas, class_look, heading, trust_note
from gcnviz.ui.graph_view import paint
from gcnviz.ui.panels.common_work import common_outcome
from gcnviz.ui.panels.edge_layers import (
    doubted_overlay,
    learned_overlay,
    readable_count,
)
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.panels.run_names import particulars
from gcnviz.ui.widgets.escaping import notice, plain
from gcnviz.ui.widgets.html_table import html_table
from gcnviz.ui.widgets.inputs import button

_LEARNERS = ("lds", "lds-plus")
_HEIGHT = "clamp(360px, 28vw + 170px, 100vh - 290px)"
_MOST_NODES_UNASKED = 5000
"""On more, LDS takes long enough that it should wait to be asked."""


@dataclass(eq=False)
class LearnersState:
    asked: bool = False
    added: dict[str, Run] = field(default_factory=dict)
    """The last run of each that this view gave to the project."""


def learners_view(project: Project, side: DeltaGenerator) -> None:
    graph, state = project.graph, project.state(LearnersState)
    with side:
        project_damage(project)
    answer(
        "LDS learns θ from the labels, and LDS+ from the edges themselves."
        if graph.total_edge_count
        else "This graph has no edges, so both methods start from each node's nearest neighbours."
    )
    if not len(project.labels.train):
        notice("Both need labels. Choose some on Explore.")
    elif not can_learn(graph, project.settings):
        notice("With no edges and no features, there is nothing to learn from.")
    elif graph.node_count > _MOST_NODES_UNASKED and not state.asked:
        notice("On a graph of this size, LDS can take minutes.")
        button(
            "Train both", key="both", type="primary", on_click=setattr, args=(state, "asked", True)
        )
    else:
        panes = zip(_LEARNERS, st.columns(2, gap="medium"), strict=True)
        for method, column in panes:
            with column.container(key=f"{method}-pane", gap="xxsmall"):
                if run := _run_of(project, method):
                    _pane(project, run)


def _run_of(project: Project, method: str) -> Run | None:
    request = replace(project.request, settings=replace(project.settings, method=method))
    for earlier in reversed(project.runs):
        if not earlier.stopped and not request.differences(earlier):
            return earlier
    graph, labels, changed = request.graph, request.labels, request.settings.changed()
    usual = (
        changed == Settings(method).changed()
        and labels == default_labels(graph, 0)
        and graph.node_count <= _MOST_NODES_UNASKED
    )
    work, doing = partial(_training, request), f"Training {METHODS[method].title}"
    run = common_outcome(project, graph, method, work, doing, (labels, *changed.items()), usual)
    added = project.state(LearnersState).added
    if run and added.get(method) is not run:
        # It joins the runs for the other views, but Explore keeps to the method chosen there.
        added[method], shown = run, project.run
        project.add_run(run)
        project.run = run if method == project.settings.method else shown
    return run


def _training(request: Request) -> Generator[float | Run, None, None]:
    from gcnviz.training.train import Training  # The page can draw before torch loads.

    training = Training(request.graph, request.labels, request.settings)
    for snapshot in training:
        yield snapshot.step / snapshot.total
    yield training.run()


def _pane(project: Project, run: Run) -> None:
    assert run.theta is not None
    method, count = run.settings.method, readable_count(run.graph.node_count)
    score = "" if run.test_accuracy is None else f": {run.test_accuracy:.1%}"
    facts = f"run {project.number_of(run)}", f"{count_of(run.labels_fitted, 'label')} fitted"
    heading(run.settings.definition.title + score, *facts, *map(plain, particulars(run)))
    canvas(project, geometry_of(run.graph, run.task.adjacency), method, _HEIGHT, method == "lds")
    overlays = doubted_overlay(run.theta, count), learned_overlay(run.theta, count)
    look = replace(class_look(run.graph, run), selected=project.selected, overlays=overlays)
    paint(method, look)
    header, *rows = _findings(run, count)
    html_table(header, rows)
    if summary := Repair.by(run.theta, run.origins).summary:
        st.caption(summary + _auc(run))
    if trust := trust_note(run):
        st.caption(trust)


@cached_on_owner
def _findings(run: Run, count: int) -> list[list[str]]:
    assert run.theta is not None
    found = measure(run, count)
    agreement = found.agreement
    shares = {
        "Touch a fitted label": (found.touching_fitted, found.touching_by_chance),
        "Join a held-out node to its class": (agreement.learned, agreement.by_chance),
    }
    return [
        [f"Its {count_of(found.count, 'strongest new pair')}", "Share", "By chance"],
        *(
            [name, f"{ours:.0%}", f"{chance:.0%}"]
            for name, (ours, chance) in shares.items()
            if not np.isnan(ours)
        ),
    ]


@cached_on_owner
def _auc(run: Run) -> str:
    assert run.theta is not None
    search = find_random(run, {0: run.theta})
    return f" AUC {search.theta[0].auc:.2f} for the random edges." if search else ""
