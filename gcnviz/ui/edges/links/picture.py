"""How the links look on the canvas: all of them, or one pair among its evidence."""

from dataclasses import replace

import numpy as np

from gcnviz.analysis.edges.repair import doubted
from gcnviz.analysis.edges.scored import ScoredEdges
from gcnviz.core.edges import Edges
from gcnviz.drawing import palette
from gcnviz.projects.project import Project
from gcnviz.ui.edges.links.state import DOUBTFUL, MISSING, PAGE, pair, reason, state_of, undecided
from gcnviz.ui.edges.panes import class_look, overlay
from gcnviz.ui.graph_view import Field, Focus, Paint
from gcnviz.ui.panels.edge_layers import hand_overlays, readable_count
from gcnviz.ui.panels.flips import flipped_nodes
from gcnviz.ui.panels.landmarks import region_names
from gcnviz.ui.panels.papers import newly_added


def picture(project: Project, scored: ScoredEdges | None, positions: np.ndarray) -> Paint:
    graph, chosen = project.graph, state_of(project).chosen
    look = replace(
        class_look(graph, project.run),
        selected=project.selected,
        captions=region_names(graph, positions),
        new=newly_added(graph),
        overlays=hand_overlays(graph),
    )
    if scored and chosen:
        return _evidence(project, scored, look, *chosen)
    if (flips := flipped_nodes(project)) is not None and (before := project.run_before_edit):
        was = Field("Before the edit", before.predicted, before.graph.classes)
        look = replace(look, ringed=flips, fields=[*look.fields, was])
    if scored is None:
        return look
    lists, most = undecided(scored, graph), readable_count(graph.node_count)
    unlikely = doubted(scored.model.theta)
    # On a clean graph, only those in the list, and never so many that it looks dirty.
    listed = min(state_of(project).rows.get(DOUBTFUL, PAGE), graph.total_edge_count // 20)
    counts = {MISSING: most, DOUBTFUL: max(min(len(unlikely), most), listed)}
    if project.selected is not None:
        lists = {kind: pairs.at_node(project.selected) for kind, pairs in lists.items()}
        counts = {MISSING: 5, DOUBTFUL: len(lists[DOUBTFUL] & unlikely)}
    missing, doubtful = (lists[kind][:count] for kind, count in counts.items())
    layers = (
        overlay("Most doubtful", doubtful, palette.INK, 0.5, dashed=True),
        overlay("Likeliest missing", missing, palette.LEARNED),
    )
    return replace(look, overlays=[*layers, *look.overlays])


def _evidence(project: Project, scored: ScoredEdges, look: Paint, one: int, other: int) -> Paint:
    """The two nodes and their neighbours keep their colour, and the shared ones are joined up."""
    adjacency, ends = scored.adjacency, np.array([one, other])
    shared = reason(scored, one, other).neighbours
    through = Edges.between(np.repeat(ends, len(shared)), np.tile(shared, 2))
    neighbours = shared if len(shared) else adjacency[ends].indices
    lit = np.isin(np.arange(project.graph.node_count), [*ends, *neighbours])
    link = overlay("Missing", pair(one, other), palette.LEARNED)
    if adjacency[one, other]:
        link = overlay("This edge", pair(one, other), palette.INK, dashed=True)
    at_ends = Edges.of(project.graph.adjacency).touching(np.isin(np.arange(len(lit)), ends))
    return replace(
        look,
        selected=None,
        emphasis=lit,
        ringed=ends,
        edge_strength=np.where(at_ends, 1, 0.3),
        overlays=[overlay("To shared neighbours", through, palette.INK, 0.4), link],
        focus=Focus(np.append(ends, shared), state_of(project).turn),
    )
