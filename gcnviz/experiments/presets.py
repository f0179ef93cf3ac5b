"""The papers' experiments, as sweeps of any graph on its default labels."""

from dataclasses import dataclass

from gcnviz.core.graph import Graph
from gcnviz.core.published import KNN_LDS_PAPER
from gcnviz.core.settings import PROPAGATIONS
from gcnviz.datasets import CATALOGUE
from gcnviz.experiments.sweep import Contender


@dataclass(frozen=True)
class Preset:
    title: str
    description: str
    methods: tuple[Contender, ...]
    edges_kept: tuple[float, ...] = (1.0,)


PRESETS = {
    "gcn-table": Preset(
        "The GCN's results table",
        "Kipf and Welling 2017: six propagation models, the MLP and label propagation.",
        (
            *(Contender("gcn", propagation=name) for name in PROPAGATIONS),
            Contender("mlp"),
            Contender("lp"),
        ),
    ),
    "edge-deletion": Preset(
        "LDS under edge deletion",
        "Franceschi et al. 2019: LDS and the GCN with 25%, 50%, 75% and all of the edges.",
        (Contender("gcn"), Contender("lds")),
        (0.25, 0.5, 0.75, 1.0),
    ),
    "knn-lds": Preset(
        "kNN-LDS",
        "Franceschi et al. 2019: no edges are given, so methods start from nearest neighbours.",
        tuple(map(Contender, ("lp", "mlp", "gcn", "lds"))),
        (0.0,),
    ),
}


def published_note(preset: str, graph: Graph) -> str:
    """Why the paper's figures are not in the table, where they are not."""
    paper_name = graph.split and graph.split.published_as
    if preset == "knn-lds":
        from_catalogue = graph.name in CATALOGUE and graph.credit == CATALOGUE[graph.name].credit
        if figure := KNN_LDS_PAPER.get(paper_name or (graph.name if from_catalogue else "")):
            split = "" if paper_name else ", on another split"
            return (
                f"The paper's kNN-LDS reaches {figure}% on this data, as secondary sources quote "
                f"it. That is the best of a grid of settings{split}, so it is a guide and not a "
                "like-for-like figure."
            )
        return "The paper has figures for Wine, Breast cancer, Digits, Citeseer and Cora."
    if paper_name:
        return ""
    return (
        "Published figures are for the Planetoid split, so they appear only on Citeseer, PubMed "
        "and Cora (Planetoid)."
    )
