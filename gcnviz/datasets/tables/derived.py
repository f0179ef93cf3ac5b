"""Edges that a file implies: between nodes that cite the same works, or use the same words."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, quoted
from gcnviz.core.weights import typical_weight
from gcnviz.features.neighbours import overlap_graph
from gcnviz.features.text_neighbours import text_graph

SHARED_REFERENCES = "shared references"
TEXT_NEIGHBOURS = "text neighbours"
DERIVED_KINDS = (SHARED_REFERENCES, TEXT_NEIGHBOURS)

NEIGHBOURS = 5
MANY_ISOLATED = 0.1


def derived_kinds(given: Collection[str] | None) -> list[str] | None:
    """The kinds in a list or in text with commas, written as in `DERIVED_KINDS` or as flags are."""
    if given is None:
        return None
    words = given.split(",") if isinstance(given, str) else given
    kinds = (re.sub("[-_]", " ", word.strip().lower()) for word in words)
    return [kind for kind in kinds if kind not in ("", "none")]


def needs_derived_edges(graph: Graph) -> bool:
    return bool((graph.degrees == 0).mean() > MANY_ISOLATED)


def with_derived_edges(
    graph: Graph, evidence: dict[str, sp.csr_array], kinds: Collection[str] | None
) -> Graph:
    """Add these kinds of edge; with None, all that there is evidence for, if many need them.

    `evidence` has, for each kind, a matrix with a row for each node.
    """
    isolated = int((graph.degrees == 0).sum())
    notes = []
    if kinds is None:
        kinds = list(evidence) if needs_derived_edges(graph) else []
        if kinds:
            notes.append(f"The file's own edges leave {count_of(isolated, 'node')} isolated.")
    for kind in set(kinds) - evidence.keys():
        choices = " or ".join(map(repr, evidence)) or "none"
        raise InputError(f"{graph.name}: {quoted(kind)} edges cannot be added; it allows {choices}")

    adjacency, derived = graph.adjacency, {}
    weight = typical_weight(adjacency)
    for kind in (kind for kind in DERIVED_KINDS if kind in kinds):
        edges = _FINDERS[kind](evidence[kind])
        edges = (edges - edges.multiply(adjacency.sign())).tocsr() * weight
        notes.append(
            f"Added {count_of(edges.nnz // 2, 'edge')} from {kind}, apart from the file's own."
        )
        if edges.nnz:
            adjacency, derived[kind] = adjacency + edges, edges
    return replace(graph, adjacency=adjacency, derived=derived, notes=(*graph.notes, *notes))


def shared_references(citing: sp.csr_array) -> sp.csr_array:
    """Join each node to those that share most references with it, rare ones counting for more."""
    if not citing.nnz:
        return sp.csr_array((citing.shape[0],) * 2, dtype=np.float32)
    return overlap_graph(weighted_works(citing), NEIGHBOURS)


def weighted_works(citing: sp.csr_array) -> sp.csr_array:
    from sklearn.feature_extraction.text import TfidfTransformer

    return sp.csr_array(TfidfTransformer().fit_transform(citing))


def text_neighbours(words: sp.csr_array) -> sp.csr_array:
    """Join each node to its nearest by cosine, among those with which it shares a word."""
    return text_graph(words, NEIGHBOURS)


_FINDERS = {SHARED_REFERENCES: shared_references, TEXT_NEIGHBOURS: text_neighbours}
