"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st

from gcnviz.ui.frame import set_up_page

# Scripts directly in pages/ would be served without this file on a cold deep link.
PAGES = [
    st.Page("pages/views/explore.py", title="Explore", icon=":material/hub:", default=True),
]

set_up_page()
st.navigation(PAGES, position="top").run()
