"""Watch a repair: a damaged copy of the graph beside what the edge model makes of it."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import scipy.sparse as sp
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.analysis.edges.recovery import model_aucs
from gcnviz.analysis.edges.repair import Repair
from gcnviz.analysis.edges.scored import ScoredEdges, as_scored, score_edges
from gcnviz.analysis.edges.summary import homophily
from gcnviz.core.edges import Theta
from gcnviz.core.graph import Graph
from gcnviz.core.labels import default_labels, random_per_class
from gcnviz.core.phrases import count_of
from gcnviz.core.settings import Settings
from gcnviz.drawing import palette
from gcnviz.drawing.alignment import rounded, turned_like
from gcnviz.drawing.layout import layout
from gcnviz.experiments.repair_scores import RepairScores, scoring_repair
from gcnviz.projects.project import Project
from gcnviz.ui.edges.damage import damage_sliders, edges_left
from gcnviz.ui.edges.panes import answer, class_look, edges_download, heading, overlay
from gcnviz.ui.graph_view import Geometry, graph_view, paint
from gcnviz.ui.panels.common_work import common_outcome
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.html_table import html_table

_USUAL = Settings(edges_added=1)
_LABELS_A_CLASS = 20
"""Drawn for the scores, where the project's own labels leave nothing to test on."""
_HEIGHT = "clamp(380px, 32vw + 230px, 100vh - 195px)"
_AUCS = {
    "random": "random edges against real ones",
    "deleted": "deleted edges against random pairs",
}


@dataclass(eq=False)
class RepairState:
    damage: Settings | None = None
    """Until a slider here is moved, it is the project's damage, or else the usual."""


@dataclass(frozen=True, eq=False)
class Repaired:
    scored: ScoredEdges
    repair: Repair
    adjacency: sp.csr_array
    aucs: dict[str, float]
    before: Geometry
    after: Geometry


def repair_view(project: Project, side: DeltaGenerator) -> None:
    state, graph, own = project.state(RepairState), project.graph.unedited, project.settings
    left_over = Settings(edges_kept=own.edges_kept, edges_added=own.edges_added)
    damage = state.damage or (_USUAL if left_over == Settings() else left_over)

    def change(name: str, share: float) -> None:
        state.damage = replace(damage, **{name: share})  # type: ignore[arg-type]

    with side:
        damage_sliders(whole := as_scored(graph), damage, change, "repair-")
    kept, added = edges_left(whole, damage)
    if kept + added == 0 or (kept, added) == (whole.total_edge_count, 0):
        lack = "is no damage to repair" if kept else "are no edges left to learn from"
        notice(f"There {lack}. Move the sliders in the sidebar.")
        return
    damage = replace(damage, seed=own.seed)
    with st.container(key="repair-answer", gap=None):
        work, doing = partial(_repairing, graph, damage), "Damaging a copy, and repairing it"
        done = common_outcome(project, graph, "repair", work, doing, damage, damage == _USUAL)
        if done is None:
            return
        answer(done.repair.summary.replace("It", "The edge model", 1))
        aucs = ", and ".join(f"{auc:.2f} for {_AUCS[kind]}" for kind, auc in done.aucs.items())
        st.caption(
            "It saw no labels, and not the original graph. Each side is laid out by its own edges."
            + (f" AUC {aucs}." if aucs else "")
        )
    with side:
        edges = done.repair.edges
        edges_download(graph, edges, lambda: done.scored.origins.kinds(edges))
        with st.container(key="repair-scores", gap="xsmall"):
            scores = _scores(project, done, damage)
    _pictures(project, done, scores)


def _repairing(graph: Graph, damage: Settings) -> Generator[float | Repaired, None, None]:
    kept, added = damage.edges_kept, damage.edges_added
    scored = score_edges(graph, edges_kept=kept, edges_added=added, seed=damage.seed)
    yield 0.2
    given = scored.model.doubtful
    theta = Theta(given.sources, given.targets, given.values, np.ones(len(given), bool))
    # The search for missing links is the slow part, so it waits until some are missing.
    repair = Repair.by(scored.model.theta if len(scored.origins.deleted) else theta, scored.origins)
    yield 0.4
    graphs = [
        replace(graph, adjacency=adjacency, derived={})
        for adjacency in (scored.adjacency, repair.edges.adjacency(graph.node_count))
    ]
    after = Geometry.of(graphs[1], layout(graphs[1]))
    yield 0.7
    before = Geometry.of(graphs[0], turned_like(rounded(layout(graphs[0])), after.positions))
    after = replace(after, origin=before.positions)
    yield Repaired(scored, repair, graphs[1].adjacency, model_aucs(scored), before, after)


def _scores(project: Project, done: Repaired, damage: Settings) -> RepairScores | None:
    graph, labels = project.graph, project.labels
    usual = damage == _USUAL and labels == default_labels(graph, 0)
    if graph.unedited.classes and not (len(labels.train) and len(labels.test)):
        graph = graph.unedited
        labels = random_per_class(graph, _LABELS_A_CLASS, damage.seed)
    if not len(labels.train) or not len(labels.test):
        st.caption("Accuracy needs labelled nodes to train on, and others to test on.")
        return None
    work = partial(
        scoring_repair, graph, labels, done.scored.adjacency, done.adjacency, damage.seed
    )
    doing = "Training on each graph"
    scores = common_outcome(project, graph, "repair-scores", work, doing, (damage, labels), usual)
    if scores:
        rows = {
            "GCN, damaged graph": scores.damaged,
            "GCN, repaired graph": scores.repaired,
            "LDS+, damaged graph": scores.lds_plus,
            "GCN, original graph": scores.undamaged,
        }
        html_table(["Model", "Test"], ([name, f"{each:.1%}"] for name, each in rows.items()))
        drawn = "" if labels is project.labels else ", drawn at random"
        st.caption(
            f"Each fits the same {count_of(scores.labels_fitted, 'label')}{drawn}. LDS+ weighs "
            "edges by θ instead of cutting them, and also learns from its own predictions. This is "
            "one seed."
        )
    return scores


def _pictures(project: Project, done: Repaired, scores: RepairScores | None) -> None:
    repair, origins, graph = done.repair, done.repair.origins, project.graph
    look, removed, proposed = class_look(graph, project.run), repair.removed, repair.proposed
    damaged = replace(
        look,
        edge_strength=~origins.start.among(removed),
        overlays=[
            overlay("Removed rightly", removed & origins.random, palette.RIGHT, 1),
            overlay("Removed wrongly", removed - origins.random, palette.WRONG, 0.45),
        ],
    )
    repaired = replace(
        look,
        overlays=[
            overlay("Random, but kept", origins.random - removed, palette.WRONG, 0.15),
            overlay("Proposed", proposed - origins.deleted, palette.LEARNED, 0.4),
            overlay("Put back", proposed & origins.deleted, palette.INK, 0.8),
        ],
    )
    sides = (
        ("damaged", done.before, damaged, done.scored.adjacency, scores and scores.damaged),
        ("repaired", done.after, repaired, done.adjacency, scores and scores.repaired),
    )
    for column, (key, geometry, shown, adjacency, score) in zip(
        st.columns(2, gap="xsmall"), sides, strict=True
    ):
        facts = [count_of(adjacency.nnz // 2, "edge")]
        if not np.isnan(share := homophily(Theta.certain(adjacency), graph.truth)):
            facts.append(f"{share:.0%} within a class")
        with column.container(key=f"{key}-pane", gap="xxsmall"):
            heading(key.title() + ("" if score is None else f": GCN {score:.1%}"), *facts)
            graph_view(geometry, key=key, height=_HEIGHT, search=False)
            paint(key, shown)
