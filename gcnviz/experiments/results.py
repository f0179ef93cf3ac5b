"""The finished cells of a sweep, and their means over seeds."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core.scores import Scores
from gcnviz.experiments.paired import Difference, spread
from gcnviz.experiments.sweep import RANDOM, SUGGESTED, Cell, Condition, Contender, Sweep
from gcnviz.experiments.trial import Outcome


@dataclass(frozen=True, eq=False)
class Row:
    """One contender under one condition."""

    condition: Condition
    contender: Contender
    outcomes: dict[int, Outcome]
    """By seed, failures included."""
    by_macro_f1: bool = False
    """Whether that is the figure that it is judged by, in place of accuracy."""

    @property
    def trained(self) -> list[Outcome]:
        return [each for each in self.outcomes.values() if each.error is None]

    @property
    def accuracies(self) -> dict[int, float]:
        scores = {seed: each.test_accuracy for seed, each in self.outcomes.items()}
        return {seed: score for seed, score in scores.items() if score is not None}

    @property
    def scores(self) -> dict[int, Scores]:
        return {seed: each.scores for seed, each in self.outcomes.items() if each.scores}

    @property
    def figures(self) -> dict[int, float]:
        """What it is judged by, for each seed."""
        if self.by_macro_f1:
            return {seed: each.macro_f1 for seed, each in self.scores.items()}
        return self.accuracies

    @property
    def pooled(self) -> Scores | None:
        """The test nodes of all its seeds together, with their mean AUC."""
        if not (scores := [*self.scores.values()]):
            return None
        aucs = [each.auc for each in scores if each.auc is not None]
        confusion = np.sum([each.confusion for each in scores], axis=0)
        return Scores(scores[0].classes, confusion, fmean(aucs) if aucs else None)

    @property
    def macro_f1(self) -> float | None:
        return fmean(each.macro_f1 for each in self.scores.values()) if self.scores else None

    @property
    def accuracy(self) -> float | None:
        return fmean(self.accuracies.values()) if self.accuracies else None

    @property
    def mean(self) -> float | None:
        return self.macro_f1 if self.by_macro_f1 else self.accuracy

    @property
    def std(self) -> float | None:
        return spread(tuple(self.figures.values()))

    @property
    def error(self) -> str | None:
        return next((each.error for each in self.outcomes.values() if each.error), None)

    def most(self, figure: str) -> Any:
        """The largest of a figure of `Outcome` that seeds share, such as a count of labels."""
        values = (getattr(each, figure) for each in self.trained)
        return max((value for value in values if value is not None), default=None)

    def minus(self, other: "Row | None") -> Difference | None:
        return Difference.between(self.figures, other.figures) if other else None


@dataclass(eq=False)
class Results:
    """One thread records while others read."""

    sweep: Sweep
    outcomes: dict[Cell, Outcome] = field(default_factory=dict)

    @property
    def unfinished(self) -> list[Cell]:
        return [cell for cell in self.sweep.cells if cell not in self.outcomes]

    def record(self, cells: Iterable[Cell], outcome: Outcome) -> None:
        self.outcomes.update(dict.fromkeys(cells, outcome))

    def with_runs(self, runs: int) -> "Results":
        """A copy that holds what has finished so far, of a sweep with this many seeds."""
        return Results(replace(self.sweep, runs=runs), self.outcomes.copy())

    def row(self, condition: Condition, contender: Contender) -> Row:
        found = {s: self.outcomes.get(Cell(condition, contender, s)) for s in self.sweep.seeds}
        outcomes = {seed: each for seed, each in found.items() if each}
        return Row(condition, contender, outcomes, self.sweep.is_skewed)

    def rows(self, condition: Condition) -> list[Row]:
        return [self.row(condition, contender) for contender in self.sweep.contenders]

    def baseline(self, row: Row, chosen: Contender | None = None) -> Row | None:
        """What a row is measured against; None if it is itself a baseline.

        Unless one is chosen, suggested labels are set against the same method on random ones.
        """
        if chosen is None and row.contender.select == SUGGESTED and RANDOM in self.sweep.select:
            chosen = replace(row.contender, select=RANDOM)
        if chosen is None and len(set(self.sweep.select)) > 1:
            return None
        chosen = chosen or self.sweep.usual_baseline
        return None if chosen == row.contender else self.row(row.condition, chosen)

    def summary(self) -> list[dict[str, Any]]:
        """One record for each condition and each contender that was asked for."""
        records = []
        for condition in self.sweep.conditions:
            for contender in self.sweep.asked_for:
                row = self.row(condition, contender)
                record = _record(row) | {
                    "settings": self.sweep.changed,
                    "difference": _difference(row, self.baseline(row)),
                }
                if gcn := self.sweep.same_label_gcn(contender):
                    beside = self.row(condition, gcn)
                    record["same_label_gcn"] = _record(beside)
                    record["same_label_difference"] = _difference(row, beside)
                records.append(record)
        return records

    def table(self) -> pd.DataFrame:
        """One line for each finished cell, with a column for each setting that was changed."""
        records = [
            _identity(cell.condition, cell.contender)
            | {name: getattr(self.sweep.settings_for(cell), name) for name in self.sweep.changed}
            | {"seed": cell.seed}
            | outcome.figures()
            for cell in self.sweep.cells
            if (outcome := self.outcomes.get(cell))
        ]
        counts = ("labels_per_class", "labels_fitted", "labels_stopping", "test_nodes")
        table = pd.DataFrame(records)
        return table.astype({name: "Int64" for name in counts if name in table})


def _identity(condition: Condition, contender: Contender) -> dict[str, Any]:
    select = {"select": contender.select} if contender.select else {}
    return {"method": contender.method, "name": contender.name, **asdict(condition), **select}


def _record(row: Row) -> dict[str, Any]:
    shared = ("labels_fitted", "labels_stopping", "test_nodes", "published")
    return _identity(row.condition, row.contender) | {
        "test_accuracy": row.accuracy,
        "std": spread(tuple(row.accuracies.values())),
        **(row.pooled.summary() | {"macro_f1": row.macro_f1} if row.pooled else {}),
        "runs": len(row.trained),
        **{figure: row.most(figure) for figure in shared},
        "error": row.error,
        "by_seed": row.accuracies,
    }


def _difference(row: Row, baseline: Row | None) -> dict[str, Any] | None:
    difference = row.minus(baseline)
    if baseline is None or difference is None:
        return None
    return {
        "of": "macro_f1" if row.by_macro_f1 else "test_accuracy",
        "from": baseline.contender.name,
        "mean": difference.mean,
        "std": difference.std,
        "margin": difference.margin,
        "within_noise": difference.within_noise,
    }
