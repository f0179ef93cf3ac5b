"""Step 9: depth widens what a node sees, and smooths away what it learns."""

import numpy as np

from gcnviz.analysis.smoothing import Limit, repeated
from gcnviz.models.operators import renormalized_adjacency
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide

DEPTH = Control("depth", "Layers n", 2, range(31))


def _show(scene: Scene) -> None:
    with pictures.control_row():
        depth, node = DEPTH.player(), pictures.node_picker(scene)
    operator, depths = renormalized_adjacency(scene.adjacency), np.array(DEPTH.options)
    impulse = (np.arange(scene.graph.node_count) == node).astype(float)
    fields, signals = (repeated(operator, each, depths[-1]) for each in (impulse, scene.signal))
    seen = np.count_nonzero(fields, axis=1)
    limit = Limit.of(scene.adjacency, scene.signal)
    distances = np.linalg.norm(signals - limit.signal, axis=1)
    left_over = distances / distances[0]

    left, middle, right = pictures.panels(1, 1, 1.15)
    with left:
        look = pictures.reach_look(scene, node, fields[depth], "Weight")
        pictures.draw(scene, look, "field", on_pick=pictures.choose_node, narrow=True)
    with middle:
        look = pictures.signal_look(signals[depth], "Âⁿx", float(np.abs(signals[1]).max()))
        pictures.draw(scene, look, "fading", narrow=True)
    with right:
        plots.plot(
            "depth",
            [
                plots.line(depths, seen / len(impulse), "nodes seen", plots.GREEN),
                plots.line(depths, left_over, "signal left", plots.BLUE),
                plots.line(depths, limit.rate**depths, "its bound, ρⁿ", plots.GREY, "dash"),
                plots.here(depth, seen[depth] / len(impulse), plots.GREEN),
                plots.here(depth, left_over[depth], plots.BLUE),
            ],
            "layers n",
            "",
            yaxis={"range": [-0.03, 1.05], "tickformat": ".0%"},
        )
    pictures.readout(
        {
            "nodes seen:": f"{seen[depth]} of {len(impulse)}",
            "signal left:": pictures.percent(left_over[depth]),
            "ρ =": pictures.number(limit.rate, 3),
        }
    )


SLIDES = (
    Slide(
        number="9",
        title="Depth",
        question="If two layers are good, are twenty better?",
        equations=(
            r"\hat A^{\new{n}} x \to x_\infty",
            r"\|\hat A^n x - x_\infty\| \le \rho^n\,\|x - x_\infty\|",
        ),
        prose=r"""
            After $n$ layers a node sees everything within $n$ hops, its **receptive field**
            (left). But each layer is also a low-pass filter, and the signal fades (middle).

            Only the smoothest wave, $x_\infty$, survives, and within a component it tells nodes
            apart by degree alone. Each layer leaves at most a fraction $\rho < 1$ of the
            rest. This is **over-smoothing**.

            Unlike in an image network, nothing is pooled: every layer keeps all $N$ nodes, since
            each needs its own answer.
            """,
        changed=r"""Two layers have become $n$. We leave out $W$ and the ReLU, to see what $\hat A$
            does by itself.""",
        cost="""Reach is paid for in contrast. This is one reason why GCNs usually have only two
            or three layers.""",
        exercise="""How many layers until the node sees the whole graph? Press Play, then compare
            the karate club with the path.""",
        answer=r"""Five at most in the karate club, and up to 13 on the path. The path mixes slowly
            ($\rho$ is nearer 1), so its signal lasts longer. The short cuts that let a node see
            far are what blur the signal. To train real deep networks, set Layers on Explore.""",
        working=r"""
            Expand $x$ in the eigenvectors of $\hat A$. Each component has one eigenvalue of 1,
            whose eigenvector has entries $\sqrt{d_i + 1}$ there. The projection of $x$ on those is
            $x_\infty$, and $\hat A$ leaves it alone.

            By step 7 every other eigenvalue is smaller than 1 in size. Call the largest of those
            sizes $\rho$. Each product multiplies the length of $x - x_\infty$ by at most $\rho$.
            “Signal left” is $\|\hat A^n x - x_\infty\| \,/\, \|x - x_\infty\|$.

            The left picture is the chosen node's row of $\hat A^n$: the weight that each node's
            input has in its output. In a trained network, large weights
            can offset some of the fading, so this is a tendency and not a bound on accuracy.
            """,
        show=_show,
        controls=(DEPTH, pictures.NODE),
    ),
)
