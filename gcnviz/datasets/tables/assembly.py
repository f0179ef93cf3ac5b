"""From tables and their columns' roles to a Graph."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph, Role, Split
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.builder import build_graph, split_from_masks, split_of
from gcnviz.datasets.literature.citations import reference_links
from gcnviz.datasets.literature.fields import FIELDS
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.classes import check_classes, class_names
from gcnviz.datasets.tables.derived import SHARED_REFERENCES, TEXT_NEIGHBOURS, with_derived_edges
from gcnviz.datasets.tables.featurising import Fit
from gcnviz.datasets.tables.links import Links, read_ids, table_links
from gcnviz.datasets.tables.roles import (
    FEATURE_ROLES,
    Roles,
    class_candidates,
    is_plausible_class,
    with_role,
)
from gcnviz.datasets.tables.table import DIRECTED, Column, Table, Tables
from gcnviz.features.scaling import compact

MOST_NAMED = 60
PARTIAL_TABLE = 0.1
"""A node table is partial if more than this share of the edges touch none of its nodes."""


def build(
    tables: Tables,
    roles: Roles,
    *,
    derived_edges: Collection[str] | None = None,
    add_absent_nodes: bool | None = None,
    earlier: sp.csr_array | None = None,
) -> Graph:
    """The graph that the tables describe. Choices left as None are made from the data.

    `earlier` holds edges among the first nodes that are the graph's own as well.
    """
    return _Assembly(tables, roles).graph(derived_edges, add_absent_nodes, earlier)


def derivable(roles: Roles) -> list[str]:
    """The kinds of edge that columns in these roles can give."""
    needs = {SHARED_REFERENCES: {"references"}, TEXT_NEIGHBOURS: {"title", "text"}}
    return [kind for kind, needed in needs.items() if needed & set(roles.nodes.values())]


def read_roles(column: Column) -> np.ndarray:
    """Each row's `Role`."""
    roles = [headers.ROLES.get(headers.key(value)) for value in column.values]
    if None in roles:
        raise column.fault(roles.index(None), "is not train, validation, test or blank")
    return np.array(roles, np.uint8)[column.codes]


def _edge_column_notes(source: Column, target: Column, weight: Column | None) -> list[str]:
    weighted = f", weighted by {weight.label}" if weight else ""
    notes = [f"Edges join column {source.label} to {target.label}{weighted}."]
    columns = source.table.columns.values()
    if unused := [c.name for c in columns if c.filled and c not in (source, target, weight)]:
        notes.append(f"Unused edge columns: {listed(unused, MOST_NAMED)}.")
    if any("directed" in map(str.lower, c.sample) for c in source.table.named(("type",))):  # Gephi
        notes.append(DIRECTED)
    return notes


class _Assembly:
    def __init__(self, tables: Tables, roles: Roles) -> None:
        self.tables, self.roles = tables, roles
        self.nodes = Table(tables.name, pd.DataFrame()) if tables.nodes is None else tables.nodes
        self.notes = [
            *tables.notes,
            *self.nodes.notes,
            *(tables.edges.notes if tables.edges else ()),
        ]
        self.evidence: dict[str, sp.csr_array] = {}
        self.size = len(self.nodes)

    def having(self, *roles: str) -> list[Column]:
        return with_role(self.nodes, self.roles.nodes, *roles)

    def graph(
        self,
        derived_edges: Collection[str] | None,
        add_absent: bool | None,
        earlier: sp.csr_array | None,
    ) -> Graph:
        limits.NODES.check(len(self.nodes), self.nodes.where)
        ids, links = self.ids_and_links(add_absent)
        self.size = len(ids)
        self.notes += [note for each in links for note in each.notes]
        classes = self.classes()
        fit = self.fit()
        features = compact(self.padded_rows(sp.hstack(fit.blocks, "csr"))) if fit.blocks else None
        shown = self.having("name") or self.having("title")
        none = np.empty(0, np.int64)
        graph = build_graph(
            self.tables.name,
            ids,
            np.concatenate([none, *(each.sources for each in links)]),
            np.concatenate([none, *(each.targets for each in links)]),
            weights=np.concatenate([none, *(each.weights for each in links)]),
            features=features,
            featuriser=fit.featuriser if fit.blocks else None,
            feature_names=fit.names or None,
            classes=classes,
            titles=self.titles(shown[0], ids) if shown else None,
            attributes=self.attributes()
            .reset_index(drop=True)
            .reindex(range(self.size), fill_value=""),
            split=self.split(),
            notes=self.notes,
        )
        if earlier is not None:
            earlier = earlier.copy()
            earlier.resize(self.size, self.size)
            graph = replace(graph, adjacency=graph.adjacency.maximum(earlier))
        evidence = {kind: self.padded_rows(matrix) for kind, matrix in self.evidence.items()}
        return with_derived_edges(graph, evidence, derived_edges)

    def ids_and_links(self, add_absent: bool | None) -> tuple[pd.Index, list[Links]]:
        ids = pd.Index([str(row + 1) for row in range(self.size)], dtype=object)
        for column in self.having("id"):
            ids = read_ids(column)
            self.notes.append(f"Ids are from column {column.label}.")
        if self.size and not self.having("id"):
            self.notes.append("No column holds ids, so the nodes are numbered from 1.")
        links, citing = [], []
        titles = next(iter(self.having("title")), None)
        for column in self.having("references"):
            cited, works = reference_links(column, ids, titles)
            links.append(cited)
            citing.append(works)
        if citing:
            self.evidence[SHARED_REFERENCES] = sp.hstack(citing, format="csr")
        if edges := self.tables.edges:
            source, target, weight = (
                next(iter(with_role(edges, self.roles.edges, role)), None)
                for role in ("source", "target", "weight")
            )
            assert source and target
            self.notes += _edge_column_notes(source, target, weight)
            # Made-up ids must not match edges that count rows from 0.
            known = (
                ids
                if self.having("id")
                else pd.Index([f"row {each}" for each in ids], dtype=object)
            )
            listing, every = table_links(source, target, weight, known if self.size else None)
            ids = self.settle_absent(listing, ids, every[self.size :], add_absent)
            links.append(listing)
        return ids, links

    def settle_absent(
        self, links: Links, ids: pd.Index, absent: pd.Index, add: bool | None
    ) -> pd.Index:
        """Add the nodes that only the edges name, or drop their edges."""
        if not (self.size and len(absent)):
            return ids.append(absent)
        outside = (links.sources >= self.size).astype(int) + (links.targets >= self.size)
        if add is None:
            add = not self.having(*FEATURE_ROLES) or bool((outside == 2).mean() > PARTIAL_TABLE)
        which = f"{count_of(len(absent), 'node')} absent from the node table: {listed(absent, 3)}."
        if add:
            links.notes.append(f"Added {which}")
            return ids.append(absent)
        if outside.all():
            assert self.tables.edges is not None
            raise InputError(
                f"{self.tables.edges.where}: every edge names one of {which.removesuffix('.')}; "
                "check which columns are the source and the target"
            )
        links.notes.append(f"Dropped {count_of((outside > 0).sum(), 'edge')} to {which}")
        kept = outside == 0
        links.sources, links.targets = links.sources[kept], links.targets[kept]
        links.weights = links.weights[kept]
        return ids

    def classes(self) -> np.ndarray | None:
        for column in self.having("class"):
            check_classes(column)
            names, notes = class_names(column)
            guessed = ", as no column was named for them" if self.roles.class_is_guessed else ""
            self.notes += [f"Classes are from column {column.label}{guessed}.", *notes]
            return self.padded(names, None)
        of_papers = bool(self.having("title"))
        candidates = class_candidates(self.nodes)
        if others := [c.name for c in candidates if is_plausible_class(c, of_papers)]:
            self.notes.append(f"No class column was named; it could be {listed(others)}.")
        return None

    def fit(self) -> Fit:
        fit = Fit(self.having("title", "text"), self.having("number"), self.having("category"))
        self.notes += fit.notes
        if self.having("title", "text"):
            wordless = sp.csr_array((len(self.nodes), 0))
            self.evidence[TEXT_NEIGHBOURS] = fit.blocks[0] if fit.featuriser.words else wordless
        by_reason = defaultdict(list)
        for column in self.having("ignore"):
            by_reason[self.roles.left_out.get(column.name, "you chose")].append(column.name)
        for reason, names in by_reason.items():
            self.notes.append(
                f"Left out of the features, as {reason}: {listed(names, MOST_NAMED)}."
            )
        return fit

    def attributes(self) -> pd.DataFrame:
        """The file's own columns, without the one that the ids are."""
        ids, original = self.having("id"), self.nodes.original
        if original is None:
            return self.nodes.cells.drop(columns=[column.name for column in ids])
        names = (name for c in ids for name in self.nodes.written.get(c.name, ()))
        same = [
            n for n in names if n in original and (original[n].to_numpy() == ids[0].texts).all()
        ]
        return original.drop(columns=[n for n in same if headers.key(n) not in FIELDS["doi"]])

    def titles(self, column: Column, ids: pd.Index) -> np.ndarray:
        titles = self.padded(column.texts, "")
        return np.where(titles == "", ids.to_numpy(), titles)

    def split(self) -> Split | None:
        for column in self.having("split"):
            split = split_of(
                self.padded(read_roles(column), 0), f"The split in {quoted(column.name)}"
            )
            if split is None:
                self.notes.append(f"Column {quoted(column.name)} marks nothing to train on.")
            return split
        masks = {
            Role(role): self.padded(
                np.isin([v.lower() for v in c.values], ("true", "1"))[c.codes], False
            )
            for role, words in enumerate(headers.MASKS, start=Role.TRAIN)
            for c in self.nodes.named((words,))
        }
        return split_from_masks(self.nodes.where, masks, self.size)

    def padded(self, values: np.ndarray, fill: object) -> np.ndarray:
        """A value for each node, including those that the node table lacks."""
        return np.concatenate([values, np.full(self.size - len(values), fill, values.dtype)])

    def padded_rows(self, matrix: sp.csr_array) -> sp.csr_array:
        matrix.resize(self.size, matrix.shape[1])
        return matrix
