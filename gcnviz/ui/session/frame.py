"""What surrounds every page."""

from pathlib import Path

import streamlit as st

from gcnviz.ui.session.workspace import COOKIE, current_workspace
from gcnviz.ui.widgets.watching import begin_page

_HERE = Path(__file__).parent
_STYLE = "".join((_HERE / name).read_text(encoding="utf-8") for name in ("style.css", "tab.css"))
_LOGO = (_HERE / "logo.svg").read_text(encoding="utf-8")
_ICON = _LOGO.replace("0 0 132 32", "0 0 32 32")
_NO_COOKIE = (
    "This browser is not keeping gcnviz's cookie, so it will not find your work after a reload. "
    "Copy your recovery key from the Data page, or download a saved file. Click to dismiss."
)
_tab = st.components.v2.component("gcnviz_tab", js=(_HERE / "tab.js").read_text(encoding="utf-8"))


def set_up_page() -> None:
    begin_page()
    st.set_page_config(
        page_title="gcnviz", page_icon=_ICON, layout="wide", initial_sidebar_state=280
    )
    st.logo(_LOGO, size="medium")
    with st.container(key="page-setup"):
        st.html(f"<style>{_STYLE}</style>", unsafe_allow_javascript=True)
        data = {"name": COOKIE, "token": current_workspace().token, "warning": _NO_COOKIE}
        _tab(key="browser-tab", data=data, on_reconnected_change=lambda: None)
