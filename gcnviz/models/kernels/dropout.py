"""Dropout that draws from a run's own generator."""

from dataclasses import dataclass

import torch
from torch import Tensor

from gcnviz.models.kernels.sparse import SparseMatrix


@dataclass(frozen=True)
class Dropout:
    rate: float
    generator: torch.Generator

    def __call__(self, values: Tensor) -> Tensor:
        if self.rate == 0:
            return values
        # The generator is the cost here, so each 64-bit draw decides four values.
        draws = torch.empty(-(-values.numel() // 4), dtype=torch.int64, device=values.device)
        draws.random_(-(2**63), None, generator=self.generator)
        uniform = draws.view(torch.int16)[: values.numel()].view(values.shape).to(values.dtype)
        return values * uniform.ge_(round((self.rate - 0.5) * 2**16)).div_(1 - self.rate)

    def of_sparse(self, matrix: SparseMatrix) -> SparseMatrix:
        """Zeros stay zero under dropout, so only the stored values need a draw."""
        return matrix.with_values(self(matrix.rows.values))
