"""One GCN epoch with its evaluation, here and in PyTorch Geometric, side by side."""

import statistics
import warnings

import torch
import torch.nn.functional as F
from torch import Tensor
from torch_geometric.nn import GCNConv

import gcnviz
from benchmarks import common
from gcnviz.core.graph import Graph
from gcnviz.core.labels import source_split


class PeerGCN(torch.nn.Module):
    """Two cached GCNConv layers. Sparse features lose only stored values to dropout."""

    def __init__(self, feature_count: int, class_count: int) -> None:
        super().__init__()
        self.first = GCNConv(feature_count, 16, cached=True)
        self.second = GCNConv(16, class_count, cached=True)

    def forward(self, features: Tensor, edges: Tensor) -> Tensor:
        if features.is_sparse_csr:
            kept = F.dropout(features.values(), 0.5, self.training)
            features = torch.sparse_csr_tensor(
                features.crow_indices(), features.col_indices(), kept, features.shape
            )
        else:
            features = F.dropout(features, 0.5, self.training)
        hidden = F.dropout(self.first(features, edges).relu(), 0.5, self.training)
        return self.second(hidden, edges)


def peer_epoch(graph: Graph, sparse: bool, epochs: int) -> float:
    features = torch.tensor(graph.features.toarray())
    features = features.to_sparse_csr() if sparse else features
    edges = torch.stack([torch.tensor(ends).long() for ends in graph.adjacency.nonzero()])
    truth, labels = torch.tensor(graph.truth), source_split(graph)
    train, *others = map(torch.tensor, (labels.train, labels.validation, labels.test))
    model = PeerGCN(graph.feature_count, len(graph.classes))
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4)

    def epoch() -> list[float]:
        model.train()
        optimiser.zero_grad()
        F.cross_entropy(model(features, edges)[train], truth[train]).backward()
        optimiser.step()
        model.eval()
        with torch.no_grad():
            right = model(features, edges).argmax(dim=1) == truth
        return [right[nodes].float().mean().item() for nodes in (train, *others)]

    return common.seconds(epoch, epochs)


def our_epoch(graph: Graph) -> float:
    """A whole run over its epochs, so that set-up and recording count against us."""
    run = gcnviz.train(graph, device="cpu", progress=False)
    return run.seconds / run.steps


def row(name: str, graph: Graph) -> list[str]:
    turns = [
        (our_epoch(graph), peer_epoch(graph, False, 10), peer_epoch(graph, True, 30))
        for _ in range(3)
    ]
    ours, *peers = map(statistics.median, zip(*turns, strict=True))
    compared = [f"{1000 * peer:.1f} ms ({peer / ours:.1f}×)" for peer in peers]
    return [name, f"{1000 * ours:.2f} ms", *compared]


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Sparse")
    graphs = common.planetoid_graphs(common.parser(__doc__).parse_args().cora)
    common.print_table(
        ["graph", "gcnviz", "PyG, dense features", "PyG, sparse features"],
        (row(name, graph) for name, graph in graphs.items()),
    )
