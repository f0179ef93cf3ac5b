"""What Explore shows just now: a step of training under way, a replayed step, or a result."""

from dataclasses import dataclass

import pandas as pd

from gcnviz.core.edges import Theta
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.core.task import Task
from gcnviz.projects.project import Project
from gcnviz.training.run import Frame, Run


@dataclass(frozen=True, eq=False)
class ShownStep:
    """The graph, labels and settings are the run's own; the project may have moved on."""

    graph: Graph
    labels: Labels
    settings: Settings
    task: Task
    history: pd.DataFrame
    frame: Frame
    theta: Theta | None
    run: Run | None
    """None while training is under way."""


def shown_step(project: Project, replayed: int | None) -> ShownStep | None:
    """`replayed` is an index into the finished run's frames."""
    live = project.training and project.training.result
    if live and live.frame and live.latest:
        frame, theta = live.frame, live.latest.theta
        return ShownStep(
            live.graph, live.labels, live.settings, live.task, live.history(), frame, theta, None
        )
    run = project.run
    if run is None:
        return None
    frame, theta = run.result, run.theta
    if replayed is not None:
        frame = run.frames[replayed]
    if replayed is not None and run.settings.definition.reads("rounds"):
        # θ is kept once a round, so a replayed step shows that of the last round to have ended.
        ended = [each for step, each in run.rounds.items() if step <= frame.step]
        theta = ended[-1] if ended else None
    return ShownStep(run.graph, run.labels, run.settings, run.task, run.history, frame, theta, run)
