"""One graph drawn from Ber(θ), beside the nodes whose prediction depends on the draw."""

from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.analysis.edges.samples import SAMPLE_COUNT, wavering
from gcnviz.core.phrases import count_of
from gcnviz.drawing import palette
from gcnviz.projects.project import Project
from gcnviz.training.run import accuracy
from gcnviz.ui.edges.panes import HALF_WIDTH_HEIGHT, canvas, heading
from gcnviz.ui.edges.runs import painting
from gcnviz.ui.edges.runs.state import RunView
from gcnviz.ui.graph_view import Colouring, Field, Overlay, Paint, paint
from gcnviz.ui.widgets.inputs import button
from gcnviz.ui.widgets.watching import outcome


def sample_button(view: RunView) -> None:
    button(
        "Draw a sample",
        key="draw",
        icon=":material/casino:",
        type="primary",
        on_click=view.draw_another,
    )


def sample_view(project: Project, view: RunView) -> None:
    run = view.run
    assert run.theta is not None
    sample = view.drawn
    edges = run.theta[sample.drawn]
    new, dropped = edges[~edges.given], run.theta[run.theta.given & ~sample.drawn]
    differing = np.flatnonzero(sample.predicted != run.predicted)
    look = painting.nodes(project, view)

    left, right = st.columns(2, gap="xsmall")
    with left.container(key="sample-pane", gap="xxsmall"):
        score = accuracy(run.graph, sample.predicted, run.labels.test)
        facts = [count_of(len(edges), "edge"), f"{len(differing):,} ringed"]
        facts += [] if score is None else [f"test {score:.1%}"]
        heading(f"Sample {view.sample + 1}", *facts)
        canvas(project, view.geometry, "sample", HALF_WIDTH_HEIGHT)
        result = "comes from the expected graph"
        if samples := run.settings.in_use().get("samples"):
            result = f"averages the predictions on {count_of(samples, 'such graph')}"
        st.caption(
            f"Each pair is an edge with probability θ. The result {result}; rings mark where this "
            "one disagrees."
        )
    paint(
        "sample",
        replace(
            look,
            colouring=Colouring.by_class(sample.predicted, run.graph, "Predicted here"),
            fields=[*look.fields, Field("On this sample", sample.predicted, run.graph.classes)],
            ringed=differing,
            edge_strength=view.start.among(edges),
            overlays=[
                Overlay("New", new.sources, new.targets, np.full(len(new), 0.6)),
                Overlay(
                    "Dropped", dropped.sources, dropped.targets, None, palette.INK, dashed=True
                ),
            ],
        ),
    )
    with right.container(key="variation-pane", gap="xxsmall"):
        _variation(project, view, look)


def _variation(project: Project, view: RunView, look: Paint) -> None:
    run = view.run
    shares = outcome(project.jobs, "wavering", lambda: wavering(run), "Drawing samples", run)
    if shares is None:
        return
    varies = shares > 0
    heading(
        "Predictions that vary", f"{count_of(int(varies.sum()), 'node')} in {SAMPLE_COUNT} samples"
    )
    canvas(project, view.geometry, "variation", HALF_WIDTH_HEIGHT, search=False)
    colouring = Colouring.by_value(
        np.where(varies, shares, np.nan),
        0,
        0.5,
        "Samples that disagree",
        ends=("few", "half or more"),
        unknown="None",
    )
    fields = [*look.fields, Field.percent("Samples that disagree", shares)]
    paint("variation", replace(look, colouring=colouring, fields=fields, emphasis=varies))
    test = run.labels.test
    steady, unsteady = (
        accuracy(run.graph, run.predicted, test[m[test]]) for m in (~varies, varies)
    )
    if steady is not None and unsteady is not None:
        st.caption(
            f"Test accuracy is {unsteady:.0%} where predictions vary, and {steady:.0%} elsewhere."
        )
