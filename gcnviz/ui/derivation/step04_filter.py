"""Step 4: a filter turns each frequency up or down."""

import numpy as np

from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.filters import (
    CUT_OFF,
    FILTER,
    FREQUENCIES,
    before_and_after,
    chosen_response,
    effect,
)
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide


def _show(scene: Scene) -> None:
    with pictures.control_row():
        FILTER.choice()
        CUT_OFF.slider()
    spectrum, response = scene.spectrum, chosen_response()
    filtered = spectrum.filtered(response, scene.signal)
    span = {"range": [-0.05, 2.05]}
    with before_and_after(scene, filtered, same_scale=False), plots.halves():
        curve = plots.line(FREQUENCIES, response(FREQUENCIES), "", plots.PINK)
        plots.plot("response", [curve], "", "g(λ)", xaxis=span, yaxis={"range": [-0.05, 1.05]})
        amounts = [
            plots.bars(
                spectrum.values, np.abs(spectrum.transform(signal)), name, colour, width=0.03
            )
            for signal, name, colour in (
                (scene.signal, "before", plots.GREY),
                (filtered, "after", plots.PINK),
            )
        ]
        plots.plot("amounts", amounts, "frequency λ", "amount", xaxis=span, barmode="overlay")
    sizes = f"{spectrum.vectors.size:,} against {scene.adjacency.nnz:,}"
    pictures.readout(effect(scene, filtered) | {"numbers in U and in A:": sizes})


SLIDES = (
    Slide(
        number="4",
        title="A spectral filter",
        question="How do we keep some frequencies and drop others?",
        equations=(r"y = U\,\new{g(\Lambda)}\,U^\top x",),
        prose=r"""
            Read it from the right. $U^\top$ splits the signal into waves, the **response**
            $g(\lambda)$ turns each one up or down, and $U$ adds them together again. This is what
            **convolution** means on a graph.

            Here $x$ is the two sides of step 1, plus noise. The sides live in the low
            frequencies and the noise is spread over all of them, so a low-pass filter cleans the
            signal.

            A network could *learn* $g$, and so learn whether neighbours should agree or differ.
            """,
        changed="""Smoothing was a penalty in a loss. Now it is one choice of $g$ among many, in an
            operation applied to a signal.""",
        cost="""Finding $U$ takes about $N^3$ steps, and it is dense. For PubMed's 19,717 nodes it
            holds 389 million numbers; the graph has 44,324 edges.""",
        exercise="""Choose the block model at homophily 0. Which filter recovers the two sides now,
            and where must it act?""",
        answer="""The high-pass, acting near λ = 1.8. When edges join opposite classes, the classes
            are the *highest* frequency. A filter can use the graph that defeated label
            propagation.""",
        working=r"""
            Write $x = \sum_k (u_k^\top x)\,u_k$. The filter scales each term:
            $y = \sum_k g(\lambda_k)\,(u_k^\top x)\,u_k$. The lower chart shows the sizes
            $|u_k^\top x|$ and $|u_k^\top y|$. Each graph has its own colour scale.

            With $c$ the slider's value, the four responses are:

            | filter | $g(\lambda)$ |
            |---|---|
            | low-pass | $1 / (1 + e^{(\lambda - c)/0.1})$ |
            | heat | $e^{-\lambda / c}$: heat spreading along the edges for a time $1/c$ |
            | band-pass | $e^{-((\lambda - c)/0.25)^2}$ |
            | high-pass | 1 minus the low-pass |

            Even with $U$ in hand, each signal costs $2N^2$ multiplications, and every output may
            depend on every node of its component.
            """,
        show=_show,
        controls=(FILTER, CUT_OFF),
    ),
)
