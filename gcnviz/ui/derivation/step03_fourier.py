"""Step 3: the Laplacian's eigenvectors are the graph's waves."""

from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.analysis.spectra import has_bipartite_component
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import MOST_NODES, Scene
from gcnviz.ui.derivation.slide import Slide
from gcnviz.ui.graph_view import Overlay

WAVE = Control("wave", "Eigenvector k, from smoothest to roughest", 2, range(1, MOST_NODES + 1))


def _show(scene: Scene) -> None:
    values, size = scene.spectrum.values, scene.graph.node_count
    k = min(WAVE.value, size)
    with pictures.control_row():
        WAVE.draw(st.slider, k, min_value=1, max_value=size)
    wave = scene.spectrum.vectors[:, k - 1]
    signs, sources, targets = np.sign(wave.round(9)), scene.geometry.sources, scene.geometry.targets
    flips = signs[sources] * signs[targets] < 0
    overlay = Overlay("Sign changes", sources[flips], targets[flips], np.full(flips.sum(), 0.6))
    left, right = pictures.panels(1.35, 1)
    with left:
        pictures.draw(scene, replace(pictures.signal_look(wave, "uₖ"), overlays=[overlay]), "wave")
    with right:
        plots.plot(
            "spectrum",
            [
                plots.line([1, size], [2, 2], "the bound, 2", plots.GREY, "dash"),
                plots.dots(np.arange(1, size + 1), values, "the spectrum", plots.BLUE),
                plots.here(k, values[k - 1]),
            ],
            "k",
            "frequency λₖ",
            yaxis={"range": [-0.1, 2.1]},
        )
    pictures.readout(
        {
            "this frequency:": pictures.number(values[k - 1], 3),
            "the highest:": pictures.number(values[-1], 3),
            "a bipartite component:": "yes" if has_bipartite_component(scene.adjacency) else "no",
        }
    )


SLIDES = (
    Slide(
        number="3",
        title="The Fourier basis",
        question="What is a frequency on a graph?",
        equations=(
            r"L_{\text{sym}} = \new{I - D^{-1/2} A D^{-1/2}}",
            r"L_{\text{sym}} = U \Lambda U^\top, \quad 0 \le \lambda_k \le 2",
        ),
        prose=r"""
            Scale the Laplacian by the degrees, so that hubs do not dominate. It is still
            symmetric, so it has orthonormal eigenvectors $u_k$, the columns of $U$.

            Each eigenvalue $\lambda_k$, on the diagonal of $\Lambda$, is the roughness of $u_k$:
            its **frequency**. Any signal $x$ is a mix of these waves, and $U^\top x$, its
            **Fourier transform**, says how much of each.

            The highest, $\lambda_{\max}$, is 2 exactly when a component is **bipartite**: it has
            two sides, and every edge crosses.
            """,
        changed="""$L$ is normalised, and instead of scoring one signal we find a whole basis,
            ordered from smooth to rough.""",
        cost="""The basis belongs to this graph alone. Change one edge and every wave may
            change.""",
        exercise="""Choose the path and slide k: what are these waves? Then compare the last one on
            the grid and on the ring.""",
        answer=r"""On the path they are cosines of rising frequency (scaled down at the two ends):
            the ordinary Fourier basis. The grid is bipartite, so its last wave is a chessboard
            with $\lambda = 2$. The ring has 21 nodes, an odd number, so signs cannot alternate
            all the way round and $\lambda_{\max}$ falls just short.""",
        working=r"""
            Where every node has an edge, $L_{\text{sym}} = D^{-1/2} L D^{-1/2}$. So for a unit
            eigenvector $u$, step 1 gives

            $$
            \lambda = u^\top L_{\text{sym}} u
            = \sum_{\text{edges } ij} A_{ij}
            \Big(\frac{u_i}{\sqrt{d_i}} - \frac{u_j}{\sqrt{d_j}}\Big)^2
            $$

            This is at least 0, and is 0 for $u_i \propto \sqrt{d_i}$: one such wave for each
            component. As $(a - b)^2 \le 2a^2 + 2b^2$, it is at most $2\sum_i u_i^2 = 2$. Equality
            needs $a = -b$ across every edge, which only a bipartite component allows.

            At a node with no edges we take $D^{-1/2}$ as 0, which gives it an eigenvalue of 1.
            Where eigenvalues repeat, any orthonormal basis of their space will do; one is shown.
            """,
        show=_show,
        controls=(WAVE,),
    ),
)
