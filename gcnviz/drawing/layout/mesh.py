"""Sums over all pairs of points in linear time, by convolution on a regular grid."""

from dataclasses import dataclass, field

import numpy as np
from scipy import fft

_PITCH_STEP = 1.1
"""The grid's pitch moves in steps of this ratio, so that a kernel serves many iterations."""


class Stencil:
    """Shares each point among the four grid nodes around it, and reads values back likewise."""

    def __init__(self, points: np.ndarray, size: int) -> None:
        x, y = points.real - points.real.min(), points.imag - points.imag.min()
        tightest = max(float(x.max()), float(y.max()), 1e-3) / (size - 4)
        self.size = size
        self.pitch = float(_PITCH_STEP ** np.ceil(np.log(tightest) / np.log(_PITCH_STEP)))
        x, y = x / self.pitch + 1, y / self.pitch + 1
        row, column = np.floor(x), np.floor(y)
        x, y = x - row, y - column
        self._corners = (row * size + column).astype(np.intp) + np.c_[[0, 1, size, size + 1]]
        self._weights = np.stack([(1 - x) * (1 - y), (1 - x) * y, x * (1 - y), x * y])

    def counts(self) -> np.ndarray:
        """How many points each grid node holds."""
        counts = np.bincount(self._corners.ravel(), self._weights.ravel(), self.size**2)
        return counts.astype(np.float32).reshape(self.size, self.size)

    def slope(self, values: np.ndarray) -> np.ndarray:
        """The gradient of a grid of values at each point."""
        slopes = np.zeros(values.shape, np.complex64)
        slopes.real[1:-1] = values[2:] - values[:-2]
        slopes.imag[:, 1:-1] = values[:, 2:] - values[:, :-2]
        return (slopes.ravel()[self._corners] * self._weights).sum(axis=0) * (0.5 / self.pitch)


@dataclass
class Mesh:
    """The repulsion of t-SNE."""

    size: int
    _kernels: dict[float, np.ndarray] = field(default_factory=dict)

    @classmethod
    def for_points(cls, count: int) -> "Mesh":
        return cls(fft.next_fast_len(int(np.clip(1.5 * count**0.5, 48, 512)), real=True))

    def repulsion(self, points: np.ndarray) -> np.ndarray:
        """Σ_j q_ij² (y_i - y_j) / Z, which is -∇φ / 2Z for the potential φ(y_i) = Σ_j q_ij."""
        stencil = Stencil(points, self.size)
        counts = stencil.counts()
        padded = (2 * self.size, 2 * self.size)
        spectrum = fft.rfft2(counts, padded) * self._kernel(stencil.pitch)
        potential = fft.irfft2(spectrum, padded)[: self.size, : self.size]
        return stencil.slope(potential) * (-0.5 / float((potential * counts).sum()))

    def _kernel(self, pitch: float) -> np.ndarray:
        if pitch not in self._kernels:
            squares = (fft.fftfreq(2 * self.size) * 2 * self.size * pitch).astype(np.float32) ** 2
            self._kernels[pitch] = fft.rfft2(1 / (1 + squares[:, None] + squares)).real.copy()
        return self._kernels[pitch]
