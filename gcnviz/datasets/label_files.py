"""Labels from a table: `id`, and optionally `class` and `role`."""

from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels, pick
from gcnviz.core.phrases import listed
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.files import gather
from gcnviz.datasets.readers import delimited, workbook
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.assembly import read_roles
from gcnviz.datasets.tables.classes import class_names
from gcnviz.datasets.tables.links import ABSENT, locate, read_ids
from gcnviz.datasets.tables.table import Column, Table


def read_labels(graph: Graph, file: Any) -> tuple[Graph, Labels]:
    """The graph with the file's classes, and the file's roles. `file` is a path or a `File`.

    A node with no class in the file keeps the one it has. With no role, a node is trained on,
    unless its cell in the class column is blank. If no node is marked `test`, all the others of
    known class are tested on.
    """
    table = _table(file)
    ids, classes, roles = _columns(table)
    read_ids(ids)
    nodes = locate(ids.values, pd.Index(graph.ids, dtype=object))
    if (nodes == ABSENT).any():
        raise ids.fault(nodes.argmin(), f"is not a node of {graph.name}")
    if (again := pd.Index(nodes).duplicated()).any():
        raise ids.fault(again.argmax(), "names the same node as an earlier row")

    wanted = np.ones(len(table), bool)
    if classes is not None:
        names = _in_graph_spelling(class_names(classes)[0], graph)
        wanted = pd.notna(names)
        graph = graph.with_classes(dict(zip(graph.ids[nodes[wanted]], names[wanted], strict=True)))
    given = np.where(wanted, Role.TRAIN, Role.NONE)
    if roles is not None:
        given = np.where(roles.blank, given, read_roles(roles))
    shown = np.isin(given, (Role.TRAIN, Role.VALIDATION))
    if (classless := shown & (graph.truth[nodes] == UNKNOWN)).any():
        raise ids.fault(classless.argmax(), "has no class, here or in the graph")

    labels = pick(graph, nodes[given == Role.TRAIN], nodes[given == Role.VALIDATION])
    if Role.TEST in given:
        labels.roles[np.setdiff1d(labels.test, nodes[given == Role.TEST])] = Role.NONE
    return graph, labels


def _table(source: Any) -> Table:
    files = gather([source], lambda name: True)
    if len(files) != 1:
        raise InputError(f"labels must be one file, not {len(files)}")
    tables = (workbook if files[0].suffix == ".xlsx" else delimited).read(files[0])
    table = max(tables, key=lambda each: (bool(each.named(headers.ID)), len(each)))
    if not len(table):
        raise InputError(f"{table.where}: there are no labels below the header")
    return table


def _columns(table: Table) -> tuple[Column, Column | None, Column | None]:
    if not table.has_header:
        ids, classes, roles = [*table.columns.values(), None, None][:3]
        assert ids is not None
        return ids, classes, roles
    ids, classes, roles = (
        next(iter(table.named(words)), None)
        for words in ((*headers.ID, "name"), headers.CLASS, headers.SPLIT)
    )
    others = [column for column in table.columns.values() if column not in (ids, roles)]
    if ids is None:
        raise InputError(
            f"{table.where}: labels need a column 'id', and may have 'class' and 'role'; it has "
            f"{listed(table.columns)}"
        )
    # A lone other column is the class, whatever it is called, unless it only describes the node.
    if classes is None and len(others) == 1 and not table.named((*headers.TITLE, *headers.NAME)):
        classes = others[0]
    return ids, classes, roles


def _in_graph_spelling(names: np.ndarray, graph: Graph) -> np.ndarray:
    spellings = {loose(name): name for name in graph.classes}
    return np.array(
        [n if n is None or n in graph.classes else spellings.get(loose(n), n) for n in names],
        object,
    )
