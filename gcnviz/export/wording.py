"""Words that several exports share."""

import re

from gcnviz.datasets.wording import count
from gcnviz.graph import Graph
from gcnviz.runs.run import Run
from gcnviz.settings import METHODS, PROPAGATIONS, SPECS

# At their defaults, these add nothing to what a caption says of the edges and the labels.
_SHOWN_IF_CHANGED = {"edges_kept", "edges_added", "knn_k", "knn_metric", "fit_validation"}


def shortened(text: object, longest: int) -> str:
    """On one line of at most this many characters."""
    line = " ".join(str(text).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def file_stem(graph: Graph) -> str:
    """The graph's name in a form that every file system and shell takes."""
    return re.sub(r"\W+", "-", graph.name[:60]).strip("-") or "graph"


def caption(graph: Graph, run: Run | None) -> str:
    """What a picture shows, with every setting that its method read."""
    size = f"{count(graph.node_count, 'node')}, {count(graph.edge_count, 'edge')}"
    size += "".join(f", {n:,} more from {kind}" for kind, n in graph.derived_counts().items())
    subject = f"{shortened(graph.name, 60)} ({size})."
    if run is None:
        return subject
    sentences = [
        f"{METHODS[run.settings.method]} on {subject}",
        f"{count(run.labels_fitted, 'label')} fitted, {run.labels_stopping:,} used for stopping.",
        "No classes were held out to test on."
        if run.test_accuracy is None
        else f"Test accuracy {run.test_accuracy:.1%} on {count(len(run.labels.test), 'node')}.",
        f"Stopped by hand after {count(run.steps, 'step')}." if run.stopped else "",
        _edge_change(run),
        f"Settings: {_settings(run)}.",
    ]
    return " ".join(filter(None, sentences))


def _edge_change(run: Run) -> str:
    """How the edges that training started from differ from the graph's, if they do."""
    present, used = run.graph.adjacency, run.task.adjacency
    if knn := run.task.knn:
        return f"Training joined each node to its {knn.k} nearest by features ({knn.metric})."
    kept = present.astype(bool).multiply(used.astype(bool)).nnz // 2
    added = used.nnz // 2 - kept
    if kept == present.nnz // 2 and not added:
        return ""
    return f"Training kept {kept:,} of the edges" + (f" and added {added:,}." if added else ".")


def _settings(run: Run) -> str:
    quiet = {"method", "device", *(_SHOWN_IF_CHANGED - run.settings.changed().keys())}
    phrases = []
    for name, value in run.settings.in_use().items():
        if name not in quiet:
            label = SPECS[name].label
            shown = f"{value:g}" if isinstance(value, float) else PROPAGATIONS.get(value, value)
            value = "" if value is True else f"\N{NO-BREAK SPACE}{shown}"
            phrases.append(label[0].lower() + label[1:] + value)
    return "; ".join(phrases)
