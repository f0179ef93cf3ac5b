"""The bilevel problem of LDS, one update of θ at a time.

    minimise over θ in [0, 1]:   E[ outer loss(w_θ, A) ],   A ~ Ber(θ)
    where                        w_θ = argmin_w E[ inner loss(w, A) ]

The argmin is replaced by τ steps of Adam from the current weights.
"""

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
from gcnviz.models.kernels.dropout import Dropout
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.lds import support
from gcnviz.models.lds.hypergradient import Hypergradient, Tape
from gcnviz.models.lds.sampling import Sample, predict_on
from gcnviz.models.memory import check_unrolling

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

    def __init__(
        self,
        task: Task,
        settings: Settings,
        device: torch.device,
        dtype: torch.dtype = torch.float32,
    ) -> None:
        self._widths = task.features.shape[1], settings.hidden, task.class_count
        check_unrolling(task.node_count, self._widths, settings.tau)
        self.task, self.settings = task, settings
        self.theta = support.starting_theta(task.adjacency, settings.budget)
        self.updates = 0
        self._device, self._dtype = device, dtype
        self._rng = np.random.default_rng([settings.seed, *b"lds"])
        self._dropout = Dropout(
            settings.dropout, torch.Generator(device).manual_seed(settings.seed)
        )
        self._features = SparseMatrix.of(task.features, device, dtype)
        self.begin_round()

    def begin_round(self) -> None:
        """Fresh weights; and, with no labels set aside for θ, a fresh division of the labels."""
        self.adam = self._fresh_adam()
        self.inner, self.outer = self.task.train, self.task.outer
        if len(self.outer) == 0:
            self.inner, self.outer = self.task.train.hold_out(self._rng)

    def update(self) -> Update:
        samples, tape = self.draw(self.settings.tau + 1), Tape()

        # Unroll: τ differentiable steps on the inner loss, each on a graph of its own.
        adam, train_losses = self.adam, []
        for sample in samples[:-1]:
            adam, train_loss = self._step(adam, tape, sample, self.inner, create_graph=True)
            train_losses.append(train_loss)

        # The outer loss, on one more graph.
        propagate = partial(tape.times, samples[-1].renormalized(adam.weights[0]))
        scores = gcn.logits(propagate, self._features, adam.weights)
        outer_loss = gcn.loss(scores, self.outer)

        # Its gradient in θ, directly and through the τ steps.
        hypergradient = tape.hypergradient(outer_loss, self.adam.weights)
        before = self._regrown(hypergradient)
        gradient = hypergradient.at(before.sources, before.targets)

        # One step down, projected back onto [0, 1].
        rate = self._outer_rate()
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
        return predict_on(self.draw(self.settings.samples), self.task, self.adam.weights)

    def draw(self, count: int) -> tuple[Sample, ...]:
        return tuple(Sample.draw(self.theta, self.task.node_count, self._rng) for _ in range(count))

    def _regrown(self, hypergradient: Hypergradient) -> Theta:
        """θ on the pairs that hold one from now on."""
        due = self.updates == 0 or self.updates % _REGROW_EVERY == _REGROW_AT
        if not due or support.covers_all_pairs(self.task.adjacency, self.settings.budget):
            return self.theta
        nodes = self._rng.permutation((self.inner + self.outer).nodes)[:_MOST_REGROWN_NODES]
        return support.regrow(self.theta, hypergradient, nodes, self.settings.budget)

    def _outer_rate(self) -> float:
        # The outer loss is a mean, so at a fixed rate few labels would each pull too hard.
        hundreds = max(len(self.outer), _FEWEST_COUNTED_LABELS) / 100
        return self.settings.outer_rate * hundreds / (1 + _RATE_DECAY * self.updates)

    def _fresh_adam(self) -> Adam:
        initial = gcn.initial_weights(self._widths, self._dropout.generator)
        weights = [each.to(self._dtype) for each in initial]
        return Adam.start(weights, self.settings.inner_rate, _ADAM_EPSILON)

    def _step(
        self, adam: Adam, tape: Tape, sample: Sample, labels: Examples, create_graph: bool = False
    ) -> tuple[Adam, Tensor]:
        propagate = partial(tape.times, sample.renormalized(adam.weights[0]))
        scores = gcn.logits(propagate, self._features, adam.weights, self._dropout)
        loss = gcn.loss(scores, labels)
        decay = self.settings.weight_decay
        return adam.step(gcn.loss_gradients(loss, adam.weights, decay, create_graph)), loss.detach()
