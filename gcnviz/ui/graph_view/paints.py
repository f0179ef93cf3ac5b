"""How the nodes and edges of a geometry look just now."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.drawing import palette
from gcnviz.ui.graph_view.wire import endpoints

_RAMP_STEPS = 65
_NEW = len(Role)
"""What js/scene.js takes for the role of a new node that has no label."""


@dataclass(frozen=True, eq=False)
class Colouring:
    """Node colours and their legend, which counts each colour's nodes and filters on click."""

    codes: np.ndarray
    """Each node's index into `colours`."""
    colours: Sequence[str]
    """As `#rrggbb`."""
    names: Sequence[str] = ()
    """The legend's name for each colour. An empty name, or none, leaves the colour out of it."""
    title: str = ""
    ramp: tuple[str, str] | None = None
    """End labels. With them, the legend shows the unnamed colours as one continuous bar."""

    @classmethod
    def by_class(
        cls,
        indices: np.ndarray,
        graph: Graph,
        title: str = "",
        unknown: str = "Undecided",
    ) -> "Colouring":
        """Class colours. `UNKNOWN` is grey, and is in the legend only if some node has it."""
        missing = indices == UNKNOWN
        return cls(
            np.where(missing, len(graph.classes), indices.astype(np.int64)),
            [*palette.colours_of(graph), palette.UNDECIDED],
            [*graph.classes, unknown if missing.any() else ""],
            title,
        )

    @classmethod
    def by_value(
        cls,
        values: np.ndarray,
        low: float,
        high: float,
        title: str = "",
        *,
        diverging: bool = False,
        ends: tuple[str, str] | None = None,
        unknown: str = "Undecided",
    ) -> "Colouring":
        """A ramp from `low` to `high`. NaN and infinity are grey, and named `unknown`."""
        known = np.isfinite(values)
        shares = (values - low) / (high - low) if high > low else np.full(len(values), 0.5)
        steps = np.rint(np.clip(shares, 0, 1) * (_RAMP_STEPS - 1))
        ramp = (palette.diverging if diverging else palette.sequential)(_RAMP_STEPS)
        grey = [] if known.all() else [palette.UNDECIDED]
        return cls(
            np.where(known, steps, _RAMP_STEPS).astype(np.uint8),
            [*ramp, *grey],
            [""] * _RAMP_STEPS + [unknown] * len(grey),
            title,
            ends or (f"{low:.3g}", f"{high:.3g}"),
        )


@dataclass(frozen=True, eq=False)
class Field:
    """One line of the tooltip: node i shows `values[codes[i]]`, or nothing for `UNKNOWN`."""

    name: str
    codes: np.ndarray
    values: Sequence[str]

    @classmethod
    def percent(cls, name: str, fractions: np.ndarray) -> "Field":
        """Fractions from 0 to 1 as whole percentages. NaN shows nothing."""
        codes = np.where(np.isnan(fractions), UNKNOWN, np.rint(np.clip(fractions, 0, 1) * 100))
        return cls(name, codes.astype(np.int8), [f"{each}%" for each in range(101)])

    @classmethod
    def text(cls, name: str, texts: Sequence[str]) -> "Field":
        """A text for each node; for small graphs, or few distinct texts."""
        values, codes = np.unique(texts, return_inverse=True)
        return cls(name, codes, values.tolist())


@dataclass(frozen=True, eq=False)
class Overlay:
    """Edges drawn in colour over the given ones: learned, weakened, sampled, a path."""

    name: str
    """For the legend, which counts the edges and hides them on click. Empty leaves them out."""
    sources: np.ndarray
    targets: np.ndarray
    strength: np.ndarray | None = None
    """From 0 to 1 for each edge, drawn as opacity and thickness. Without it, all are 1."""
    colour: str = palette.LEARNED
    dashed: bool = False


@dataclass(frozen=True)
class Caption:
    """A name written on the canvas, such as a cluster's; see `cluster_centres`."""

    text: str
    x: float
    y: float
    spacing: float = 0
    """The distance between the names of its level of detail. Of the levels, only the finest that
    has room is written. With 0 it belongs to none, and is always written."""


@dataclass(frozen=True, eq=False)
class Focus:
    """The camera flies to these nodes whenever `turn` changes. The first two get their names."""

    nodes: np.ndarray
    turn: int


@dataclass(frozen=True, eq=False)
class Paint:
    """Arrays have one entry a node unless they say otherwise."""

    colouring: Colouring
    roles: np.ndarray | None = None
    """`Role` values. Train nodes become outlined diamonds; validation nodes, outlined squares."""
    emphasis: np.ndarray | None = None
    """Booleans. Nodes that are False are greyed out, and edges between two such nodes fade."""
    ringed: Sequence[int] | np.ndarray = ()
    """Positions of nodes to ring: suggestions, flipped predictions, disagreements."""
    selected: int | None = None
    """The node being inspected. It gets a bold ring, and its edges stand out."""
    fields: Sequence[Field] = ()
    node_text: Sequence[str] | None = None
    """A few characters on or beside each node, shown when there is room."""
    captions: Sequence[Caption] = ()
    edge_strength: np.ndarray | None = None
    """For each edge of the geometry, from 0 or False (hidden) to 1 or True (as usual)."""
    overlays: Sequence[Overlay] = ()
    new: np.ndarray | None = None
    """Booleans. Nodes that joined the graph later become triangles, unless they are labelled."""
    focus: Focus | None = None

    def message(self) -> dict[str, object]:
        """What js/scene.js reads, with arrays in their smallest types."""
        colouring = self.colouring
        return {
            "codes": _compact(colouring.codes, len(colouring.colours)),
            "colours": list(colouring.colours),
            "names": list(colouring.names),
            "title": colouring.title,
            "ramp": colouring.ramp,
            "roles": self._shapes(),
            "emphasis": None if self.emphasis is None else np.asarray(self.emphasis, np.uint8),
            "ringed": np.asarray(self.ringed, np.uint32),
            "selected": None if self.selected is None else int(self.selected),
            "fields": [
                {"name": f.name, "codes": _compact(f.codes, len(f.values)), "values": [*f.values]}
                for f in self.fields
            ],
            "nodeText": None if self.node_text is None else list(map(str, self.node_text)),
            "captions": [
                {"text": c.text, "x": _short(c.x), "y": _short(c.y), "spacing": _short(c.spacing)}
                for c in self.captions
            ],
            "focus": self.focus
            and {"nodes": np.asarray(self.focus.nodes, np.uint32), "turn": self.focus.turn},
            "edgeStrength": _levels(self.edge_strength),
            "overlays": [
                {
                    "name": overlay.name,
                    "edges": endpoints(overlay.sources, overlay.targets),
                    "strength": _levels(overlay.strength),
                    "colour": overlay.colour,
                    "dashed": overlay.dashed,
                }
                for overlay in self.overlays
            ],
        }

    def _shapes(self) -> np.ndarray | None:
        if self.new is None:
            return None if self.roles is None else np.asarray(self.roles, np.uint8)
        roles = Role.NONE if self.roles is None else self.roles
        labelled = np.isin(roles, (Role.TRAIN, Role.VALIDATION))
        return np.where(self.new & ~labelled, _NEW, roles).astype(np.uint8)


def _short(value: float) -> float:
    return round(float(value), 4)


def _compact(codes: np.ndarray, count: int) -> np.ndarray:
    """The smallest unsigned type with a value to spare, so `UNKNOWN` wraps past the table's end."""
    return np.asarray(codes).astype(np.int64).astype(np.min_scalar_type(count))


def _levels(shares: np.ndarray | None) -> np.ndarray | None:
    if shares is None:
        return None
    return np.ceil(np.clip(np.asarray(shares, np.float32), 0, 1) * 255).astype(np.uint8)
