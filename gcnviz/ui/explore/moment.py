"""What Explore shows just now: a step of training under way, a replayed step, or a result."""

from dataclasses import dataclass

import pandas as pd

from gcnviz.graph import Graph
from gcnviz.labels import Labels
from gcnviz.runs.run import Frame, Run
from gcnviz.settings import Settings
from gcnviz.snapshot import Theta
from gcnviz.task import Task
from gcnviz.ui.project import Project


@dataclass(frozen=True, eq=False)
class Moment:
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


def current_moment(project: Project, replayed: int | None) -> Moment | None:
    """`replayed` is an index into the finished run's frames."""
    live = project.training and project.training.latest
    if live and live.frame and live.latest:
        frame, theta = live.frame, live.latest.theta
        return Moment(
            live.graph, live.labels, live.settings, live.task, live.history(), frame, theta, None
        )
    run = project.run
    if run is None:
        return None
    frame, theta = run.result, run.theta
    if replayed is not None:
        frame = run.frames[replayed]
        # θ is kept once a round, so a replayed step shows that of the last round to have ended.
        ended = [each for step, each in run.rounds.items() if step <= frame.step]
        theta = ended[-1] if ended else None
    return Moment(run.graph, run.labels, run.settings, run.task, run.history, frame, theta, run)
