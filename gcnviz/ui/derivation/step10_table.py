"""Step 10: every row of the paper's propagation table, trained here."""

from collections.abc import Iterator

import numpy as np

from gcnviz.core.errors import InputError
from gcnviz.core.labels import source_split
from gcnviz.core.methods import METHODS
from gcnviz.core.published import GCN_PAPER, published_split
from gcnviz.core.settings import PROPAGATIONS
from gcnviz.experiments.presets import PRESETS
from gcnviz.experiments.results import Results
from gcnviz.experiments.running import sweeping
from gcnviz.experiments.sweep import Sweep
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide
from gcnviz.ui.session.workspace import current_project
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button
from gcnviz.ui.widgets.watching import job_progress

_SOURCES = {
    "citeseer": "Citeseer",
    "pubmed": "PubMed",
    "cora-planetoid": "Cora (download)",
    "current": "Current graph",
}
_TITLES = (
    {name: each.title for name, each in METHODS.items()}
    | PROPAGATIONS
    | {"renormalized": "Renormalised"}
)
_ROWS = {
    "lp": ("2", "no features"),
    "chebyshev3": ("5", r"$\sum_k T_k(\tilde L) X W_k$"),
    "chebyshev2": ("5", r"$\sum_k T_k(\tilde L) X W_k$"),
    "first-order": ("6a", "$X W + P X W'$"),
    "single-parameter": ("6b", "$(I + P) X W$"),
    "renormalized": ("7", r"$\hat A X W$"),
    "neighbors-only": ("", "$P X W$"),
    "mlp": ("", "$X W$"),
}
"""The step that derives each row, and its layer."""

SOURCE = Control("table", "Graph", "citeseer", tuple(_SOURCES))
SEEDS = Control("seeds", "Seeds", 1, (1, 3, 10))


def _job_name(source: str) -> str:
    return f"propagation table of {source}"


def _start(project: Project) -> None:
    source, seeds, request = SOURCE.value, SEEDS.value, project.request

    def work() -> Iterator[float | Results]:
        graph = request.graph if source == "current" else shared.catalogue_graph(source)
        labels = request.labels if source == "current" else source_split(graph)
        if len(labels.test) == 0:
            raise InputError(
                "No node of known class is left to test on, so rows cannot be compared."
            )
        results = Results(Sweep(graph, PRESETS["gcn-table"].methods, runs=seeds, labels=labels))
        yield results
        yield from sweeping(results)

    project.jobs.start(_job_name(source), work)


def _show(_: Scene) -> None:
    project = current_project()
    job = project.jobs.find(_job_name(SOURCE.value))
    running = job is not None and not job.done
    # Read after `running`, so that a job seen to have ended is seen with its last result.
    result: Results | None = job.result if job else None
    if result and SOURCE.value == "current" and not running:
        is_current = result.sweep.graph is project.graph and result.sweep.labels == project.labels
        result = result if is_current else None
    with pictures.control_row():
        SOURCE.menu(_SOURCES.__getitem__, width=190)
        SEEDS.choice()
        if job and running:
            coming = [each.contender.name for each in result.unfinished] if result else []
            job_progress(job, [*coming, "Starting"][0], "lesson-stop")
        else:
            button("Train every row", type="primary", on_click=_start, args=(project,))
            if job and job.error:
                notice(job.error, "error")

    paper: str | None = SOURCE.value.removesuffix("-planetoid")
    if paper == "current":
        paper = published_split(project.graph, project.labels)
    published = {row: figures[paper] for row, figures in GCN_PAPER.items()} if paper else {}
    measured = {
        each.contender.propagation or each.contender.method: 100 * np.array([*scores.values()])
        for each in (result.rows(result.sweep.conditions[0]) if result else [])
        if (scores := each.accuracies)
    }
    left, right = pictures.panels(1.7, 1)
    left.markdown(_markdown(measured, published))
    with right:
        _plot(measured, published)
    pictures.readout(_method(result, measured, running))


def _markdown(measured: dict[str, np.ndarray], published: dict[str, float]) -> str:
    lines = ["| step | model | one layer | here | paper |", "|---|---|---|--:|--:|"]
    for row, (step, layer) in _ROWS.items():
        runs = measured.get(row, np.empty(0))
        mean = f"**{runs.mean():.1f}**" if len(runs) else "–"
        spread = f" ± {runs.std(ddof=1):.1f}" if len(runs) > 1 else ""
        cells = step, _TITLES[row], layer, mean + spread, published.get(row, "–")
        lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(lines)


def _plot(measured: dict[str, np.ndarray], published: dict[str, float]) -> None:
    """Its rows are level with the table's."""
    place = {row: index for index, row in enumerate(_ROWS)}
    means = [runs.mean() for runs in measured.values()]
    plots.plot(
        "propagation-table",
        [
            plots.dots(
                [*published.values()],
                [place[row] for row in published],
                "paper",
                plots.GREY,
                13,
                symbol="diamond",
            )
            | {"text": [_TITLES[row] for row in published], "hoverinfo": "text+x"},
            plots.dots(means, [place[row] for row in measured], "here", plots.PINK, 10)
            | {"text": [_TITLES[row] for row in measured], "hoverinfo": "text+x"},
        ],
        "",
        "",
        xaxis={"ticksuffix": "%", "showgrid": True, "automargin": False},
        yaxis={
            "range": [len(place) - 0.5, -0.5],
            "tickvals": [*place.values()],
            "showticklabels": False,
            "zeroline": False,
            "domain": [0.07, 0.896],
        },
        margin={"l": 0, "r": 8, "t": 0, "b": 0},
        legend={"y": 0.9},
    )


def _method(
    result: Results | None, measured: dict[str, np.ndarray], running: bool
) -> dict[str, str]:
    if result is None or result.sweep.labels is None:
        return {"test accuracy in %;": "nothing is trained yet"}
    labels, counts = result.sweep.labels, [len(each) for each in measured.values()]
    fewest, most = min(counts, default=0), max(counts, default=0)
    stopped = " (stopped early)" if result.unfinished and not running else ""
    return {
        "labels fitted:": f"{len(labels.train):,}",
        "to stop the networks:": f"{len(labels.validation):,}",
        "tested:": f"{len(labels.test):,}",
        "seeds:": (f"{most}" if fewest == most else f"{fewest} or {most}") + stopped,
    }


SLIDES = (
    Slide(
        number="10",
        title="What it all cost",
        question="Did all that simplifying cost accuracy?",
        equations=(r"H = \operatorname{ReLU}(\new{\text{one layer}})", r"P = D^{-1/2} A D^{-1/2}"),
        prose=r"""
            Each step gave something up. To find out what it was worth, put each filter in the
            same two-layer network and classify papers by topic, from their words and citations.
            The published figures are from Kipf and Welling (2017).

            For contrast, label propagation has edges but no features, the **MLP** has features
            but no edges, and “neighbours only” leaves a node out of its own sum.

            Our label propagation balances the classes (step 2), so it can beat the published
            one.
            """,
        changed="""Nothing new is derived. Only the propagation differs from one network to the
            next; the labels and the training are the same.""",
        cost="""In the paper, nothing: the renormalised layer came first on all three graphs, with
            a quarter of the weights of $K = 3$.""",
        exercise="""Train every row, then again with 3 seeds. Which gaps are bigger than the spread
            between seeds?""",
        answer="""The large gaps are between using both edges and features, and using only one of
            them. The filters differ by a few points at most, and some by no more than the seeds
            do. With 20 labels a class, a richer filter has little to learn its extra weights
            from.""",
        working=r"""
            All networks have 16 hidden units and dropout 0.5, and train with Adam for up to 200
            epochs. The epoch with the lowest validation loss is kept; test labels are used only
            for the score. A seed fixes the initial weights and the dropout, and ± is the standard
            deviation over seeds. Label propagation has no randomness and uses no validation
            labels.

            The three citation graphs use the paper's split, so the columns can be compared. The
            current graph uses its labels from Explore, and has published figures only if they are
            that split. A graph with no features has no MLP row.

            In these graphs most edges join papers on one topic. Where they do not, a filter that
            can be a high-pass (steps 5 and 6a) may do better than the GCN.
            """,
        show=_show,
        controls=(SOURCE, SEEDS),
        own_graph=True,
        jobs=tuple(map(_job_name, _SOURCES)),
    ),
)
