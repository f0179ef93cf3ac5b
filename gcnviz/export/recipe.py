"""The command, and the Python, that train a run again."""

import shlex
from dataclasses import dataclass
from typing import Any

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.labels import choose_labels
from gcnviz.core.phrases import file_stem
from gcnviz.core.settings import DEFAULTS
from gcnviz.export.saved import SUFFIX, Saved
from gcnviz.training.run import Run

LABELS_FILE = "labels.csv"


@dataclass(frozen=True)
class Recipe:
    command: str
    python: str
    files: tuple[str, ...]
    """The downloads that both expect in the working folder."""


def recipe(run: Run, work: Saved, catalogue_graph: Graph | None = None) -> Recipe:
    """`catalogue_graph` is `work.source` as loaded afresh; any other graph needs its saved file."""
    files = []
    if work.source and catalogue_graph and _same_edits(run.graph, catalogue_graph):
        source, labels, inherited = work.source, _drawn_labels(run), DEFAULTS
    else:
        source, inherited = file_stem(work.graph.name) + SUFFIX, vars(work.settings)
        is_current = run.labels == work.labels and _same_edits(run.graph, work.graph)
        labels = {} if is_current else None
        files.append(source)
    if labels is None:
        labels = {"labels": LABELS_FILE}
        files.append(LABELS_FILE)

    keywords = {"method": run.settings.method} | labels | run.settings.changed()
    # The command starts from a saved file's settings, where Python starts from the defaults.
    overridden = {n: value for n, value in run.settings.in_use().items() if value != inherited[n]}
    flags = [word for each in (keywords | overridden).items() for word in _flag(*each)]
    arguments = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
    return Recipe(
        shlex.join(["gcnviz", "train", source, *flags]),
        f"import gcnviz\ngraph = gcnviz.load({source!r})\nrun = gcnviz.train(graph, {arguments})",
        tuple(files),
    )


def _same_edits(graph: Graph, other: Graph) -> bool:
    same_edges = graph.edits.edges == other.edits.edges
    return (
        same_edges and graph.classes == other.classes and np.array_equal(graph.truth, other.truth)
    )


def _drawn_labels(run: Run) -> dict[str, Any] | None:
    """The fewest keywords with which the run's seed draws its labels; None if none do."""
    per_class = int(np.bincount(run.graph.truth[run.labels.train]).max())
    for count in (None, per_class):
        drawn = choose_labels(run.graph, run.settings.seed, count)
        keywords: dict[str, Any] = {} if count is None else {"labels_per_class": count}
        if drawn == run.labels:
            return keywords
        size = len(run.labels.validation)
        same_train = np.array_equal(drawn.train, run.labels.train)
        if same_train and choose_labels(run.graph, run.settings.seed, count, size) == run.labels:
            return keywords | {"validation": size}
    return None


def _flag(name: str, value: object) -> list[str]:
    words = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{words}" if value else f"--no-{words}"]
    return [f"--{words}", str(value)]
