"""The two Streamlit components: the view, and the messenger that carries paint to it."""

from collections.abc import Callable, Sequence

import streamlit as st

from gcnviz.ui.graph_view.bundle import MARKUP, VIEW_STYLES, script, styles
from gcnviz.ui.graph_view.geometry import Geometry
from gcnviz.ui.graph_view.paints import Paint
from gcnviz.ui.graph_view.picks import Inbox, Pick, Tool
from gcnviz.ui.graph_view.wire import pack

_view = st.components.v2.component(
    "gcnviz_graph_view",
    html=MARKUP,
    css=VIEW_STYLES,
    js=script("main.js"),
)
_messenger = st.components.v2.component(
    "gcnviz_paint",
    html='<span class="gcnviz-paint"></span>',
    css=styles("messenger"),
    js=script("messenger.js"),
    isolate_styles=False,
)


def graph_view(
    geometry: Geometry,
    *,
    key: str,
    height: int | str = 560,
    tools: Sequence[Tool] = ("inspect",),
    on_pick: Callable[[Pick], object] | None = None,
    camera_group: str | None = None,
    scale: float = 1.0,
    search: bool = True,
) -> None:
    """Draw a graph. Nodes are grey until `paint` is called with the same key.

    `key` must not contain a double underscore. `height` is pixels or a CSS length, such as
    `calc(100vh - 220px)`. The first of `tools` starts active; a toolbar appears if there are
    several. `on_pick` is called once for each pick, in order, before the script reruns, like any
    widget callback; it must not call `st.rerun`. Views with the same `camera_group` pan and zoom
    together. `scale` enlarges edges, nodes and type, for a projector.
    """
    inbox = _inbox(key)
    applied = inbox.applied

    def deliver() -> None:
        if on_pick is not None:
            inbox.deliver(st.session_state.get(key, {}).get("outbox"), geometry, on_pick)

    options = {
        "key": key,
        "address": inbox.address,
        "digest": geometry.digest,
        "height": f"{height}px" if isinstance(height, int) else height,
        "tools": list(tools) if on_pick else [],
        "camera": camera_group or key,
        "scale": scale,
        "search": search,
    }
    # While these bytes stay the same, Streamlit sends the browser only their hash.
    _view(key=key, data=pack(options) + geometry.packed, on_outbox_change=deliver)
    deliver()
    if inbox.applied != applied:  # The callback was interrupted, so this run began too early.
        st.rerun()


def paint(key: str, look: Paint) -> None:
    """Colour the view with this key. It takes no space, and may come before or after the view.

    Call it once a run for each view, from the script or from a ticking fragment. It also tells
    the browser which picks are applied, so build `look` from the state that they changed.
    """
    _messenger(key=f"{key}-paint", data=_message(key, look, ahead=False))


def paint_ahead(key: str, look: Paint) -> None:
    """Like `paint`, and the whole page reruns once the browser has drawn it."""
    _messenger(key=f"{key}-ahead", data=_message(key, look, ahead=True), on_drawn_change=st.rerun)


def _message(key: str, look: Paint, ahead: bool) -> bytes:
    inbox = _inbox(key)
    confirmed = {"address": inbox.address, "number": inbox.applied}
    return pack({"key": key, "confirmed": confirmed, "ahead": ahead, **look.message()})


def _inbox(key: str) -> Inbox:
    return st.session_state.setdefault(f"{key}-inbox", Inbox(key))
