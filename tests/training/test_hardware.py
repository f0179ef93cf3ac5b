from unittest.mock import Mock

import pytest
import torch

import gcnviz
from gcnviz.core.labels import default_labels
from gcnviz.core.settings import Settings
from gcnviz.training.hardware import choose_device
from gcnviz.training.prepare import prepare
from gcnviz.training.train import Training


def task_of(name):
    graph = gcnviz.load(name)
    return prepare(graph, default_labels(graph, 0), Settings())


def test_auto_keeps_small_graphs_on_the_cpu_and_gives_large_ones_to_a_gpu(monkeypatch):
    cora, pubmed = task_of("cora"), task_of("pubmed")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", Mock(side_effect=RuntimeError("no kernel image")))
    assert choose_device("auto", pubmed).type == "cpu"
    with pytest.raises(gcnviz.InputError, match="cannot run on this GPU"):
        choose_device("cuda", cora)
    monkeypatch.setattr(torch, "ones", lambda size, device: torch.zeros(size))
    assert [choose_device("auto", task).type for task in (cora, pubmed)] == ["cpu", "cuda"]
    assert (choose_device("cuda", cora).type, choose_device("cpu", pubmed).type) == ("cuda", "cpu")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert choose_device("auto", pubmed).type == "cpu"
    with pytest.raises(gcnviz.InputError, match="No CUDA device"):
        choose_device("cuda", cora)


def test_training_takes_one_thread_and_gives_the_callers_count_back(planted):
    graph, before = planted(), torch.get_num_threads()
    torch.set_num_threads(3)
    try:
        training = Training(graph, default_labels(graph, 0), Settings(epochs=3))
        assert {torch.get_num_threads() for _ in training} == {1}
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(before)
