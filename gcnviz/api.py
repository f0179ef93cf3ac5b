"""The Python interface. The command line is a thin shell over it."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from gcnviz import datasets
from gcnviz.analysis import suggest as suggestions
from gcnviz.core.arguments import whole_number, wrong
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph, Split
from gcnviz.core.labels import Labels, choose_labels, default_labels
from gcnviz.core.published import published_split
from gcnviz.core.settings import SPECS, Settings, unread_notes
from gcnviz.datasets.decoding import loose
from gcnviz.experiments.cautions import cautions_of
from gcnviz.export import saved as saved_files
from gcnviz.export.saved import Saved
from gcnviz.training.importing import imported_run
from gcnviz.training.run import Run

GivenLabels = Labels | Mapping[Any, Any] | Iterable[Any] | str | os.PathLike[str]


def load(source: Any, **options: Any) -> Graph:
    """Read a graph: a catalogue name, a path or several, a networkx graph or a PyG `Data`.

    A saved file gives its graph, with its labels as the graph's split.
    """
    saved = read_saved(source, **options)
    return datasets.load(source, **options) if saved is None else labelled_graph(saved)


def labelled_graph(saved: Saved) -> Graph:
    """The saved graph, such that the saved labels are its default ones."""
    if published_split(saved.graph, saved.labels):
        return saved.graph
    return replace(saved.graph, split=Split("The saved labels", saved.labels.roles))


def open_source(source: Any, **options: Any) -> Saved:
    """All that a saved file holds; or any other source's graph, default labels and no runs."""
    if saved := read_saved(source, **options):
        return saved
    graph = datasets.load(source, **options)
    return Saved(graph, default_labels(graph, seed=0), source=catalogue_name(source))


def read_saved(source: Any, **options: Any) -> Saved | None:
    """What the source holds if it has a saved file, and None if it does not.

    Any other files are newer exports or tables, which join the saved graph.
    """
    files = [each for each in _listed(source) if saved_files.is_saved(each)]
    others = [each for each in _listed(source) if not saved_files.is_saved(each)]
    if not files:
        return None
    name = getattr(files[-1], "name", files[-1])
    options.pop("progress", None)
    if len(files) > 1:
        raise InputError(f"{name}: a saved file holds a whole graph, so give only one")
    if others:
        return _extended(saved_files.read(files[0]), others, options)
    if any(value not in (None, False) for value in options.values()):
        raise InputError(
            f"{name}: a saved graph is already built, and has no columns to choose from"
        )
    return saved_files.read(files[0])


def _extended(saved: Saved, files: list[Any], options: dict[str, Any]) -> Saved:
    """Every label stays on its node. The runs are left behind, since they lack the new nodes."""
    old, source = saved.graph, datasets.extend(saved.graph.unedited, files, **options)
    graph = replace(source.with_edits(old.edits), kept_slots=old.class_slots)
    new_roles = default_labels(source, seed=0).roles[old.node_count :]
    return Saved(graph, Labels(np.append(saved.labels.roles, new_roles)), saved.settings)


def save(run: Run | Sequence[Run], path: str | os.PathLike[str]) -> None:
    """Write a run, or several on one graph, for `gcnviz.open` or the dashboard.

    The file opens on the graph, labels and settings of the last.
    """
    runs = tuple(_listed(run))
    if not runs or not all(isinstance(each, Run) for each in runs):
        raise InputError("save takes a run, or a list of runs")
    if not all(np.array_equal(each.graph.ids, runs[-1].graph.ids) for each in runs):
        raise InputError("runs that are saved together must be of one graph")
    if not saved_files.is_saved(path):
        raise InputError(f"{path}: the name of a saved file must end in {saved_files.SUFFIX}")
    saved_files.write(path, replace(Saved.of(runs[-1]), runs=runs))


def catalogue_name(source: Any) -> str | None:
    match _listed(source):
        case [str(name)] if name in datasets.CATALOGUE:
            return name
    return None


def _listed(source: Any) -> list[Any]:
    return list(source) if isinstance(source, list | tuple) else [source]


def train(
    graph: Graph,
    method: str = "gcn",
    *,
    labels: GivenLabels | None = None,
    labels_per_class: int | None = None,
    validation: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Run:
    """Train one model and return its record.

    `labels` maps node ids to classes, lists ids, or names a labels file; `labels_per_class` draws
    that many of each class from the seed. Neither comes with validation labels unless the file
    marks some or `validation` says how many. With neither, the source's own split is used. Other
    keywords are the fields of `Settings`, such as `seed`.
    """
    if not isinstance(graph, Graph):
        raise InputError(f"train takes a graph from gcnviz.load, not {type(graph).__name__}")
    for name, count in (("labels_per_class", labels_per_class), ("validation", validation)):
        if count is not None and not isinstance(count, Integral):
            raise wrong(name, "a whole number", count)
    if unknown := settings.keys() - SPECS.keys():
        raise InputError(f"there is no setting {min(unknown)!r}; choose from {', '.join(SPECS)}")
    chosen = Settings(method=method, **settings)
    graph, labels = _choose(graph, labels, labels_per_class, validation, chosen.seed)
    notes = unread_notes([method], settings)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return train_chosen(graph, labels, chosen, notes, progress)


def train_chosen(
    graph: Graph, labels: Labels, settings: Settings, notes: Sequence[str], progress: bool = True
) -> Run:
    """`notes`, and any cautions about the result, join the notes of the run."""
    from gcnviz.training.train import Training  # Loading a graph should not wait for torch.

    title = f"{settings.definition.title}, seed {settings.seed}"
    training = Training(graph, labels, settings)
    with tqdm(desc=title, unit="step", disable=not progress) as bar:
        for snapshot in training:
            bar.total = snapshot.total
            bar.update()
        bar.total = bar.n
    run = training.run()
    notes = (*run.notes, *notes, *cautions_of(run).lines)
    return replace(run, task=replace(run.task, notes=notes))


def import_run(
    graph: Graph,
    predictions: Any,
    edges: Any = None,
    *,
    labels: GivenLabels | None = None,
    name: str = "My model",
) -> Run:
    """A run of a model that was trained elsewhere on `labels`, or else on the default ones.

    docs/own-model.md lists the forms that `predictions` and `edges` may take.
    """
    if not isinstance(graph, Graph):
        raise InputError(f"import_run takes a graph from gcnviz.load, not {type(graph).__name__}")
    return imported_run(*_choose(graph, labels, None, None, seed=0), predictions, edges, name)


def suggest(
    work: Run | Graph, count: int = 10, *, like: str | None = None, seed: int = 0
) -> pd.DataFrame:
    """Nodes to label next, best first: the most informative, or those most `like` a class.

    A run gives its labels and predictions. A graph gives its default labels alone.
    """
    if not isinstance(work, Run | Graph):
        raise InputError(f"suggest takes a run or a graph, not {type(work).__name__}")
    count = whole_number("count", count)
    seed, run = Settings(seed=seed).seed, work if isinstance(work, Run) else None
    graph = work.graph if isinstance(work, Run) else work
    labels = run.labels if run else default_labels(graph, seed)
    candidates = np.setdiff1d(np.arange(graph.node_count), labels.validation)
    if like is None:
        probabilities = run.probabilities if run else None
        nodes = suggestions.suggest(
            graph, labels.train, count, seed, probabilities=probabilities, candidates=candidates
        )
    else:
        spellings = {loose(name): name for name in graph.classes}
        like = like if like in graph.classes else spellings.get(loose(str(like)), str(like))
        nodes = suggestions.more_like(graph, labels.train, like, count, run, candidates)
    table = pd.DataFrame({"id": graph.ids[nodes]})
    if graph.titles is not None:
        table["title"] = graph.titles[nodes]
    if run is not None:
        shown = run.predictions.iloc[nodes].reset_index(drop=True)
        table = table.join(shown.filter(["predicted", "confidence", f"p({like})"]))
    return table


def _choose(
    graph: Graph,
    labels: GivenLabels | None,
    per_class: int | None,
    validation: int | None,
    seed: int,
) -> tuple[Graph, Labels]:
    if isinstance(labels, str | os.PathLike):
        graph, labels = datasets.read_labels(graph, labels)
    elif labels is not None and not isinstance(labels, Labels):
        graph, labels = datasets.labels_from(graph, labels)
    return graph, choose_labels(graph, seed, per_class, validation, labels)
