"""Edits as functions of a graph and its labels, so that they can be made on the latest state.

Each is built from positions in the graph that the person saw, and finds them again by id.
"""

from dataclasses import replace
from typing import Literal

import numpy as np

from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels, adding, pick, removing
from gcnviz.core.phrases import count_of
from gcnviz.datasets.label_files import LabelRows
from gcnviz.projects.document import Edit

Overwrites = Literal["blank", "assigned", "any"]
"""Which classes give way to a new one: none, those that the person assigned, or all."""
_SHOWN = (Role.TRAIN, Role.VALIDATION)


def labelled(seen: Graph, nodes: np.ndarray, name: str | None, overwrites: Overwrites) -> Edit:
    def edit(graph: Graph, labels: Labels) -> tuple[Graph, Labels]:
        found = _again(seen, nodes, graph)
        gives_way = overwrites == "any" or (graph.assigned & (overwrites == "assigned"))
        changed = found[((graph.truth == UNKNOWN) | gives_way)[found]]
        if name is not None and len(changed):
            graph = graph.with_classes(dict.fromkeys(graph.ids[changed], name))
        return graph, adding(graph, labels, found)

    return edit


def unlabelled(seen: Graph, nodes: np.ndarray) -> Edit:
    """An assigned class goes with its label, and uncovers the source's."""

    def edit(graph: Graph, labels: Labels) -> tuple[Graph, Labels]:
        found = _again(seen, nodes, graph)
        found = found[np.isin(labels.roles[found], _SHOWN)]
        if len(found) == 0:
            return graph, labels
        graph = _without_classes(graph, found)
        return graph, removing(graph, labels, found)

    return edit


def with_roles(seen: Graph, chosen: Labels) -> Edit:
    """Whatever else is chosen, a class that the person assigned stays a label."""

    def edit(graph: Graph, labels: Labels) -> tuple[Graph, Labels]:
        roles = (
            np.append(chosen.roles, Role.NONE)[seen.locate(graph.ids)]
            if graph.ids is not seen.ids
            else chosen.roles
        )
        theirs = graph.assigned & np.isin(labels.roles, _SHOWN) & ~np.isin(roles, _SHOWN)
        roles = np.select([graph.truth == UNKNOWN, theirs], [Role.NONE, Role.TRAIN], roles)
        return graph, Labels(roles.astype(np.uint8))

    return edit


def from_file(seen: Graph, rows: LabelRows, replaces: bool) -> Edit:
    """The file's classes and roles, beside the present labels or in their place."""

    def edit(graph: Graph, labels: Labels) -> tuple[Graph, Labels]:
        nodes, given = graph.locate(seen.ids[rows.nodes]), np.array(rows.roles)
        named = {
            graph.ids[at]: name
            for at, name in zip(nodes, rows.classes, strict=True)
            if name and at >= 0
        }
        nodes, given = nodes[nodes >= 0], given[nodes >= 0]
        roles = np.where(np.isin(labels.roles, _SHOWN), labels.roles, Role.NONE)
        dropped = roles != Role.NONE
        if replaces:
            roles[:] = Role.NONE
        roles[nodes] = np.where((given == Role.NONE) & (not replaces), roles[nodes], given)
        dropped &= ~np.isin(roles, _SHOWN)
        graph = _without_classes(graph, np.flatnonzero(dropped)).with_classes(named)
        result = pick(
            graph, np.flatnonzero(roles == Role.TRAIN), np.flatnonzero(roles == Role.VALIDATION)
        )
        if Role.TEST in given:
            result.roles[(result.roles == Role.TEST) & (roles != Role.TEST)] = Role.NONE
        return graph, result

    return edit


def renamed(old: str, new: str) -> Edit:
    """Renaming a class to the name of another merges the two."""

    def edit(graph: Graph, labels: Labels) -> tuple[Graph, Labels]:
        if old not in graph.classes:
            return graph, labels
        edits, slots = graph.edits, {new: graph.class_slots[old]} | graph.class_slots
        renames = {name: name for name in graph.unedited.classes} | dict(edits.renames)
        renames = {name: new if now == old else now for name, now in renames.items()}
        edits = replace(
            edits,
            classes={node: new if name == old else name for node, name in edits.classes.items()},
            renames={name: now for name, now in renames.items() if name != now},
        )
        edited = graph.with_edits(edits)
        return (graph if edited is graph else replace(edited, kept_slots=slots)), labels

    return edit


def with_edges(seen: Graph, added: Edges | None, removed: Edges | None) -> tuple[str, Edit]:
    """The edit, after its description."""
    wanted = [(pairs, drawn) for pairs, drawn in ((added, True), (removed, False)) if pairs]

    def edit(graph: Graph, labels: Labels) -> tuple[Graph, Labels]:
        edges = dict(graph.edits.edges)
        for pairs, drawn in wanted:
            ones, others = (graph.locate(seen.ids[end]) for end in (pairs.sources, pairs.targets))
            source = graph.unedited
            exists = (source.own_adjacency if drawn else source.adjacency)[ones, others] > 0
            for one, other, is_edge in zip(ones, others, exists, strict=True):
                first, second = sorted(graph.ids[[one, other]])
                if min(one, other) >= 0 and is_edge != drawn:
                    edges[first, second] = drawn
                else:
                    edges.pop((first, second), None)
        return graph.with_edits(replace(graph.edits, edges=edges)), labels

    words = (
        f"{'drew' if drawn else 'cut'} {count_of(len(pairs), 'edge')}" for pairs, drawn in wanted
    )
    return " and ".join(words).capitalize(), edit


def _again(seen: Graph, nodes: np.ndarray, graph: Graph) -> np.ndarray:
    found = np.asarray(nodes, np.int64) if graph.ids is seen.ids else graph.locate(seen.ids[nodes])
    return found[found >= 0]


def _without_classes(graph: Graph, nodes: np.ndarray) -> Graph:
    gone = set(graph.ids[nodes[graph.assigned[nodes]]])
    classes = {node: name for node, name in graph.edits.classes.items() if node not in gone}
    return graph.with_edits(replace(graph.edits, classes=classes))
