"""Step 12: a few labels cannot teach thousands of θ, but the edges can."""

import numpy as np
import streamlit as st

import gcnviz
from gcnviz.analysis.edges.recovery import rank
from gcnviz.analysis.edges.scored import ScoredEdges, score_edges
from gcnviz.core.edges import Theta
from gcnviz.drawing import palette
from gcnviz.projects import shared
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide

TEACHERS = Control("teachers", "Labels that fit LDS's θ", 250, (25, 100, 250, 1000))

_ROUNDS = 2
_BINS = np.linspace(0, 1, 21)


def _scored() -> ScoredEdges:
    return score_edges(shared.catalogue_graph("cora"), edges_added=1)


def _lds_theta(teachers: int) -> Theta:
    """LDS fits θ on half of the validation labels."""
    run = gcnviz.train(
        shared.catalogue_graph("cora"),
        "lds",
        labels_per_class=20,
        validation=2 * teachers,
        edges_added=1,
        rounds=_ROUNDS,
        progress=False,
    )
    assert run.theta is not None
    return run.theta


def show(_: Scene) -> None:
    with pictures.control_row():
        teachers = TEACHERS.slider(format_func="{:,}".format)
    with st.spinner("Training LDS on Cora"):
        scored = shared.CACHE.get("lesson edge model", _scored)
        lds = shared.CACHE.get(("lesson LDS", teachers), lambda: _lds_theta(teachers))
    given = scored.origins.start
    random = given.among(scored.origins.random)
    thetas = {"LDS": lds.values_at(given), "edge model": scored.model.doubtful.values_at(given)}
    left, right = pictures.panels(1, 1)
    with left, plots.halves():
        for name, theta in thetas.items():
            _histogram(name, theta, random)
    with right:
        _found(thetas, random)
    aucs = {
        f"{name}'s AUC:": pictures.number(rank(-theta[random], -theta[~random], 1).auc)
        for name, theta in thetas.items()
    }
    pictures.readout({"edges for each label:": f"{len(given) / teachers:,.0f}", **aucs})


def _histogram(name: str, theta: np.ndarray, random: np.ndarray) -> None:
    middles = (_BINS[:-1] + _BINS[1:]) / 2
    kinds = ("real", ~random, palette.RIGHT), ("random", random, palette.WRONG)
    traces = [
        plots.bars(middles, np.histogram(theta[which], _BINS)[0], kind, colour)
        for kind, which, colour in kinds
    ]
    key = name.replace(" ", "-")
    plots.plot(key, traces, f"{name}'s θ", "edges", showlegend=name == "LDS", bargap=0.1)


def _found(thetas: dict[str, np.ndarray], random: np.ndarray) -> None:
    """Ties are broken at random."""
    shuffled = np.random.default_rng(0).permutation(len(random))
    removed = np.linspace(0, len(random), 101).astype(int)
    traces = [plots.line([0, len(random)], [0, 1], "chance", plots.GREY, "dot")]
    for (name, theta), colour in zip(thetas.items(), (plots.AMBER, plots.PINK), strict=True):
        order = shuffled[np.argsort(theta[shuffled], kind="stable")]
        found = np.append(0, random[order].cumsum()) / random.sum()
        traces.append(plots.line(removed, found[removed], name, colour))
    axes = "edges removed, lowest θ first", "random edges found"
    plots.plot("found", traces, *axes, yaxis={"tickformat": ".0%"})


SLIDES = (
    Slide(
        number="12",
        title="Learning θ from edges",
        question="Can a few labels teach thousands of θ?",
        equations=(
            r"r_{ij} = \exp(\new{w \cdot e_{ij} + b})",
            r"\theta_{ij} = r_{ij} \,/\, (r_{ij} + \new{\varepsilon})",
        ),
        prose=r"""
            Half of the edges of this Cora are random. LDS has a free $\theta$ for each, and hears
            of one only if it sways a nearby label. Most barely move.

            But the graph holds thousands of examples of what a link looks like. Let $e_{ij}$ be a
            pair's **evidence**, such as its shared words and neighbours. Fit $w$ to tell the given
            edges from random pairs, and let a share $\varepsilon$ of them be random too.

            This **edge model** reads no label. LDS+ starts from its $\theta$.
            """,
        changed=r"""Thousands of free $\theta$ have become about ten shared weights, and every
            edge helps to fit them.""",
        cost="""It finds the edges that are typical, which need not be those that help to classify.
            LDS+ spends its labels on that question.""",
        exercise="""Give LDS more labels. Does it catch up with a model that has none?""",
        answer="""No. More labels reach more edges, so its AUC rises. But each θ still learns alone,
            from the few labels near it, and one edge tells LDS nothing about the next. The edge
            model applies what it learns from any edge to all the others.""",
        working=rf"""
            Suppose that a share $\varepsilon$ of the given edges are random pairs, and the rest
            real links. Then the odds that a pair with evidence $e$ is a given edge, and not one
            that we drew at random, are $r + \varepsilon$, where

            $$
            r = (1 - \varepsilon)\,\frac{{p(e \mid \text{{real}})}}{{p(e \mid \text{{random}})}}
            $$

            Logistic loss on the logit $\log(r + \varepsilon)$ fits $w$, $b$ and $\varepsilon$
            together. By Bayes' rule, a given edge is real with probability
            $r / (r + \varepsilon)$. The model in use also allows for noise that favours nodes of
            high degree.

            The evidence is computed as if the pair's own edge were absent, or the model would read
            the answer from it.

            **AUC** is the chance that a random edge has a lower $\theta$ than a real one. LDS
            trains here for {_ROUNDS} rounds, with 20 labels a class for its weights. *Watch a
            repair*, on the Learned edges page, shows the edge model at work on any graph.
            """,
        show=show,
        controls=(TEACHERS,),
        own_graph=True,
    ),
)
