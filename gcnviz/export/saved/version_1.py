"""Version 1 wrote a person's classes over the source's. This tells the two apart again."""

from collections import Counter
from dataclasses import replace

import numpy as np

from gcnviz.core.edits import Edits
from gcnviz.core.graph import UNKNOWN, Graph, encode_classes
from gcnviz.core.phrases import quoted
from gcnviz.datasets import CATALOGUE, Table, load
from gcnviz.datasets.catalogue.download import is_cached
from gcnviz.datasets.tables.classes import class_names
from gcnviz.export.saved.schema import Saved


def from_version_1(saved: Saved) -> Saved:
    """No class changes. Where the source's cannot be found, the file's stand in for them."""
    names = _source_classes(saved)
    if names is None:
        return saved
    classes, truth = encode_classes(names)
    source = replace(saved.graph, classes=classes, truth=truth, kept_slots={})
    graphs = {
        each: with_edits_found(source, each)
        for each in {saved.graph, *(run.graph for run in saved.runs)}
    }
    runs = tuple(replace(run, graph=graphs[run.graph]) for run in saved.runs)
    return replace(saved, graph=graphs[saved.graph], runs=runs)


def with_edits_found(source: Graph, edited: Graph) -> Graph:
    """`edited`, with the edits that give its classes from the source's.

    A class that has vanished was renamed to what most of its nodes are now called.
    """
    names = edited.class_names(edited.truth)
    renames = {
        old: new
        for index, old in enumerate(source.classes)
        if old not in edited.classes
        for new, _ in Counter(names[source.truth == index]).most_common(1)
        if new is not None
    }
    renamed = source.with_edits(Edits(renames=renames))
    differs = renamed.class_names(renamed.truth) != names
    edits = Edits(dict(zip(source.ids[differs], names[differs], strict=True)), renames)
    return edited if edits == Edits() else replace(edited, edits=edits, before_edits=source)


def _source_classes(saved: Saved) -> np.ndarray | None:
    graph = saved.graph
    if saved.source is not None:
        remote = CATALOGUE[saved.source].remote
        source = load(saved.source) if not remote or is_cached(saved.source, remote) else None
        is_same = source is not None and np.array_equal(source.ids, graph.ids)
        return source.class_names(source.truth) if source and is_same else None
    for name in graph.attributes:
        if any(note.startswith(f"Classes are from column {quoted(name)}") for note in graph.notes):
            cells = graph.attributes[[name]].astype(object).fillna("").map(str)
            return class_names(Table(graph.name, cells).columns[name])[0]
    # A table with no class column gave none, so they were all assigned, and all are labels.
    is_table = len(graph.attributes.columns) > 0 or graph.feature_count == 0
    known = np.count_nonzero(graph.truth != UNKNOWN)
    shown = len(saved.labels.train) + len(saved.labels.validation)
    return np.full(graph.node_count, None) if is_table and known == shown else None
