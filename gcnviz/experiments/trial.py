"""One cell of a sweep, as a worker trains it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.published import published_accuracy
from gcnviz.core.scores import Scores
from gcnviz.core.settings import Settings
from gcnviz.core.stopping import stoppable


@dataclass(frozen=True)
class Outcome:
    """A few numbers in place of the whole run, or the reason why there are none."""

    test_accuracy: float | None = None
    labels_fitted: int | None = None
    labels_stopping: int | None = None
    test_nodes: int | None = None
    seconds: float | None = None
    published: float | None = None
    error: str | None = None
    scores: Scores | None = None

    def figures(self) -> dict[str, Any]:
        """A line of a table."""
        figures = {name: value for name, value in vars(self).items() if name != "scores"}
        if self.scores:
            figures |= self.scores.summary()
            for each in figures.pop("by_class"):
                figures |= {
                    f"{name}({each['class']})": each[name] for name in ("precision", "recall")
                }
        return figures


def run_trial(
    graph: Graph,
    labels: Labels,
    settings: Settings,
    stopped: Callable[[], bool] = bool,
) -> Outcome | None:
    """None if it was stopped."""
    from gcnviz.training.train import Training  # Planning a sweep should not wait for torch.

    run = None
    try:
        with stoppable(lambda: not stopped()):
            run = Training(graph, labels, settings).finish()
    except InputError as error:
        return Outcome(error=str(error))
    if run is None:
        return None
    return Outcome(
        run.test_accuracy,
        run.labels_fitted,
        run.labels_stopping,
        len(labels.test),
        run.seconds,
        published_accuracy(graph, labels, settings),
        scores=run.scores,
    )
