"""Step 2: label propagation, and the assumption that it rests on."""

import numpy as np

from gcnviz.analysis.smoothing import roughness
from gcnviz.analysis.traces import Iterate, label_propagation_trace
from gcnviz.core.cache import cached_on_owner
from gcnviz.core.settings import DEFAULTS
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import HOMOPHILY, MOST_NODES, Scene, block_scene
from gcnviz.ui.derivation.slide import Slide
from gcnviz.ui.widgets.escaping import escaped

_MOST_ITERATIONS = 10 * MOST_NODES

MU = Control("smoothness", "Smoothness μ", 0.03, (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100))
ITERATION = Control("iteration", "Iteration", _MOST_ITERATIONS, range(_MOST_ITERATIONS + 1))


@cached_on_owner
def _trace(scene: Scene, mu: float) -> list[Iterate]:
    return label_propagation_trace(scene.graph, scene.labels, mu)


@cached_on_owner
def _on_blocks(homophily: float) -> Iterate:
    scene = block_scene(homophily)
    return label_propagation_trace(scene.graph, scene.labels, DEFAULTS["mu"])[-1]


def _show_solving(scene: Scene) -> None:
    with pictures.control_row():
        mu = MU.slider()
        trace = _trace(scene, mu)
        now = trace[ITERATION.player(len(trace) - 1)]
    graph = scene.graph
    first_class = graph.classes[graph.truth[scene.labels.train].min()]
    ranks = np.argsort(np.argsort(-trace[-1].scores[:, 0].round(9), kind="stable")) + 1
    left, right = pictures.panels(1.35, 1)
    with left:
        pictures.draw(scene, pictures.prediction_look(scene, now.predicted), "spreading")
    with right:
        plots.plot(
            "scores",
            plots.class_dots(scene, ranks, now.scores[:, 0]),
            "nodes, in order of final score",
            f"score in F for {escaped(first_class[:24])}",
            yaxis={"range": [-0.07, 1.07]},
        )
    pictures.readout(
        {
            "error": pictures.number(now.error, 3),
            "+ μ × roughness": pictures.number(mu * now.roughness, 3),
            "≈": pictures.number(now.error + mu * now.roughness, 3),
            f"right, from {len(scene.labels.train)} labels:": pictures.percent(now.accuracy),
        }
    )


def _show_failing(_: Scene) -> None:
    with pictures.control_row():
        homophily = HOMOPHILY.slider(
            label="Homophily: the share of edges that join nodes of one class"
        )
    scene, now = block_scene(homophily), _on_blocks(homophily)
    accuracies = np.array([_on_blocks(each).accuracy for each in HOMOPHILY.options])
    left, right = pictures.panels(1.35, 1)
    with left:
        pictures.draw(scene, pictures.prediction_look(scene, now.predicted), "failing")
    with right:
        plots.plot(
            "homophily",
            [
                plots.line(HOMOPHILY.options, accuracies, "label propagation", plots.BLUE),
                plots.line([0, 1], [0.5, 0.5], "a coin", plots.GREY, "dash"),
                plots.here(homophily, accuracies[HOMOPHILY.options.index(homophily)]),
            ],
            "homophily",
            "unlabelled nodes right",
            yaxis={"range": [0, 1.05], "tickformat": ".0%"},
        )
    pictures.readout(
        {
            "fᵀLf for the true classes, as ±1:": f"{roughness(scene.adjacency, scene.sides):.0f}",
            f"right, from {len(scene.labels.train)} labels:": pictures.percent(now.accuracy),
        }
    )


SLIDES = (
    Slide(
        number="2a",
        title="Label propagation",
        question="Can smoothness alone spread a few labels?",
        equations=(
            r"\min_F\ \new{\|M(F - Y)\|^2 + \mu}\operatorname{tr}(F^\top L F)",
            r"\Rightarrow\ (M + \mu L)\,F = MY",
        ),
        prose=r"""
            Give each class its own signal: a column of scores in $F$. The matrix $Y$ has a 1
            where a node is labelled with a class, and the diagonal mask $M$ keeps only the
            labelled rows (the diamonds).

            We ask for little **error** on the labels and little **roughness** (the trace adds it
            over the columns); $\mu$ sets the trade. The minimum solves a linear system.

            We then scale each column's total to its number of labels, and each node takes its
            highest class.
            Rings mark mistakes.
            """,
        changed="""The signal is no longer painted. It is the unknown, pinned down by the labels
            and smoothed by the Laplacian.""",
        cost="""Only edges are used. Whatever else we know of a node, such as the words of a paper,
            is ignored.""",
        exercise="""Press Play and watch the labels spread. Then raise μ to 100. What happens to
            the scores, and to the classes?""",
        answer="""Each iteration reaches one hop further. A large μ makes roughness so dear that
            the scores go almost flat. The tiny differences that remain still slope away from the
            labels, so the classes can survive.""",
        working=r"""
            The gradient is $2M(F - Y) + 2\mu LF$; setting it to zero gives the system. An
            unlabelled row says $(LF)_i = 0$: the node's scores are the weighted mean of its
            neighbours'. As $\mu \to 0$ the labelled rows are held at $Y$.

            The iterations are those of conjugate gradients, from $F = 0$. Each multiplies by $L$
            once, and none raises the objective. A component with no label stays at 0, undecided.

            **Balancing the classes is an extra step**, not part of the minimisation. Far from the
            labels $F$ is nearly constant, and the class with the best-connected labels would take
            almost every node. So each column is divided by its sum (negative scores of early
            iterations count as 0) and multiplied by its number of labels. The chart shows $F$
            before balancing; the graph shows the classes after it, as on Explore.
            """,
        show=_show_solving,
        controls=(MU, ITERATION),
        needs_classes=True,
    ),
    Slide(
        number="2b",
        title="When it fails",
        question="What if an edge does not mean “alike”?",
        equations=(r"h = \frac{\text{edges within a class}}{\text{all edges}}",),
        prose=r"""
            Penalising roughness assumes that linked nodes share a class. The **homophily** $h$
            says how often they do. It is high among papers that cite each other, and low between
            buyers and sellers.

            In this random **block model**, class A is on the left and B on the right. As $h$
            falls the true classes become a rough signal, the very thing that we penalise.

            So we would rather *learn* how to use the edges than fix it in the loss. That takes a
            language for what a graph can do to a signal.
            """,
        changed="""Only the graph. The equation, the labels and the number of edges stay the same
            as the slider moves.""",
        cost="""The assumption is built into the loss, so no amount of solving can notice that it
            is wrong.""",
        exercise="""Lower the homophily to 0.5, then to 0. In which of the two graphs do the edges
            say more about the classes?""",
        answer="""At 0. Every edge then joins opposite classes, so the edges give the classes away,
            yet label propagation does no better than a coin. At 0.5 they say almost nothing.""",
        working=r"""
            Write the true classes as $f_i = \pm 1$. An edge within a class costs 0 and an edge
            between classes costs 4, so with $E$ edges

            $$
            f^\top L f = 4E\,(1 - h)
            $$

            At $h = 0$ the right answer is the roughest signal of $\pm 1$ that there is.

            The curve is measured on this one random graph at each $h$, which is why it is jagged.
            """,
        show=_show_failing,
        controls=(HOMOPHILY,),
        own_graph=True,
    ),
)
