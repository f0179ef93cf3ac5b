"""The propagation models of the GCN paper's table. Each is a layer Σ_k T_k(S) H W_k."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import scipy.sparse as sp

from gcnviz.core.settings import Settings
from gcnviz.models import operators


@dataclass(frozen=True)
class Propagation:
    """An operator S and the orders k that have weights of their own."""

    operator: Callable[[sp.csr_array], sp.csr_array]
    orders: range

    def mix(self, operator: Any, transformed: Any) -> Any:
        """Σ_k T_k(S) H W_k, given S and the products H W_k side by side, in NumPy or torch."""
        if self.orders == _NEIGHBOURS:
            return operator @ transformed
        width = transformed.shape[1] // len(self.orders)
        terms = [transformed[:, k * width : (k + 1) * width] for k in self.orders]
        return operators.chebyshev_sum(operator, terms)


_NEIGHBOURS = range(1, 2)

NO_PROPAGATION = Propagation(operators.identity, range(1))
PROPAGATIONS = {
    "renormalized": Propagation(operators.renormalized_adjacency, _NEIGHBOURS),
    "chebyshev3": Propagation(operators.scaled_laplacian, range(4)),
    "chebyshev2": Propagation(operators.scaled_laplacian, range(3)),
    "first-order": Propagation(operators.normalized_adjacency, range(2)),
    "single-parameter": Propagation(operators.single_parameter, _NEIGHBOURS),
    "neighbors-only": Propagation(operators.normalized_adjacency, _NEIGHBOURS),
}


def propagation_of(settings: Settings) -> Propagation:
    """The MLP is the GCN with no propagation, and LDS always uses the renormalised one."""
    if not settings.definition.reads_edges:
        return NO_PROPAGATION
    return PROPAGATIONS[settings.in_use().get("propagation", "renormalized")]
