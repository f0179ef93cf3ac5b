"""The lesson's controls. Their values belong to the browser tab, and are kept in its address."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.ui.session.links import show_address
from gcnviz.ui.widgets.inputs import Widget, bound, button, tab_state

_SECONDS_A_FRAME, _MOST_FRAMES = 0.3, 30


@dataclass
class LessonTab:
    values: dict[str, str | float] = field(default_factory=dict)
    """Of the controls that are not at their defaults, by name."""
    link_followed: bool = False
    playing: str | None = None
    """The name of the control that is playing."""
    moved_at: float = 0


@dataclass(frozen=True)
class Control:
    name: str
    """Its name in a link."""
    label: str
    default: Any
    options: Sequence[Any]
    """Every value that it may take."""

    @property
    def value(self) -> Any:
        return tab_state(LessonTab).values.get(self.name, self.default)

    def set(self, value: Any) -> None:
        if value == self.default:
            self.reset()
        else:
            tab_state(LessonTab).values[self.name] = value

    def reset(self) -> None:
        tab_state(LessonTab).values.pop(self.name, None)

    def parse(self, text: str) -> Any:
        for option in self.options:
            if _written(option) == text.lower():
                return option
        raise InputError(f"{self.name} has a value that the page does not offer")

    def draw(self, widget: Widget, shown: Any = None, **options: Any) -> Any:
        """`shown` stands in for a value that does not suit the present graph."""
        value = self.value if shown is None else shown
        bound(widget, f"lesson-{self.name}", value, self.set)(**{"label": self.label} | options)
        return value

    def slider(self, **more: Any) -> Any:
        return self.draw(st.select_slider, options=self.options, **{"format_func": _signed} | more)

    def choice(self, titles: Callable[[Any], str] = str) -> Any:
        return self.draw(
            st.segmented_control,
            options=self.options,
            format_func=titles,
            required=True,
            size="small",
        )

    def menu(self, titles: Callable[[Any], str], **more: Any) -> Any:
        return self.draw(st.selectbox, **{"options": self.options, "format_func": titles} | more)

    def stepper(self, label: str) -> int:
        """A button that moves on by one, beside the slider."""
        following = self.options[(self.options.index(self.value) + 1) % len(self.options)]
        button(label, key=f"lesson-next-{self.name}", on_click=self.set, args=(following,))
        return self.slider()

    def player(self, last: int | None = None) -> int:
        """Play beside a slider that ends at `last`, where the options run on further."""
        first, end = self.options[0], self.options[-1] if last is None else last
        tab = tab_state(LessonTab)

        def seek(position: int) -> None:
            self.set(self.options[-1] if position >= end else position)

        def drag(position: int) -> None:
            seek(position)
            tab.playing = None

        def toggle() -> None:
            if self.is_playing:
                tab.playing = None
            else:
                seek(first if self.value >= end or self.value == self.default else self.value)
                tab.playing, tab.moved_at = self.name, time.monotonic()

        if self.is_playing and time.monotonic() - tab.moved_at > _SECONDS_A_FRAME:
            seek(self.value + max(1, end // _MOST_FRAMES))
            tab.playing, tab.moved_at = self.name, time.monotonic()
            if self.value >= end:
                tab.playing = None
        title, icon = ("Pause", "pause") if self.is_playing else ("Play", "play_arrow")
        button(title, key="lesson-play", icon=f":material/{icon}:", on_click=toggle)
        position = min(self.value, end)
        bound(st.slider, f"lesson-{self.name}", position, drag)(self.label, first, end)
        return position

    @property
    def is_playing(self) -> bool:
        return tab_state(LessonTab).playing == self.name


@dataclass(frozen=True)
class TextControl(Control):
    """A control whose values are all the texts that match a pattern."""

    pattern: str

    def parse(self, text: str) -> str:
        return text if re.fullmatch(self.pattern, text) else super().parse(text)


def steps_of(low: float, high: float, step: float) -> tuple[float, ...]:
    count = round((high - low) / step) + 1
    return tuple(round(low + step * index, 6) + 0.0 for index in range(count))


def read_link(controls: Iterable[Control], query: Mapping[str, str]) -> dict[str, str | float]:
    """The values that a link sets. One bad value spoils it; names of no control are ignored."""
    return {each.name: each.parse(query[each.name]) for each in controls if each.name in query}


def follow_link(controls: Iterable[Control]) -> InputError | None:
    """Apply the address that this tab was opened with, once. Returns a complaint, if any."""
    tab = tab_state(LessonTab)
    if tab.link_followed:
        return None
    tab.link_followed = True
    try:
        tab.values = read_link(controls, st.query_params.to_dict())
    except InputError as error:
        return error
    return None


def update_link() -> None:
    show_address({name: _written(value) for name, value in tab_state(LessonTab).values.items()})


def _written(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def _signed(value: float) -> str:
    return f"{value:g}".replace("-", "−")
