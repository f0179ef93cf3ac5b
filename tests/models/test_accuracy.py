"""Floors under accuracy on Citeseer, about a point below what each seed gives."""

import gcnviz


def test_the_gcn_reaches_its_published_accuracy():
    assert gcnviz.train(gcnviz.load("citeseer"), "gcn", device="cpu").test_accuracy > 0.695


def test_lds_gains_from_learning_theta():
    run = gcnviz.train(gcnviz.load("citeseer"), "lds", rounds=3, device="cpu")
    assert run.test_accuracy > 0.73
