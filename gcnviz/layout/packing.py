"""Sets the smaller components evenly around the largest."""

import numpy as np
from scipy.spatial import KDTree

_GAP = 1.7
"""Between components, in units of the gap between nodes."""
_TIER_RATIO = 1.2
_DIRECTIONS = np.exp(2j * np.pi * np.arange(48) / 48)
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def pack(points: np.ndarray, component: np.ndarray) -> np.ndarray:
    """Moves each component as a whole. Those of like radius are placed together, largest first."""
    sizes = np.bincount(component)
    centres = (
        np.bincount(component, points.real) + 1j * np.bincount(component, points.imag)
    ) / sizes
    points = points - centres[component]
    radii = np.zeros(len(sizes))
    np.maximum.at(radii, component, np.abs(points))
    placed = component == sizes.argmax()
    outline = np.array([(points[placed] / direction).real.max() for direction in _DIRECTIONS])
    tiers = np.ceil(np.log(radii + _GAP / 2) / np.log(_TIER_RATIO))
    waiting = np.arange(len(sizes)) != sizes.argmax()
    for tier in np.unique(tiers[waiting])[::-1]:
        chosen = waiting & (tiers == tier)
        slots, depths = _free_slots(points[placed], outline, radii[chosen].max(), chosen.sum())
        shifts = np.zeros(len(sizes), complex)
        shifts[chosen] = _share_out(slots, depths, chosen.sum(), phase=tier * _GOLDEN_RATIO % 1)
        points = points + shifts[component]
        placed |= chosen[component]
    return points


def _free_slots(
    taken: np.ndarray, outline: np.ndarray, radius: float, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """At least `count` free places on a hexagonal lattice, and how far out each is, in pitches."""
    pitch = 2 * radius + _GAP
    reach = int(np.hypot(np.abs(taken).max() / pitch + 2, count**0.5) * 1.2) + 1
    steps = np.arange(-reach, reach + 1)
    slots = pitch * (steps[:, None] + steps * np.exp(1j * np.pi / 3)).ravel()
    outside = np.full(len(slots), -np.inf)
    for direction, extent in zip(_DIRECTIONS, outline, strict=True):
        np.maximum(outside, (slots / direction).real - extent, out=outside)
    slots, outside = slots[outside > radius], outside[outside > radius]
    clearance = radius + _GAP * 0.99
    nearest, _ = KDTree(np.c_[taken.real, taken.imag]).query(
        np.c_[slots.real, slots.imag], distance_upper_bound=clearance
    )
    free = np.isinf(nearest)
    return slots[free], outside[free] / pitch


def _share_out(slots: np.ndarray, depths: np.ndarray, count: int, phase: float) -> np.ndarray:
    """`count` of the innermost slots, spaced evenly by angle where there are some to spare."""
    pool = slots[depths <= max(np.sort(depths)[count - 1], depths.min() + 0.7)]
    pool = pool[np.argsort(np.angle(pool))]
    return pool[((np.arange(count) + phase) * len(pool) / count).astype(int)]
