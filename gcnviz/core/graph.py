"""The graph that every reader builds and every method reads."""

import hashlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.edits import BY_HAND, Edits
from gcnviz.core.errors import InputError
from gcnviz.core.featuriser import Featuriser

UNKNOWN = -1
"""The class index of a node whose class is not known, or that a method leaves undecided."""


class Role(IntEnum):
    """What a method may do with a node's class."""

    NONE = 0
    TRAIN = 1
    VALIDATION = 2
    TEST = 3


@dataclass(frozen=True, eq=False)
class Split:
    """The roles that a source gives its nodes."""

    name: str
    roles: np.ndarray
    published_as: str | None = None
    """`cora`, `citeseer` or `pubmed`, if that graph's published figures used this split."""


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """An undirected graph. Nodes are addressed by position; `ids` holds the source's own names."""

    name: str
    ids: np.ndarray
    """Distinct text ids, as an object array."""
    adjacency: sp.csr_array
    """Symmetric float32 weights with an empty diagonal; see `undirected`."""
    features: sp.csr_array
    """Float32, one row a node, already scaled for training. It may have no columns."""
    classes: tuple[str, ...]
    """Sorted class names."""
    truth: np.ndarray
    """Each node's index into `classes`, or `UNKNOWN`."""
    titles: np.ndarray | None = None
    """Display names, where the source has them."""
    feature_names: tuple[str, ...] | None = None
    attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The source's own node columns, one row a node."""
    split: Split | None = None
    notes: tuple[str, ...] = ()
    """What loading did that the user should know."""
    credit: str = ""
    derived: Mapping[str, sp.csr_array] = field(default_factory=dict)
    """The parts of `adjacency` that loading or a person added to the source's edges, by kind."""
    kept_slots: Mapping[str, int] = field(default_factory=dict)
    """The `class_slots` that classes had before the last edit to them."""
    featuriser: Featuriser | None = None
    """What made `features` from the source's rows, and can do so for new ones."""
    edits: Edits = field(default_factory=Edits)
    before_edits: "Graph | None" = None
    """The graph as its source gave it, if this is not that graph; see `unedited`."""

    @property
    def unedited(self) -> "Graph":
        return self.before_edits or self

    @property
    def node_count(self) -> int:
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        """The source's own edges, without the derived ones."""
        return self.total_edge_count - sum(self.derived_counts().values())

    @property
    def total_edge_count(self) -> int:
        """The edges that methods train on: the source's own and the derived ones."""
        return self.adjacency.nnz // 2

    @cached_property
    def own_adjacency(self) -> sp.csr_array:
        """`adjacency` without the derived edges."""
        return self.adjacency - sum(self.derived.values()) if self.derived else self.adjacency

    @property
    def feature_count(self) -> int:
        return self.features.shape[1]

    @property
    def degrees(self) -> np.ndarray:
        """Neighbours of each node, whatever the weights."""
        return np.diff(self.adjacency.indptr)

    @cached_property
    def structure_key(self) -> str:
        """A digest of the edges and features, for caching what does not depend on classes."""
        digest = hashlib.sha256(str(self.features.shape).encode())
        for matrix in (self.adjacency, self.features):
            for part in (matrix.indptr, matrix.indices, matrix.data):
                digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()[:24]

    @property
    def class_slots(self) -> dict[str, int]:
        """Each class's place in the palette, which stays as other classes come and go."""
        kept = {name: self.kept_slots[name] for name in self.classes if name in self.kept_slots}
        taken = set(kept.values())
        free = (slot for slot in itertools.count() if slot not in taken)
        return {name: kept[name] if name in kept else next(free) for name in self.classes}

    def derived_counts(self) -> dict[str, int]:
        return {kind: edges.nnz // 2 for kind, edges in self.derived.items()}

    def class_counts(self) -> dict[str, int]:
        counts = np.bincount(self.truth[self.truth != UNKNOWN], minlength=len(self.classes))
        return dict(zip(self.classes, counts.tolist(), strict=True))

    def class_names(self, indices: np.ndarray) -> np.ndarray:
        """The name of each class index; None for `UNKNOWN`."""
        return np.array([*self.classes, None], dtype=object)[indices]

    def class_name(self, index: int) -> str | None:
        return None if index == UNKNOWN else self.classes[index]

    def locate(self, ids: Iterable[object]) -> np.ndarray:
        """The position of each id; -1 where the graph has no such node."""
        return self.unedited._index.get_indexer(pd.Index([str(each) for each in ids], dtype=object))

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.ids, dtype=object)

    def positions_of(self, ids: Iterable[object]) -> np.ndarray:
        wanted = [str(each) for each in ids]
        positions = self.locate(wanted)
        if (positions < 0).any():
            raise InputError(f"{self.name} has no node with id {wanted[positions.argmin()]!r}")
        return positions

    @cached_property
    def assigned(self) -> np.ndarray:
        """Whether each node's class is a person's, and not the source's."""
        return np.isin(np.arange(self.node_count), self.locate(self.edits.classes))

    @cached_property
    def cut(self) -> sp.csr_array:
        """The edges of the unedited graph that a person has cut."""
        return self.unedited.adjacency.multiply(self._edited_pairs(self.edits, drawn=False))

    def with_classes(self, assigned: Mapping[str, str | None]) -> "Graph":
        """A copy in which these ids have these classes, new ones included; None means unknown."""
        source, classes = self.unedited, dict(self.edits.classes)
        nodes = self.positions_of(assigned)
        own = source.class_names(source.truth[nodes])
        for node, name, was in zip(self.ids[nodes], assigned.values(), own, strict=True):
            classes[node] = None if pd.isna(name) else str(name)
            if classes[node] == self.edits.renames.get(was, was):
                del classes[node]
        return self.with_edits(replace(self.edits, classes=classes))

    def with_edits(self, edits: Edits) -> "Graph":
        """The unedited graph with these edits. What they leave alone stays the same object."""
        if edits == self.edits:
            return self
        source = self.unedited
        renamed = [edits.renames.get(name, name) for name in source.classes]
        names = np.array([*renamed, None], object)[source.truth]
        nodes = self.locate(edits.classes)
        names[nodes[nodes >= 0]] = np.array([*edits.classes.values()], object)[nodes >= 0]
        classes, truth = encode_classes(names)
        graph = replace(
            self,
            classes=classes,
            truth=truth,
            kept_slots=self.class_slots,
            edits=edits,
            before_edits=source,
        )
        if edits.edges == self.edits.edges:
            return graph
        cut, drawn = (self._edited_pairs(edits, drawn) for drawn in (False, True))
        drawn -= drawn.multiply(source.own_adjacency.sign())
        gone = cut + drawn  # A drawn edge takes the place of a derived one.
        kept = source.adjacency - source.adjacency.multiply(gone)
        derived = {kind: each - each.multiply(gone) for kind, each in source.derived.items()}
        drawn *= np.median(source.adjacency.data) if source.adjacency.nnz else np.float32(1)
        if drawn.nnz:
            derived[BY_HAND] = drawn
        return replace(graph, adjacency=kept + drawn, derived=derived)

    def _edited_pairs(self, edits: Edits, drawn: bool) -> sp.csr_array:
        ids = (each for pair, how in edits.edges.items() if how == drawn for each in pair)
        ends = self.locate(ids).reshape(-1, 2)
        ones, others = ends[(ends >= 0).all(axis=1)].T
        return undirected(ones, others, self.node_count)

    def __repr__(self) -> str:
        return (
            f"<Graph {self.name}: {self.node_count:,} nodes, {self.edge_count:,} edges, "
            f"{self.feature_count:,} features, {len(self.classes)} classes>"
        )


def encode_classes(names: Iterable[object]) -> tuple[tuple[str, ...], np.ndarray]:
    """Sorted class names and each node's index into them. Missing values become `UNKNOWN`."""
    text = pd.Series(list(names), dtype=object).map(str, na_action="ignore")
    codes, classes = pd.factorize(text, sort=True)
    return tuple(classes), codes.astype(np.int64)


def undirected(
    sources: np.ndarray, targets: np.ndarray, node_count: int, weights: np.ndarray | None = None
) -> sp.csr_array:
    """A symmetric adjacency. Repeated and reversed edges keep their largest weight; loops go."""
    low = np.minimum(sources, targets).astype(np.int64)
    high = np.maximum(sources, targets).astype(np.int64)
    weights = np.ones(len(low), np.float32) if weights is None else np.asarray(weights, np.float32)
    real = (low != high) & (weights > 0)
    heaviest = pd.Series(weights[real]).groupby(low[real] * node_count + high[real]).max()
    rows, columns = np.divmod(heaviest.index.to_numpy(), node_count)
    upper = sp.csr_array(
        (heaviest.to_numpy(), (rows.astype(np.int32), columns.astype(np.int32))),
        shape=(node_count, node_count),
    )
    return (upper + upper.T).tocsr()


def edge_list(adjacency: sp.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each edge once, as sources, targets and weights, with source < target, in sorted order."""
    upper = sp.triu(adjacency, k=1, format="csr").tocoo()
    return upper.row, upper.col, upper.data
