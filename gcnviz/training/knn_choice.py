"""Choosing which kNN graph stands in for missing edges."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples, Knn
from gcnviz.features.neighbours import knn_graph, usual_metric

_KS = (10, 20)


def choose_knn(
    features: sp.csr_array, fitted: Examples, stopping: Examples, settings: Settings
) -> Knn:
    """Whatever the settings leave open goes to the graph on which the stopping labels are best
    predicted from the fitted ones. No network is trained, so every method gets one answer.
    """
    metrics = ["cosine", "euclidean"]
    if settings.knn_metric != "auto":
        metrics = [settings.knn_metric]
    elif usual_metric(features) == "euclidean":
        metrics.reverse()
    ks = (settings.knn_k,) if settings.knn_k else _KS
    candidates = [(k, metric) for metric in metrics for k in ks]
    if len(candidates) == 1 or len(stopping) == 0:
        return Knn(*candidates[0], chosen_on=0)

    def accuracy(candidate: tuple[int, str]) -> float:
        return stopping.accuracy(_classify(knn_graph(features, *candidate), features, fitted))

    return Knn(*max(candidates, key=accuracy), chosen_on=len(stopping))


def _classify(adjacency: sp.csr_array, features: sp.csr_array, labels: Examples) -> np.ndarray:
    """The nearest class centre, with features averaged over two hops as a GCN would see them."""
    looped = adjacency + sp.eye_array(adjacency.shape[0])
    mean = sp.diags_array(1 / looped.sum(axis=1)) @ looped
    classes, columns, counts = np.unique(labels.classes, return_inverse=True, return_counts=True)
    members = np.zeros((adjacency.shape[0], len(classes)))
    members[labels.nodes, columns] = 1 / counts[columns]
    centres = features.T @ (mean.T @ (mean.T @ members))
    closeness = mean @ (mean @ (features @ centres)) - (centres**2).sum(axis=0) / 2
    return classes[closeness.argmax(axis=1)]
