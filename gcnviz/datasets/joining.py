"""A graph's own columns beside newer tables: what adding nodes and predicting for them share."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of
from gcnviz.datasets.literature.fields import lists_papers
from gcnviz.datasets.loading import swapped
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.links import ABSENT, locate, read_ids
from gcnviz.datasets.tables.pairing import edge_ends, id_column, pair, paper_tables
from gcnviz.datasets.tables.table import Table, Tables, distinct_names, text_cells

ADDED = "added"
"""The column that names the file which brought each new node."""


def are_papers(own: Table, batches: list[Table], edges: Table | None) -> bool:
    """An edge table may name rows by any column, so beside one they are joined by id alone."""
    titled = all(lists_papers(table, among_others=True) for table in (own, *batches))
    return bool(batches) and edges is None and titled


def own_table(graph: Graph) -> Table:
    cells = graph.attributes.reindex(range(graph.node_count))
    if not all(isinstance(kind, pd.StringDtype) for kind in cells.dtypes):
        cells = text_cells(cells).set_axis(cells.columns, axis=1)
    cells = cells.fillna("")
    if ADDED in cells and cells[ADDED].str.fullmatch(r"|.*\.\w+(, sheet .*)?").all():
        cells = cells.drop(columns=ADDED)
    names = distinct_names(["id", ADDED, *map(str, cells.columns)])[2:]
    cells = cells.set_axis(names, axis=1)
    cells.insert(0, "id", pd.array(graph.ids, dtype=str))
    return Table(graph.name, cells.set_axis(cells.index + 1), "node")


def new_tables(
    content: Graph | Tables | list[Table], swap: bool
) -> tuple[list[Table], Table | None]:
    """The tables of nodes, and that of edges."""
    if isinstance(content, Graph):
        raise InputError(f"{content.name} has no columns, so it cannot be added to another graph")
    if isinstance(content, list):
        if not swap and paper_tables(content) == content:
            return content, None
        content = pair(content)
    content = swapped(content) if swap else content
    return [content.nodes] if content.nodes else [], content.edges or None


def merged_by_id(own: Table, batches: list[Table], edges: Table | None) -> tuple[Table, np.ndarray]:
    """New rows follow the graph's own. A row of a known id only fills that node's blanks."""
    cells = own.cells.reset_index(drop=True)
    notes: list[str] = []
    for table in batches:
        column = id_column(table, edge_ends(edges, table) if edges else None)
        if column is None:
            raise InputError(
                f"{table.where}: no column holds ids, so its rows cannot be told from those of "
                f"{own.where}; add a column 'id'"
            )
        rows = locate(read_ids(column).to_numpy(), pd.Index(cells["id"], dtype=object))
        is_new = (rows == ABSENT) | pd.Index(rows).duplicated()
        rows[is_new] = len(cells) + np.arange(is_new.sum())
        new = table.cells.drop(columns=column.name).set_axis(rows)
        known = {headers.key(name): name for name in cells.columns[1:]}
        names = distinct_names(["id", *(known.get(headers.key(n), n) for n in new.columns)])
        new = new.set_axis(names[1:], axis=1).assign(id=column.texts)
        order = list(dict.fromkeys([*cells.columns, *new.columns]))
        cells = cells.mask(cells == "").combine_first(new).fillna("").astype(str)[order]
        notes += table.notes
        if not is_new.all():
            notes.append(f"Merged {count_of((~is_new).sum(), 'duplicate')} by id.")
    origins = (np.arange(len(cells)) >= len(own)).astype(int)
    return replace(own, cells=cells.set_axis(cells.index + 1), notes=tuple(notes)), origins
