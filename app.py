"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st

from gcnviz.paths import ROOT
from gcnviz.ui.frame import set_up_page

# Scripts directly in pages/ would be served without this file on a cold deep link.
# They have no icons, since Streamlit would fetch each from Google to use as the favicon.
PAGES = [
    st.Page(f"pages/views/{name}.py", title=title)
    for name, title in (
        ("explore", "Explore"),
        ("edges", "Learned edges"),
        ("derivation", "Derivation"),
        ("compare", "Compare"),
        ("data", "Data"),
    )
    if (ROOT / f"pages/views/{name}.py").exists()
]

set_up_page()
st.navigation(PAGES, position="top").run()
