"""Constant sparse matrices, whose products with dense ones can be differentiated to any order."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor


@dataclass(frozen=True)
class Rows:
    """Compressed sparse rows."""

    starts: Tensor
    columns: Tensor
    values: Tensor

    @classmethod
    def of(cls, matrix: sp.csr_array, device: torch.device, dtype: torch.dtype) -> "Rows":
        return cls(
            torch.tensor(matrix.indptr, dtype=torch.int32, device=device),
            torch.tensor(matrix.indices, dtype=torch.int32, device=device),
            torch.tensor(matrix.data, dtype=dtype, device=device),
        )

    def __matmul__(self, dense: Tensor) -> Tensor:
        # Each output row is a weighted sum of rows of `dense`, which is what an embedding bag
        # computes. Its kernel beats the CSR one on thin matrices and exists on every platform.
        return torch.nn.functional.embedding_bag(
            self.columns,
            dense.detach().contiguous(),
            self.starts,
            mode="sum",
            per_sample_weights=self.values,
            include_last_offset=True,
        )


@dataclass(frozen=True)
class SparseMatrix:
    """A matrix stored with its transpose, so that the backward pass is as fast as the forward."""

    rows: Rows
    transposed_rows: Rows
    transposition: Tensor
    """Where each value of the transpose sits among the values of `rows`."""

    @classmethod
    def of(
        cls, matrix: sp.csr_array, device: torch.device, dtype: torch.dtype = torch.float32
    ) -> "SparseMatrix":
        places = sp.csr_array((np.arange(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape)
        rows = Rows.of(matrix, device, dtype)
        flipped = Rows.of(places.T.tocsr(), device, torch.int32)
        return cls(rows, flipped, flipped.values).with_values(rows.values)

    def with_values(self, values: Tensor) -> "SparseMatrix":
        """The same pattern with other stored values."""
        flipped = replace(self.transposed_rows, values=values.index_select(0, self.transposition))
        return SparseMatrix(replace(self.rows, values=values), flipped, self.transposition)

    def __matmul__(self, dense: Tensor) -> Tensor:
        return _Linear.apply(self.rows.__matmul__, self.transposed_rows.__matmul__, dense)

    def polynomial(self, times: Callable[[Rows, Tensor], Tensor], dense: Tensor) -> Tensor:
        """p(S) H as one step of autograd, where `times(S, H)` computes it for any S."""
        return _Linear.apply(partial(times, self.rows), partial(times, self.transposed_rows), dense)


@dataclass(frozen=True)
class Renormalized:
    """Built straight from an unweighted graph's pairs, because LDS needs a thousand a run."""

    rows: Rows
    """Â = D̃^-1/2 (A + I) D̃^-1/2."""
    scale: Tensor
    """The diagonal of D̃^-1/2."""

    @classmethod
    def of(cls, sources: np.ndarray, targets: np.ndarray, node_count: int, like: Tensor) -> Self:
        loops = np.arange(node_count)
        rows = np.concatenate([sources, targets, loops])
        columns = np.sort(rows << 32 | np.concatenate([targets, sources, loops])) & (2**32 - 1)
        degrees = np.bincount(rows)
        scale = 1 / np.sqrt(degrees)
        indices = partial(torch.as_tensor, dtype=torch.int32, device=like.device)
        numbers = partial(torch.as_tensor, dtype=like.dtype, device=like.device)
        starts, values = np.append(0, degrees.cumsum()), scale.repeat(degrees) * scale[columns]
        return cls(Rows(indices(starts), indices(columns), numbers(values)), numbers(scale))


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, linear: Callable, transposed: Callable, dense: Tensor) -> Tensor:
        context.transposed = transposed, linear
        return linear(dense)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, _Linear.apply(*context.transposed, *gradients)
