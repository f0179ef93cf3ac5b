"""Step 8: one layer by hand, and then the two-layer GCN as it trains."""

from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.analysis.traces import HiddenTrace, hidden_layer_trace
from gcnviz.core.cache import cached_on_owner
from gcnviz.models.propagation import PROPAGATIONS
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control, steps_of
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide
from gcnviz.ui.widgets.html_table import html_table

_EPOCHS, _FITTED_LOSS, _MOST_ROWS = 150, 0.1, 6

WEIGHT = Control("w", "The weight w", -1.0, steps_of(-2, 2, 0.5))
EPOCH = Control("epoch", "Epoch", _EPOCHS, range(1, _EPOCHS + 1))
START = Control("start", "Random start", None, range(1, 11))


def _pair(values: np.ndarray, places: int = 2) -> str:
    return f"({', '.join(pictures.number(value, places) for value in values)})"


def _show_layer(scene: Scene) -> None:
    with pictures.control_row():
        node, w = pictures.node_picker(scene), WEIGHT.slider()
        st.latex(rf"W = \begin{{pmatrix}} {w:g} & 1 \\ 1 & -1 \end{{pmatrix}}", width="content")
    size, model = scene.graph.node_count, PROPAGATIONS["renormalized"]
    features = np.column_stack([scene.signal, np.random.default_rng(1).normal(size=size)]).round(1)
    weights, operator = np.array([[w, 1], [1, -1]]), model.operator(scene.adjacency)
    scores = model.mix(operator, features @ weights)
    matrix = operator.toarray()

    left, middle, right = pictures.panels(1.1, 1.15, 0.95)
    with left:
        look = pictures.signal_look(scores[:, 0].clip(min=0), "First column of H")
        look = replace(look, selected=node, node_text=list(scene.graph.ids) if size < 50 else None)
        pictures.draw(scene, look, "layer", on_pick=pictures.choose_node, narrow=True)
    with middle, st.container(key="lesson-arithmetic", gap="xsmall"):
        _arithmetic(scene, node, matrix[node], features, scores[node])
    with right:
        row = {"type": "rect", "x0": -0.5, "x1": size - 0.5, "y0": node - 0.6, "y1": node + 0.6}
        plots.matrix_plot(
            "operator",
            matrix,
            "Â, with this node's row",
            plots.BLUE,
            axes={"showticklabels": False},
            trace={"showscale": False},
            shapes=[row | {"line": {"color": plots.PINK, "width": 1.5}}],
        )
    pictures.readout(
        {
            "multiplications for ÂX, by edges:": f"2 × {operator.nnz:,}",
            "as a dense matrix:": f"2 × {matrix.size:,}",
        }
    )


def _arithmetic(
    scene: Scene, node: int, row: np.ndarray, features: np.ndarray, scores: np.ndarray
) -> None:
    members = [node, *(each for each in np.flatnonzero(row).tolist() if each != node)]
    shown = members if len(members) <= _MOST_ROWS else members[: _MOST_ROWS - 1]
    rest = members[len(shown) :]
    rows = [
        [
            "itself" if each == node else scene.graph.ids[each],
            pictures.number(row[each]),
            _pair(features[each], 1),
            _pair(row[each] * features[each]),
        ]
        for each in shown
    ]
    if rest:
        rows.append([f"+ {len(rest)}", "…", "…", _pair(row[rest] @ features[rest])])
    html_table(["node j", "Âᵢⱼ", "Xⱼ", "Âᵢⱼ Xⱼ"], rows)
    html_table(
        ["then, unrounded", ""],
        [["1. add them up", _pair(row @ features)], ["2. multiply by W", _pair(scores)]],
        ["3. ReLU gives Hᵢ", _pair(scores.clip(min=0))],
    )


@cached_on_owner
def _trace(scene: Scene, seed: int) -> HiddenTrace:
    return hidden_layer_trace(scene.graph, scene.labels, _EPOCHS, seed)


@cached_on_owner
def _fitting_start(scene: Scene) -> int:
    """The first start that fits the labelled nodes; with two units, about half of them stall."""
    losses = {}
    for seed in START.options:
        losses[seed] = _trace(scene, seed).history["train_loss"].iloc[-1]
        if losses[seed] < _FITTED_LOSS:
            break
    return min(losses, key=losses.__getitem__)


def _show_training(scene: Scene) -> None:
    seed = START.value or _fitting_start(scene)
    with pictures.control_row():
        epoch = EPOCH.player()
        START.slider(shown=seed, width=170)
    trace = _trace(scene, seed)
    now, hidden = trace.history.iloc[epoch - 1], trace.hidden[epoch - 1]
    # Fixed axes let the points be seen to move apart.
    low, high = trace.hidden.min(axis=(0, 1)), trace.hidden.max(axis=(0, 1))
    spans = np.column_stack([low, high]) + 0.08 * np.outer(high - low, [-1, 1])
    silent = {"type": "rect", "x0": spans[0, 0], "x1": 0, "y0": spans[1, 0], "y1": 0}
    silent |= {"fillcolor": plots.GREY, "opacity": 0.2, "line": {"width": 0}, "layer": "below"}
    left, right = pictures.panels(1.2, 1)
    with left:
        pictures.draw(
            scene, pictures.prediction_look(scene, trace.predicted[epoch - 1]), "training"
        )
    with right:
        plots.plot(
            "hidden-layer",
            plots.class_dots(scene, hidden[:, 0], hidden[:, 1]),
            "hidden unit 1, before the ReLU",
            "hidden unit 2",
            xaxis={"range": spans[0].tolist()},
            yaxis={"range": spans[1].tolist()},
            shapes=[silent],
        )
    pictures.readout(
        {
            f"loss on the {len(scene.labels.train)} labels:": pictures.number(now["train_loss"], 3),
            "other nodes right:": pictures.percent(now.get("test_accuracy")),
        }
    )


SLIDES = (
    Slide(
        number="8a",
        title="One layer",
        question="What does one layer compute at one node?",
        equations=(
            r"H = \new{\operatorname{ReLU}}(\hat A\,\new{X W})",
            r"\hat A_{ij} = \tilde A_{ij} \big/ \sqrt{(d_i + 1)(d_j + 1)}",
        ),
        prose=r"""
            Real nodes carry several numbers, their **features**: one row of $X$ each. Every
            column is a signal, so the single parameter $a$ grows into a matrix $W$, with a
            weight from each input to each output.

            At one node, the layer adds up its own and its neighbours' rows, weighted by
            $\hat A$. It multiplies the sum by $W$, and the **ReLU** turns negative entries to 0.

            All nodes share the same $W$. The two features here are made up.
            """,
        changed="""One signal has become many and $a$ has become $W$. The ReLU stops a stack of
            layers from being one linear filter.""",
        cost=r"""Little. $\hat A$ has two entries for each edge and one for each node, so the work
            grows **linearly with the edges**.""",
        exercise="""Click a hub, then a node with few edges. Which gives itself more weight? What
            does moving $w$ leave unchanged?""",
        answer=r"""The node with few edges, since $\hat A_{ii} = 1/(d_i + 1)$. Moving $w$ leaves
            the whole table of neighbours unchanged: the graph alone decides who is heard, and how
            loudly. Training only changes what is done with the sum.""",
        working=r"""
            Row $i$ of the matrix equation is

            $$
            H_i = \operatorname{ReLU}\Big(\big(\textstyle\sum_j \hat A_{ij} X_j\big)\,W\Big)
            $$

            and only $i$ and its neighbours have $\hat A_{ij} \ne 0$. The table rounds each entry.

            With $E$ edges, $C$ input features and $C'$ outputs, $\hat A X$ takes $(2E + N)\,C$
            multiplications and the product with $W$ takes $NCC'$. As
            $(\hat A X)W = \hat A (XW)$, training multiplies by $W$ first, which is cheaper when
            $C' < C$.
            """,
        show=_show_layer,
        controls=(pictures.NODE, WEIGHT),
    ),
    Slide(
        number="8b",
        title="The two-layer GCN",
        question="Can a few labels train it?",
        equations=(
            r"H = \operatorname{ReLU}(\hat A X W_0)",
            r"Z = \new{\operatorname{softmax}(\hat A H W_1)}",
            r"\new{\ell = -\operatorname{mean}_{\,i \text{ labelled}}\ \ln Z_{i,\text{class}(i)}}",
        ),
        prose=r"""
            A second layer gives each node a score for each class, and **softmax** turns the
            scores into probabilities. This is the **graph convolutional network**, or GCN.

            The loss $\ell$ looks only at the labelled nodes (the diamonds). Yet $\hat A$ mixes
            their neighbours in, so gradient descent on $W_0$ and $W_1$ moves those too.

            $H$ has just two columns here, so we can plot it. A graph with no features, such as the
            karate club, uses $X = I$.
            """,
        changed="""The loss has no roughness term, unlike step 2. The graph has moved out of the
            loss and into the model.""",
        cost="""The problem is no longer convex. The result depends on the random weights that
            training starts from.""",
        exercise="""Press Play and watch the classes part. Then try other random starts. Why do
            some stall at a loss near 0.35?""",
        answer=r"""In the grey corner the ReLU silences both units. If a labelled node and all its
            neighbours fall there, its scores are 0, it gets 50:50, and no gradient comes back.
            With two labels that leaves a loss of $\tfrac12 \ln 2 \approx 0.35$. The usual 16 units
            make this unlikely.""",
        working=r"""
            $\operatorname{softmax}(s)_c = e^{s_c} / \sum_{c'} e^{s_{c'}}$, row by row. The loss
            is the **cross-entropy**: 0 when every label is given probability 1, and $\ln 2$ for a
            guess between two classes.

            With $X = I$, each node has its own row of $W_0$. The loss reaches the rows of nodes
            within two hops of a label, and no others. That is most of the karate club, but little
            of the ring or the grid, where the network can only guess at distant nodes.

            This is the trainer of the Explore page (Adam, with weight decay on $W_0$), but with 2
            hidden units in place of 16 and no dropout. Two units are too few for many classes. In
            place of $I$, Explore describes each node by its entries in the smoothest waves.
            The slide opens on the first random start that fits the labelled nodes. The colours of
            the dots are the true classes, which training does not see.
            """,
        show=_show_training,
        controls=(EPOCH, START),
        needs_classes=True,
    ),
)
