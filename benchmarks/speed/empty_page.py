"""The least that a Streamlit page can do: the yardstick for opening, clicking and drawing."""

import streamlit as st

st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.button("Rerun", key="rerun")
st.text(st.session_state["runs"])
