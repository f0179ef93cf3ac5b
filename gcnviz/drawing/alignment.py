"""Turning one layout to match another, so that a move between them is short."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from gcnviz.drawing.layout import unit_square


def turned_like(points: np.ndarray, like: np.ndarray) -> np.ndarray:
    points = points - points.mean(axis=0)
    turn, _ = orthogonal_procrustes(points, like - like.mean(axis=0))
    return unit_square(points @ turn)
