"""The sliders that damage a graph, and what can still be learned afterwards."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of
from gcnviz.core.settings import SPECS, Settings
from gcnviz.projects.project import Project
from gcnviz.ui.widgets.inputs import bound

DAMAGE = ("edges_kept", "edges_added")


def edges_left(graph: Graph, settings: Settings) -> tuple[int, int]:
    """How many are kept, and how many added."""
    count = graph.total_edge_count
    return round(settings.edges_kept * count), round(settings.edges_added * count)


def can_learn(graph: Graph, settings: Settings) -> bool:
    return bool(sum(edges_left(graph, settings)) or graph.features.nnz)


def damage_sliders(
    graph: Graph, settings: Settings, apply: Callable[[str, float], object], prefix: str = ""
) -> None:
    kept, added = edges_left(graph, settings)
    labels = (
        f"{kept:,} of {count_of(graph.total_edge_count, 'edge')} kept",
        f"{count_of(added, 'random edge')} added",
    )
    for name, label in zip(DAMAGE, labels, strict=True):
        spec = SPECS[name]
        assert spec.bounds is not None
        bound(st.slider, prefix + name, getattr(settings, name), partial(apply, name))(
            label, *map(float, spec.bounds), step=0.05, format="percent", help=spec.help
        )


def project_damage(project: Project) -> None:
    """The damage that every method trains under."""
    graph, settings = project.graph, project.settings
    if graph.total_edge_count:
        damage_sliders(graph, settings, lambda name, share: project.configure(**{name: share}))
    if not can_learn(graph, settings):
        st.caption("With no edges and no features, there is nothing to learn from.")
    elif not sum(edges_left(graph, settings)):
        st.caption("With no edges, learning starts from nearest neighbours (kNN-LDS).")
    elif (settings.edges_kept, settings.edges_added) != (1, 0):
        st.caption("This damage applies on Explore too.")
