"""Test accuracies from the papers, in percent, and when a run may be compared with them."""

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels, source_split
from gcnviz.core.settings import Settings


def _citation(cora: float, citeseer: float, pubmed: float) -> dict[str, float]:
    return {"cora": cora, "citeseer": citeseer, "pubmed": pubmed}


GCN_PAPER = {
    "renormalized": _citation(81.5, 70.3, 79.0),
    "chebyshev3": _citation(79.5, 69.8, 74.4),
    "chebyshev2": _citation(81.2, 69.6, 73.8),
    "first-order": _citation(80.0, 68.3, 77.5),
    "single-parameter": _citation(79.2, 69.3, 77.4),
    "neighbors-only": _citation(80.5, 68.7, 77.8),
    "mlp": _citation(55.1, 46.5, 71.4),
    "lp": _citation(68.0, 45.3, 63.0),
}
"""Kipf and Welling 2017, on the Planetoid split, by propagation model or method."""

LDS_PAPER = {"cora": 84.1, "citeseer": 75.0}
"""Franceschi et al. 2019, on the Planetoid split with all edges."""

KNN_LDS_PAPER = {"wine": 97.3, "cancer": 94.4, "digits": 92.5, "citeseer": 71.5, "cora": 71.5}
"""The same paper with no edges given: the best of a grid, as secondary sources quote it."""


def published_split(graph: Graph, labels: Labels) -> str | None:
    """The name that the papers give this graph, if these are exactly the labels that they use."""
    if graph.split is None or not np.array_equal(labels.roles, source_split(graph).roles):
        return None
    return graph.split.published_as


def published_accuracy(graph: Graph, labels: Labels, settings: Settings) -> float | None:
    """The paper's figure for this very experiment, as a fraction, if there is one."""
    if settings.changed().keys() - {"method", "propagation", "seed", "device"}:
        return None
    row = settings.propagation if settings.method == "gcn" else settings.method
    percent = (
        (GCN_PAPER | {"lds": LDS_PAPER}).get(row, {}).get(published_split(graph, labels) or "")
    )
    return None if percent is None else percent / 100
