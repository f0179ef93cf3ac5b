"""The simpler models that a result is set against, on a page, a command or a sweep."""

from dataclasses import replace

from gcnviz.core.methods import METHODS
from gcnviz.core.settings import Settings
from gcnviz.training.run import Run

SAME_LABELS = "GCN, same labels"


def same_label_settings(learner: Settings, tuned: Settings | None = None) -> Settings:
    """The GCN that fits the labels, and starts from the edges, of an edge learner.

    It shares the settings that both read. The rest are the defaults, unless the GCN was `tuned`.
    """
    shared = {name: value for name, value in learner.in_use().items() if METHODS["gcn"].reads(name)}
    return replace(replace(tuned or Settings(), **shared), method="gcn", fit_validation=True)


def logistic_settings(run: Run) -> Settings:
    """Logistic regression on the very labels that this run fitted."""
    fits_more = run.labels_fitted > len(run.labels.train)
    return Settings("logistic", run.settings.seed, run.settings.device, fit_validation=fits_more)
