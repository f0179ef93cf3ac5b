"""Which of the tables lists the edges and which the nodes, and which columns tie them together."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import listed
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.literature.fields import as_papers, lists_papers
from gcnviz.datasets.literature.merging import merge
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import UNNAMED, Column, Table, Tables

Ends = tuple[Column, Column]


def pair(tables: list[Table]) -> Tables:
    """Sort tables into at most one of nodes and one of edges."""
    if not any(map(len, tables)):
        raise InputError(f"{tables[0].where}: there are no rows of data")
    name = _graph_name(tables)
    if papers := paper_tables(tables):
        others = [table for table in tables if table not in papers and len(table)]
        papers = [*map(as_papers, papers)]
        # An edge table may name any row, by any column, so beside one the rows stay as they are.
        is_cited = any(
            _edge_likeness(table, tables)[0] or _ends_among(table, papers[0]) for table in others
        )
        one = _with_bare_dois(papers[0]) if is_cited and len(papers) == 1 else merge(papers)[0]
        if not others:
            return Tables(name if len(papers) == 1 else _shared_name(papers), one, None)
        tables = [one, *others]
    if len(tables) == 1 and (from_matrix := _from_matrix(name, tables[0])):
        return from_matrix
    if len(named := [table for table in tables if named_ends(table)]) > 1:
        raise InputError(f"{listed(t.where for t in named)} each list edges; give one edge table")

    edges: Table | None = max(tables, key=lambda table: _edge_likeness(table, tables))
    if edges is not None and not any(_edge_likeness(edges, tables)[:3]):
        edges = None
    for table in tables:
        if table.ragged and (table is edges or not table.has_header):
            raise InputError(table.ragged)
    others = [table for table in tables if table is not edges]
    nodes = max(others, key=lambda table: (_fit(table, edges), table.cells.size), default=None)
    if nodes is not None and edges is not None and _is_sheet(nodes) and not _fit(nodes, edges):
        nodes = None
    spare = [table for table in others if table is not nodes]
    if not all(map(_is_sheet, spare)):
        raise InputError(
            f"{listed(table.where for table in others)} each look like a node table; give one, "
            "and name an edge table's columns 'source' and 'target'. Labels are given apart"
        )
    notes = tuple(
        f"Left out {table.where}, which lists neither these nodes nor edges." for table in spare
    )
    return Tables(name, nodes, edges, notes)


def paper_tables(tables: list[Table]) -> list[Table]:
    """Beside a table of papers, or in batches of one form, titles are enough to make another."""
    able = [table for table in tables if len(table) and not named_ends(table)]
    titled = [table for table in able if lists_papers(table, among_others=True)]
    return titled if len(titled) > 1 else [table for table in titled if lists_papers(table)]


def _with_bare_dois(papers: Table) -> Table:
    if "doi" not in papers.columns:
        return papers
    return replace(papers, cells=papers.cells.assign(doi=papers.cells["doi"].str.lower()))


def named_ends(table: Table) -> Ends | None:
    names = headers.edge_ends(table.columns)
    if names is None:
        return None
    source, target = (table.columns[name] for name in names)
    # A table of papers may have a `source` (its journal) and a `target` (its class).
    describes_nodes = table.named((*headers.ID, "doi")) and table.named(headers.TITLE)
    return None if describes_nodes and not coverage(source, target) else (source, target)


def edge_ends(table: Table, nodes: Table | None) -> Ends | None:
    """The columns that most likely hold each edge's two ends."""
    columns = _payload(table)
    fallback = (columns[0], columns[1]) if len(columns) > 1 else None
    return named_ends(table) or (nodes and _ends_among(table, nodes)) or fallback


def id_column(nodes: Table, ends: Ends | None) -> Column | None:
    """The column that the edges refer to, or failing that the one that looks like ids."""
    named = nodes.named(headers.ID)
    preferred = [*named, *nodes.named((UNNAMED, "unnamed0", "index"))[:1]]
    if ends is not None:
        candidates = [*preferred, *_nearly_unique(nodes)]
        shares = [coverage(ends[0], column) + coverage(ends[1], column) for column in candidates]
        # Numbers can match by chance, so a later candidate must do well, and clearly better.
        if max(shares, default=0) > (
            1 if candidates and candidates[np.argmax(shares)].is_numeric else 0
        ):
            return next(
                c for c, share in zip(candidates, shares, strict=True) if share >= 0.8 * max(shares)
            )
    # `key` and `node` can name other things, so they count only where nothing repeats much.
    if named := [c for c in named if c.key == "id" or c.distinct > 0.8 * len(nodes)]:
        return named[0]
    first = list(nodes.columns.values())[:1]
    codes = [c for c in first if c.key.endswith("id") or (c.words == 1 and not c.is_numeric)]
    guesses = [*codes, *nodes.named(("doi", "name")), *preferred]
    return next((column for column in guesses if column.is_unique), None)


def coverage(ends: Column, ids: Column) -> float:
    """The share of the first values of `ends` that `ids` holds."""
    if not ends.sample:
        return 0
    share = len(set(ends.sample).intersection(ids.values)) / len(ends.sample)
    if share or len(ids.values) > 100_000:
        return share
    known = set(map(loose, ids.values))
    return sum(loose(value) in known for value in ends.sample) / len(ends.sample)


def _payload(table: Table) -> list[Column]:
    """The columns after R's or pandas's row numbers."""
    columns = [c for c in table.columns.values() if c.key != UNNAMED or len(table.columns) < 3]
    numbered = len(columns) > 2 and columns[0].key in ("unnamed0", "index", "", "edgeid")
    numbered |= len(columns) > 2 and columns[0].key in ("id", "x") and columns[0].counts_rows
    return columns[1:] if numbered else columns


def _nearly_unique(table: Table) -> list[Column]:
    """The columns that could be ids. Text with a few repeats could be ids with a mistake."""
    return [
        column
        for column in table.columns.values()
        if not column.has_fractions
        and (column.is_unique or (column.distinct > 0.6 * len(table) and not column.is_numeric))
    ]


def _ends_among(table: Table, nodes: Table) -> Ends | None:
    """The first two columns whose values are ids in `nodes`."""
    for ids in _nearly_unique(nodes)[:5]:
        inside = [column for column in _payload(table)[:12] if coverage(column, ids) > 0.7]
        if len(inside) > 1 and ids.is_unique:
            return inside[0], inside[1]
    return None


def _edge_likeness(table: Table, tables: list[Table]) -> tuple[bool, ...]:
    """Kinds of evidence that a table lists edges, the strongest first."""
    columns = _payload(table)
    if len(columns) < 2:
        return (False,)
    title = table.where.rpartition(", sheet ")[2].lower()
    among = any(_ends_among(table, other) for other in tables if other is not table)
    return (
        named_ends(table) is not None,
        len(tables) > 1 and bool(re.search("edge|link", title)) and not _says_nodes(table),
        among or _holds_pairs(table, columns),
        among,
        not columns[0].is_unique,
        len(table) > 0,
    )


def _holds_pairs(table: Table, columns: list[Column]) -> bool:
    """Whether the first two columns hold the same kind of thing, and little else is there."""
    first, second = columns[:2]
    if any(c.has_fractions or c.filled < 0.9 * len(table) or c.words > 6 for c in (first, second)):
        return False
    if not table.has_header:
        return len(columns) <= 4 and (
            len(columns) == 2 or columns[2].is_numeric or coverage(second, first) > 0
        )
    if headers.two_modes(first.name, second.name) and not first.is_unique:
        return True
    stems = [re.sub(r"(\d|[ab])$", "", column.key) for column in columns]
    if stems[0] == stems[1] and stems.count(stems[0]) == 2 and not table.named(headers.CLASS[:2]):
        return True
    if second.key in (*headers.CLASS, *headers.TITLE, *headers.NAME, *headers.TEXT, *headers.SPLIT):
        return False
    if first.key in headers.ID and (second.key in headers.REFERENCES or len(columns) > 2):
        return len(columns) == 2 and first.distinct < 0.8 * len(table)
    rest_are_weights = all(
        column.key in headers.WEIGHT or column.key == "v3" for column in columns[2:]
    )
    overlap = max(coverage(first, second), coverage(second, first)) > 0.1
    if first.is_numeric and not rest_are_weights:
        return False
    return overlap or (rest_are_weights and not first.is_unique and first.key not in headers.ID)


def _says_nodes(table: Table) -> bool:
    return bool(re.search("node|vert", table.where.rpartition(", sheet ")[2].lower()))


def _fit(nodes: Table, edges: Table | None) -> float:
    """How well a table suits the part of node table."""
    ends = None if edges is None else edge_ends(edges, nodes)
    ids = None if ends is None else id_column(nodes, ends)
    return _says_nodes(nodes) + (coverage(ends[0], ids) if ends and ids else 0)


def _is_sheet(table: Table) -> bool:
    return ", sheet " in table.where


def _shared_name(batches: list[Table]) -> str:
    """`savedrecs` for `savedrecs (1).txt` and `savedrecs (2).txt`."""
    names = {re.sub(r"[\W\d_]+$", "", _graph_name([table])) for table in batches}
    return (names.pop() if len(names) == 1 else "") or "papers"


def _graph_name(tables: list[Table]) -> str:
    if all(re.fullmatch(r"table( \d+)?", table.where) for table in tables):
        return "table"
    stems = sorted(PurePosixPath(table.where.partition(", sheet ")[0]).stem for table in tables)
    if len(set(stems)) == 1:
        return stems[0]
    return re.sub(r"(?i)[\W_]*(edge|link|node)(s|list)?[\W_]*", " ", stems[0]).strip() or "graph"


def _from_matrix(name: str, table: Table) -> Tables | None:
    """The graph of an adjacency matrix, whose columns are named as its rows are."""
    first, *columns = table.columns.values()
    names = [column.name for column in columns]
    if len(names) < 2 or len(names) != len(table) or sorted(names) != sorted(first.texts):
        return None
    weights = np.nan_to_num(np.column_stack([column.numbers for column in columns]))
    rows, places = weights.nonzero()
    listing = {
        "source": first.texts[rows],
        "target": np.array(names, dtype=object)[places],
        "weight": weights[rows, places].astype(str),
    }
    nodes = replace(table, cells=table.cells.iloc[:, :1].set_axis(["id"], axis=1))
    edges = Table(table.where, pd.DataFrame(listing, index=table.cells.index[rows], dtype=str))
    return Tables(name, nodes, edges, (f"Read {table.where} as an adjacency matrix.",))
