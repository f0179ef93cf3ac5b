"""Fitting one layout to another, so that a move between them is easy to follow."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from gcnviz.drawing.layout import unit_square

_INSIDE = 99.5
"""The percentage of the points that set the size of a rounded layout."""


def rounded(points: np.ndarray) -> np.ndarray:
    """As wide as it is long, with strays drawn in. A dense graph can be laid out as a sliver."""
    points = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[0]
    radii = np.linalg.norm(points, axis=1, keepdims=True)
    return points / np.maximum(radii / np.percentile(radii, _INSIDE), 1)


def turned_like(points: np.ndarray, like: np.ndarray) -> np.ndarray:
    points = points - points.mean(axis=0)
    turn, _ = orthogonal_procrustes(points, like - like.mean(axis=0))
    return unit_square(points @ turn)
