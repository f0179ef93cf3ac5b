"""What surrounds every page."""

from pathlib import Path

import streamlit as st

from gcnviz.ui.session.workspace import cookie_script
from gcnviz.ui.widgets.watching import begin_page

_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'style.css').read_text(encoding='utf-8')}</style>"
_LOGO = (_HERE / "logo.svg").read_text(encoding="utf-8")
_ICON = _LOGO.replace("0 0 132 32", "0 0 32 32")


def set_up_page() -> None:
    begin_page()
    st.set_page_config(
        page_title="gcnviz", page_icon=_ICON, layout="wide", initial_sidebar_state=280
    )
    st.logo(_LOGO, size="medium")
    with st.container(key="page-setup"):
        st.html(_STYLE + cookie_script(), unsafe_allow_javascript=True)
