"""`gcnviz.explain` and `gcnviz.embeddings`: what the Node panel reads, as a table and an array."""

import warnings

import numpy as np
import pandas as pd

from gcnviz.analysis.explain import network
from gcnviz.analysis.explain.smoothing import label_shares, neighbour_shares
from gcnviz.core.arguments import one_of, wrong
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.training.run import Run

CONSTANT = "(constant)"
_DIVISIONS = {"network": ("feature", "node"), "smoothing": ("label", "neighbour")}


def explain(run: Run, node_id: object, *, of: object = None, by: str | None = None) -> pd.DataFrame:
    """The exact parts of a node's score for one class, from most in favour to most against.

    `of` is the class; by default, the predicted one. A network's logit is divided `by` "feature"
    or "node", and label propagation's probability by "label" or "neighbour". The `contribution`
    column adds up to that score, which is also in the table's `attrs`.
    """
    method = _checked(run).settings.definition
    if (kind := method.explained_as) is None:
        why = "was trained elsewhere" if method.is_imported else "has no exact parts"
        raise InputError(f"{method.title} {why}, so its predictions cannot be taken apart")
    (node,) = run.graph.positions_of([node_id])
    column = _column(run, node, of)
    by = None if by is None else one_of("by", by, _DIVISIONS[kind])
    divide = _network if kind == "network" else _smoothing
    table, score = divide(run, node, column, by)
    table = table[table["contribution"] != 0].assign(**{"class": run.classes[column]})
    table = table.sort_values("contribution", ascending=False, kind="stable", ignore_index=True)
    table.attrs = score
    return table


def embeddings(run: Run) -> np.ndarray:
    """The last hidden layer, without dropout: one row a node, in the order of `run.graph.ids`."""
    if not network.has_hidden_layer(_checked(run)):
        raise InputError(
            f"{run.settings.definition.title}: this run has no hidden layer; "
            "train a network with 2 layers or more"
        )
    return network.hidden_layer(run)


def _checked(run: object) -> Run:
    if not isinstance(run, Run):
        raise wrong("run", "a run, such as gcnviz.train returns", run)
    return run


def _column(run: Run, node: int, name: object) -> int:
    if name is None and run.predicted[node] == UNKNOWN:
        raise InputError(
            f"node {run.graph.ids[node]!r} is undecided: nothing that reaches it favours any class"
        )
    if name is None:
        return int(run.probabilities[node].argmax())
    if str(name) not in run.classes:
        raise wrong("of", f"a class that the run has labels of ({', '.join(run.classes)})", name)
    return run.classes.index(str(name))


def _network(
    run: Run, node: int, column: int, by: str | None
) -> tuple[pd.DataFrame, dict[str, float]]:
    graph, parts = run.graph, network.contributions(run, node, column)
    if by == "feature" and not graph.features.nnz:
        raise InputError(f"{graph.name} has no features of its own, so divide the logit by node")
    favoured = network.logits(run)[node].argmax()
    if run.theta is not None and favoured != run.probabilities[node].argmax():
        warnings.warn(
            "The parts are those of the expected graph, with θ as edge weights, which favours "
            "another class here than the average over sampled graphs does.",
            stacklevel=3,
        )
    if by != "node" and graph.features.nnz:
        names = graph.feature_names or [f"Feature {at}" for at in range(len(parts.by_feature))]
        table = pd.DataFrame({"feature": names, "contribution": parts.by_feature})
    else:
        table = _by_node(graph, np.arange(graph.node_count), parts.by_node)
    constant = pd.DataFrame({table.columns[0]: [CONSTANT], "contribution": [parts.constant]})
    return pd.concat([table, constant]), {"logit": parts.logit}


def _smoothing(
    run: Run, node: int, column: int, by: str | None
) -> tuple[pd.DataFrame, dict[str, float]]:
    graph, train = run.graph, run.task.train
    if run.stopped:
        warnings.warn(
            "This run was stopped early; the shares are those of the finished solution.",
            stacklevel=3,
        )
    if by == "neighbour":
        table = _by_node(graph, np.arange(graph.node_count), neighbour_shares(run, node, column))
    else:
        table = _by_node(graph, train.nodes, label_shares(run, node) * (train.classes == column))
    return table, {"probability": float(run.probabilities[node, column])}


def _by_node(graph: Graph, nodes: np.ndarray, parts: np.ndarray) -> pd.DataFrame:
    titles = {} if graph.titles is None else {"title": graph.titles[nodes]}
    return pd.DataFrame({"id": graph.ids[nodes], **titles, "contribution": parts})
