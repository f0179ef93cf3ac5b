"""How the original graph, the learned one and their difference are painted."""

from dataclasses import replace

import numpy as np

from gcnviz.core.edges import Edges, Theta
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.origins import Origins
from gcnviz.drawing import palette
from gcnviz.drawing.figures.drawing import theta_opacity
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import class_look
from gcnviz.ui.edges.runs.node_view import MOST_LEARNED
from gcnviz.ui.edges.runs.state import Changes, RunView
from gcnviz.ui.graph_view import Field, Overlay, Paint

AMBER = palette.class_colours(2)[1]
_CHOSEN = palette.WRONG
_KEPT = 0.6


def nodes(project: Project, view: RunView) -> Paint:
    """Colours, tooltips and selection, which all the views share."""
    look = class_look(view.run.graph, view.run)
    use = Field("Label", _label_uses(view), ["fits the weights", "fits θ", "stops", "is fitted"])
    look = replace(look, selected=project.selected, fields=[*look.fields, use])
    if view.ringed is None:
        return look
    return replace(look, emphasis=marking(look, view.ringed), ringed=view.ringed)


def original(look: Paint, view: RunView, changes: Changes) -> Paint:
    shown = view.start.among(changes.kept) | view.start.among(changes.weakened)
    return replace(
        _filtered(look, changes),
        edge_strength=shown & ~view.start.among(view.run.origins.random),
        overlays=damage_overlays(view.run.origins, changes.marked, deleted=False),
    )


def learned(look: Paint, view: RunView, changes: Changes) -> Paint:
    """Every pair at or above the threshold, with the opacity of its θ."""
    given = changes.kept | changes.weakened
    passing = given[given.values >= view.threshold]
    strength = replace(passing, values=_opacity(passing)).values_at(view.start)
    overlays = [_added(changes), *_of_selected(look, view, changes)]
    return replace(_filtered(look, changes), edge_strength=strength, overlays=overlays)


def difference(look: Paint, view: RunView, changes: Changes) -> Paint:
    """Only the nodes that an added or a weakened edge touches keep their colour."""
    added, weakened, kept = changes.drawn, changes.weakened, changes.kept
    look = _filtered(look, changes)
    if look.emphasis is None and len(added) + len(weakened):
        look = replace(look, emphasis=marking(look, ends(added, weakened)))
    by_rank = np.linspace(1, 0.6, len(weakened))
    return replace(
        look,
        edge_strength=np.zeros(len(view.start), bool),
        overlays=[
            Overlay("Kept", kept.sources, kept.targets, _KEPT * _opacity(kept), palette.UNDECIDED),
            _added(changes),
            Overlay("Weakened", weakened.sources, weakened.targets, by_rank, palette.INK, True),
            *_of_selected(look, view, changes),
        ],
    )


def with_chosen(look: Paint, chosen: Theta) -> Paint:
    """Make the rows chosen in the table stand out from everything else."""
    if len(chosen) == 0:
        return look
    joined = ends(chosen)
    bold = Overlay("Chosen in the table", chosen.sources, chosen.targets, colour=_CHOSEN)
    return replace(
        look,
        overlays=[*look.overlays, bold],
        ringed=joined,
        emphasis=marking(look, joined),
    )


def damage_overlays(origins: Origins, marked: np.ndarray | None, deleted: bool) -> list[Overlay]:
    layers = [("Random", origins.random, AMBER), ("Deleted", origins.deleted, palette.INK)]
    overlays = []
    for name, pairs, colour in layers[: 1 + deleted]:
        if marked is not None:
            pairs = pairs[pairs.touching(marked)]
        if len(pairs):
            faint = np.full(len(pairs), 0.5)
            overlays.append(Overlay(name, pairs.sources, pairs.targets, faint, colour))
    return overlays


def _added(changes: Changes) -> Overlay:
    drawn = changes.drawn
    return Overlay("Added", drawn.sources, drawn.targets, _opacity(drawn))


def _opacity(pairs: Edges) -> np.ndarray:
    """What passes the threshold is never quite invisible."""
    return theta_opacity(pairs.values).clip(min=0.1)


def _of_selected(look: Paint, view: RunView, changes: Changes) -> list[Overlay]:
    """The selected node's strongest new pairs that the threshold or the filters left out."""
    if look.selected is None:
        return []
    strongest = view.theta.at_node(look.selected).strongest_new(MOST_LEARNED)
    hidden = strongest - changes.drawn
    return [Overlay("", hidden.sources, hidden.targets, _opacity(hidden), dashed=True)]


def _filtered(look: Paint, changes: Changes) -> Paint:
    """Grey the nodes that neither pass the filter nor have an edge shown to one that does."""
    if changes.marked is None:
        return look
    reached = marking(look, ends(changes.added, changes.weakened, changes.kept))
    return replace(look, emphasis=changes.marked | reached)


def ends(*groups: Edges) -> np.ndarray:
    return np.unique(np.concatenate([each.ends for each in groups]))


def marking(look: Paint, nodes: np.ndarray) -> np.ndarray:
    return np.isin(np.arange(len(look.colouring.codes)), nodes)


def _label_uses(view: RunView) -> np.ndarray:
    task = view.run.task
    uses = np.full(task.node_count, UNKNOWN)
    uses[task.train.nodes] = 0 if len(task.outer) else 3
    uses[task.outer.nodes], uses[task.stopping.nodes] = 1, 2
    return uses
