"""Choosing which kNN graph stands in for missing edges."""

import numpy as np
import scipy.sparse as sp

from gcnviz.settings import Settings
from gcnviz.structure.neighbours import knn_graph, usual_metric
from gcnviz.task import Examples, Knn

_KS = (10, 20)
_SPREADING_STEPS = 10
_RESTART = 0.2


def choose_knn(
    features: sp.csr_array, fitted: Examples, stopping: Examples, settings: Settings
) -> Knn:
    """Whatever the settings leave open goes to the graph on which the stopping labels are best
    predicted by spreading the fitted ones. No model is trained, so every method gets one answer.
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
        return stopping.accuracy(_spread(knn_graph(features, *candidate), fitted))

    return Knn(*max(candidates, key=accuracy), chosen_on=len(stopping))


def _spread(adjacency: sp.csr_array, labels: Examples) -> np.ndarray:
    """The class whose labels most often reach each node by a random walk with restarts."""
    starts = np.zeros((adjacency.shape[0], labels.classes.max() + 1), np.float32)
    starts[labels.nodes, labels.classes] = 1 / np.bincount(labels.classes)[labels.classes]
    degrees = adjacency.sum(axis=1).clip(min=1)[:, None]
    visits = starts
    for _ in range(_SPREADING_STEPS):
        visits = (1 - _RESTART) * (adjacency @ (visits / degrees)) + _RESTART * starts
    return visits.argmax(axis=1)
