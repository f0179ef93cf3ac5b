"""A sweep in words and in a table, the same on the page and in the terminal."""

from dataclasses import dataclass
from math import isclose
from statistics import fmean

from gcnviz.core.phrases import count_of
from gcnviz.experiments.paired import FEWEST_SEEDS
from gcnviz.experiments.results import Results, Row
from gcnviz.experiments.sweep import Contender

HEADER = (
    "Method",
    "Accuracy",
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
    means = {row: fmean(row.accuracies[seed] for seed in seeds) for row in scored}
    leader, *others = sorted(scored, key=lambda row: -means[row])
    if tied := [row for row in others if isclose(means[row], means[leader])]:
        names = [row.contender.name for row in scored if row is leader or row in tied]
        detail = f"Each averages {means[leader]:.1%} over {count_of(len(seeds), 'seed')}."
        return Answer(f"{', '.join(names[:-1])} and {names[-1]} tie", detail)
    leads = {row: lead for row in others if (lead := leader.minus(row))}
    close = [row for row in others if leads[row].reading != "better"]
    rival, name = (close or others)[0], leader.contender.name
    detail = f"{name} against {rival.contender.name}: {leads[rival]} points"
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
    """The row's text under `HEADER`, and a remark if any of its runs gave no accuracy."""
    baseline = results.baseline(row, chosen)
    difference = row.minus(baseline)
    reading = "baseline" if baseline is None and len(results.sweep.contenders) > 1 else ""
    if difference and baseline:
        joint = {"better": "than", "worse": "than", "within noise": "of"}.get(difference.reading)
        reading = difference.reading + (f" {joint} {baseline.contender.name}" if joint else "")
    counts = (row.most("labels_fitted"), row.most("labels_stopping"))
    cells = [
        row.contender.name,
        _percent(row.mean),
        _percent(row.std).rstrip("%"),
        str(difference or ""),
        reading,
        *("" if count is None else f"{count:,}" for count in counts),
        str(len(row.trained)),
        _percent(row.most("published")),
    ]
    untested = row.trained and not row.accuracies
    return cells, row.error or ("No node of known class is left to test on." if untested else "")


def header(results: Results) -> tuple[str, ...]:
    """Without the last column where no published figure is comparable."""
    published = any(each.published for each in results.outcomes.copy().values())
    return HEADER if published else HEADER[:-1]


def key_to_table(results: Results) -> str:
    sweep = results.sweep
    text = (
        "Differences are in points, paired by seed, ± the 95% interval; one is within noise if "
        "that interval holds zero."
    )
    fixed = sweep.labels is not None or sweep.graph.split is not None
    if fixed and not sweep.labels_per_class:
        text += " Every seed has the same training labels, so another split may rank differently."
    return text


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
