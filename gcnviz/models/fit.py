"""Training a GCN or an MLP on a fixed graph."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import scipy.sparse as sp
import torch

from gcnviz.core.settings import Settings
from gcnviz.core.snapshot import Snapshot
from gcnviz.core.task import Task
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.models.kernels.dropout import Dropout
from gcnviz.models.kernels.pruning import near_labels
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.memory import check_network
from gcnviz.models.propagation import propagation_of


def fit_network(task: Task, settings: Settings, device: torch.device) -> Iterator[Snapshot]:
    """Full-batch Adam. The best epoch has the lowest stopping loss, or else is the last."""
    model = propagation_of(settings)
    widths = [task.features.shape[1], *[settings.hidden] * (settings.layers - 1), task.class_count]
    check_network(task.node_count, widths, len(model.orders))

    def on_device(operator: sp.csr_array, features: sp.csr_array) -> tuple[Callable, SparseMatrix]:
        propagate = partial(model.mix, SparseMatrix.of(operator, device))
        return propagate, SparseMatrix.of(features, device)

    operator = model.operator(task.adjacency)
    propagate, features = on_device(operator, task.features)
    *near, train = near_labels(task, operator, max(model.orders) * settings.layers)
    propagate_near, features_near = on_device(*near)
    watched = {"train_loss": task.train, "stopping_loss": task.stopping}

    generator = torch.Generator(device).manual_seed(settings.seed)
    dropout = Dropout(settings.dropout, generator)
    weights = gcn.initial_weights(widths, generator, len(model.orders))
    adam = Adam.start(weights, settings.learning_rate)
    lowest_loss, best_epoch = np.inf, 0

    for epoch in range(1, settings.epochs + 1):
        scores = gcn.logits(propagate_near, dropout.of_sparse(features_near), adam.weights, dropout)
        gradients = gcn.loss_gradients(gcn.loss(scores, train), adam.weights, settings.weight_decay)
        with torch.no_grad():
            adam = adam.step(gradients).detached()
            scores = gcn.logits(propagate, features, adam.weights)
            metrics = {
                name: gcn.loss(scores, each).item() for name, each in watched.items() if each
            }
        stopping_loss = metrics.get("stopping_loss", 0.0)
        if stopping_loss <= lowest_loss:
            lowest_loss, best_epoch = stopping_loss, epoch
        yield Snapshot(
            step=epoch,
            total=settings.epochs,
            probabilities=gcn.probabilities(scores).cpu().numpy(),
            metrics=metrics,
            best=best_epoch == epoch,
            weights=adam.arrays(),
        )
        if epoch - best_epoch >= settings.patience:
            return
