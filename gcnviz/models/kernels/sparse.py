"""A constant sparse matrix whose product with a dense one can be differentiated to any order."""

from dataclasses import dataclass
from typing import Any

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

    def times(self, dense: Tensor) -> Tensor:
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
        rows, flipped = (
            Rows.of(matrix, device, dtype),
            Rows.of(places.T.tocsr(), device, torch.int32),
        )
        transposition = flipped.values
        return cls(
            rows, Rows(flipped.starts, flipped.columns, rows.values[transposition]), transposition
        )

    def with_values(self, values: Tensor) -> "SparseMatrix":
        """The same pattern with other stored values."""
        flipped = self.transposed_rows
        return SparseMatrix(
            Rows(self.rows.starts, self.rows.columns, values),
            Rows(flipped.starts, flipped.columns, values.index_select(0, self.transposition)),
            self.transposition,
        )

    def __matmul__(self, dense: Tensor) -> Tensor:
        return _Product.apply(self.rows, self.transposed_rows, dense)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Rows, transposed_rows: Rows, dense: Tensor) -> Tensor:
        context.transposed = transposed_rows, rows
        return rows.times(dense)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, _Product.apply(*context.transposed, *gradients)
