"""A person's edits to the labels and classes. Each is one step that Undo takes back."""

import numpy as np

from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.phrases import count_of, quoted
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.label_files import LabelRows
from gcnviz.projects import editing
from gcnviz.projects.project import Project


def spelled(graph: Graph, name: str | None, besides: str | None = None) -> str | None:
    """A class name as typed, without stray spaces, and as the graph spells it if it has it."""
    name = " ".join((name or "").split()) or None
    if name is None or name in graph.classes:
        return name
    alike = (each for each in graph.classes if each != besides and loose(each) == loose(name))
    return next(alike, name)


def add(project: Project, nodes: np.ndarray, name: str | None, corrects: bool = False) -> int:
    """Train on these nodes, giving the class `name` to those that have none.

    With `corrects`, it also replaces a class that the person assigned. Returns how many nodes were
    passed over for want of a class.
    """
    graph, name = project.graph, spelled(project.graph, name)
    edit = editing.labelled(graph, nodes, name, "assigned" if corrects else "blank")
    project.edit(f"Labelled {_named(graph, nodes)}", edit)
    return 0 if name else int(np.count_nonzero(graph.truth[nodes] == UNKNOWN))


def assign(project: Project, nodes: np.ndarray, name: str) -> None:
    """Train on these nodes as this class, whatever class they had."""
    graph, given = project.graph, spelled(project.graph, name)
    edit = editing.labelled(graph, nodes, given, "any")
    project.edit(f"Labelled {_named(graph, nodes)} as {quoted(given)}", edit)


def remove(project: Project, nodes: np.ndarray) -> None:
    """Stop showing these nodes to the model."""
    graph = project.graph
    what = "every node" if len(nodes) == graph.node_count else _named(graph, nodes)
    project.edit(f"Unlabelled {what}", editing.unlabelled(graph, nodes))


def rename(project: Project, old: str, new: str) -> None:
    new = spelled(project.graph, new, besides=old) or old
    project.edit(f"Renamed {quoted(old)} to {quoted(new)}", editing.renamed(old, new))


def apply_file(project: Project, seen: Graph, rows: LabelRows, name: str, replaces: bool) -> None:
    verb = "Replaced the labels with those" if replaces else "Added the labels"
    project.edit(f"{verb} of {quoted(name)}", editing.from_file(seen, rows, replaces))


def _named(graph: Graph, nodes: np.ndarray) -> str:
    if len(nodes) != 1:
        return count_of(len(nodes), "node")
    title = None if graph.titles is None else graph.titles[nodes[0]]
    return quoted(title if isinstance(title, str) and title else graph.ids[nodes[0]])
