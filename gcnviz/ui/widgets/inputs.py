"""Widgets whose values live in the project, so that they survive reloads and page switches."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any, cast

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.core.methods import METHODS
from gcnviz.core.settings import DEFAULTS, PROPAGATIONS, SPECS, Settings
from gcnviz.export.tables import csv_bytes
from gcnviz.projects.project import Project, State

_VERSIONS = 16

Widget = Callable[..., Any]


def bound(widget: Widget, key: str, value: Any, apply: Callable[[Any], object]) -> Widget:
    """`widget`, showing `value` and passing what the user enters to `apply`.

        bound(st.slider, "mu", settings.mu, set_mu)("Smoothness", 0.0, 1.0)

    Setting a widget through `session_state` is lost if another rerun overtakes the message, and
    the browser then sends the old value back as an edit. So `value` is given as the default, and
    the widget is made anew whenever something other than the user changes it.
    """
    shown, version = st.session_state.get(f"{key}-shown", (value, 0))
    version = (version + bool(shown != value)) % _VERSIONS
    st.session_state[f"{key}-shown"] = value, version
    # Trailing spaces make a new key with the same CSS class.
    versioned = key + " " * version

    def changed() -> None:
        nonlocal value
        # A message that was under way as the widget was replaced reports its old value as new.
        if (entered := st.session_state[versioned]) != value:
            apply(entered)
            value = entered
            st.session_state[f"{key}-shown"] = entered, version

    if shown == value and st.session_state.get(versioned) not in (None, value):
        changed()  # A second click cut the callback short, and Streamlit does not call it again.
        st.rerun()

    def draw(label: str, *arguments: Any, **options: Any) -> Any:
        if widget.__name__ in ("selectbox", "radio"):
            choices = list(arguments[0] if arguments else options["options"])
            options["index"] = choices.index(value) if value in choices else None
        elif widget.__name__ in ("segmented_control", "pills", "multiselect"):
            options["default"] = value
        else:
            options["value"] = value
        return widget(label, *arguments, key=versioned, on_change=changed, **options)

    return draw


def button(
    label: str, *, on_click: Callable[..., object], args: tuple[Any, ...] = (), **options: Any
) -> None:
    """A button that acts once a click, though a tick sent just after can carry the click too."""
    act = cache(partial(on_click, *args))
    st.button(label, on_click=cast(Callable[[], None], act), **options)


def remembered(widget: Widget, state: object, name: str, prefix: str = "") -> Widget:
    """`widget`, showing and setting one field of a page's state."""
    key = prefix + name.replace("_", "-")
    return bound(widget, key, getattr(state, name), partial(setattr, state, name))


def tab_state(kind: type[State]) -> State:
    """What a page keeps for this browser tab alone, until it is reloaded."""
    if kind.__name__ not in st.session_state:
        st.session_state[kind.__name__] = kind()
    return st.session_state[kind.__name__]


def row(**options: Any) -> DeltaGenerator:
    usual: dict[str, Any] = {"horizontal": True, "vertical_alignment": "center", "gap": "xsmall"}
    return st.container(**usual | options)


def csv_button(
    name: str, table: Callable[[], pd.DataFrame], label: str = "CSV", **options: Any
) -> None:
    """The table is made only when the button is pressed."""
    options = {"type": "tertiary", "size": "small", "on_click": "ignore"} | options
    st.download_button(label, lambda: csv_bytes(table()), name, "text/csv", **options)


def settings_grid(project: Project, shown: Settings, without: Collection[str] = ()) -> None:
    """A widget for each setting that `shown`'s method reads, with the most particular first."""
    names = [name for name in shown.in_use() if name not in ("method", *without)]
    names.sort(key=lambda name: sum(method.reads(name) for method in METHODS.values()))
    with st.container(width=560), st.grid(3, min_column_width=150, vertical_alignment="bottom"):
        for name in names:
            _setting_widget(project, name)


def _setting_widget(project: Project, name: str) -> None:
    """The widget for one field of `Settings`, from its declaration."""
    spec, default = SPECS[name], DEFAULTS[name]

    def draw(widget: Widget, *arguments: Any, **options: Any) -> None:
        bound(
            widget,
            f"setting-{name}",
            getattr(project.settings, name),
            lambda value: project.configure(**{name: value}),
        )(spec.label, *arguments, help=spec.help, **options)

    if spec.choices is not None:
        draw(
            st.selectbox, spec.choices, format_func=lambda choice: PROPAGATIONS.get(choice, choice)
        )
    elif spec.bounds is None:
        draw(st.toggle)
    elif isinstance(default, int):
        draw(st.number_input, *map(int, spec.bounds))
    else:
        step = default / 2 if 0 < default < 0.1 else 0.05
        draw(st.number_input, *map(float, spec.bounds), step=step, format="%g")
