"""How well the edge model finds random edges, their share, and deleted edges, beside PyG's VGAE."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score

import gcnviz
from benchmarks import common
from gcnviz.core.edges import Edges
from gcnviz.core.graph import Graph
from gcnviz.features.weighting import unit_rows
from gcnviz.models.edge_model.model import fit_edge_model
from gcnviz.models.kernels.pair_products import row_products

KEPT = 0.85
Scorer = Callable[[Edges], np.ndarray]


def absent_pairs(graph: Graph, ends: np.ndarray, count: int, seed: int) -> Edges:
    """Distinct pairs that are not edges, with each end drawn uniformly from `ends`."""
    rng = np.random.default_rng([seed, *b"absent"])
    pairs = Edges.between(*rng.choice(ends, (2, 3 * count))) - Edges.of(graph.adjacency)
    return pairs[rng.permutation(len(pairs))[:count]]


def auc(score: Scorer, real: Edges, random: Edges) -> float:
    pairs = real | random
    return roc_auc_score(pairs.among(real), score(pairs))


def cosine(graph: Graph) -> Scorer:
    return lambda pairs: row_products(unit_rows(graph.features), pairs.sources, pairs.targets)


def mean(values: list[float], digits: int = 3) -> str:
    return f"{np.mean(values):.{digits}f}"


def noise_table(graphs: dict[str, Graph], seeds: int) -> Iterator[list[Any]]:
    aucs = "AUC", "AUC, ends by degree", "AUC of feature cosine"
    yield ["", *aucs, "noise, clean", "25% added (0.20)", "100% added (0.50)", "by degree (0.50)"]
    for name, graph in graphs.items():
        real, rows = Edges.of(graph.adjacency), []
        for seed in range(seeds):
            quarter, whole = (
                gcnviz.score_edges(graph, edges_added=k, seed=seed) for k in (0.25, 1)
            )
            by_degree = absent_pairs(graph, graph.adjacency.indices, len(real), seed)
            popular = fit_edge_model((real | by_degree).adjacency(graph.node_count), graph.features)
            random = whole.origins.random
            rows.append(
                [
                    auc(whole.model.score, real, random),
                    auc(popular.score, real, by_degree),
                    auc(cosine(graph), real, random),
                    *(each.noise for each in (gcnviz.score_edges(graph), quarter, whole, popular)),
                ]
            )
        yield [name, *map(mean, np.transpose(rows))]


def deleted_cases(graph: Graph, seeds: int) -> Iterator[tuple[sp.csr_array, Edges, Edges]]:
    """The edges that are left, the deleted ones, and as many random pairs."""
    for seed in range(seeds):
        scored = gcnviz.score_edges(graph, edges_kept=KEPT, seed=seed)
        deleted = scored.origins.deleted
        random = absent_pairs(graph, np.arange(graph.node_count), len(deleted), seed)
        yield scored.adjacency, deleted, random


def deleted_table(graphs: dict[str, Graph], seeds: int) -> Iterator[list[Any]]:
    precisions = "precision of the top 100", "of the top m", "share among the candidates"
    yield ["", "AUC", "AUC of feature cosine", *precisions]
    for name, graph in graphs.items():
        rows = []
        for left, deleted, random in deleted_cases(graph, seeds):
            model = fit_edge_model(left, graph.features)
            found = model.missing.among(deleted)
            aucs = (auc(score, deleted, random) for score in (model.score, cosine(graph)))
            rows.append([*aucs, found[:100].mean(), found[: len(deleted)].mean()])
            rows[-1].append(found.sum() / len(deleted))
        yield [name, *map(mean, np.transpose(rows))]


def fit_vgae(adjacency: sp.csr_array, features: sp.csr_array) -> Scorer:
    """32 and 16 units and 200 epochs of Adam, on rows scaled to a largest entry of one.

    On rows that sum to one it learns too slowly, and loses 0.06 or more of its AUC.
    """
    import torch
    from torch_geometric.nn import VGAE, GCNConv

    class Encoder(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.first = GCNConv(features.shape[1], 32, cached=True)
            self.mean, self.log_spread = (GCNConv(32, 16, cached=True) for _ in range(2))

        def forward(self, x: torch.Tensor, edges: torch.Tensor) -> tuple[torch.Tensor, ...]:
            hidden = self.first(x, edges).relu()
            return self.mean(hidden, edges), self.log_spread(hidden, edges)

    x, edges = torch.tensor(features.toarray()), torch.tensor(np.array(adjacency.nonzero())).long()
    x = torch.nn.functional.normalize(x, p=torch.inf)
    model = VGAE(Encoder())
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(200):
        optimiser.zero_grad()
        z = model.encode(x, edges)
        (model.recon_loss(z, edges) + model.kl_loss() / len(x)).backward()
        optimiser.step()
    z = model.eval().encode(x, edges).detach().numpy()
    return lambda pairs: np.vecdot(z[pairs.sources], z[pairs.targets])


def vgae_table(graphs: dict[str, Graph], seeds: int) -> Iterator[list[Any]]:
    """Processor time to fit and to score the held-out pairs, with nothing cached."""
    from torch_geometric import seed_everything

    yield ["", "AUC", "seconds", "VGAE's AUC", "VGAE's seconds", "times faster"]
    fits = (lambda *matrices: fit_edge_model(*matrices).score), fit_vgae
    for name, graph in graphs.items():
        rows = []
        for seed, (left, deleted, random) in enumerate(deleted_cases(graph, seeds)):
            seed_everything(seed)
            for fit in fits:
                started = time.process_time()
                area = auc(fit(left.copy(), graph.features.copy()), deleted, random)
                rows.append([area, time.process_time() - started])
        ours, theirs = np.mean(rows[0::2], axis=0), np.mean(rows[1::2], axis=0)
        cells = (cell for area, took in (ours, theirs) for cell in (f"{area:.3f}", f"{took:.2f}"))
        yield [name, *cells, f"{theirs[1] / ours[1]:.0f}"]


TABLES = {"noise": noise_table, "deleted": deleted_table, "vgae": vgae_table}


def main() -> None:
    parser = common.parser(__doc__, seeds=5)
    parser.add_argument("sources", nargs="*", help="graphs to use in place of the Planetoid ones")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--no-features", action="store_true")
    arguments = parser.parse_args()
    own = (gcnviz.load(source, derived_edges=[]) for source in arguments.sources)
    graphs = {graph.name: graph for graph in own} or common.planetoid_graphs(arguments.cora)
    if arguments.no_features:
        graphs = {name: replace(g, features=g.features[:, :0]) for name, g in graphs.items()}
    for name in arguments.tables:
        rows = TABLES[name](graphs, arguments.seeds)
        common.print_table(next(rows), rows)


if __name__ == "__main__":
    main()
