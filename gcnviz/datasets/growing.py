"""New nodes for a graph, with the features that its saved featuriser gives them."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.errors import InputError
from gcnviz.core.featuriser import Featuriser, Numbers
from gcnviz.core.graph import Graph, edge_list, undirected
from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets.decoding import loose, plain
from gcnviz.datasets.joining import are_papers, merged_by_id, new_tables, own_table
from gcnviz.datasets.literature.citations import reference_links
from gcnviz.datasets.literature.fields import FIELDS, as_papers, lists_papers
from gcnviz.datasets.literature.identifiers import ID_COLUMNS, OTHER_IDS, id_key
from gcnviz.datasets.literature.merging import merge
from gcnviz.datasets.loading import parts_of
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.classes import class_names
from gcnviz.datasets.tables.derived import SHARED_REFERENCES
from gcnviz.datasets.tables.featurising import featurise
from gcnviz.datasets.tables.links import table_links
from gcnviz.datasets.tables.pairing import edge_ends, id_column
from gcnviz.datasets.tables.roles import propose, with_role
from gcnviz.datasets.tables.table import Table, Tables
from gcnviz.features.scaling import apply_numbers, unscaled

_MOST_SOUGHT = 2_000
_own_table = cached_on_owner(own_table)
_own_papers = cached_on_owner(lambda graph: as_papers(_own_table(graph)))


@dataclass(frozen=True, eq=False)
class Newcomers:
    """Nodes that come after a graph's own."""

    ids: np.ndarray
    attributes: pd.DataFrame
    classes: np.ndarray
    """The name that the source gives each, or None."""
    features: sp.csr_array | None
    """None if the graph was saved without its featuriser."""
    edges: sp.csr_array
    """The source's own edges that touch a new node, among old and new nodes together."""
    notes: list[str]
    citing: sp.csr_array | None = None
    """Which of all the nodes cites which work, if the graph has edges from shared references."""


def newcomers(graph: Graph, source: Any, encoding: str | None = None) -> Newcomers:
    """The nodes of `source` that the graph lacks. Nothing is fitted."""
    graph = graph.unedited
    content, notes = parts_of(source, encoding=encoding)
    if isinstance(content, Graph):
        return _from_graph(graph, content)
    batches, listing = new_tables(content, swap=False)
    own = _own_table(graph)
    if are_papers(own, batches, listing):
        own, batches = _own_papers(graph), [*map(as_papers, batches)]
        alike = _alike(own, batches)
        rows, origins = merge([alike, *batches], settled=len(alike))
    else:
        if lists_papers(own, among_others=True):
            own = _own_papers(graph)
        only_ids = replace(own, cells=own.cells[["id"]])
        rows, origins = merged_by_id(only_ids, [_named(each, listing) for each in batches], listing)
    where = listed(table.where for table in batches).replace("'", "")
    rows = replace(rows, where=where, cells=rows.cells[origins > 0], original=None)
    ids, pairs = pd.Index([*graph.ids, *rows.cells["id"]], dtype=object), []
    notes += rows.notes
    if listing is not None:
        roles = propose(Tables(graph.name, None, listing)).edges
        one, other, *weight = (
            c for role in ("source", "target", "weight") for c in with_role(listing, roles, role)
        )
        links, every = table_links(one, other, next(iter(weight), None), ids)
        if not graph.feature_count:
            ids = every
        elif len(absent := every[len(ids) :]):
            notes.append(f"Dropped the edges of {listed(absent, 3)}, which have no row.")
        pairs.append((links.sources, links.targets, links.weights))
    count = _counted(graph, len(ids) - graph.node_count)
    cells = rows.cells.reset_index(drop=True).reindex(range(count), fill_value="")
    rows = replace(rows, cells=cells.assign(id=ids[graph.node_count :]).set_axis(cells.index + 1))
    citing = None
    if both := _with_references(own, rows, SHARED_REFERENCES in graph.derived):
        column, titles = both.named(headers.REFERENCES)[0], both.named(headers.TITLE)
        links, citing = reference_links(column, ids, next(iter(titles), None))
        pairs.append((links.sources, links.targets, links.weights))
    return Newcomers(
        ids[graph.node_count :].to_numpy(),
        cells.drop(columns="id"),
        _classes(graph, rows),
        _features(graph, rows),
        _touching_new(
            graph,
            len(ids),
            *(np.hstack([[], *each]) for each in zip(*pairs, ([],) * 3, strict=True)),
        ),
        notes,
        citing if SHARED_REFERENCES in graph.derived else None,
    )


def _counted(graph: Graph, count: int) -> int:
    if not count:
        raise InputError(
            f"there are no new nodes: each has the id of a node of {graph.name}, or is one of its "
            "papers again"
        )
    return count


def _touching_new(
    graph: Graph, size: int, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray
) -> sp.csr_array:
    higher = np.maximum(sources, targets)
    kept = (higher >= graph.node_count) & (higher < size)
    return undirected(sources[kept], targets[kept], size, weights[kept])


def _from_graph(graph: Graph, other: Graph) -> Newcomers:
    places = graph.locate(other.ids)
    new = np.flatnonzero(places < 0)
    size = graph.node_count + _counted(graph, len(new))
    places[new] = np.arange(graph.node_count, size)
    sources, targets, weights = edge_list(other.own_adjacency)
    attributes = other.attributes.reindex(new).reset_index(drop=True)
    fitted = graph.featuriser
    if fitted and fitted.numbers and not fitted.numbers.columns:
        if other.feature_count != graph.feature_count:
            raise InputError(
                f"{other.name} has {count_of(other.feature_count, 'feature')}, but the run was "
                f"trained on {graph.feature_count:,}"
            )
        theirs = (other.featuriser and other.featuriser.numbers) or fitted.numbers
        features = apply_numbers(fitted.numbers, unscaled(theirs, other.features[new]))
    else:
        rows = own_table(other)
        rows = replace(rows, cells=rows.cells.iloc[new])
        features = _features(graph, as_papers(rows) if lists_papers(rows, True) else rows)
    edges = _touching_new(graph, size, places[sources], places[targets], weights)
    return Newcomers(
        other.ids[new], attributes, other.class_names(other.truth[new]), features, edges, []
    )


def _named(table: Table, edges: Table | None) -> Table:
    """Rows with no ids are all new."""
    if id_column(table, edge_ends(edges, table) if edges else None):
        return table
    return replace(table, cells=table.cells.assign(id=[f"new {n + 1}" for n in range(len(table))]))


def _alike(own: Table, batches: list[Table]) -> Table:
    """The graph's papers that a new record could be a duplicate of, found without a loop."""

    def keys(cells: pd.Series, name: str) -> pd.Series:
        lower = cells.str.lower()
        if name == "title":
            return lower.str.replace("<[^>]*>|[^a-z0-9]", "", regex=True)
        return lower.str.replace(r"^(https?://[^/]+/|isi:|wos:)|/$", "", regex=True)

    named = [
        keys(cells, "")
        for table in batches
        for name, cells in table.cells.items()
        if name not in FIELDS or name in ID_COLUMNS
    ]
    ids = set(pd.concat([pd.Series([], dtype=str), *named])) - {""}
    titles = pd.concat([keys(table.cells["title"], "title") for table in batches])
    # Databases differ in accents and markup, but seldom at both ends of a title.
    mine = keys(own.cells["title"], "title")
    alike = mine.str[:16].isin(titles.str[:16]) | mine.str[-16:].isin(titles.str[-16:])
    for name in own.cells.columns.intersection(["id", *ID_COLUMNS]):
        alike |= keys(own.cells[name], name).isin(ids)
    if OTHER_IDS in own.cells:
        alike |= own.cells[OTHER_IDS] != ""
    return replace(own, cells=own.cells[alike])


def _with_references(own: Table, rows: Table, all_needed: bool) -> Table | None:
    """The old and new rows, with the references that can touch a new node."""
    lists = [
        column.name
        for table in (rows, own)
        for column in table.named(headers.REFERENCES)[:1]
        if column.key not in ("citations", "cites", "cr") or not column.is_numeric
    ]
    if not lists:
        return None
    needed = {*FIELDS, OTHER_IDS, *rows.cells} - {"abstract", "keywords"}
    old, new = (
        table.cells.rename(columns=dict.fromkeys(lists, "references")) for table in (own, rows)
    )
    old = old[[name for name in old if name in needed]]
    if not all_needed and "references" in old:
        old = old.assign(references=old["references"].where(_may_cite(old, new), ""))
    cells = pd.concat([old, new], ignore_index=True).fillna("").astype(str)
    return Table(rows.where, cells)


def _may_cite(old: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    """Which old rows' references could name a new row. Matching the others would take longest."""
    lists = old["references"]
    may = lists.str.contains(r"[^\s,;|] +[^\s,;|]")  # Written out, and not only ids.
    codes = new.drop(columns=["references", "year"], errors="ignore").to_numpy().ravel()
    names = {id_key(plain(code)) for code in codes if code and " " not in code} | {*new["id"]}
    if len(names) > _MOST_SOUGHT:
        return lists != ""
    may |= lists.str.contains("|".join(map(re.escape, names)), case=False)
    if "year" in old and "year" in new:
        years, earliest = (pd.to_numeric(each["year"], errors="coerce") for each in (old, new))
        # No paper cites one that appeared more than a year after it.
        may &= ~(years < earliest.min(skipna=False) - 1)
    return may


def _features(graph: Graph, rows: Table) -> sp.csr_array | None:
    if not graph.feature_count:
        return sp.csr_array((len(rows), 0), dtype=np.float32)
    fitted = graph.featuriser
    if fitted and fitted.numbers and not fitted.numbers.columns:
        fitted = Featuriser(numbers=_matrix_columns(graph, fitted.numbers, rows))
    features = featurise(fitted, rows) if fitted else None
    if features is not None and features.shape[1] != graph.feature_count:
        raise InputError(
            f"{rows.where}: it gives {count_of(features.shape[1], 'feature')}, but the run was "
            f"trained on {graph.feature_count:,}"
        )
    return features


def _matrix_columns(graph: Graph, numbers: Numbers, rows: Table) -> Numbers:
    """A bare matrix's columns in a table: those of its features' names, or else all the numbers."""
    if graph.feature_names and all(map(rows.called, graph.feature_names)):
        return replace(numbers, columns=graph.feature_names)
    aside = ("id", *headers.CLASS, *headers.REFERENCES)
    columns = [
        c for c in rows.columns.values() if c.key not in aside and (c.is_numeric or c.is_vector)
    ]
    width = sum(column.numbers[0].size for column in columns)
    if width != graph.feature_count:
        raise InputError(
            f"{rows.where}: each row has {count_of(width, 'number')}, but the features of "
            f"{graph.name} are a matrix of {count_of(graph.feature_count, 'column')}"
        )
    return replace(numbers, columns=tuple(column.name for column in columns))


def _classes(graph: Graph, rows: Table) -> np.ndarray:
    """From the column, if there is one, whose values are mostly the graph's classes."""
    spellings = {loose(name): name for name in graph.classes}
    likely = [*rows.named(headers.CLASS), *(c for c in rows.columns.values() if not c.is_numeric)]
    for column in likely:
        if 2 * sum(loose(value) in spellings for value in column.sample) > len(column.sample):
            names = class_names(column)[0]
            return np.array([name and spellings.get(loose(name), name) for name in names], object)
    return np.full(len(rows), None, object)
