"""LDS+ at its defaults beside simpler models on the same labels, and what each part adds."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import gcnviz
from benchmarks import common
from gcnviz.core.edges import Theta
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels, choose_labels, pick
from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples, Task
from gcnviz.models.lds_plus.self_training import self_train
from gcnviz.models.lds_plus.trainer import links_of, train_plus
from gcnviz.models.lds_plus.trust import CHOICES
from gcnviz.training.hardware import one_thread
from gcnviz.training.prepare import prepare

CPU = torch.device("cpu")
CONDITIONS: dict[str, dict[str, Any]] = {
    "clean": {},
    "as many random edges as real": {"edges_added": 1},
    "a quarter of the edges": {"edges_kept": 0.25},
    "5 labels a class": {"labels_per_class": 5},
}
Graphs = dict[str, Graph]
Table = Iterator[list[Any]]


def accuracies(graph: Graph, seeds: int, method: str, **options: Any) -> list[float]:
    options |= {} if method == "lds-plus" else {"fit_validation": True}
    return common.test_accuracies(graph, seeds, method=method, device="cpu", **options)


def conditions_table(graphs: Graphs, seeds: int) -> Table:
    yield ["", "GCN", "LDS+", "LDS+ less GCN"]
    for condition, options in CONDITIONS.items():
        for name, graph in graphs.items():
            gcn, plus = (accuracies(graph, seeds, each, **options) for each in ("gcn", "lds-plus"))
            columns = gcn, plus, np.subtract(plus, gcn).tolist()
            yield [f"{name}, {condition}", *map(common.mean_and_spread, columns)]


def drawn_table(graphs: Graphs, seeds: int) -> Table:
    """For graphs without a split: 20 labels a class and 500 validation labels, drawn at random."""
    yield ["", "GCN", "LDS+", "GCN, as many random edges as real", "LDS+, the same"]
    drawn = {"labels_per_class": 20, "validation": 500}
    for name, graph in graphs.items():
        cases = ((method, added) for added in (0, 1) for method in ("gcn", "lds-plus"))
        scores = (accuracies(graph, seeds, each, edges_added=k, **drawn) for each, k in cases)
        yield [name, *map(common.mean_and_spread, scores)]


def baselines_table(graphs: Graphs, seeds: int) -> Table:
    yield ["", "labels fitted", "GCN", "MLP", "LDS+", "LDS+ less the better", "trust at seed 0"]
    for name, graph in graphs.items():
        gcn, mlp, plus = (accuracies(graph, seeds, each) for each in ("gcn", "mlp", "lds-plus"))
        margin = 100 * (np.mean(plus) - max(np.mean(gcn), np.mean(mlp)))
        run = gcnviz.train(graph, "lds-plus", progress=False)
        trust = ", ".join(f"{each:g}" for each in run.history.filter(like="trust_").iloc[-1])
        scores = map(common.mean_and_spread, (gcn, mlp, plus))
        yield [name, run.labels_fitted, *scores, f"{margin:+.1f}", trust]


def tested(snapshots: Iterator[Any], graph: Graph, labels: Labels, task: Task) -> float:
    *_, kept = (snapshot for snapshot in snapshots if snapshot.best)
    predicted = task.classes[kept.probabilities.argmax(axis=1)]
    return Examples(labels.test, graph.truth[labels.test]).accuracy(predicted)


def standard_table(graphs: Graphs, seeds: int) -> Table:
    """Only the train labels are fitted. The validation labels choose the trust and the update."""
    yield ["", "labels fitted", "GCN", "LDS+"]
    for name, graph in graphs.items():
        labels, plus = choose_labels(graph, 0), []
        for seed in range(seeds):
            task = prepare(graph, labels, Settings("gcn", seed))
            plus.append(
                tested(train_plus(task, Settings("lds-plus", seed), CPU), graph, labels, task)
            )
        gcn = common.test_accuracies(graph, seeds, device="cpu")
        yield [name, len(labels.train), *map(common.mean_and_spread, (gcn, plus))]


def ablation_table(graphs: Graphs, seeds: int) -> Table:
    """Each column adds one part to the one before, at the usual weights of trust."""
    yield ["", "its network alone", "+ pruning", "+ proposing", "+ neighbours", "+ self-training"]
    usual = CHOICES[0]
    trusts = usual._replace(proposed=0, neighbours=0), usual._replace(neighbours=0), usual
    for condition, options in CONDITIONS.items():
        damage = {key: value for key, value in options.items() if key != "labels_per_class"}
        for name, graph in graphs.items():
            rows = []
            for seed in range(seeds):
                settings = Settings("lds-plus", seed, **damage)
                labels = choose_labels(graph, seed, options.get("labels_per_class"))
                task = prepare(graph, labels, settings)
                thetas = [Theta.certain(task.adjacency), *map(links_of(task).theta, trusts)]
                runs = [self_train(task, theta, settings, CPU, guess_weight=0) for theta in thetas]
                runs.append(self_train(task, thetas[-1], settings, CPU))
                rows.append([tested(run, graph, labels, task) for run in runs])
            yield [f"{name}, {condition}", *(f"{100 * each:.1f}" for each in np.mean(rows, axis=0))]


def rare_table(graphs: Graphs, seeds: int) -> Table:
    """AUC for the rarer of two classes, from 5 of its labels and 45 of the other's."""
    yield ["", "logistic regression", "the same, class-balanced", "GCN", "LDS+"]
    means = []
    for name, graph in graphs.items():
        rare, rows = np.bincount(graph.truth).argmin(), []
        for seed in range(seeds):
            order = np.random.default_rng(seed).permutation(graph.node_count)
            relevant = graph.truth[order] == rare
            labels = pick(graph, np.append(order[relevant][:5], order[~relevant][:45]))
            known = graph.features[labels.train], graph.truth[labels.train]
            fits = (
                LogisticRegression(class_weight=each).fit(*known) for each in (None, "balanced")
            )
            shares = [fit.predict_proba(graph.features) for fit in fits]
            for method in ("gcn", "lds-plus"):
                run = gcnviz.train(graph, method, labels=labels, seed=seed, progress=False)
                shares.append(run.probabilities)
            wanted = graph.truth[labels.test] == rare
            rows.append([roc_auc_score(wanted, each[labels.test, rare]) for each in shares])
        means.append(np.mean(rows, axis=0))
        yield [name, *(f"{each:.3f}" for each in means[-1])]
    yield ["mean", *(f"{each:.3f}" for each in np.mean(means, axis=0))]


def time_table(graphs: Graphs, seeds: int) -> Table:
    """Median processor time, with PyTorch loaded. A retrain has one more label."""
    yield ["", "GCN (s)", "LDS+, first run (s)", "LDS+, retrain (s)", "retrain over GCN"]

    def took(graph: Graph, method: str, labels: Labels) -> float:
        started = time.process_time()
        gcnviz.train(graph, method, labels=labels, progress=False)
        return time.process_time() - started

    for name, graph in graphs.items():
        labels, rows = choose_labels(graph, 0), []
        for seed in range(seeds):
            fresh = replace(graph, adjacency=graph.adjacency.copy(), features=graph.features.copy())
            more = pick(graph, np.append(labels.train, labels.test[seed]), labels.validation)
            turns = ("gcn", more), ("lds-plus", labels), ("lds-plus", more)
            rows.append([took(fresh, *turn) for turn in turns])
        times = np.median(rows, axis=0)
        yield [name, *(f"{each:.2f}" for each in times), f"{times[2] / times[0]:.1f}"]


TABLES = {
    "conditions": conditions_table,
    "drawn": drawn_table,
    "baselines": baselines_table,
    "standard": standard_table,
    "ablation": ablation_table,
    "rare": rare_table,
    "time": time_table,
}


def main() -> None:
    parser = common.parser(__doc__, seeds=5)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("sources", nargs="*", help="graphs to use in place of the Planetoid ones")
    parser.add_argument("--class-column")
    arguments = parser.parse_intermixed_args()
    own = (gcnviz.load(each, class_column=arguments.class_column) for each in arguments.sources)
    graphs = {graph.name: graph for graph in own} or common.planetoid_graphs(arguments.cora)
    with one_thread():
        rows = TABLES[arguments.table](graphs, arguments.seeds)
        common.print_table(next(rows), rows)


if __name__ == "__main__":
    main()
