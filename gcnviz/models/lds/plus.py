"""LDS+: the bilevel problem of LDS, changed wherever that made it more accurate."""

import numpy as np
import torch
from torch import Tensor

from gcnviz.core.edges import Theta
from gcnviz.core.graph import edge_list
from gcnviz.core.task import Examples
from gcnviz.models import gcn
from gcnviz.models.kernels.sparse import SparseMatrix
from gcnviz.models.lds.learner import Learner
from gcnviz.models.lds.prior import with_feature_prior
from gcnviz.models.lds.self_training import self_train
from gcnviz.models.operators import renormalized_adjacency

_SCORE_LENGTH = 4


class PlusLearner(Learner):
    """θ lives on the edges and the feature prior, and is fitted at every node, not only at labels.

    Fitted on labels alone, θ gives the labelled nodes better neighbours than any other node has.
    """

    _rate_share = 0.05
    _last_round: np.ndarray | None = None
    """The class probabilities that the last round ended with."""

    def begin_round(self) -> None:
        """The last round's predictions join the held-out labels in the outer loss."""
        super().begin_round()
        if self._last_round is not None:
            others = np.setdiff1d(np.arange(self.task.node_count), self.task.train.nodes)
            self.outer += Examples(others, self._last_round[others].argmax(axis=1))

    def end_round(self) -> np.ndarray:
        """Fresh weights learn from all the labels on the expected graph, and predict on it."""
        expected = self.theta.adjacency(self.task.node_count)
        operator = SparseMatrix.of(renormalized_adjacency(expected), self._device, self._dtype)
        self.adam = self_train(
            self._fresh_adam(),
            operator,
            self._features,
            self.task.train,
            self._dropout,
            self.settings.weight_decay,
        )
        with torch.no_grad():
            scores = gcn.logits(operator.__matmul__, self._features, self.adam.weights)
        self._last_round = gcn.probabilities(scores).cpu().numpy()
        return self._last_round

    def _starting_theta(self) -> Theta:
        start = with_feature_prior(self.task.adjacency, self.task.features)
        sources, targets, values = edge_list(start)
        return Theta(sources, targets, values, given=values == 1)

    def _regrows_now(self) -> bool:
        return False

    def _outer_loss(self, scores: Tensor) -> Tensor:
        """Scores of one length, so that an edge gains nothing by only making them larger."""
        centred = scores - scores.mean(dim=1, keepdim=True)
        directions = torch.nn.functional.normalize(centred, eps=1e-3)
        return super()._outer_loss(_SCORE_LENGTH * directions)
