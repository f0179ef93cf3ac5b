"""What a repair is worth: one GCN on each of the graphs, and LDS+ on the damaged one."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import scipy.sparse as sp

from gcnviz.analysis.edges.scored import as_scored
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.experiments.baselines import same_label_settings


@dataclass(frozen=True)
class RepairScores:
    """Test accuracies, all from the same labels."""

    damaged: float
    repaired: float
    undamaged: float
    lds_plus: float
    labels_fitted: int


def scoring_repair(
    graph: Graph, labels: Labels, damaged: sp.csr_array, repaired: sp.csr_array, seed: int
) -> Generator[float | RepairScores, None, None]:
    """Yields the share done, and lastly the scores. `labels` must hold test nodes."""
    from gcnviz.training.train import Training  # Pages can draw before torch loads.

    learner = Settings("lds-plus", seed)
    gcn = same_label_settings(learner)
    original = as_scored(graph.unedited).adjacency
    plans = (damaged, gcn), (repaired, gcn), (original, gcn), (damaged, learner)
    scores: list[float] = []
    for adjacency, settings in plans:
        training = Training(replace(graph, adjacency=adjacency, derived={}), labels, settings)
        for snapshot in training:
            yield (len(scores) + snapshot.step / snapshot.total) / len(plans)
        run = training.run()
        assert run.test_accuracy is not None
        scores.append(run.test_accuracy)
    yield RepairScores(scores[0], scores[1], scores[2], scores[3], run.labels_fitted)
