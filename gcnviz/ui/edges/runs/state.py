"""The run that the page shows, and the visitor's place in it."""

from bisect import bisect
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gcnviz.analysis.edges.reasons import node_names
from gcnviz.analysis.edges.repair import doubted
from gcnviz.analysis.edges.samples import Draw, draw
from gcnviz.analysis.edges.summary import by_step
from gcnviz.core.edges import Theta
from gcnviz.core.graph import UNKNOWN
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.panels.edge_layers import readable_count
from gcnviz.ui.panels.geometry import geometry_of

THRESHOLDS = (
    *(
        float(f"{step}e{power}")
        for power in range(-4, 0)
        for step in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
    ),
    1.0,
)
COUNTS = (0, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
MOST_DRAWN = 20_000


@dataclass(frozen=True, eq=False)
class Changes:
    """One round's pairs, as far as the threshold, the rank and the filters let them through."""

    added: Theta
    """Strongest first."""
    weakened: Theta
    """Weakest first."""
    kept: Theta
    marked: np.ndarray | None
    """The nodes that pass the filters; None for all."""

    @property
    def drawn(self) -> Theta:
        """The added pairs that the picture has room for."""
        return self.added[:MOST_DRAWN]


@dataclass(eq=False)
class RunView:
    run: Run
    newest: Run
    """The project's own choice of run when this one was opened. Its next takes the page over."""
    step: int
    threshold: float
    weakened_count: int
    checked_count: int
    classes: list[int] = field(default_factory=list)
    only_node: bool = False
    listed: str = "Added"
    sample: int = 0
    ringed: np.ndarray | None = None
    """The fixed or the broken nodes, while the verdict highlights them."""

    @classmethod
    def of(cls, run: Run, newest: Run) -> "RunView":
        assert run.theta is not None
        count = readable_count(run.graph.node_count)
        faintest = run.theta.strongest_new(count).values.min(initial=1)
        threshold = THRESHOLDS[max(bisect(THRESHOLDS, faintest) - 1, 0)]
        # A few of the given edges, or enough to hold all that are more likely gone than not.
        given = run.theta.values[run.theta.given]
        wanted = max(min(len(given) // 60, 200), 1, len(doubted(run.theta)))
        weakened = next((each for each in COUNTS if each >= wanted), COUNTS[-1])
        return cls(run, newest, run.kept_step, threshold, weakened, count)

    @cached_property
    def thetas(self) -> dict[int, Theta]:
        return by_step(self.run)

    @property
    def theta(self) -> Theta:
        return self.thetas[self.step]

    @property
    def start(self) -> Theta:
        """In the order of the geometry's edges."""
        return self.thetas[0]

    @cached_property
    def step_names(self) -> dict[int, str]:
        names = {step: f"Round {number}" for number, step in enumerate(self.run.rounds, 1)}
        names = {step: names.get(step, f"Update {step}") for step in self.thetas}
        has_rounds = self.run.settings.definition.reads("rounds")
        result = f"{names[self.run.kept_step]} (result)" if has_rounds else "Result"
        return names | {0: "Given graph", self.run.kept_step: result}

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.run.graph, self.run.task.adjacency)

    @cached_property
    def node_classes(self) -> np.ndarray:
        """For colours and the filter: the true class, or the predicted one where none is known."""
        truth = self.run.graph.truth
        return np.where(truth == UNKNOWN, self.run.predicted, truth)

    @cached_property
    def drawn(self) -> Draw:
        return draw(self.run, self.sample)

    def draw_another(self) -> None:
        self.sample += 1
        self.drawn = draw(self.run, self.sample)

    def name_of(self, nodes: np.ndarray) -> np.ndarray:
        return np.array(node_names(self.run.graph, nodes), object)

    def in_filter(self, node: int | None) -> np.ndarray | None:
        """The nodes whose edges are shown, given the one selected; None for all."""
        if self.only_node and node is not None:
            return np.arange(self.run.graph.node_count) == node
        return np.isin(self.node_classes, self.classes) if self.classes else None

    def changes(self, marked: np.ndarray | None) -> Changes:
        theta = self.theta
        added = theta[theta.values >= self.threshold].strongest_new()
        weakened = theta.weakest_given(self.weakened_count)
        kept = theta[theta.given]
        kept = kept - weakened
        if marked is not None:
            added, weakened, kept = (
                each[each.touching(marked)] for each in (added, weakened, kept)
            )
        return Changes(added, weakened, kept, marked)


@dataclass(eq=False)
class RunsState:
    view: str = "Side by side"
    run_view: RunView | None = None


def learned_runs(project: Project) -> list[Run]:
    return [run for run in project.runs if run.theta is not None]


def current_view(project: Project) -> RunView | None:
    """The project's run of an edge learner, unless the visitor has gone to another since."""
    runs = learned_runs(project)
    if not runs:
        return None
    view = project.state(RunsState).run_view
    if view is None or view.run not in runs or view.newest is not _newest(project):
        open_view(project, _newest(project))
    return project.state(RunsState).run_view


def open_view(project: Project, run: Run) -> None:
    project.state(RunsState).run_view = RunView.of(run, _newest(project))


def _newest(project: Project) -> Run:
    run = project.run
    return run if run and run.theta is not None else learned_runs(project)[-1]
