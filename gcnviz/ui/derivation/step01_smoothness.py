"""Step 1: the Laplacian measures roughness."""

from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.analysis.smoothing import edge_roughness, roughness
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control, TextControl
from gcnviz.ui.derivation.scene import MOST_NODES, Scene
from gcnviz.ui.derivation.slide import Slide
from gcnviz.ui.graph_view import Overlay, Pick
from gcnviz.ui.widgets.escaping import escaped
from gcnviz.ui.widgets.inputs import button

_LEVELS = {-1.0: "−1", -0.5: "−½", 0.0: "0", 0.5: "½", 1.0: "1"}
_MOST_BARS = 14

BRUSH = Control("brush", "Click or lasso nodes to paint them", 0.0, tuple(_LEVELS))
PAINTED = TextControl("painted", "", "", (), pattern=f"[0-4]{{0,{MOST_NODES}}}")
"""A digit for each node: the place of its value among the levels."""


def _signal(scene: Scene) -> np.ndarray:
    if len(PAINTED.value) != scene.graph.node_count:
        return scene.sides.copy()
    return np.array(BRUSH.options)[[int(digit) for digit in PAINTED.value]]


def _keep(signal: np.ndarray) -> None:
    PAINTED.set("".join(str(BRUSH.options.index(value)) for value in signal))


def _show(scene: Scene) -> None:
    def apply_brush(pick: Pick) -> None:
        painted = _signal(scene)
        painted[pick.nodes] = BRUSH.value
        _keep(painted)

    size = scene.graph.node_count
    with pictures.control_row():
        BRUSH.choice(_LEVELS.__getitem__)
        st.space("stretch")
        button("Two sides", on_click=PAINTED.reset)
        button("Flat", on_click=_keep, args=(np.ones(size),))
        button(
            "Random", on_click=lambda: _keep(np.random.default_rng().choice(BRUSH.options, size))
        )

    signal = _signal(scene)
    terms, total = edge_roughness(scene.adjacency, signal), roughness(scene.adjacency, signal)
    sources, targets, rough = scene.geometry.sources, scene.geometry.targets, np.flatnonzero(terms)
    strength = np.sqrt(terms[rough] / terms.max())
    look = replace(
        pictures.signal_look(signal, "f", limit=1),
        node_text=[_LEVELS[value] for value in signal],
        overlays=[Overlay("Rough edges", sources[rough], targets[rough], strength)],
    )
    roughest = rough[np.argsort(-terms[rough], kind="stable")][:_MOST_BARS]
    ids, places = scene.graph.ids, np.arange(len(roughest))
    names = [escaped(f"{ids[sources[edge]][:10]}–{ids[targets[edge]][:10]}") for edge in roughest]

    left, right = pictures.panels(1.7, 1)
    with left:
        pictures.draw(scene, look, "smoothness", on_pick=apply_brush, tool="add")
    with right:
        plots.plot(
            "edge-shares",
            [plots.bars(terms[roughest] / total, places, "", plots.PINK, orientation="h")],
            "share of fᵀLf",
            "the roughest edges" if len(rough) else "no edge is rough",
            xaxis={"tickformat": ".0%", "hoverformat": ".1%", "rangemode": "nonnegative"},
            yaxis={"tickvals": places, "ticktext": names, "range": [_MOST_BARS - 0.5, -0.5]},
        )
    pictures.readout(
        {
            "fᵀLf, by the matrix:": pictures.number(total),
            f"the sum over {len(terms):,} edges:": pictures.number(terms.sum()),
        }
    )


SLIDES = (
    Slide(
        number="1",
        title="Smoothness",
        question="How rough is a signal on a graph?",
        equations=(r"L = D - A", r"f^\top L f = \sum_{\text{edges } ij} A_{ij}\,(f_i - f_j)^2"),
        prose=r"""
            A **signal** $f$ puts one number on each of the $N$ nodes. The adjacency matrix $A$
            holds the weight of each edge, usually 1, and 0 where there is no edge. The diagonal
            matrix $D$ holds the **degrees** $d_i$, the row sums of $A$.

            Their difference $L$ is the **Laplacian**. Its quadratic form charges each edge for
            the squared gap between its ends, so it measures **roughness**: large when neighbours
            disagree, and zero when they all agree.
            """,
        changed="""This is the start. We want to classify every node from a few labels, so we
            first need a way to say that neighbours agree.""",
        cost="""Direction. The formula needs $A$ to be symmetric, so a link from $i$ to $j$ counts
            the same as one from $j$ to $i$.""",
        exercise="""Paint 0 on a node at the border between the two sides, then on one deep inside
            a side. Which lowers the roughness?""",
        answer="""Only a border node can. A jump from 1 to −1 costs 4, but the same drop in two
            steps costs 1 + 1, so squares favour gentle slopes. Inside a side, every edge of the
            node goes from costing nothing to costing 1.""",
        working=r"""
            Row $i$ of $Lf$ compares node $i$ with its neighbours:
            $(Lf)_i = \sum_j A_{ij}(f_i - f_j)$. So
            $f^\top L f = \sum_{i,j} A_{ij} f_i (f_i - f_j)$.

            Each edge appears twice in that sum, as $ij$ and as $ji$, and the two terms add up to
            $A_{ij}(f_i - f_j)^2$. A sum over all ordered pairs therefore needs a half:

            $$
            f^\top L f = \tfrac12 \sum_{i,j} A_{ij}(f_i - f_j)^2 \ge 0
            $$

            It is zero exactly when $f$ is constant on each **component**, a piece of the graph
            that no edge joins to the rest.
            """,
        show=_show,
        controls=(BRUSH, PAINTED),
    ),
)
