"""The given edges as a mixture of real links and random pairs, fitted against random pairs.

Relative to a pair drawn uniformly, a given edge has the density

    r + ε_uniform + ε_degree ρ,     r = exp(w · evidence + b),     ρ = d_i d_j / mean(d)²

where r is the real links' part, and the two ε are the shares of random edges whose ends were drawn
uniformly or by degree. An edge is then real with probability r over that sum.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from gcnviz.core.stopping import stop_if_asked

_CEILING = 0.99
"""No term counts for more than at this quantile of the edges, so that none extrapolates."""
_PRIOR = 1.0
"""Precision of the prior on the standardised weights. It matters with few edges."""
_LEAST_NOISE = 1e-3


@dataclass(frozen=True, eq=False)
class Mixture:
    ceilings: np.ndarray
    weights: np.ndarray
    bias: float
    uniform_noise: float
    degree_noise: float

    @property
    def noise(self) -> float:
        return min(self.uniform_noise + self.degree_noise, 1)

    def log_odds(self, evidence: np.ndarray) -> np.ndarray:
        """log r."""
        return np.minimum(evidence, self.ceilings) @ self.weights + self.bias

    def log_noise_shape(self, rho: np.ndarray) -> np.ndarray:
        """The log density of a random edge, of either kind. With no noise, both count alike."""
        uniform, by_degree = self.uniform_noise + _LEAST_NOISE, self.degree_noise + _LEAST_NOISE
        return np.log((uniform + by_degree * rho) / (uniform + by_degree))

    @classmethod
    def fit(
        cls,
        evidence: np.ndarray,
        rho: np.ndarray,
        is_edge: np.ndarray,
        offsets: np.ndarray,
        by_degree: bool,
    ) -> "Mixture":
        """Logistic loss, with the edges and the random pairs at equal total weight.

        `offsets` is the log density of the draw that gave the random pairs, at every pair. Unless
        `by_degree`, no noise is taken to be drawn by degree.
        """
        edge_count = int(is_edge.sum())
        ceilings = np.quantile(evidence[is_edge], _CEILING, axis=0)
        terms = np.minimum(evidence, ceilings).astype(np.float64)
        centre, spread = terms.mean(axis=0), terms.std(axis=0) + 1e-3
        terms = np.column_stack([(terms - centre) / spread, np.ones(len(terms))])
        shares = np.where(is_edge, 1 / edge_count, 1 / max(len(terms) - edge_count, 1))
        prior = _PRIOR / edge_count

        def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            stop_if_asked()
            weights, (uniform, popular) = parameters[:-2], parameters[-2:]
            r = np.exp((terms @ weights).clip(-30, 30))
            density = r + uniform + popular * rho
            logits = np.log(density) - offsets
            slopes = shares * (expit(logits) - is_edge) / density
            value = shares @ (np.log1p(np.exp(logits)) - is_edge * logits)
            gradient = (slopes * r) @ terms + prior * weights
            return value + prior * weights @ weights / 2, np.r_[
                gradient, slopes.sum(), slopes @ rho
            ]

        size = terms.shape[1]
        # A complete graph has no random pairs to compare with, and so shows no noise.
        most = 0 if is_edge.all() else 1
        bounds = [(None, None)] * size + [(0, most), (0, most if by_degree else 0)]
        start = np.r_[np.zeros(size), 0.05, 0.05]
        *fitted, bias, uniform, popular = minimize(loss, start, jac=True, bounds=bounds).x
        weights = fitted / spread
        return cls(ceilings, weights, bias - weights @ centre, float(uniform), float(popular))
