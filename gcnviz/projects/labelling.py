"""A person's edits to the labels and classes. Each is one step that Undo takes back."""

from dataclasses import replace

import numpy as np

from gcnviz.core import labels as choose
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.projects.project import Project


def tidy(name: str | None) -> str | None:
    """A class name as typed, without stray spaces."""
    return " ".join((name or "").split()) or None


def add(project: Project, nodes: np.ndarray, name: str | None) -> int:
    """Train on these nodes, giving the class `name` to those that the source left blank.

    One node may be reassigned, but a lasso leaves earlier assignments alone. Returns how many
    nodes were passed over for want of a class.
    """
    graph = project.graph
    blank = (project.original.graph if len(nodes) == 1 else graph).truth[nodes] == UNKNOWN
    if name is not None:
        graph = _with_class(graph, nodes[blank], name)
    project.relabel(choose.adding(graph, project.labels, nodes), graph)
    return int(np.count_nonzero(graph.truth[nodes] == UNKNOWN))


def assign(project: Project, nodes: np.ndarray, name: str) -> None:
    """Train on these nodes as this class, whatever class they had."""
    graph = _with_class(project.graph, nodes, name)
    project.relabel(choose.adding(graph, project.labels, nodes), graph)


def remove(project: Project, nodes: np.ndarray) -> None:
    """Stop showing these nodes to the model. Assigned classes go too, lest they count as truth."""
    assigned = (project.original.graph.truth[nodes] == UNKNOWN) & (
        project.graph.truth[nodes] != UNKNOWN
    )
    graph = _with_class(project.graph, nodes[assigned], None)
    project.relabel(choose.removing(graph, project.labels, nodes), graph)


def rename(project: Project, old: str, new: str) -> None:
    """Renaming a class to the name of another merges the two."""
    graph = project.graph
    members = np.flatnonzero(graph.truth == graph.classes.index(old))
    slots = {new: graph.class_slots[old]} | graph.class_slots
    project.relabel(project.labels, replace(_with_class(graph, members, new), kept_slots=slots))


def _with_class(graph: Graph, nodes: np.ndarray, name: str | None) -> Graph:
    return graph.with_classes(dict.fromkeys(graph.ids[nodes], name)) if len(nodes) else graph
