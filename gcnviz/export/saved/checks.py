"""What must hold of anything read from a saved file, beyond the types of its fields."""

import math

import numpy as np
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.edges import Theta
from gcnviz.core.edits import Edits
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels
from gcnviz.core.task import Task
from gcnviz.export.saved.codec import require
from gcnviz.training.run import Run

_ROUNDING = 1e-3


def check_graph(graph: Graph) -> None:
    size = graph.node_count
    require(size, "there are no nodes")
    limits.NODES.check(size, "the graph")
    limits.FEATURES.check(graph.feature_count, "the graph")
    require(set(map(type, graph.ids)) == {str}, "the ids are not all text")
    require(len(set(graph.ids)) == size, "two nodes have the same id")
    _check_adjacency(graph.adjacency, size)
    for edges in graph.derived.values():
        _check_adjacency(edges, size)
    require((graph.own_adjacency.data > 0).all(), "a derived edge is not an edge of the graph")
    _check_features(graph.features, size)
    require(len(set(graph.classes)) == len(graph.classes), "two classes have the same name")
    slots = graph.kept_slots.values()
    require(all(0 <= slot < limits.CLASSES.most for slot in slots), "a colour is out of range")
    _check_indices(graph.truth, size, UNKNOWN, len(graph.classes), "the classes")
    require(graph.titles is None or graph.titles.shape == (size,), "the titles do not fit")
    require(
        graph.feature_names is None or len(graph.feature_names) == graph.feature_count,
        "the feature names do not fit",
    )
    require(
        len(graph.attributes) == size or graph.attributes.shape == (0, 0),
        "the node columns do not fit",
    )
    if graph.split is not None:
        _check_indices(graph.split.roles, size, 0, len(Role), "the split's roles")
    if source := graph.before_edits:
        require(source.before_edits is None, "the unedited graph has been edited")
        require(np.array_equal(source.ids, graph.ids), "the unedited graph has other nodes")
        check_graph(source)
    else:
        require(graph.edits == Edits(), "there are edits, but no unedited graph")


def check_labels(labels: Labels, graph: Graph) -> None:
    _check_indices(labels.roles, graph.node_count, 0, len(Role), "the labels' roles")
    require((graph.truth[labels.roles != Role.NONE] != UNKNOWN).all(), "a label has no class")


def check_run(run: Run, graph: Graph) -> None:
    """A run may have other classes and labels than `graph`, but it has the same nodes."""
    size = graph.node_count
    if run.graph is not graph:
        check_graph(run.graph)
        require(np.array_equal(run.graph.ids, graph.ids), "a run is of another graph")
    check_labels(run.labels, run.graph)
    _check_task(run.task, run.graph)
    require(run.device in ("cpu", "cuda"), "a run's device is unknown")
    _check_history(run)
    _check_shares(run.probabilities, (size, run.task.class_count), "a run's probabilities")
    _check_weights(run)
    require(
        run.theta is not None or not run.settings.definition.learns_edges, "a run of LDS has no θ"
    )
    for theta in filter(None, [run.theta, *run.rounds.values()]):
        _check_theta(theta, size)
    for frame in run.frames:
        _check_indices(frame.predicted, size, UNKNOWN, len(run.graph.classes), "a frame's classes")
        fits = frame.shares.shape == run.probabilities.shape and frame.shares.dtype == np.uint8
        require(fits, "a frame's probabilities have the wrong shape")


def _check_task(task: Task, graph: Graph) -> None:
    size = graph.node_count
    if task.adjacency is not graph.adjacency:
        _check_adjacency(task.adjacency, size)
    _check_features(task.features, size)
    _check_indices(task.classes, task.class_count, 0, len(graph.classes), "a run's classes")
    require(len(task.train), "a run has no labels")
    for examples in (task.train, task.outer, task.stopping):
        _check_indices(examples.nodes, len(examples), 0, size, "a run's labelled nodes")
        _check_indices(examples.classes, len(examples), 0, task.class_count, "a run's labels")


def _check_history(run: Run) -> None:
    history = run.history
    numeric = all(dtype.kind in "iuf" for dtype in history.dtypes)
    require(numeric and history.columns.is_unique, "a run's history is not a table of numbers")
    require("step" in history and run.frames, "a run has no steps")
    steps = {run.kept_step, *run.rounds, *(frame.step for frame in run.frames)}
    require(steps <= set(history["step"]), "a run refers to a step that it did not take")
    require(math.isfinite(run.seconds) and run.seconds >= 0, "a run's time is impossible")


def _check_weights(run: Run) -> None:
    require(
        run.weights or run.settings.definition.explained_as != "network", "a network has no weights"
    )
    if not run.weights:
        return
    for weight in run.weights:
        usable = weight.ndim == 2 and weight.size and weight.dtype.kind == "f"
        require(usable and np.isfinite(weight).all(), "a run's weights are not matrices of numbers")
    # A propagation with several terms keeps that many matrices side by side.
    terms = run.weights[-1].shape[1] // run.task.class_count
    require(terms, "a run's weights have the wrong shapes")
    widths = [run.task.features.shape[1], *(weight.shape[1] / terms for weight in run.weights)]
    # One more row is a bias.
    extra_rows = {len(weight) - width for weight, width in zip(run.weights, widths, strict=False)}
    fits = extra_rows <= {0, 1} and widths[-1] == run.task.class_count
    require(fits, "a run's weights have the wrong shapes")


def _check_theta(theta: Theta, size: int) -> None:
    count = len(theta.values)
    _check_shares(theta.values, (count,), "the values of θ")
    for ends in (theta.sources, theta.targets):
        _check_indices(ends, count, 0, size, "the pairs of θ")
    require((theta.sources < theta.targets).all(), "the pairs of θ are out of order")
    require(theta.given.dtype == bool and theta.given.shape == (count,), "θ's marks do not fit")


def _check_adjacency(adjacency: sp.csr_array, size: int) -> None:
    require(adjacency.shape == (size, size), "the edges do not fit the nodes")
    limits.EDGES.check(adjacency.nnz // 2, "the graph")
    require(adjacency.dtype == np.float32, "the edge weights are not 32-bit numbers")
    require((adjacency.data > 0).all(), "an edge's weight is not positive")
    undirected = not (adjacency != adjacency.T).nnz and not adjacency.diagonal().any()
    require(undirected, "the edges are not those of an undirected graph")


def _check_features(features: sp.csr_array, size: int) -> None:
    require(features.shape[0] == size, "the features do not fit the nodes")
    require(features.dtype == np.float32, "the features are not 32-bit numbers")


def _check_indices(values: np.ndarray, count: int, low: int, stop: int, what: str) -> None:
    require(values.shape == (count,) and values.dtype.kind in "iu", f"{what} have the wrong shape")
    require(not count or (low <= values.min() and values.max() < stop), f"{what} are out of range")


def _check_shares(values: np.ndarray, shape: tuple[int, ...], what: str) -> None:
    require(values.shape == shape and values.dtype.kind == "f", f"{what} have the wrong shape")
    require((abs(values - 0.5) <= 0.5 + _ROUNDING).all(), f"{what} are not from 0 to 1")
