"""The two lists, less what a person has decided already, and the visitor's place in them."""

from collections.abc import Generator
from dataclasses import dataclass, field

import numpy as np

from gcnviz.analysis.edges.reasons import Reason, reason_for
from gcnviz.analysis.edges.scored import ScoredEdges, score_edges
from gcnviz.core.cache import cached_on_owner
from gcnviz.core.edges import Edges
from gcnviz.core.graph import Graph
from gcnviz.projects.project import Project
from gcnviz.ui.panels.edge_layers import by_hand

MISSING, DOUBTFUL, DUPLICATES = "missing", "doubtful", "duplicates"
PAGE = 20


@dataclass(eq=False)
class LinksState:
    chosen: tuple[int, int] | None = None
    """The pair whose evidence is lit."""
    turn: int = 0
    """Counts the choices, each of which moves the camera once."""
    rows: dict[str, int] = field(default_factory=dict)
    """How many each list shows, where that is more than a page."""
    thresholds: dict[str, float] = field(default_factory=dict)


def state_of(project: Project) -> LinksState:
    return project.state(LinksState)


def scoring(graph: Graph) -> Generator[float | ScoredEdges, None, None]:
    scored = score_edges(graph)
    yield 0.3
    _ = scored.model.missing, scored.model.doubtful  # They are worked out on first use.
    yield scored


@cached_on_owner
def undecided(scored: ScoredEdges, graph: Graph) -> dict[str, Edges]:
    """The scores are of the unedited graph, so that an edit never reshuffles the lists."""
    model, (drawn, cut) = scored.model, by_hand(graph)
    return {
        MISSING: model.missing - drawn,
        DOUBTFUL: model.doubtful - cut,
        DUPLICATES: model.duplicates,
    }


@cached_on_owner
def reason(scored: ScoredEdges, one: int, other: int) -> Reason:
    return reason_for(scored.model, scored.graph, one, other)


def pair(one: int, other: int) -> Edges:
    return Edges.between(np.array([one]), np.array([other]))
