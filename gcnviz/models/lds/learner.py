"""The bilevel problem of LDS, one update of θ at a time."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor

from gcnviz.core.edges import Theta
from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples, Task
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.lds import support
from gcnviz.models.lds.hypergradient import Tape
from gcnviz.models.lds.sampling import Sample, mean_prediction
from gcnviz.models.lds.size import check_size

_ADAM_EPSILON = 1e-12
_RATE_DECAY = 0.001
_FEWEST_COUNTED_LABELS = 25
_REGROW_EVERY = 10
_REGROW_AT = 5
"""Not at a round's first update, where untrained weights would give a poor gradient."""
_MOST_REGROWN_NODES = 500
_REFIT_STEPS = 100


@dataclass(frozen=True, eq=False)
class Update:
    """What one update of θ saw and did."""

    samples: tuple[Sample, ...]
    """The τ graphs that the weights took a step on, and then the one behind the outer loss."""
    train_losses: tuple[float, ...]
    """The training loss before each of the τ steps."""
    outer_loss: float
    probabilities: np.ndarray
    """The predictions on the last sample."""
    before: Theta
    gradient: np.ndarray
    """The hypergradient at each pair of `before`."""
    rate: float
    after: Theta
    """clip(θ - rate · gradient, 0, 1), on the same pairs."""


class Learner:
    """θ and the weights. A round has begun on construction; call `update`, or begin another."""

    _rate_share = 1.0
    """The share of the outer rate that this learner steps by."""

    def __init__(
        self,
        task: Task,
        settings: Settings,
        device: torch.device,
        dtype: torch.dtype = torch.float32,
    ) -> None:
        check_size(task, settings)
        self.task, self.settings = task, settings
        self.theta = self._starting_theta()
        self.updates = 0
        self._device, self._dtype = device, dtype
        self._rng = np.random.default_rng([settings.seed, *b"lds"])
        self._generator = torch.Generator(device).manual_seed(settings.seed)
        self._dropout = gcn.Dropout(settings.dropout, self._generator)
        self._features = SparseMatrix.of(task.features, device, dtype)
        self.begin_round()

    def begin_round(self) -> None:
        """Fresh weights; and, with no labels set aside for θ, a fresh division of the labels."""
        self.adam = self._fresh_adam()
        self.inner, self.outer = self.task.train, self.task.outer
        if len(self.outer) == 0:
            self.inner, self.outer = self.task.train.hold_out(self._rng)

    def update(self) -> Update:
        """τ differentiable Adam steps, then one step of θ down the gradient of the outer loss."""
        samples = self.draw(self.settings.tau + 1)
        tape, adam, train_losses = Tape(), self.adam, []
        for sample in samples[:-1]:
            adam, train_loss = self._step(adam, tape, sample, self.inner, create_graph=True)
            train_losses.append(train_loss)
        propagate = partial(tape.times, samples[-1].renormalized(adam.weights[0]))
        scores = gcn.logits(propagate, self._features, adam.weights)
        outer_loss = self._outer_loss(scores)
        hypergradient = tape.hypergradient(outer_loss, self.adam.weights)

        before = self.theta
        if self._regrows_now():
            labelled = self._rng.permutation((self.inner + self.outer).nodes)
            nodes = labelled[:_MOST_REGROWN_NODES]
            before = support.regrow(before, hypergradient, nodes, self.settings.budget)
        gradient = hypergradient.at(before.sources, before.targets)
        # The outer loss is a mean, so at a fixed rate few labels would each pull too hard.
        hundreds = max(len(self.outer), _FEWEST_COUNTED_LABELS) / 100
        rate = self._rate_share * self.settings.outer_rate * hundreds
        rate /= 1 + _RATE_DECAY * self.updates
        self.theta, self.adam = support.descend(before, gradient, rate), adam.detached()
        self.updates += 1
        return Update(
            samples=samples,
            train_losses=tuple(torch.stack(train_losses).tolist()),
            outer_loss=outer_loss.item(),
            probabilities=gcn.probabilities(scores.detach()).cpu().numpy(),
            before=before,
            gradient=gradient,
            rate=rate,
            after=self.theta,
        )

    def end_round(self) -> np.ndarray:
        """Class probabilities, averaged over fresh samples.

        Where the round divided the training labels, fresh weights are first fitted on them all.
        """
        if len(self.task.outer) == 0:
            adam = self._fresh_adam()
            for _ in range(_REFIT_STEPS):
                adam = self._step(adam, Tape(), self.draw(1)[0], self.task.train)[0].detached()
            self.adam = adam
        return mean_prediction(self.draw(self.settings.samples), self._features, self.adam.weights)

    def draw(self, count: int) -> tuple[Sample, ...]:
        return tuple(Sample.draw(self.theta, self.task.node_count, self._rng) for _ in range(count))

    def _starting_theta(self) -> Theta:
        return support.starting_theta(self.task.adjacency, self.settings.budget)

    def _regrows_now(self) -> bool:
        due = self.updates == 0 or self.updates % _REGROW_EVERY == _REGROW_AT
        return due and not support.covers_all_pairs(self.task.adjacency, self.settings.budget)

    def _fresh_adam(self) -> Adam:
        widths = [self.task.features.shape[1], self.settings.hidden, self.task.class_count]
        weights = [each.to(self._dtype) for each in gcn.initial_weights(widths, self._generator)]
        return Adam.start(weights, self.settings.inner_rate, _ADAM_EPSILON)

    def _step(
        self, adam: Adam, tape: Tape, sample: Sample, labels: Examples, create_graph: bool = False
    ) -> tuple[Adam, Tensor]:
        propagate = partial(tape.times, sample.renormalized(adam.weights[0]))
        scores = gcn.logits(propagate, self._features, adam.weights, self._dropout)
        loss = gcn.loss(scores, *self._tensors(labels))
        decay = self.settings.weight_decay
        return adam.step(gcn.loss_gradients(loss, adam.weights, decay, create_graph)), loss.detach()

    def _outer_loss(self, scores: Tensor) -> Tensor:
        return gcn.loss(scores, *self._tensors(self.outer))

    def _tensors(self, labels: Examples) -> tuple[Tensor, Tensor]:
        tensor = partial(torch.tensor, device=self._device)
        return tensor(labels.nodes), tensor(labels.classes)
