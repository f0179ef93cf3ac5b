"""A sweep in words and in a table, the same on the page and in the terminal."""

from dataclasses import dataclass
from math import isclose
from statistics import fmean

import numpy as np

from gcnviz.core.phrases import count_of
from gcnviz.experiments.paired import FEWEST_SEEDS
from gcnviz.experiments.results import Results, Row
from gcnviz.experiments.sweep import Contender

HEADER = (
    "Method",
    "Accuracy",
    "Macro F1",
    "AUC",
    "SD",
    "Difference",
    "Reading",
    "Labels fitted",
    "For stopping",
    "Seeds",
    "Published",
)
WORD_COLUMNS = ("Method", "Reading")


@dataclass(frozen=True)
class Answer:
    """Which contender is best under one condition."""

    headline: str
    detail: str = ""
    is_clear: bool = False


def answer(rows: list[Row]) -> Answer | None:
    """The leader is called best only if it is clear of every other, seed for seed."""
    scored = [row for row in rows if row.accuracies]
    seeds = set.intersection(*(set(row.accuracies) for row in scored)) if scored else set()
    if len(scored) < 2 or not seeds:
        return None
    means = {row: fmean(row.figures[seed] for seed in seeds) for row in scored}
    leader, *others = sorted(scored, key=lambda row: -means[row])
    majority = leader.pooled and leader.pooled.majority
    if majority and np.count_nonzero(majority.sizes) == 1:
        return Answer("Only one class is left to test on", "No method can be judged by it.")
    if majority:
        figure, floor = (
            ("macro F1", majority.macro_f1)
            if leader.by_macro_f1
            else ("accuracy", majority.accuracy)
        )
        if 2 * sum(each.clearly_beats_majority for each in leader.scores.values()) <= len(
            leader.scores
        ):
            detail = (
                f"Its {figure} is {floor:.1%}, and {leader.contender.name}'s {means[leader]:.1%}."
            )
            return Answer("No method clearly beats always answering the commonest class", detail)
    if tied := [row for row in others if isclose(means[row], means[leader])]:
        names = [row.contender.name for row in scored if row is leader or row in tied]
        detail = f"Each averages {means[leader]:.1%} over {count_of(len(seeds), 'seed')}."
        return Answer(f"{', '.join(names[:-1])} and {names[-1]} tie", detail)
    leads = {row: lead for row in others if (lead := leader.minus(row))}
    close = [row for row in others if leads[row].reading != "better"]
    rival, name = (close or others)[0], leader.contender.name
    detail = f"{name} against {rival.contender.name}: {leads[rival]} points"
    detail += " of macro F1" if leader.by_macro_f1 else ""
    extra = leader.most("labels_fitted") - rival.most("labels_fitted")
    detail += f", with {extra:,} more labels fitted." if extra > 0 else "."
    if len(seeds) < FEWEST_SEEDS:
        return Answer(f"{name} leads, but it takes {FEWEST_SEEDS} seeds to judge", detail)
    if not close:
        return Answer(f"{name} is best", detail, is_clear=True)
    level = " and ".join(row.contender.name for row in close)
    level = level if len(close) <= 2 else f"{len(close)} others"
    return Answer(f"{name} leads, but within noise of {level}", detail)


def line(results: Results, row: Row, chosen: Contender | None = None) -> tuple[list[str], str]:
    """The row's text under `header`, and a remark on any failure or caution."""
    baseline = results.baseline(row, chosen)
    difference = row.minus(baseline)
    reading = "baseline" if baseline is None and len(results.sweep.contenders) > 1 else ""
    if difference and baseline:
        joint = {"better": "than", "worse": "than", "within noise": "of"}.get(difference.reading)
        reading = difference.reading + (f" {joint} {baseline.contender.name}" if joint else "")
    counts = (row.most("labels_fitted"), row.most("labels_stopping"))
    cells = [
        row.contender.name,
        _percent(row.accuracy),
        _percent(row.macro_f1),
        f"{row.pooled.auc:.2f}" if row.pooled and row.pooled.auc is not None else "",
        _percent(row.std).rstrip("%"),
        str(difference or ""),
        reading,
        *("" if count is None else f"{count:,}" for count in counts),
        str(len(row.trained)),
        _percent(row.most("published")),
    ]
    cells = [cells[HEADER.index(name)] for name in header(results)]
    untested = row.trained and not row.accuracies
    if untested:
        return cells, row.error or "No node of known class is left to test on."
    return cells, row.error or " ".join(row.pooled.cautions() if row.pooled else [])


def header(results: Results) -> tuple[str, ...]:
    """The figure that is judged comes first, and columns that would be empty are left out."""
    outcomes = results.outcomes.copy().values()
    wanted = {
        "AUC": any(each.scores and each.scores.auc is not None for each in outcomes),
        "Published": any(each.published for each in outcomes),
    }
    judged_by = "Macro F1" if results.sweep.is_skewed else "Accuracy"
    names = dict.fromkeys(("Method", judged_by, "SD", *HEADER))
    return tuple(name for name in names if wanted.get(name, True))


def key_to_table(results: Results) -> str:
    sweep = results.sweep
    figure = "macro F1, since the classes differ greatly in size" if sweep.is_skewed else "accuracy"
    text = (
        f"The SD and the differences are of {figure}. Differences are in points, paired by seed, "
        "± the 95% interval; one is within noise if that interval holds zero."
    )
    if scored := next(
        (each.scores for each in results.outcomes.copy().values() if each.scores), None
    ):
        text += (
            " Always answering the commonest class has an accuracy of "
            f"{scored.majority.accuracy:.1%} and a macro F1 of {scored.majority.macro_f1:.1%}."
        )
    fixed = sweep.labels is not None or sweep.graph.split is not None
    if fixed and not sweep.labels_per_class:
        text += " Every seed has the same training labels, so another split may rank differently."
    return text


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
