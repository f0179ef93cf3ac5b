"""Why the edge model scores a pair as it does, in words."""

from dataclasses import dataclass

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, listed, shortened
from gcnviz.models.edge_model.evidence import TERMS
from gcnviz.models.edge_model.model import EdgeModel

_MOST_NAMED_NEIGHBOURS, _MOST_WORDS, _LONGEST_NAME = 2, 5, 40
_ALIKE = 0.2
"""Cosines of topics below this are common between random pairs."""


@dataclass(frozen=True, eq=False)
class Reason:
    text: str
    """Plain text, which holds the user's own titles and words."""
    neighbours: np.ndarray
    """The positions of the shared neighbours, the most telling first."""
    words: tuple[str, ...]
    """The shared features, the most telling first. Empty where features have no names."""


def node_names(graph: Graph, nodes: np.ndarray) -> list[str]:
    """Titles, or ids where there is no title."""
    titles = graph.ids if graph.titles is None else graph.titles
    pairs = zip(titles[nodes], graph.ids[nodes], strict=True)
    return [title if isinstance(title, str) and title else id_ for title, id_ in pairs]


def reason_for(model: EdgeModel, graph: Graph, one: int, other: int) -> Reason:
    """`graph` gives the names alone, so it may have other edges than the model."""
    evidence, ends = model.evidence, [one, other]
    terms = dict(zip(TERMS, evidence.at(np.array([one]), np.array([other]))[0], strict=True))
    shared = np.intersect1d(*(evidence.adjacency[[end]].indices for end in ends))
    shared = shared[np.argsort(evidence.degrees[shared], kind="stable")]
    names = [shortened(name, _LONGEST_NAME) for name in node_names(graph, shared)]
    clauses = ["They share no neighbour"]
    if names:
        some = listed(names, _MOST_NAMED_NEIGHBOURS)
        clauses = [f"They share {count_of(len(names), 'neighbour')} ({some})"]
    elif terms["paths of three"] > 0.01:
        clauses[0] += " but are joined by a path of three edges"

    words: tuple[str, ...] = ()
    if graph.features.nnz:
        rows = evidence.topics.words[ends].toarray()[:, : graph.feature_count]
        products = rows[0] * rows[1]
        columns = np.argsort(-products, kind="stable")[: np.count_nonzero(products > 0)]
        if graph.feature_names:
            words = tuple(graph.feature_names[column] for column in columns)
        alike = "alike" if terms["topics"] > _ALIKE else "not much alike"
        common = listed(words, _MOST_WORDS) if words else len(columns) or "none"
        clauses.append(f"their features are {alike} (in common: {common})")
        if terms["like the other's neighbours"] > _ALIKE:
            each = (
                "one" if terms["one-sided"] > terms["like the other's neighbours"] / 2 else "each"
            )
            clauses.append(f"{each} resembles the other's neighbours")
        else:
            clauses.append("neither much resembles the other's neighbours")
    return Reason("; ".join(clauses) + ".", shared, words)
