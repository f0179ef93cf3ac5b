"""Whether learning edges helped: a run beside simpler models on the same test nodes."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gcnviz.core.graph import Graph
from gcnviz.core.scores import Scores
from gcnviz.core.settings import Settings
from gcnviz.experiments.baselines import SAME_LABELS, same_label_settings
from gcnviz.experiments.paired import could_be_chance
from gcnviz.training.run import Run


@dataclass(frozen=True)
class Score:
    name: str
    labels: int
    """The labels that it fitted."""
    scores: Scores | None
    """None where no truth is held out."""

    @property
    def accuracy(self) -> float | None:
        return self.scores.accuracy if self.scores else None

    @property
    def figure(self) -> float | None:
        """What it is judged by: macro F1 if the classes are skewed, and otherwise accuracy."""
        return self.scores.headline[1] if self.scores else None


@dataclass(frozen=True, eq=False)
class Verdict:
    """`fixed` and `broken` are test nodes, set against the GCN on the same labels and graph."""

    learner: Score
    baselines: tuple[Score, ...]
    """The GCN on the same labels comes first."""
    fixed: np.ndarray
    broken: np.ndarray

    @property
    def best_baseline(self) -> Score:
        return max(self.baselines, key=lambda each: each.figure or 0)

    @property
    def margin(self) -> float | None:
        """The figure above the best baseline's; negative if the learner loses."""
        ours, theirs = self.learner.figure, self.best_baseline.figure
        return None if ours is None or theirs is None else ours - theirs

    @property
    def could_be_chance(self) -> bool:
        return could_be_chance(len(self.fixed), len(self.broken))

    @property
    def headline(self) -> str:
        name, margin = self.learner.name, self.margin
        if margin is None:
            return f"No node of known class is held out, so {name} cannot be judged."
        rival = _IN_A_SENTENCE[self.best_baseline.name]
        if margin == 0:
            return f"{name} ties with {rival}."
        points = f"{100 * abs(margin):.1f} points" if abs(margin) >= 5e-4 else "under 0.1 points"
        if self.learner.scores and self.learner.scores.is_skewed:
            points += " of macro F1"
        if margin < 0:
            return f"{name} loses to {rival} by {points}."
        return f"{name} beats its best baseline, {rival}, by {points}."

    @property
    def table(self) -> pd.DataFrame:
        rows = [(each.name, each.labels, each.accuracy) for each in (self.learner, *self.baselines)]
        return pd.DataFrame(rows, columns=["model", "labels_fitted", "test_accuracy"])


_IN_A_SENTENCE = {
    SAME_LABELS: "the GCN on the same labels",
    "GCN, train labels": "the GCN on the train labels",
    "MLP": "the MLP",
    "Majority class": "the majority class",
}


def starting_graph(run: Run) -> Graph:
    """The run's graph with the edges that it started from: damaged, or nearest neighbours."""
    return replace(run.graph, adjacency=run.task.adjacency, derived={})


def judge(run: Run) -> Verdict:
    """Train the baselines for a finished run of an edge learner."""
    *_, verdict = judging(run)
    assert isinstance(verdict, Verdict)
    return verdict


def judging(run: Run) -> Generator[float | Verdict, None, None]:
    """Yields the share of the work done after every epoch, and lastly the verdict."""
    from gcnviz.training.train import Training  # Pages can draw before torch loads.

    graph, test = run.graph, run.labels.test
    wanted = _baseline_settings(run)
    runs: dict[str, Run] = {}
    for name, settings in wanted.items():
        training = Training(graph, run.labels, settings)
        for snapshot in training:
            yield (len(runs) + snapshot.step / snapshot.total) / len(wanted)
        runs[name] = training.run()

    right, was_right = (
        each.predicted[test] == graph.truth[test] for each in (run, runs[SAME_LABELS])
    )
    yield Verdict(
        Score(
            ("kNN-" if run.task.knn else "") + run.settings.definition.title,
            run.labels_fitted,
            run.scores,
        ),
        (
            *(Score(name, each.labels_fitted, each.scores) for name, each in runs.items()),
            Score("Majority class", 0, run.scores and run.scores.majority),
        ),
        fixed=test[right & ~was_right],
        broken=test[was_right & ~right],
    )


def _baseline_settings(run: Run) -> dict[str, Settings]:
    """No baseline repeats another."""
    fits_more = run.labels_fitted > len(run.labels.train)
    gcn = same_label_settings(run.settings)
    if run.settings.definition.is_imported:
        gcn = replace(gcn, fit_validation=fits_more)
    wanted = {SAME_LABELS: gcn}
    if fits_more:
        wanted["GCN, train labels"] = replace(gcn, fit_validation=False)
    if run.graph.features.nnz:
        wanted["MLP"] = replace(gcn, method="mlp")
    return wanted
