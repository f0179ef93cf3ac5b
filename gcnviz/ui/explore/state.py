"""What Explore keeps about a project."""

from dataclasses import dataclass, field

import numpy as np

from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.panels.edge_layers import readable_count

TRAINING_TAB, NODE_TAB, ERRORS_TAB, PAPER_TAB = "Training", "Node", "Errors", "New paper"


@dataclass(eq=False)
class Suggestions:
    count: int = 5
    like: str | None = None
    """The class to find more of; None suggests what would tell the model most."""
    labelled: np.ndarray | None = None
    """Which nodes were labelled when the batch was asked for; None asks for a new batch."""
    batch: np.ndarray | None = None
    """None while it is being chosen."""
    skipped: list[int] = field(default_factory=list)
    asking: int | None = None
    """The node whose class the user is being asked for."""


@dataclass(eq=False)
class ExploreState:
    colour_by: str = "Predicted"
    learned_count: int | None = None
    """None suits it to the size of the graph."""
    by_hidden_layer: bool = False
    hidden_geometry: Geometry | None = None
    """Drawn until the layout of a newer run is ready."""
    table: bool = False
    ring_flips: bool = True
    tab: str = TRAINING_TAB
    followed: int | None = None
    """The selected node whose tab has been opened."""
    tab_before: str = TRAINING_TAB
    explained: tuple[Run | None, int | None, int] = (None, None, 0)
    """The run and node for which a class other than the predicted one is explained, and which."""
    pasted: str = ""
    """The title and abstract on the New paper tab."""
    per_class: int = 5
    draws: int = 0
    suggestions: Suggestions | None = None
    """None while they are switched off."""


def state_of(project: Project) -> ExploreState:
    return project.state(ExploreState)


def learned_count(project: Project) -> int:
    count = state_of(project).learned_count
    return readable_count(project.graph.node_count) if count is None else count
