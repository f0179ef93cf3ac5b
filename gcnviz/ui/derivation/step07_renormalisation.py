"""Step 7: an operator that can be applied again and again."""

import numpy as np

from gcnviz.analysis.smoothing import repeated
from gcnviz.analysis.spectra import Spectrum
from gcnviz.models.operators import renormalized_adjacency, single_parameter
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide

REPEATS = Control("repeats", "Times applied", 5, range(21))

_OPERATORS = {"step 6b": (single_parameter, plots.AMBER), "Â": (renormalized_adjacency, plots.BLUE)}


def _show(scene: Scene) -> None:
    with pictures.control_row():
        times = REPEATS.player()
    spectra, growth, figures = [], [], {}
    for name, (operator_of, colour) in _OPERATORS.items():
        operator = operator_of(scene.adjacency)
        values = Spectrum.of(operator).values[::-1]
        signals = repeated(operator, scene.signal, REPEATS.options[-1])
        lengths = np.linalg.norm(signals, axis=1) / np.linalg.norm(scene.signal)
        spectra.append(plots.dots(np.arange(len(values)) + 1, values, name, colour))
        growth += [
            plots.line(REPEATS.options, lengths, name, colour),
            plots.here(times, lengths[times], colour),
        ]
        span = f"{pictures.number(values[-1])} to {pictures.number(values[0])}"
        figures[f"{name}:"] = f"eigenvalues {span}, length × {pictures.number(lengths[times])}"

    left, right = pictures.panels(1, 1)
    with left:
        stable = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": -1, "y1": 1}
        stable |= {"fillcolor": plots.GREEN, "opacity": 0.1, "line": {"width": 0}, "layer": "below"}
        plots.plot(
            "both-spectra",
            spectra,
            "eigenvectors, smoothest first",
            "eigenvalue (green: no growth)",
            yaxis={"range": [-1.1, 2.1]},
            shapes=[stable],
        )
    with right:
        plots.plot(
            "growth", growth, "times applied", "length, against that of x", yaxis=plots.LOGARITHMIC
        )
    pictures.readout(figures)


SLIDES = (
    Slide(
        number="7",
        title="Renormalisation",
        question="Is it safe to apply this filter again and again?",
        equations=(
            r"\new{\tilde A = A + I}, \quad \tilde D = D + I",
            r"\hat A = \new{\tilde D^{-1/2} \tilde A\, \tilde D^{-1/2}}",
        ),
        prose=r"""
            Applying a matrix $n$ times multiplies each wave by its eigenvalue to the power $n$.
            The matrix of step 6b has an eigenvalue of 2, so signals, and gradients with them, can
            double at every layer.

            The cure is to change the order. We normalised and then added $I$. Now add $I$ first,
            giving each node a **self-loop**, and then normalise by the new degrees.

            The eigenvalues of $\hat A$ lie in $(-1, 1]$, so it never makes a signal longer.
            """,
        changed=r"""$I + D^{-1/2} A D^{-1/2}$ has become $\hat A$: the identity has moved inside
            the normalisation.""",
        cost="""This is a new operator, not an identity. A node's own value now has weight
            $1/(d_i + 1)$, so a hub hardly hears itself.""",
        exercise="""Apply both 10 times. How much longer is the signal? Then look at the lowest
            eigenvalue on the grid.""",
        answer=r"""Step 6b multiplies the smoothest part of the signal by $2^{10} = 1024$, while
            under $\hat A$ the length only falls. The grid is bipartite, so without self-loops an
            eigenvalue would be −1 and its chessboard would flip for ever. With them it stays
            above −1, and dies away.""",
        working=r"""
            $I - \hat A$ is the normalised Laplacian of the graph with self-loops. By step 3 its
            eigenvalues lie in $[0, 2]$. They cannot reach 2, since a self-loop cannot cross
            between two sides. So those of $\hat A$ lie in $(-1, 1]$, and

            $$
            \|\hat A x\| \le \|x\|
            $$

            The eigenvalue 1 belongs to the vector with entries $\sqrt{d_i + 1}$.

            Halving the matrix of step 6b would also stop the growth. The case for $\hat A$ in
            particular is an empirical one, and step 10 puts it to the test.
            """,
        show=_show,
        controls=(REPEATS,),
    ),
)
