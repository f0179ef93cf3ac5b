"""Showing users' text as text. Ids, titles, class names and error messages all go through here."""

import html
import re
from typing import Literal

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, emoji and arrows are found after escapes are read, so these need an invisible break.
_STARTS_A_PATTERN = re.compile(r"(?<=[:@<>~=-])(?=\S)|(?<=www)(?=\.)", re.IGNORECASE)


def plain(text: object) -> str:
    """For wherever Streamlit reads Markdown: labels, captions, help, and options of pills."""
    broken = _STARTS_A_PATTERN.sub("\N{WORD JOINER}", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", broken)


def escaped(text: object) -> str:
    """For HTML, and for Plotly, which reads tags in its text."""
    return html.escape(str(text), quote=False).replace('"', "&#34;")


def notice(text: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    """A compact message that is never read as Markdown."""
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="gcnviz-notice {kind}" role="{role}">{escaped(text)}</div>')
