"""Training a GCN or an MLP on a fixed graph."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch

from gcnviz.core.hops import hops_from
from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.memory import check_memory
from gcnviz.models.propagation import propagation_of

_BYTES_AN_ENTRY = 16
"""Training keeps about four float32 copies of each activation, and eight of each weight."""


def fit_network(task: Task, settings: Settings, device: torch.device) -> Iterator[Snapshot]:
    """Full-batch Adam. The best epoch has the lowest stopping loss, or else is the last."""
    tensor = partial(torch.tensor, device=device)
    generator = torch.Generator(device).manual_seed(settings.seed)
    dropout = gcn.Dropout(settings.dropout, generator)
    propagation = propagation_of(settings)
    widths = [task.features.shape[1], *[settings.hidden] * (settings.layers - 1), task.class_count]
    entries = task.node_count * sum(widths[1:]) + 2 * widths[0] * widths[1]
    needed = _BYTES_AN_ENTRY * entries * len(propagation.orders)
    check_memory(needed, "This network", "the layers or the hidden units")
    operator = propagation.operator(task.adjacency)
    propagate = partial(propagation.mix, SparseMatrix.of(operator, device))
    features = SparseMatrix.of(task.features, device)

    # Nodes beyond the network's reach of every training label add nothing to the gradient.
    reach = propagation.reach * settings.layers
    near = np.flatnonzero(hops_from(task.adjacency, task.train.nodes, reach) <= reach)
    propagate_near = partial(propagation.mix, SparseMatrix.of(operator[near][:, near], device))
    features_near = SparseMatrix.of(task.features[near], device)
    train_near = tensor(np.searchsorted(near, task.train.nodes)), tensor(task.train.classes)

    watched = {
        name: (tensor(examples.nodes), tensor(examples.classes))
        for name, examples in (("train_loss", task.train), ("stopping_loss", task.stopping))
        if len(examples)
    }
    weights = gcn.initial_weights(widths, generator, terms=len(propagation.orders))
    adam = Adam.start(weights, settings.learning_rate)
    lowest_loss, best_epoch = np.inf, 0

    for epoch in range(1, settings.epochs + 1):
        scores = gcn.logits(propagate_near, dropout.of_sparse(features_near), adam.weights, dropout)
        loss = gcn.loss(scores, *train_near)
        gradients = gcn.loss_gradients(loss, adam.weights, settings.weight_decay)
        with torch.no_grad():
            adam = adam.step(gradients).detached()
            scores = gcn.logits(propagate, features, adam.weights)
            metrics = {name: gcn.loss(scores, *labels).item() for name, labels in watched.items()}
        stopping_loss = metrics.get("stopping_loss", 0.0)
        if stopping_loss <= lowest_loss:
            lowest_loss, best_epoch = stopping_loss, epoch
        yield Snapshot(
            step=epoch,
            total=settings.epochs,
            probabilities=gcn.probabilities(scores).cpu().numpy(),
            metrics=metrics,
            best=best_epoch == epoch,
            weights=tuple(weight.detach().cpu().numpy() for weight in adam.weights),
        )
        if epoch - best_epoch >= settings.patience:
            return
