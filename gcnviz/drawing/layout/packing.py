"""Sets the smaller components evenly around the largest, each towards the part it resembles."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import lsqr
from scipy.spatial import KDTree

_GAP = 1.7
"""Between components, in units of the gap between nodes."""
_MOAT = 2.0
"""Around the largest component, so that the others are seen not to belong to it."""
_SIDE_BIAS = 1.3
"""How much deeper the band is at the sides than above and below, where screens have less room."""
_TIER_RATIO = 1.2
_DIRECTIONS = np.exp(2j * np.pi * np.arange(48) / 48)
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def pack(points: np.ndarray, component: np.ndarray, features: sp.csr_array) -> np.ndarray:
    """Moves each component as a whole. Those of like radius are placed together, largest first."""
    sizes = np.bincount(component)
    if len(sizes) == 1:
        return points
    points = points - (_totals(points, component) / sizes)[component]
    radii = np.zeros(len(sizes))
    np.maximum.at(radii, component, np.abs(points))
    waiting = np.arange(len(sizes)) != sizes.argmax()
    placed = ~waiting[component]
    outline = np.array([(points[placed] / direction).real.max() for direction in _DIRECTIONS])
    bearings = _totals(_resembled_places(points, placed, features), component)
    tiers = np.ceil(np.log(radii + _GAP / 2) / np.log(_TIER_RATIO))
    for tier in np.unique(tiers[waiting])[::-1]:
        chosen = waiting & (tiers == tier)
        slots, depths = _free_slots(points[placed], outline, radii[chosen].max(), chosen.sum())
        slots = _share_out(slots, depths, chosen.sum(), phase=tier * _GOLDEN_RATIO % 1)
        shifts = np.zeros(len(sizes), complex)
        shifts[chosen] = _face(slots, bearings[chosen])
        points = points + shifts[component]
        placed |= chosen[component]
    return points


def _totals(points: np.ndarray, component: np.ndarray) -> np.ndarray:
    return np.bincount(component, points.real) + 1j * np.bincount(component, points.imag)


def _resembled_places(points: np.ndarray, main: np.ndarray, features: sp.csr_array) -> np.ndarray:
    """Where each node's features would put it in the main component, by a rough linear fit."""
    if features.shape[1] == 0:
        return np.zeros_like(points)
    rows = features[np.flatnonzero(main)].astype(np.float64)
    x, y = (lsqr(rows, axis, iter_lim=8)[0] for axis in (points[main].real, points[main].imag))
    return features @ x + 1j * (features @ y)


def _free_slots(
    taken: np.ndarray, outline: np.ndarray, radius: float, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """At least `count` free places on a hexagonal lattice, and how far out each is, in pitches."""
    pitch = 2 * radius + _GAP
    reach = int(np.hypot(np.abs(taken).max() / pitch + 3, count**0.5) * 1.3)
    steps = np.arange(-reach, reach + 1)
    slots = pitch * (steps[:, None] + steps * np.exp(1j * np.pi / 3)).ravel()
    outside = np.full(len(slots), -np.inf)
    for direction, extent in zip(_DIRECTIONS, outline, strict=True):
        np.maximum(outside, (slots / direction).real - extent, out=outside)
    outside -= radius + min(_MOAT, outline.max() / 2)
    slots, outside = slots[outside > 0], outside[outside > 0]
    clearance = radius + _GAP * 0.99
    nearest, _ = KDTree(np.c_[taken.real, taken.imag]).query(
        np.c_[slots.real, slots.imag], distance_upper_bound=clearance
    )
    free = np.isinf(nearest)
    squeeze = np.abs(slots.real / _SIDE_BIAS + 1j * slots.imag) / np.abs(slots)
    return slots[free], ((outside / pitch + 1) * squeeze)[free]


def _share_out(slots: np.ndarray, depths: np.ndarray, count: int, phase: float) -> np.ndarray:
    """`count` of the innermost slots, spaced evenly by angle where there are some to spare."""
    pool = slots[depths <= max(np.sort(depths)[count - 1], depths.min() + 0.25)]
    pool = pool[np.argsort(np.angle(pool))]
    return pool[((np.arange(count) + phase) * len(pool) / count).astype(int)]


def _face(slots: np.ndarray, bearings: np.ndarray) -> np.ndarray:
    """A slot for each bearing, in the same order around the circle, turned to agree the most."""
    order = np.argsort(np.angle(bearings), kind="stable")
    wanted, offered = (np.fft.fft(np.exp(1j * np.angle(each))) for each in (bearings[order], slots))
    agreement = np.fft.ifft(offered * wanted.conj()).real
    return np.roll(slots, -agreement.round(6).argmax())[np.argsort(order)]
