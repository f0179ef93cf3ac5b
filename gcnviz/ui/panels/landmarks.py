"""What makes a graph of papers readable as a map: its regions' names, and what is new on it."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.featuriser import Featuriser
from gcnviz.core.graph import Graph
from gcnviz.drawing.regions import regions, words_held
from gcnviz.ui.graph_view import Caption


def region_names(graph: Graph, positions: np.ndarray) -> list[Caption]:
    return _names(positions, graph.features, graph.featuriser, graph.titles)


@cached_on_owner
def _names(
    positions: np.ndarray,
    features: sp.csr_array,
    featuriser: Featuriser | None,
    titles: np.ndarray | None,
) -> list[Caption]:
    """It takes a graph's parts, since every edit to the classes makes a new graph."""
    found = regions(positions, *words_held(features, featuriser, titles))
    return [Caption(each.name, each.x, each.y, each.spacing) for each in found]
