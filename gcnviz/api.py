"""The Python interface. The command line is a thin shell over it."""

from collections.abc import Mapping
from typing import Any

from tqdm.auto import tqdm

from gcnviz import datasets
from gcnviz.errors import InputError
from gcnviz.graph import Graph
from gcnviz.labels import Labels, default_labels, pick, random_per_class, with_validation
from gcnviz.runs.run import Run
from gcnviz.settings import METHODS, SPECS, Settings


def load(source: Any, **options: Any) -> Graph:
    """Read a graph: a catalogue name, a path or several, a networkx graph or a PyG `Data`."""
    return datasets.load(source, **options)


def train(
    graph: Graph,
    method: str = "gcn",
    *,
    labels: Labels | Mapping[Any, Any] | None = None,
    labels_per_class: int | None = None,
    validation: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Run:
    """Train one model and return its record.

    `labels` maps node ids to classes; `labels_per_class` draws that many of each class from the
    seed. Neither comes with validation labels unless `validation` says how many. With neither,
    the source's own split is used. Other keywords are the fields of `Settings`, such as `seed`.
    """
    from gcnviz.runs.training import Training  # Loading a graph should not wait for torch.

    if unknown := settings.keys() - SPECS.keys():
        raise InputError(f"there is no setting {min(unknown)!r}; choose from {', '.join(SPECS)}")
    chosen = Settings(method=method, **settings)
    training = Training(*_choose(graph, labels, labels_per_class, validation, chosen.seed), chosen)
    title = f"{METHODS[method]}, seed {chosen.seed}"
    with tqdm(desc=title, unit="step", disable=not progress) as bar:
        for snapshot in training:
            bar.total = snapshot.total
            bar.update()
        bar.total = bar.n
    return training.run()


def _choose(
    graph: Graph,
    labels: Labels | Mapping[Any, Any] | None,
    per_class: int | None,
    validation: int | None,
    seed: int,
) -> tuple[Graph, Labels]:
    if labels is not None and per_class is not None:
        raise InputError("give labels or labels_per_class, not both")
    if per_class is not None:
        labels = random_per_class(graph, per_class, seed)
    elif labels is None:
        labels = default_labels(graph, seed)
    elif not isinstance(labels, Labels):
        graph = graph.with_classes(dict(labels))
        labels = pick(graph, graph.positions_of(dict(labels)))
    if validation is not None:
        labels = with_validation(graph, labels, validation, seed)
    return graph, labels
