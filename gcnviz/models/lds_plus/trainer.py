"""LDS+ from a task to snapshots. Only the last two of its three stages read a label."""

from collections.abc import Iterator
from dataclasses import replace

import torch

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.features.positions import Positions
from gcnviz.features.topics import topics_of
from gcnviz.models.edge_model.model import fit_edge_model
from gcnviz.models.lds_plus.self_training import self_train, widths_of
from gcnviz.models.lds_plus.trust import Links, choose_trust

_links = cached_on_owner(Links.of)


def links_of(task: Task) -> Links:
    """Computed once for a graph."""
    own_features = None if isinstance(task.features, Positions) else task.features
    return _links(fit_edge_model(task.adjacency, own_features), topics_of(task.features))


def train_plus(task: Task, settings: Settings, device: torch.device) -> Iterator[Snapshot]:
    widths_of(task, settings)  # A network that is too large is refused before the slow part.
    links = links_of(task)
    trust = choose_trust(links, topics_of(task.features), task)
    metrics = {f"trust_{name}": float(value) for name, value in trust._asdict().items()}
    note = (
        f"Trust, as chosen on the labels: {trust.given:g} in the given edges, {trust.proposed:g} "
        f"in proposed links and {trust.neighbours:g} in feature neighbours."
    )
    for snapshot in self_train(task, links.theta(trust), settings, device):
        yield replace(snapshot, metrics=snapshot.metrics | metrics, notes=(note,))
