"""Where LDS+ starts: the edges, and weak links between nodes with similar features."""

import numpy as np
import scipy.sparse as sp

from gcnviz.features.neighbours import knn_graph, usual_metric
from gcnviz.features.weighting import comparable
from gcnviz.models.operators import renormalized_adjacency

_OWN_NEIGHBOURS, _OWN_THETA = 20, 0.025
_CONTEXT_NEIGHBOURS, _CONTEXT_THETA = 10, 0.05
_TOPICS = 128
_NODES_A_NEIGHBOUR = 10
"""In a small graph, more than a tenth of the nodes cannot all be near."""


def with_feature_prior(adjacency: sp.csr_array, features: sp.csr_array) -> sp.csr_array:
    """1 on the edges, whatever their weights, and a little between each node and its nearest: by
    their own features, and by their features averaged with their neighbours'.
    """
    edges = (adjacency > 0).astype(np.float32)
    weighted = comparable(features)
    context = sp.csr_array(renormalized_adjacency(edges) @ _topics(weighted))
    most, metric = max(features.shape[0] // _NODES_A_NEIGHBOUR, 1), usual_metric(features)
    by_own = knn_graph(weighted, min(_OWN_NEIGHBOURS, most), metric)
    by_context = knn_graph(context, min(_CONTEXT_NEIGHBOURS, most), metric)
    return edges.maximum(_OWN_THETA * by_own + _CONTEXT_THETA * by_context)


def _topics(features: sp.csr_array) -> np.ndarray:
    """The features in few enough centred columns to average over neighbours as a dense matrix."""
    from sklearn.preprocessing import normalize  # Only LDS+ should wait for scikit-learn.
    from sklearn.utils.extmath import randomized_svd

    if features.shape[1] <= _TOPICS:
        topics = features.toarray()
    else:
        directions, strengths, _ = randomized_svd(normalize(features), _TOPICS, random_state=0)
        topics = directions * strengths
    return topics - topics.mean(axis=0)
