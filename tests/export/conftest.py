from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import gcnviz
from gcnviz.core.featuriser import Featuriser, Numbers
from gcnviz.core.graph import UNKNOWN, Split, edge_list, undirected
from gcnviz.core.labels import random_per_class, with_validation
from gcnviz.drawing.figures.drawing import Drawing
from tests.conftest import planted_graph

AWKWARD_IDS = ["=1+1", "007", "7", "NA", "-3", "+1 a", "@b", 'a,"b"', "<i>&amp;</i>", "Ünï 图"]
CLASSES = ("</script><b>x</b>", "=SUM(A1)", "Thé & {{ 7 * 7 }}")


@pytest.fixture(scope="session")
def awkward():
    """A graph with every field set, and text that means something to HTML, XML or Excel."""
    graph = planted_graph(45, weighted=True)
    ids = np.array([*AWKWARD_IDS, *graph.ids[len(AWKWARD_IDS) :]], dtype=object)
    titles = np.array([f"<img src=x onerror=alert({n})> href {n}" for n in range(45)], object)
    sources, targets, weights = edge_list(graph.adjacency)
    graph = replace(
        graph,
        name="my <graph>",
        ids=ids,
        classes=CLASSES,
        truth=np.where(np.arange(45) >= 42, UNKNOWN, graph.truth),
        titles=titles,
        feature_names=tuple(f"word {n}" for n in range(30)),
        attributes=pd.DataFrame(
            {"title": titles, "Predicted": "mine", "year": np.arange(1980, 2025), "=note": None}
        ),
        notes=("A note.",),
        featuriser=Featuriser(numbers=Numbers(("year",), np.ones(1), np.zeros(1), np.ones(1))),
        credit="Made up for the tests.",
        derived={"text neighbours": undirected(sources[:5], targets[:5], 45, weights[:5])},
    )
    roles = with_validation(graph, random_per_class(graph, 3, 0), 12, 0).roles
    return replace(graph, split=Split("A split", roles, published_as="cora"))


@pytest.fixture(scope="session")
def lds_run(awkward):
    options = {"rounds": 2, "updates": 3, "samples": 2, "edges_kept": 0.8, "edges_added": 0.1}
    return gcnviz.train(awkward, "lds", progress=False, **options)


@pytest.fixture
def draw():
    def drawing(graph, labels, run=None):
        positions = np.random.default_rng(0).random((graph.node_count, 2), np.float32)
        return Drawing(graph, labels, positions, run, learned_count=20)

    return drawing


@pytest.fixture
def lds_drawing(lds_run, draw):
    return draw(lds_run.graph, lds_run.labels, lds_run)
