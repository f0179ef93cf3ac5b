"""Scrubbing and playing through the steps of a finished run."""

from dataclasses import dataclass

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.widgets.inputs import bound, button, tab_state

_RESULT = "Result"


@dataclass
class Replay:
    run: Run | None = None
    position: int | None = None
    """An index into the run's frames; None shows its result."""
    playing: bool = False

    def advance(self) -> None:
        """Labels spread in the first steps, so those pass one at a time and later ones faster."""
        if self.run is None or not self.playing:
            return
        following = 0 if self.position is None else int(self.position * 1.1) + 1
        self.playing = following < len(self.run.frames)
        self.position = following if self.playing else None

    def toggle(self) -> None:
        self.playing = not self.playing

    def seek(self, position: int | None) -> None:
        self.position, self.playing = position, False


def replay_of(project: Project) -> Replay:
    """This browser tab's replay. It starts afresh with each run."""
    run = None if project.training else project.run
    replay = tab_state(Replay)
    if replay.run is not run:
        replay.run, replay.position, replay.playing = run, None, False
    return replay


def replay_controls(replay: Replay) -> None:
    assert replay.run is not None
    stops = [*(f"Step {frame.step}" for frame in replay.run.frames), _RESULT]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        button(
            "Pause" if replay.playing else "Replay",
            key="play",
            icon=":material/pause:" if replay.playing else ":material/replay:",
            size="small",
            on_click=replay.toggle,
        )
        bound(
            st.select_slider,
            "step",
            stops[-1 if replay.position is None else replay.position],
            lambda stop: replay.seek(stops.index(stop) if stop in stops[:-1] else None),
        )("Step", stops, label_visibility="collapsed")
