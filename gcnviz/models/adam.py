"""Adam as a pure function of its state, so that LDS can differentiate through its steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

_MEAN_DECAY, _SQUARE_DECAY = 0.9, 0.999


@dataclass(frozen=True)
class Adam:
    """Weights, and the running mean and mean square of their gradients."""

    weights: tuple[Tensor, ...]
    means: tuple[Tensor, ...]
    squares: tuple[Tensor, ...]
    rate: float
    epsilon: float
    """Added inside the square root, whose derivative is infinite at zero."""
    steps: int = 0

    @classmethod
    def start(cls, weights: Sequence[Tensor], rate: float, epsilon: float = 1e-16) -> "Adam":
        zeros = tuple(torch.zeros_like(weight) for weight in weights)
        return cls(tuple(weights), zeros, zeros, rate, epsilon).detached()

    def step(self, gradients: Sequence[Tensor]) -> "Adam":
        steps = self.steps + 1
        mean_bias, square_bias = 1 - _MEAN_DECAY**steps, 1 - _SQUARE_DECAY**steps
        means = tuple(
            mean.lerp(gradient, 1 - _MEAN_DECAY)
            for mean, gradient in zip(self.means, gradients, strict=True)
        )
        squares = tuple(
            square.lerp(gradient * gradient, 1 - _SQUARE_DECAY)
            for square, gradient in zip(self.squares, gradients, strict=True)
        )
        weights = tuple(
            weight.addcmul(
                mean, (square / square_bias + self.epsilon).rsqrt(), value=-self.rate / mean_bias
            )
            for weight, mean, square in zip(self.weights, means, squares, strict=True)
        )
        return replace(self, weights=weights, means=means, squares=squares, steps=steps)

    def arrays(self) -> tuple[np.ndarray, ...]:
        return tuple(weight.detach().cpu().numpy() for weight in self.weights)

    def detached(self) -> "Adam":
        """The same state with its history forgotten, and weights ready to take gradients."""
        return replace(
            self,
            weights=tuple(weight.detach().requires_grad_() for weight in self.weights),
            means=tuple(mean.detach() for mean in self.means),
            squares=tuple(square.detach() for square in self.squares),
        )
