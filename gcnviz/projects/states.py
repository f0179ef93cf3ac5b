"""One state of a project's history, as facts that name nodes by id, and the change between two."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from gcnviz.core.edits import Edits
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels, pick

Facts = dict[str, dict[str, Any]]
"""Sections of plain JSON values. docs/projects.md has the format."""
Change = dict[str, tuple[dict[str, Any], list[str]]]
"""For each section, the entries that were set, and the keys that were removed."""

_SECTIONS = ("about", "roles", "classes", "renames", "edges", "colours")


def facts_of(source: str, graph: Graph, labels: Labels, before: Facts | None = None) -> Facts:
    """`source` names the unedited graph. Nodes that it lacks keep the roles that they had."""
    roles = before["roles"] if before else {}
    absent = np.array([*roles], object)[graph.locate(roles) < 0]
    roles = {node: roles[node] for node in absent}
    tests_the_rest = labels == pick(graph, labels.train, labels.validation)
    for role in (Role.TRAIN, Role.VALIDATION, *([] if tests_the_rest else [Role.TEST])):
        roles |= dict.fromkeys(graph.ids[labels.roles == role].tolist(), role.name.lower())
    return {
        "about": {"source": source, "test": "the rest" if tests_the_rest else "as listed"},
        "roles": roles,
        "classes": dict(graph.edits.classes),
        "renames": dict(graph.edits.renames),
        "edges": {json.dumps(pair): drawn for pair, drawn in graph.edits.edges.items()},
        "colours": graph.class_slots,
    }


def restored(facts: Facts, like: Graph) -> tuple[Graph, Labels]:
    """`like` is any edit of the same source. What the two have in common stays shared."""
    edges = {tuple(json.loads(pair)): drawn for pair, drawn in facts["edges"].items()}
    edits = Edits(facts["classes"], facts["renames"], edges)
    graph = like.unedited if edits == Edits() else like.with_edits(edits)
    if graph.class_slots != {name: facts["colours"].get(name) for name in graph.classes}:
        graph = replace(graph, kept_slots=facts["colours"], before_edits=graph.unedited)
    rest = Role.TEST if facts["about"]["test"] == "the rest" else Role.NONE
    roles = np.full(graph.node_count + 1, rest, np.uint8)  # The last takes the absent nodes.
    roles[graph.locate(facts["roles"])] = [Role[name.upper()] for name in facts["roles"].values()]
    return graph, Labels(np.where(graph.truth == UNKNOWN, np.uint8(Role.NONE), roles[:-1]))


def change_between(before: Facts, after: Facts) -> Change:
    return {
        name: (
            {key: value for key, value in new.items() if key not in old or old[key] != value},
            [key for key in old if key not in new],
        )
        for name, new in after.items()
        if (old := before.get(name, {})) != new
    }


def after_changes(changes: list[Change]) -> Facts:
    facts: Facts = {name: {} for name in _SECTIONS}
    for change in changes:
        for name, (entries, removed) in change.items():
            facts[name] |= entries
            for key in removed:
                del facts[name][key]
    return facts
