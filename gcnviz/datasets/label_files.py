"""Labels from a table (`id`, and optionally `class` and `role`) or from a mapping."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels, pick
from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets.decoding import loose, plain
from gcnviz.datasets.files import gather
from gcnviz.datasets.formats import read_table_file
from gcnviz.datasets.literature.identifiers import ID_COLUMNS, OTHER_IDS
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.assembly import read_roles
from gcnviz.datasets.tables.classes import class_names
from gcnviz.datasets.tables.links import ABSENT, locate, read_ids
from gcnviz.datasets.tables.table import Column, Table, cell_text

_NAMING = (*headers.ID, *map(headers.key, ID_COLUMNS), "name", *headers.TITLE, "idattribute")
"""The columns that can say which node is meant."""


@dataclass(frozen=True, eq=False)
class LabelRows:
    """What a labels file says, for each of its rows that names a node of the graph."""

    nodes: np.ndarray
    classes: tuple[str | None, ...]
    """In the graph's spelling; None where the file gives none."""
    roles: tuple[Role, ...]
    unknown: tuple[str, ...]
    """The ids in the file that are not in the graph."""


def read_label_rows(graph: Graph, file: Any) -> LabelRows:
    """`file` is a path or a `File`. With no role, a row is trained on if it has a class."""
    table = _table(file)
    ids, classes, roles = _columns(table)
    read_ids(ids)
    nodes = _find_nodes(graph, ids.values, ids.key)
    found = nodes != ABSENT
    if not found.any():
        raise ids.fault(0, f"is not a node of {graph.name}, and nor is any other id in the file")
    if (again := pd.Index(nodes).duplicated() & found).any():
        raise ids.fault(again.argmax(), "names the same node as an earlier row")

    stated = np.zeros(len(table), np.uint8) if roles is None else read_roles(roles)
    names = np.full(len(table), None, object)
    if classes is not None:
        # Whatever a row that is trained on calls its class, such as N/A, is a class.
        real = {*graph.classes, *classes.texts[_is_shown(stated)]} - {""}
        names = _in_graph_spelling(class_names(classes, real)[0], graph)
    given = np.where(pd.notna(names) | (classes is None), Role.TRAIN, Role.NONE)
    if roles is not None:
        given = np.where(roles.blank, given, stated)
    classless = found & _is_shown(given) & pd.isna(names) & (graph.truth[nodes] == UNKNOWN)
    if classless.any():
        raise ids.fault(classless.argmax(), "has no class, here or in the graph")
    return LabelRows(
        nodes[found], tuple(names[found]), tuple(map(Role, given[found])), tuple(ids.values[~found])
    )


def read_labels(graph: Graph, file: Any) -> tuple[Graph, Labels]:
    """The graph with the file's classes, and the file's roles.

    A node with no class in the file keeps the one it has. If no node is marked `test`, all the
    others of known class are tested on.
    """
    rows = read_label_rows(graph, file)
    nodes, roles = rows.nodes, np.array(rows.roles)
    named = zip(graph.ids[nodes], rows.classes, strict=True)
    if assigned := {node: name for node, name in named if name is not None}:
        graph = graph.with_classes(assigned)
    if rows.unknown:
        ids = count_of(len(rows.unknown), "id")
        note = f"Passed over {ids} of the labels file that the graph lacks: {listed(rows.unknown)}."
        graph = replace(graph, notes=(*graph.notes, note))
    labels = pick(graph, nodes[roles == Role.TRAIN], nodes[roles == Role.VALIDATION])
    if Role.TEST in roles:
        labels.roles[np.setdiff1d(labels.test, nodes[roles == Role.TEST])] = Role.NONE
    return graph, labels


def labels_from(graph: Graph, given: Any) -> tuple[Graph, Labels]:
    """The same for a mapping or Series from ids to classes, or for a list of ids of known class.

    1.0 is the class 1, and None or NaN is no label.
    """
    is_list = isinstance(given, Iterable) and not hasattr(given, "items")
    if isinstance(given, pd.DataFrame) or not (is_list or hasattr(given, "items")):
        raise InputError(
            "labels must be a mapping or Series from ids to classes, a list of ids, or a file's "
            f"path, not a {type(given).__name__}"
        )
    pairs = [(node, None) for node in given] if is_list else list(given.items())
    if is_list and pairs and all(isinstance(n, tuple) and len(n) == 2 for n, _ in pairs):
        pairs, is_list = [pair for pair, _ in pairs], False
    if not all(pd.api.types.is_scalar(each) for pair in pairs for each in pair):
        raise InputError("each label's id and class must be text or a number")
    pairs = [(node, name) for node, name in pairs if is_list or not pd.isna(name)]
    ids = np.array([n if isinstance(n, str) else cell_text(n) for n, _ in pairs], object)
    nodes = _find_nodes(graph, ids, "id")
    if (nodes == ABSENT).any():
        raise InputError(f"{graph.name} has no node with id {ids[nodes.argmin()]!r}")
    if is_list:
        if (classless := graph.truth[nodes] == UNKNOWN).any():
            raise InputError(f"node {ids[classless.argmax()]!r} has no class to train on")
        return graph, pick(graph, nodes)
    names = [name if name in graph.classes else plain(cell_text(name)) or None for _, name in pairs]
    spelled = _in_graph_spelling(np.array(names, object), graph)
    graph = graph.with_classes(dict(zip(graph.ids[nodes], spelled, strict=True)))
    return graph, pick(graph, nodes)


def _is_shown(roles: np.ndarray) -> np.ndarray:
    return np.isin(roles, (Role.TRAIN, Role.VALIDATION))


def _find_nodes(graph: Graph, names: np.ndarray, header: str) -> np.ndarray:
    """By id, unless the graph has a column of the header's name, or one that finds more."""
    by_id = locate(names, pd.Index(graph.ids, dtype=object))
    same = [] if header == "id" else headers.matching(graph.attributes, (header,))
    if not same and (by_id != ABSENT).all():
        return by_id

    def by_column(name: str) -> np.ndarray:
        values = graph.attributes[name].map(cell_text).reset_index(drop=True)
        values = values.str.split("|").explode() if name == OTHER_IDS else values
        values = values[values != ""].drop_duplicates(keep=False)
        return np.append(values.index, ABSENT)[locate(names, pd.Index(values, dtype=object))]

    others = headers.matching(graph.attributes, (*_NAMING, *headers.NAME, headers.key(OTHER_IDS)))
    searches = [*map(by_column, same), by_id, *map(by_column, others)]
    nodes = max(searches, key=lambda found: (found != ABSENT).sum())
    # Papers from several databases go by several kinds of id. A bare number could be anything.
    telling = np.array([not plain(name).isdecimal() for name in names], bool)
    for found in searches:
        nodes = np.where((nodes == ABSENT) & telling, found, nodes)
    return nodes


def _table(source: Any) -> Table:
    files = gather([source], lambda name: True)
    if len(files) != 1:
        raise InputError(f"labels must be one file, not {len(files)}")
    if files[0].suffix == ".gcnviz":
        raise InputError(
            f"{files[0].name}: this is a saved gcnviz file, not labels; open it as a graph"
        )
    table = max(read_table_file(files[0]), key=lambda each: (bool(each.named(_NAMING)), len(each)))
    if not len(table):
        raise InputError(f"{table.where}: there are no labels below the header")
    return table


def _columns(table: Table) -> tuple[Column, Column | None, Column | None]:
    if not table.has_header:
        ids, classes, roles = [*table.columns.values(), None, None][:3]
        assert ids is not None
        return ids, classes, roles
    ids, classes, roles = (
        next(iter(table.named(words)), None) for words in (_NAMING, headers.CLASS, headers.SPLIT)
    )
    others = [column for column in table.columns.values() if column not in (ids, roles)]
    if ids is None:
        raise InputError(
            f"{table.where}: labels need a column 'id', and may have 'class' and 'role'; it has "
            f"{listed(table.columns)}"
        )
    # A lone other column is the class, whatever it is called, unless it only describes the node.
    if classes is None and len(others) == 1 and others[0].key not in (*_NAMING, *headers.NAME):
        classes = others[0]
    return ids, classes, roles


def _in_graph_spelling(names: np.ndarray, graph: Graph) -> np.ndarray:
    spellings = {loose(name): name for name in graph.classes}
    return np.array(
        [n if n is None or n in graph.classes else spellings.get(loose(n), n) for n in names],
        object,
    )
