"""Two views of a 20 by 20 grid, for test_graph_view.py. Node 20y + x is in column x of row y."""

import time

import numpy as np
import streamlit as st

from gcnviz.core.graph import Role
from gcnviz.drawing.palette import class_colours
from gcnviz.ui.graph_view import (
    Caption,
    Colouring,
    Field,
    Geometry,
    Overlay,
    Paint,
    graph_view,
    paint,
)

MARKUP = "<img src=x onerror=alert(1)> **Zoë**"
NODES = np.arange(400)

st.set_page_config(layout="wide")
state = st.session_state
log = state.setdefault("log", [])
roles = state.setdefault("roles", np.zeros(400, int))
with st.container(horizontal=True):
    ticking, slow, mirrored, other = map(st.checkbox, ["Tick", "Slow", "Mirror", "Other graph"])
    crowded, named = map(st.checkbox, ["Crowd", "Names"])

positions = np.column_stack([NODES % 20, NODES // 20]) / 19
sources = NODES[NODES % 20 < 19]
geometry = Geometry(
    "other" if other else "grid",
    1 - positions
    if mirrored
    else np.where(NODES[:, None] < 399, positions / 8, 1)
    if crowded
    else positions,
    sources,
    sources + 1,
    np.array([f"n{node}" for node in NODES]),
    np.array([MARKUP if node == 210 else None for node in NODES]),
)
classes = (NODES % 20 >= 5).astype(int)
names = ["Left", MARKUP]


def apply(pick):
    log.append(f"{pick.tool}:{','.join(map(str, pick.nodes))}")
    if pick.tool == "inspect":
        state["selected"] = next(iter(pick.nodes), None)
    else:
        roles[pick.nodes] = Role.TRAIN if pick.tool == "add" else Role.NONE


@st.fragment(run_every=0.1 if ticking else None)
def repaint():
    state["ticks"] = state.get("ticks", 0) + ticking
    look = Paint(
        Colouring(classes, class_colours(2), names),
        roles=roles,
        selected=state.get("selected"),
        ringed=NODES[::2] if crowded else [state["ticks"] % 20],
        captions=[Caption("coarse", 0.5, 0.5, 0.5), Caption("fine", 0.5, 0.5, 0.1)]
        if named
        else [],
        fields=[Field("Class", classes, names)],
        overlays=[Overlay("Learned", np.array([42]), np.array([62]))],
    )
    paint("left", look)


if slow:
    time.sleep(0.3)
left, right = st.columns(2)
with left:
    repaint()
    tools = ("inspect", "add", "remove")
    graph_view(geometry, key="left", tools=tools, on_pick=apply, camera_group="pair")
with right:
    graph_view(geometry, key="right", camera_group="pair")
    paint("right", Paint(Colouring.by_value(positions[:, 0], 0, 1, "Across")))
st.text(" ".join(["log", *log]))
