"""Every colour that carries meaning, as hex text. Each reads on white and on near-black."""

import colorsys
from collections.abc import Sequence

import numpy as np

from gcnviz.core.graph import Graph

UNDECIDED = "#a6abb2"
LEARNED = "#6fc400"
"""Proposed and learned edges. No class comes near it."""
INK = "currentColor"
"""Doubted edges, on the canvas: the theme's own text colour, which no class has either."""
RIGHT = "#5b9bd5"
WRONG = "#e4501e"

# After the first seven, each is a mid-lightness colour far in OKLab from those before it, and
# from LEARNED.
_CLASSES = (
    "#2b7bd0", "#f2a11f", "#14a583", "#d1401f", "#6cc7f2", "#d96fae", "#7a3fb0", "#006868",
    "#e0218a", "#9888f8", "#b850a0", "#904040", "#f87050", "#288008", "#00a6b8", "#a06858",
    "#c040f0", "#585088", "#f8b0c8", "#b080b8", "#d8c860", "#b02068", "#00b0e0", "#3858d0",
    "#7070f0", "#c88078", "#387890", "#40d8d0", "#6890d8", "#785000",
)  # fmt: skip
_SEQUENTIAL = ("#5b3fa0", "#3a6fb5", "#1f9aa0", "#4fbd6f", "#b5d13a", "#f2c81f")
_DIVERGING = ("#2166c4", "#6fa8dc", "#cfcdc8", "#ee9a62", "#cf3a1c")
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def class_colours(count: int) -> list[str]:
    """One colour a class. Asking for more never changes the earlier ones."""
    # Their hues run from green round to orange, and so pass over LEARNED's.
    extra = (
        colorsys.hls_to_rgb(
            0.4 + 0.72 * (index * _GOLDEN_RATIO % 1), 0.42 + 0.1 * (index % 3), 0.55
        )
        for index in range(count - len(_CLASSES))
    )
    return [*_CLASSES[:count], *(_hex(np.array(rgb) * 255) for rgb in extra)]


def colours_of(graph: Graph) -> list[str]:
    """The colour of each of `graph.classes`."""
    slots = graph.class_slots.values()
    colours = class_colours(max(slots, default=0) + 1)
    return [colours[slot] for slot in slots]


def sequential(count: int) -> list[str]:
    """From low (dark violet) to high (yellow), rising in lightness."""
    return _ramp(_SEQUENTIAL, count)


def diverging(count: int) -> list[str]:
    """From negative (blue) to positive (red). An odd count has neutral grey in the middle."""
    return _ramp(_DIVERGING, count)


def _ramp(stops: Sequence[str], count: int) -> list[str]:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    at = np.linspace(0, len(stops) - 1, count)
    mixed = [np.interp(at, np.arange(len(stops)), channel) for channel in channels]
    return [_hex(rgb) for rgb in np.transpose(mixed)]


def _hex(rgb: np.ndarray) -> str:
    return "#" + rgb.round().astype(np.uint8).tobytes().hex()
