"""The caption that a figure or a graph file carries."""

from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, shortened
from gcnviz.core.settings import PROPAGATIONS, SPECS
from gcnviz.training.run import Run

# At their defaults, these add nothing to what a caption says of the edges and the labels.
_SHOWN_IF_CHANGED = {"edges_kept", "edges_added", "knn_k", "knn_metric", "fit_validation"}


def caption(graph: Graph, run: Run | None) -> str:
    """What a picture shows, with every setting that its method read."""
    size = f"{count_of(graph.node_count, 'node')}, {count_of(graph.edge_count, 'edge')}"
    size += "".join(f", {n:,} more from {kind}" for kind, n in graph.derived_counts().items())
    subject = f"{shortened(graph.name, 60)} ({size})."
    if run is None:
        return subject
    sentences = [
        f"{run.settings.definition.title} on {subject}",
        f"{count_of(run.labels_fitted, 'label')} fitted,",
        f"{run.labels_stopping:,} used for stopping.",
        "No classes were held out to test on."
        if run.test_accuracy is None
        else f"Test accuracy {run.test_accuracy:.1%} on {count_of(len(run.labels.test), 'node')}.",
        f"Stopped by hand after {count_of(run.steps, 'step')}." if run.stopped else "",
        _edge_change(run),
        f"Settings: {_settings(run)}.",
    ]
    return " ".join(filter(None, sentences))


def _edge_change(run: Run) -> str:
    """How the edges that training started from differ from the graph's, if they do."""
    if knn := run.task.knn:
        return f"Training joined each node to its {knn.k} nearest by features ({knn.metric})."
    return run.origins.damage_note()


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
