"""Moves apart the nodes that t-SNE stacks, keeping each among its neighbours."""

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from gcnviz.layout.mesh import Stencil

_AREA_PER_NODE = 3.2
"""In squared gaps. More keeps clusters farther apart; less lets nodes be drawn larger."""
_FLOW_STEPS = 40
_NUDGE_STEPS = 14


def spread(points: np.ndarray) -> np.ndarray:
    """The same picture, scaled and eased so that nodes are about one unit apart or more."""
    points = points - points.mean()
    radius = np.quantile(np.abs(points), 0.9) / 0.9**0.5
    points = points * float((len(points) * _AREA_PER_NODE / np.pi) ** 0.5 / radius)
    return nudge(_flow(points))


def nudge(points: np.ndarray, steps: int = _NUDGE_STEPS) -> np.ndarray:
    """Pushes apart each pair that is closer than one unit."""
    jitter = np.random.default_rng(0).normal(0, 0.01, (len(points), 2)) @ [1, 1j]
    points = points + jitter
    for _ in range(steps):
        tree = KDTree(np.c_[points.real, points.imag], balanced_tree=False, compact_nodes=False)
        first, second = tree.query_pairs(1, output_type="ndarray").T
        apart = points[first] - points[second]
        push = 0.55 * apart * (1 / np.abs(apart) - 1)
        np.add.at(points, first, push)
        np.subtract.at(points, second, push)
    return points


def _flow(points: np.ndarray) -> np.ndarray:
    """Lets crowds flow outwards, coarsely and then finely, so that few pairs are left to nudge."""
    finest = int((len(points) * _AREA_PER_NODE) ** 0.5) + 8
    for size in np.geomspace(min(finest, 48), finest, _FLOW_STEPS):
        stencil = Stencil(points, int(size))
        density = gaussian_filter(stencil.counts(), 0.7) / stencil.pitch**2
        pressure = gaussian_filter(np.log(np.maximum(density, 1)), 0.7)
        points = points - stencil.slope(pressure) * stencil.pitch**2
    return points
