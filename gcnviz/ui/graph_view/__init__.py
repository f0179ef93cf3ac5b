"""The canvas that every page draws graphs on. It only draws and picks.

Geometry is large and rarely changes; paint is small and changes often. Send the first with
`graph_view`, outside any ticking fragment, and the second with `paint`, from anywhere:

    geometry = Geometry.of(graph, layout(graph))  # cache this
    graph_view(geometry, key="explore", tools=("inspect", "add", "remove"), on_pick=apply)
    paint("explore", Paint(Colouring.by_class(predicted, graph), roles=roles))
"""

from typing import TYPE_CHECKING, Any

from gcnviz.ui.graph_view.geometry import Geometry
from gcnviz.ui.graph_view.paints import Caption, Colouring, Field, Focus, Overlay, Paint
from gcnviz.ui.graph_view.picks import Pick, Tool

if TYPE_CHECKING:
    from gcnviz.ui.graph_view.component import graph_view, paint, paint_ahead

__all__ = [
    "Caption",
    "Colouring",
    "Field",
    "Focus",
    "Geometry",
    "Overlay",
    "Paint",
    "Pick",
    "Tool",
    "graph_view",
    "paint",
    "paint_ahead",
]


def __getattr__(name: str) -> Any:
    # Deferred, so that a notebook can draw without Streamlit.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gcnviz.ui.graph_view import component

    return getattr(component, name)
