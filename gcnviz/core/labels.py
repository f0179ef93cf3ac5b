"""Which nodes a model is shown, and in which role."""

from dataclasses import dataclass

import numpy as np

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role

DEFAULT_PER_CLASS = 20


@dataclass(frozen=True, eq=False)
class Labels:
    """One role for each node. The classes themselves stay in `Graph.truth`."""

    roles: np.ndarray

    @property
    def train(self) -> np.ndarray:
        return np.flatnonzero(self.roles == Role.TRAIN)

    @property
    def validation(self) -> np.ndarray:
        return np.flatnonzero(self.roles == Role.VALIDATION)

    @property
    def test(self) -> np.ndarray:
        return np.flatnonzero(self.roles == Role.TEST)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Labels) and np.array_equal(self.roles, other.roles)

    def __hash__(self) -> int:
        return hash(self.roles.tobytes())


def pick(graph: Graph, train: np.ndarray, validation: np.ndarray | None = None) -> Labels:
    """Label these nodes and test on all others of known class. Nodes of no class get no role."""
    roles = np.full(graph.node_count, Role.TEST, np.uint8)
    if validation is not None:
        roles[np.asarray(validation, np.int64)] = Role.VALIDATION
    roles[np.asarray(train, np.int64)] = Role.TRAIN
    roles[graph.truth == UNKNOWN] = Role.NONE
    return Labels(roles)


def adding(graph: Graph, labels: Labels, nodes: np.ndarray) -> Labels:
    """Also train on these nodes."""
    return pick(graph, np.union1d(labels.train, nodes), labels.validation)


def removing(graph: Graph, labels: Labels, nodes: np.ndarray) -> Labels:
    """Hide these nodes' classes from the model, whichever role they had."""
    return pick(graph, np.setdiff1d(labels.train, nodes), np.setdiff1d(labels.validation, nodes))


def source_split(graph: Graph) -> Labels:
    if graph.split is None:
        raise InputError(f"{graph.name} has no split of its own")
    return Labels(np.where(graph.truth == UNKNOWN, Role.NONE, graph.split.roles).astype(np.uint8))


def random_per_class(graph: Graph, count: int, seed: int) -> Labels:
    """`count` random nodes of each class. For one seed, a larger count extends a smaller one."""
    return _first_per_class(graph, np.random.default_rng(seed).permutation(graph.node_count), count)


def hubs_per_class(graph: Graph, count: int) -> Labels:
    """The `count` best-connected nodes of each class."""
    return _first_per_class(graph, np.argsort(-graph.degrees, kind="stable"), count)


def with_validation(graph: Graph, labels: Labels, count: int, seed: int) -> Labels:
    """Replace the validation labels with `count` random nodes that are not trained on."""
    spare = pick(graph, labels.train).test
    if not 0 <= count <= len(spare):
        raise InputError(
            f"validation must be from 0 to {len(spare):,}, the nodes of known class that are not "
            f"trained on, not {count:,}"
        )
    chosen = np.random.default_rng([seed, Role.VALIDATION]).permutation(spare)[:count]
    return pick(graph, labels.train, chosen)


def default_labels(graph: Graph, seed: int) -> Labels:
    """The source's split; else its classes, if it leaves some blank; else a few per class."""
    if graph.split is not None:
        return source_split(graph)
    known = graph.truth != UNKNOWN
    if not known.all():
        return pick(graph, np.flatnonzero(known))
    # At most a quarter of a class, so that small graphs keep most of their nodes to test on.
    quotas = np.clip(np.bincount(graph.truth) // 4, 1, DEFAULT_PER_CLASS)
    order = np.random.default_rng(seed).permutation(graph.node_count)
    return _first_per_class(graph, order, quotas)


def choose_labels(
    graph: Graph,
    seed: int,
    per_class: int | None = None,
    validation: int | None = None,
    given: Labels | None = None,
) -> Labels:
    """The labels that a seed trains on, in a single run and in a sweep alike."""
    if given is not None and per_class is not None:
        raise InputError("give labels or labels_per_class, not both")
    if per_class is not None:
        given = random_per_class(graph, per_class, seed)
    labels = default_labels(graph, seed) if given is None else given
    return labels if validation is None else with_validation(graph, labels, validation, seed)


def reserved_for_testing(graph: Graph, seed: int) -> np.ndarray:
    """The source's test nodes if they leave half to choose labels from; else half of each class."""
    known = graph.truth != UNKNOWN
    if graph.split is not None and 0 < len(test := source_split(graph).test) <= known.sum() / 2:
        return test
    order = np.random.default_rng([seed, Role.TEST]).permutation(graph.node_count)
    halves = np.bincount(graph.truth[known], minlength=len(graph.classes)) // 2
    return _first_of_each_class(graph, order, halves)


def _first_per_class(graph: Graph, order: np.ndarray, quotas: int | np.ndarray) -> Labels:
    if np.any(np.asarray(quotas) < 1):
        raise InputError(f"labels per class must be 1 or more, not {quotas}")
    return pick(graph, _first_of_each_class(graph, order, quotas))


def _first_of_each_class(graph: Graph, order: np.ndarray, quotas: int | np.ndarray) -> np.ndarray:
    ordered_truth = graph.truth[order]
    chosen = [
        order[ordered_truth == index][:quota]
        for index, quota in enumerate(np.broadcast_to(quotas, len(graph.classes)))
    ]
    return np.concatenate([np.array([], np.int64), *chosen])
