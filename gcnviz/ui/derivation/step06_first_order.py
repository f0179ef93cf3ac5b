"""Step 6: keep only the first order, and then only one parameter."""

import numpy as np

from gcnviz.analysis.spectra import Response
from gcnviz.models.propagation import PROPAGATIONS
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control, steps_of
from gcnviz.ui.derivation.filters import FREQUENCIES, before_and_after, effect
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide

OWN = Control("a0", "a₀", 0.5, steps_of(-1, 1, 0.1))
SLOPE = Control("a1", "a₁", 0.5, steps_of(-1, 1, 0.1))
GAIN = Control("a", "a", 1.0, steps_of(-1, 1, 0.1))


def _layer(scene: Scene, name: str, weights: list[float]) -> np.ndarray:
    """The scene's signal through that row of the propagation table."""
    model = PROPAGATIONS[name]
    return model.mix(model.operator(scene.adjacency), np.outer(scene.signal, weights))[:, 0]


def _plot_response(scene: Scene, response: Response, *others: plots.Trace) -> None:
    values = scene.spectrum.values
    plots.plot(
        "line-response",
        [
            *others,
            plots.line(FREQUENCIES, response(FREQUENCIES), "g(λ)", plots.PINK),
            plots.dots(values, response(values), "", plots.PINK),
        ],
        "frequency λ",
        "response",
        yaxis={"range": [-2.15, 2.15]},
    )


def _show_first_order(scene: Scene) -> None:
    with pictures.control_row():
        a0, a1 = OWN.slider(), SLOPE.slider()
    filtered, top = _layer(scene, "first-order", [a0, -a1]), scene.spectrum.values[-1]
    unrounded = plots.line([0, top], [a0 - a1, a0 + a1], "with the true λmax", plots.GREY, "dash")
    with before_and_after(scene, filtered, same_scale=True):
        _plot_response(scene, lambda frequency: a0 + a1 * (frequency - 1), unrounded)
    pictures.readout(effect(scene, filtered) | {"true λmax:": pictures.number(top, 3)})


def _show_single(scene: Scene) -> None:
    with pictures.control_row():
        a = GAIN.slider()
    filtered = _layer(scene, "single-parameter", [a])
    unchanged = plots.line([0, 2], [1, 1], "no change", plots.GREY, "dash")
    with before_and_after(scene, filtered, same_scale=True):
        _plot_response(scene, lambda frequency: a * (2 - frequency), unchanged)
    pictures.readout(effect(scene, filtered) | {"gain at λ = 0:": pictures.number(2 * a, 1)})


SLIDES = (
    Slide(
        number="6a",
        title="First order",
        question="What is left if we look only one hop away?",
        equations=(
            r"y = a_0 x + a_1 \new{(L_{\text{sym}} - I)}\,x",
            r"= a_0 x - a_1 D^{-1/2} A D^{-1/2} x",
        ),
        prose=r"""
            Stop at $K = 1$, and guess $\lambda_{\max} \approx 2$ instead of computing it. Then
            $\tilde L = L_{\text{sym}} - I$, and the filter says something simple: take $a_0$ of
            your own value and $-a_1$ of your neighbours', scaled by the degrees.

            The response is a straight line, $g(\lambda) = a_0 + a_1(\lambda - 1)$. The dots are
            this graph's frequencies.

            We will win back the reach by stacking such filters, with a non-linearity between
            them.
            """,
        changed=r"""$K$ is 1 and $\lambda_{\max}$ is taken to be 2, so nothing about the spectrum
            need be computed at all.""",
        cost="""Only straight lines are left. The guess of 2 costs nothing more: other values of
            $a_0$ and $a_1$ give back the dashed line.""",
        exercise="""This is a high-pass. Turn it into a low-pass. Can you make a band-pass too?""",
        answer="""A negative $a_1$ makes a low-pass: try $a_0 = 0.5$ and $a_1 = -0.5$, which
            averages each node with its neighbours. A band-pass must rise and then fall, and no
            straight line does that.""",
        working=r"""
            With $K = 1$ the sum is $a_0 T_0(\tilde L)\,x + a_1 T_1(\tilde L)\,x
            = a_0 x + a_1 \tilde L x$. Putting 2 for $\lambda_{\max}$ gives
            $\tilde L = L_{\text{sym}} - I = -D^{-1/2} A D^{-1/2}$. At node $i$:

            $$
            y_i = a_0 x_i - a_1 \sum_j \frac{A_{ij}}{\sqrt{d_i d_j}}\,x_j
            $$

            The line with the true $\lambda_{\max}$ is $a_0 + a_1(2\lambda/\lambda_{\max} - 1)$.
            It equals ours with $a_1' = 2a_1/\lambda_{\max}$ and $a_0' = a_0 - a_1 + a_1'$, so
            training can make up for the guess.
            """,
        show=_show_first_order,
        controls=(OWN, SLOPE),
    ),
    Slide(
        number="6b",
        title="One parameter",
        question="Do we even need two parameters?",
        equations=(r"\new{a = a_0 = -a_1}", r"y = \new{a}\,(I + D^{-1/2} A D^{-1/2})\,x"),
        prose=r"""
            With few labels, every parameter is a chance to over-fit. So tie the two together: a
            node now counts itself and its neighbours with the same weight $a$.

            The response is $g(\lambda) = a\,(2 - \lambda)$. It is always largest in size at
            $\lambda = 0$ and always zero at $\lambda = 2$. The *shape* of the filter is now fixed,
            and only its strength is learned.

            Notice that the matrix in brackets doubles the smoothest wave. That will matter when
            we stack layers.
            """,
        changed="""Two parameters have become one, which halves the weights that a layer must
            learn.""",
        cost="""The filter is always a low-pass. The assumption that neighbours are alike is back,
            this time inside the model.""",
        exercise="""Find the $a$ that leaves the smoothest wave as it is. Does a negative $a$ make
            a high-pass?""",
        answer="""$a = 0.5$. A negative $a$ only flips the sign of the output: the mean frequency
            afterwards is the same for every $a$ but 0.""",
        working=r"""
            Put $a_0 = a$ and $a_1 = -a$ in the first-order filter, and take out the factor $a$.

            $$
            I + D^{-1/2} A D^{-1/2} = 2I - L_{\text{sym}}
            $$

            So this matrix has the same eigenvectors as $L_{\text{sym}}$, with eigenvalues
            $2 - \lambda_k$. They lie in $[0, 2]$, and the largest is exactly 2 on any graph that
            has an edge.
            """,
        show=_show_single,
        controls=(GAIN,),
    ),
)
