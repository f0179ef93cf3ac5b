"""A new version of a project's source: the nodes that it keeps, and the edits that follow them."""

import json

import numpy as np
import pandas as pd

from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import default_labels
from gcnviz.projects import sources
from gcnviz.projects.document import Content
from gcnviz.projects.states import facts_of, restored


def likeness(old: Graph, new: Graph) -> float:
    """The share of the old graph's nodes that the new one has too.

    Ids alone can be row numbers, which any two files share, so they count only under one name.
    The same nodes in other classes are another task, and not a new version.
    """
    places = successors(old, new)
    was, now = (
        old.class_names(old.truth)[places >= 0],
        new.class_names(new.truth[places[places >= 0]]),
    )
    known = pd.notna(was) & pd.notna(now)
    if 2 * np.count_nonzero((was != now)[known]) > np.count_nonzero(known):
        return 0.0
    alike = _same_content(old, new) >= 0
    if old.name == new.name and not _content_columns(old, new):
        alike = new.locate(old.ids) >= 0
    elif not _numbers_rows(old):
        alike |= new.locate(old.ids) >= 0
    return np.count_nonzero(alike) / old.node_count


def successors(old: Graph, new: Graph) -> np.ndarray:
    """Where each old node is in the new version; -1 if it has gone.

    A node is found by its id. But an id may be corrected, and a row number moves when a row is
    added, so then it is found by its title, or else by its other cells.
    """
    by_id, by_content = new.locate(old.ids), _same_content(old, new)
    first, second = (by_content, by_id) if _numbers_rows(old) else (by_id, by_content)
    if _numbers_rows(old) and (by_content != by_id)[by_content >= 0].any():
        second = _between_found_rows(by_content, new.node_count)
    return np.where(first >= 0, first, np.where(np.isin(second, first), -1, second))


def carried_over(before: Content, new: Graph) -> Content:
    """The state on a new version of its source. Edits of nodes that have gone wait for them."""
    assert before.facts is not None
    old, facts = before.graph.unedited, before.facts
    places = successors(old, new)
    moved = dict(zip(old.ids[places >= 0], new.ids[places[places >= 0]], strict=True))
    taken = set(old.ids[new.locate(old.ids) >= 0]) | set(moved.values())

    def follow(node: str) -> str | None:
        """None if it has gone and another node has its id. The history still has its edits."""
        return moved.get(node, None if node in taken else node)

    def by_new_id(section: str) -> dict[str, str]:
        return {to: value for node, value in facts[section].items() if (to := follow(node))}

    pairs = ((list(map(follow, json.loads(pair))), how) for pair, how in facts["edges"].items())
    edges = {json.dumps(sorted(filter(None, pair))): how for pair, how in pairs if all(pair)}
    roles = _roles_of_newly_known(before, new, places) | by_new_id("roles")
    facts = facts | {"roles": roles, "classes": by_new_id("classes"), "edges": edges}
    graph, labels = restored(facts, new)
    return Content(graph, labels, facts_of(sources.file_name(new), graph, labels, facts))


def _roles_of_newly_known(before: Content, new: Graph, places: np.ndarray) -> dict[str, str]:
    """A class that the new version is the first to give has the role that it would on opening."""
    was_known = places[(places >= 0) & (before.graph.unedited.truth != UNKNOWN)]
    roles = np.delete(default_labels(new, seed=0).roles, was_known)
    ids = np.delete(new.ids, was_known)
    return {node: Role(role).name.lower() for node, role in zip(ids, roles, strict=True) if role}


def _numbers_rows(graph: Graph) -> bool:
    first = str(graph.ids[0])
    return first in ("0", "1") and graph.ids.tolist() == [
        *map(str, range(int(first), int(first) + graph.node_count))
    ]


def _between_found_rows(places: np.ndarray, node_count: int) -> np.ndarray:
    """A row that was not found is still itself if the found rows either side moved alike."""
    shifts = pd.Series(places - np.arange(len(places))).where(places >= 0)
    before, after = shifts.ffill().fillna(0), shifts.bfill().fillna(node_count - len(places))
    return np.where(before == after, np.arange(len(places)) + before, -1).astype(np.int64)


def _content_columns(old: Graph, new: Graph) -> list[tuple[np.ndarray, np.ndarray]]:
    if old.titles is not None and new.titles is not None:
        return [(old.titles, new.titles)]
    shared = [name for name in old.attributes if name in new.attributes]
    return [(old.attributes[name].to_numpy(), new.attributes[name].to_numpy()) for name in shared]


def _same_content(old: Graph, new: Graph) -> np.ndarray:
    """Where each old node's title, or else its cells, are in the new one, if in one row only."""
    if not (columns := _content_columns(old, new)):
        return np.full(old.node_count, -1)
    was, now = (
        pd.util.hash_pandas_object(pd.DataFrame(dict(enumerate(side))).astype(str), index=False)
        for side in zip(*columns, strict=True)
    )
    unique = now[~now.duplicated(keep=False)]
    places = np.append(unique.index, -1)[pd.Index(unique).get_indexer(was)]
    return np.where(was.duplicated(keep=False), -1, places)
