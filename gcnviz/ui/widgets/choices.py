"""Clicks on plain HTML buttons, of which a panel may hold hundreds."""

from collections.abc import Callable, Mapping

import streamlit as st

_KEY = "choices"
_listener = st.components.v2.component(
    "gcnviz_choices",
    js="""
    let send;
    function onClick({ target }) {
      const button = target.closest?.("button[data-choice]");
      if (button) send("choice", button.dataset.choice);
    }
    export default function ({ setTriggerValue }) {
      send = setTriggerValue;
      document.addEventListener("click", onClick);
      return () => document.removeEventListener("click", onClick);
    }
    """,
)


def choice(action: str, *numbers: int, pressed: bool | None = None) -> str:
    """The attributes of a button that calls an action of `listen` with these numbers."""
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    return f'data-choice="{action} {" ".join(map(str, numbers))}"{state}'


def listen(actions: Mapping[str, Callable[..., object]]) -> None:
    """Call it once a page. An action runs before the rerun, like any widget's callback."""

    def act() -> None:
        if chosen := st.session_state[_KEY].get("choice"):
            action, *numbers = chosen.split()
            actions[action](*map(int, numbers))

    _listener(key=_KEY, on_choice_change=act)
