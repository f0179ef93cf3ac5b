from functools import partial

import numpy as np
import pytest
import scipy.sparse as sp
import torch

import gcnviz
from gcnviz.core.settings import PROPAGATIONS
from gcnviz.models import gcn
from gcnviz.models.adam import Adam
from gcnviz.models.kernels.dropout import Dropout
from gcnviz.models.kernels.sparse import SparseMatrix


def normalise(matrix):
    degrees = matrix.sum(axis=1)
    scale = np.divide(1, np.sqrt(degrees), out=np.zeros_like(degrees), where=degrees > 0)
    return scale[:, None] * matrix * scale


def supports(name, adjacency):
    """The matrices of the paper's table, written out densely."""
    eye = np.eye(len(adjacency))
    laplacian = eye - normalise(adjacency)
    scaled = 2 * laplacian / np.linalg.eigvalsh(laplacian)[-1] - eye
    chebyshev = [eye, scaled, 2 * scaled @ scaled - eye, 4 * scaled @ scaled @ scaled - 3 * scaled]
    return {
        "renormalized": [normalise(adjacency + eye)],
        "chebyshev3": chebyshev,
        "chebyshev2": chebyshev[:3],
        "first-order": [eye, normalise(adjacency)],
        "single-parameter": [eye + normalise(adjacency)],
        "neighbors-only": [normalise(adjacency)],
        "mlp": [eye],
    }[name]


def dense_scores(matrices, features, weights):
    hidden = features
    for weight in weights:
        blocks = weight.chunk(len(matrices), dim=1)
        scores = sum(
            matrix @ hidden @ block for matrix, block in zip(matrices, blocks, strict=True)
        )
        hidden = scores.relu()
    return scores


def dense_inputs(task, name):
    matrices = supports(name, task.adjacency.toarray().astype(float))
    return [torch.tensor(each).float() for each in matrices], torch.tensor(task.features.toarray())


@pytest.mark.parametrize("layers", [1, 2, 3])
@pytest.mark.parametrize("name", [*PROPAGATIONS, "mlp"])
def test_output_equals_the_dense_formula(planted, device, name, layers):
    graph = planted(weighted=True)
    model = {"method": "mlp"} if name == "mlp" else {"propagation": name}
    run = gcnviz.train(graph, layers=layers, epochs=15, device=device.type, **model)
    weights = [torch.tensor(weight) for weight in run.weights]
    expected = dense_scores(*dense_inputs(run.task, name), weights).softmax(dim=1)
    assert expected.std() > 1e-3
    np.testing.assert_allclose(run.probabilities, expected, atol=1e-5)


@pytest.mark.parametrize("name", ["renormalized", "chebyshev2"])
def test_training_near_the_labels_equals_training_on_the_whole_graph(planted, name):
    graph = planted(node_count=600)
    options = {"propagation": name, "dropout": 0, "epochs": 8, "device": "cpu"}
    run = gcnviz.train(graph, labels_per_class=1, **options)

    matrices, features = dense_inputs(run.task, name)
    start = gcn.initial_weights([30, 16, 3], torch.Generator().manual_seed(0), len(matrices))
    weights = [weight.requires_grad_() for weight in start]
    optimiser = torch.optim.Adam(weights, lr=0.01)
    train = run.labels.train
    for _ in range(8):
        optimiser.zero_grad()
        scores = dense_scores(matrices, features, weights)[train]
        loss = torch.nn.functional.cross_entropy(scores, torch.tensor(graph.truth[train]))
        (loss + 5e-4 / 2 * weights[0].square().sum()).backward()
        optimiser.step()
    for ours, theirs in zip(run.weights, weights, strict=True):
        np.testing.assert_allclose(ours, theirs.detach(), atol=1e-3)


def test_sparse_product_is_twice_differentiable(device):
    pattern = sp.random_array((7, 5), density=0.4, random_state=0, format="csr")
    matrix = SparseMatrix.of(pattern, device, torch.float64)
    matrix = matrix.with_values(matrix.rows.values.square())
    dense = torch.arange(15.0, device=device).double().view(5, 3).requires_grad_()
    np.testing.assert_allclose((matrix @ dense).detach().cpu(), pattern**2 @ dense.detach().cpu())
    assert torch.autograd.gradcheck(matrix.__matmul__, dense)
    assert torch.autograd.gradgradcheck(lambda x: (matrix @ x).square(), dense)


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_dropout_drops_its_share_and_keeps_the_mean(device, rate):
    dropout = Dropout(rate, torch.Generator(device).manual_seed(0))
    dropped = dropout(torch.ones(100_001, 4, device=device))
    np.testing.assert_allclose((dropped == 0).float().mean(dim=0).cpu(), rate, atol=0.01)
    assert dropped.mean().item() == pytest.approx(1, abs=0.02)


def test_adam_equals_torch_adam():
    def gradient(weight):
        return torch.autograd.grad((weight - 3).pow(4).sum(), weight)

    theirs = torch.linspace(-1, 1, 6, dtype=torch.float64).requires_grad_()
    ours = Adam.start([theirs.detach().clone()], rate=0.1)
    optimiser = torch.optim.Adam([theirs], lr=0.1)
    for _ in range(20):
        ours = ours.step(gradient(ours.weights[0])).detached()
        (theirs.grad,) = gradient(theirs)
        optimiser.step()
    torch.testing.assert_close(ours.weights[0], theirs)


def test_keeps_the_epoch_with_the_lowest_stopping_loss(planted):
    train = partial(gcnviz.train, planted(), labels_per_class=2, learning_rate=0.2, patience=5)
    run = train(validation=30)
    assert run.kept_step == run.history.set_index("step")["stopping_loss"].idxmin()
    assert run.steps == run.kept_step + 5
    assert train().kept_step == 200
