"""Training every row of the GCN paper's propagation table on one graph."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.published import GCN_PAPER
from gcnviz.core.settings import PROPAGATIONS, Settings
from gcnviz.training.train import Training


@dataclass(frozen=True)
class Table:
    """What has been measured so far."""

    accuracies: dict[str, tuple[float, ...]] = field(default_factory=dict)
    """For each row of `GCN_PAPER`, the test accuracy of each finished seed."""
    training: str = ""
    """The row in progress."""
    share_done: float = 0.0


def row_settings(row: str, seed: int) -> Settings:
    if row in PROPAGATIONS:
        return Settings(propagation=row, seed=seed)
    return Settings(method=row, seed=seed)


def train_table(graph: Graph, labels: Labels, seeds: int) -> Generator[Table, None, None]:
    """Yields after every epoch. All rows get one seed before any gets a second."""
    if len(labels.test) == 0:
        raise InputError("No node of known class is left to test on, so rows cannot be compared.")
    rows = [row for row in GCN_PAPER if row != "mlp" or graph.feature_count > 0]
    plan = [(row, seed) for seed in range(seeds) for row in rows]
    table = Table()
    for done, (row, seed) in enumerate(plan):
        training = Training(graph, labels, row_settings(row, seed))
        for snapshot in training:
            share = (done + snapshot.step / snapshot.total) / len(plan)
            yield replace(table, training=row, share_done=share)
        accuracy = training.run().test_accuracy
        assert accuracy is not None
        table = Table(table.accuracies | {row: (*table.accuracies.get(row, ()), accuracy)})
    yield replace(table, share_done=1.0)
