"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st

from gcnviz.ui.session.frame import set_up_page
from gcnviz.ui.session.startup import lifespan

PAGES = {
    "explore": "Explore",
    "edges": "Learned edges",
    "derivation": "Derivation",
    "compare": "Compare",
    "data": "Data",
}


def main() -> None:
    set_up_page()
    # No icons, since Streamlit would fetch each from Google to use as the favicon.
    pages = [st.Page(f"pages/views/{name}.py", title=title) for name, title in PAGES.items()]
    st.navigation(pages, position="top").run()


# Given a script instead of a function, Streamlit would route the first visitor by the files in
# pages/, and skip the frame and the navigation.
app = st.App(main, lifespan=lifespan)
