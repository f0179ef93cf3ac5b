"""Moves apart the nodes that t-SNE stacks, keeping each among its neighbours."""

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from gcnviz.drawing.layout.mesh import Stencil

_RIM = 1.4
_HEAP = 60
"""So many nodes in one unit square are too sharp a peak to flow."""
_FLOW_STEPS = 30
_NUDGE_STEPS = 40
_LONGEST_NUDGE = 0.15


def spread(points: np.ndarray) -> np.ndarray:
    """The same picture, scaled and eased so that nodes are about one unit apart or more."""
    points = points - np.median(points.real) - 1j * np.median(points.imag)
    points = points + _jitter(len(points)) * points.std() / 100
    points /= np.quantile(np.abs(points), 0.9) / 0.9**0.5
    # A few far-flung nodes must not shrink the rest of the picture.
    points /= np.maximum(np.abs(points) / _RIM, 1) ** 0.9
    # More room a node keeps clusters apart; less lets nodes be drawn larger, where size shows.
    area = len(points) * np.clip(0.28 * len(points) ** (1 / 3), 3, 7)
    return nudge(_flow(_unstack(points * (area / np.pi) ** 0.5), area))


def nudge(points: np.ndarray) -> np.ndarray:
    """Grows nodes to one unit across, pushing others aside so gently that few change places."""
    points = points + _jitter(len(points))
    for diameter in np.minimum(np.linspace(0.3, 1.3, _NUDGE_STEPS), 1):
        tree = KDTree(np.c_[points.real, points.imag], balanced_tree=False, compact_nodes=False)
        first, second = tree.query_pairs(diameter, output_type="ndarray").T
        apart = points[first] - points[second]
        push = apart * (diameter / np.abs(apart) - 1) / 2
        moves = np.zeros_like(points)
        np.add.at(moves, first, push)
        np.subtract.at(moves, second, push)
        points += moves * (_LONGEST_NUDGE / np.maximum(np.abs(moves), _LONGEST_NUDGE))
    return points


def _jitter(count: int) -> np.ndarray:
    """Parts nodes that coincide, which would have no direction to move in."""
    return np.random.default_rng(0).normal(0, 0.002, (count, 2)) @ [1, 1j]


def _unstack(points: np.ndarray) -> np.ndarray:
    """Opens each heap, such as a hub's leaves, into a disc in the same order from its middle."""
    _, cells, counts = np.unique(points.round(), return_inverse=True, return_counts=True)
    for cell in np.flatnonzero(counts > _HEAP):
        heap = np.flatnonzero(cells == cell)
        middle = points[heap].mean()
        offsets = points[heap] - middle
        radii = ((np.abs(offsets).argsort().argsort() + 0.5) / (2 * np.pi)) ** 0.5
        turns = (np.angle(offsets).argsort().argsort() + 0.5) / len(heap) - 0.5
        points[heap] = middle + radii * np.exp(2j * np.pi * turns)
    return points


def _flow(points: np.ndarray, area: float) -> np.ndarray:
    """Lets crowds flow outwards, coarsely and then finely, so that few pairs are left to nudge."""
    finest = int(area**0.5) + 8
    for size in np.geomspace(min(finest, 48), finest, _FLOW_STEPS):
        stencil = Stencil(points, int(size))
        density = gaussian_filter(stencil.counts(), 0.7) / stencil.pitch**2
        pressure = gaussian_filter(np.log(np.maximum(density, 1)), 0.7)
        points = points - stencil.slope(pressure) * stencil.pitch**2
    return points
