"""What a result's headline could hide, in plain sentences."""

from dataclasses import dataclass

import numpy as np

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import Role
from gcnviz.core.phrases import listed
from gcnviz.experiments.baselines import logistic_settings
from gcnviz.training.run import Run

_HARM = 0.03
"""So far below logistic regression, the edges are taken to be the cause."""


@dataclass(frozen=True)
class Cautions:
    lines: tuple[str, ...]
    graph_hurts: bool = False


@cached_on_owner
def cautions_of(run: Run) -> Cautions:
    """It trains logistic regression on the run's labels, if there is truth to compare on."""
    from gcnviz.training.train import Training  # Pages can draw before torch loads.

    if run.scores is None:
        return Cautions(_never_predicted(run))
    lines, method = run.scores.cautions(), run.settings.definition
    if run.settings.method == "logistic" or not run.graph.features.nnz or run.stopped:
        return Cautions(tuple(lines))
    logistic = Training(run.graph, run.labels, logistic_settings(run)).finish().scores
    assert logistic is not None
    (name, ours), (_, theirs) = run.scores.headline, logistic.headline
    if ours <= theirs < 1 or ours < theirs:
        lines.append(
            f"This is no better than logistic regression on the features alone, whose {name} is "
            f"{theirs:.1%}."
        )
    hurts = method.reads_edges and run.task.knn is None and ours <= theirs - _HARM
    if hurts and run.settings.method != "lds-plus":
        # Label propagation may lose only because it reads no features.
        cause = "The graph hurts here" if method.reads_features else "The graph alone is too little"
        lines.append(f"{cause}. LDS+ learns how far to trust its edges, so try that.")
        return Cautions(tuple(lines), graph_hurts=True)
    return Cautions(tuple(lines))


def _never_predicted(run: Run) -> tuple[str, ...]:
    others = run.predicted[run.labels.roles == Role.NONE]
    unused = np.setdiff1d(run.task.classes, others)
    if len(unused) == 0 or len(others) < run.task.class_count:
        return ()
    names = listed(run.graph.class_names(unused))
    return (f"No unlabelled node is predicted to be {names}. Label more nodes like those.",)
