"""How the original graph, the learned one and their difference are painted."""

from dataclasses import replace

import numpy as np

from gcnviz import palette
from gcnviz.analysis.edges.pairs import Damage, among, keys, touching
from gcnviz.graph import UNKNOWN
from gcnviz.snapshot import Theta
from gcnviz.ui.edge_layers import theta_opacity
from gcnviz.ui.edges.study import Changes, Study
from gcnviz.ui.graph_view import Colouring, Field, Overlay, Paint
from gcnviz.ui.project import Project

_, DAMAGED, *_ = palette.class_colours(2)
_CHOSEN = palette.WRONG
_BACKGROUND = 0.45


def nodes(project: Project, study: Study) -> Paint:
    """Colours, tooltips and selection, which all the views share."""
    graph, run = study.run.graph, study.run
    title = "Class, or prediction" if (graph.truth == UNKNOWN).any() else "True class"
    fields = [
        Field("True class", graph.truth, graph.classes),
        Field("Predicted", run.predicted, graph.classes),
        Field("Label", _label_uses(study), ["fits the weights", "fits θ", "stops", "is fitted"]),
    ]
    look = Paint(
        Colouring.by_class(study.node_classes, graph.classes, title),
        selected=project.selected,
        fields=fields,
    )
    if project.highlight:
        lit = project.highlight[1]
        return replace(look, emphasis=np.isin(np.arange(graph.node_count), lit), ringed=lit[:500])
    return look


def original(look: Paint, study: Study, changes: Changes, marked: np.ndarray | None) -> Paint:
    shown = among(study.start, changes.kept) | among(study.start, changes.weakened)
    return replace(
        _filtered(look, changes, marked),
        edge_strength=shown & ~among(study.start, study.damage.random),
        overlays=damage_overlays(study.damage, marked, deleted=False),
    )


def learned(look: Paint, study: Study, changes: Changes, marked: np.ndarray | None) -> Paint:
    """Every pair at or above the threshold, with the opacity of its θ."""
    strength = np.zeros(len(study.start.values), np.float32)
    for given in (changes.kept, changes.weakened):
        passing = given[given.values >= study.threshold]
        strength[np.searchsorted(keys(study.start), keys(passing))] = _opacity(passing)
    return replace(
        _filtered(look, changes, marked), edge_strength=strength, overlays=[_added(changes)]
    )


def difference(look: Paint, study: Study, changes: Changes, marked: np.ndarray | None) -> Paint:
    weakened = changes.weakened
    by_rank = np.linspace(1, 0.6, len(weakened.values))
    return replace(
        _filtered(look, changes, marked),
        edge_strength=among(study.start, changes.kept) * (_BACKGROUND if marked is None else 1),
        overlays=[
            _added(changes),
            Overlay("Weakened", weakened.sources, weakened.targets, by_rank, palette.WEAKENED),
        ],
    )


def with_chosen(look: Paint, chosen: Theta) -> Paint:
    """Make the rows chosen in the table stand out from everything else."""
    if len(chosen.values) == 0:
        return look
    ends = np.union1d(chosen.sources, chosen.targets)
    bold = Overlay("Chosen in the table", chosen.sources, chosen.targets, colour=_CHOSEN)
    lit = np.isin(np.arange(len(look.colouring.codes)), ends)
    return replace(look, overlays=[*look.overlays, bold], ringed=ends, emphasis=lit)


def damage_overlays(damage: Damage, marked: np.ndarray | None, deleted: bool) -> list[Overlay]:
    layers = [("Random", damage.random, DAMAGED), ("Deleted", damage.deleted, palette.WEAKENED)]
    overlays = []
    for name, pairs, colour in layers[: 1 + deleted]:
        if marked is not None:
            pairs = pairs[touching(pairs, marked)]
        if len(pairs.values):
            faint = np.full(len(pairs.values), 0.5)
            overlays.append(Overlay(name, pairs.sources, pairs.targets, faint, colour))
    return overlays


def _added(changes: Changes) -> Overlay:
    return Overlay("Added", changes.added.sources, changes.added.targets, _opacity(changes.added))


def _opacity(pairs: Theta) -> np.ndarray:
    """What passes the threshold is never quite invisible."""
    return theta_opacity(pairs.values).clip(min=0.1)


def _filtered(look: Paint, changes: Changes, marked: np.ndarray | None) -> Paint:
    """Grey the nodes that neither pass the filter nor have an edge shown to one that does."""
    if marked is None:
        return look
    lit = marked.copy()
    for pairs in (changes.added, changes.weakened, changes.kept):
        lit[pairs.sources] = lit[pairs.targets] = True
    return replace(look, emphasis=lit)


def _label_uses(study: Study) -> np.ndarray:
    task = study.run.task
    uses = np.full(task.node_count, UNKNOWN)
    uses[task.train.nodes] = 0 if len(task.outer) else 3
    uses[task.outer.nodes], uses[task.stopping.nodes] = 1, 2
    return uses
