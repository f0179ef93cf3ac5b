"""One update of θ on Cora, here and in a plain dense-autograd LDS, side by side."""

import statistics

import torch
import torch.nn.functional as F
from torch import Tensor

import gcnviz
from benchmarks import common
from gcnviz.core.labels import source_split
from gcnviz.core.settings import Settings
from gcnviz.core.task import Examples, Task
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.training.prepare import prepare


class DenseLDS:
    """θ as an N x N float32 tensor, with the same τ and threads, computing Â (X W)."""

    def __init__(self, task: Task, settings: Settings) -> None:
        self.task, self.settings = task, settings
        self.features = torch.tensor(task.features.toarray())
        self.theta = torch.tensor(task.adjacency.toarray()).triu(1).requires_grad_()
        self.identity = torch.eye(task.node_count)
        widths = [task.features.shape[1], settings.hidden, task.class_count]
        weights = gcn.initial_weights(widths, torch.Generator().manual_seed(0))
        self.adam = Adam.start(weights, settings.inner_rate, 1e-12)

    def loss(self, weights: tuple[Tensor, ...], labels: Examples, dropout: float) -> Tensor:
        drawn = torch.bernoulli(self.theta.detach())
        upper = (self.theta + (drawn - self.theta).detach()).triu(1)
        looped = upper + upper.T + self.identity
        scale = looped.sum(dim=1).rsqrt()
        operator = scale[:, None] * looped * scale
        hidden = F.dropout((operator @ (self.features @ weights[0])).relu(), dropout)
        scores = operator @ (hidden @ weights[1])
        return gcn.loss(scores, labels)

    def update(self) -> None:
        adam, settings = self.adam, self.settings
        for _ in range(settings.tau):
            loss = self.loss(adam.weights, self.task.train, settings.dropout)
            adam = adam.step(gcn.loss_gradients(loss, adam.weights, settings.weight_decay, True))
        (gradient,) = torch.autograd.grad(self.loss(adam.weights, self.task.outer, 0), self.theta)
        with torch.no_grad():
            self.theta.sub_(gradient, alpha=settings.outer_rate).clamp_(0, 1)
        self.adam = adam.detached()


def main() -> None:
    graph = gcnviz.load(common.parser(__doc__).parse_args().cora)
    settings = Settings(method="lds")
    dense = DenseLDS(prepare(graph, source_split(graph), settings), settings)
    dense.update()
    dense_times, runs = [], []
    for seed in range(3):
        dense_times.append(common.seconds(dense.update, 3))
        runs.append(gcnviz.train(graph, "lds", seed=seed, device="cpu", progress=False))

    dense_update = statistics.median(dense_times)
    whole = statistics.median(run.seconds for run in runs)
    # A whole run over its updates, so sampling, regrowth and scoring all count against us.
    update = whole / runs[0].steps
    ratios = f"{dense_update / update:.0f}×", f"{whole:.2f} s", f"{whole / dense_update:.1f}"
    rows = [
        ["dense autograd", f"{1000 * dense_update:,.0f} ms", "", "", ""],
        ["LDS", f"{1000 * update:.1f} ms", *ratios],
    ]
    print(f"{torch.get_num_threads()} threads\n")
    common.print_table(["", "one update", "faster", "whole run", "in dense updates"], rows)


if __name__ == "__main__":
    main()
