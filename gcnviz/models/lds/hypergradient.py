"""The gradient of a loss with respect to every pair of nodes, without an N x N matrix.

A sample is only ever used in products Y = Â H with a thin H, those of the inner backward passes
included. With G = ∂F/∂Y and Â = S (A + I) S, where S = D̃^-1/2, each product adds

    ∂F/∂A = (S G)(S H)' + c 1',    c_i = -(G_i · (Â H)_i + H_i · (Â G)_i) / (2 D̃_ii)

in which c is the effect of an edge on the degrees. Side by side, these factors make ∂F/∂A = U V'.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gcnviz.models.kernels.sparse import Renormalized

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")


@dataclass(frozen=True)
class Hypergradient:
    """∂F/∂θ_ij = U_i · V_j + U_j · V_i: the straight-through estimate, for one θ a pair."""

    u: Tensor
    v: Tensor

    def at(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Its value at these pairs, which must be sorted by source and then by target."""
        node_count = len(self.u)
        starts = np.searchsorted(sources, np.arange(node_count + 1, dtype=sources.dtype))
        pairs = torch.sparse_csr_tensor(
            torch.tensor(starts, dtype=torch.int32, device=self.u.device),
            torch.tensor(targets, dtype=torch.int32, device=self.u.device),
            self.u.new_zeros(len(targets)),
            (node_count, node_count),
            check_invariants=False,
        )
        one_way = torch.sparse.sampled_addmm(pairs, self.u, self.v.T)
        return torch.sparse.sampled_addmm(one_way, self.v, self.u.T).values().cpu().numpy()

    def rows(self, nodes: np.ndarray) -> np.ndarray:
        """Its value from each of these nodes to every node; zero from a node to itself."""
        index = torch.tensor(nodes, dtype=torch.int64, device=self.u.device)
        rows = (self.u[index] @ self.v.T).addmm_(self.v[index], self.u.T).cpu().numpy()
        rows[np.arange(len(nodes)), nodes] = 0
        return rows


class Tape:
    """Multiplies by sampled graphs, then gives the gradient of a loss with respect to them."""

    def __init__(self) -> None:
        self._factors: list[tuple[Tensor, Tensor, Tensor]] = []
        self._recording = False

    def times(self, graph: Renormalized, dense: Tensor) -> Tensor:
        """Â H, differentiable to any order."""
        return _Product.apply(self, graph, dense)

    def hypergradient(self, loss: Tensor, first_weights: Sequence[Tensor]) -> Hypergradient:
        """Back-propagate to the weights that came before every product, noting each on the way."""
        self._recording = True
        torch.autograd.grad(loss, first_weights)
        left, right, degree_terms = zip(*self._factors, strict=True)
        c = torch.stack(degree_terms).sum(dim=0)
        return Hypergradient(torch.cat([*left, c], 1), torch.cat([*right, torch.ones_like(c)], 1))

    def note(self, graph: Renormalized, h: Tensor, a_h: Tensor, g: Tensor, a_g: Tensor) -> None:
        if self._recording:
            s = graph.scale[:, None]
            c = (g * a_h).addcmul_(h, a_g).sum(dim=1, keepdim=True) * (-0.5 * s * s)
            self._factors.append((s * g, s * h, c))


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, tape: Tape, graph: Renormalized, h: Tensor) -> Tensor:
        a_h = graph.rows @ h
        context.tape, context.graph = tape, graph
        context.save_for_backward(h, a_h)
        return a_h

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        (g,), (h, a_h) = gradients, context.saved_tensors
        a_g = context.tape.times(context.graph, g)  # Â is symmetric.
        context.tape.note(context.graph, h, a_h, g, a_g)
        return None, None, a_g
