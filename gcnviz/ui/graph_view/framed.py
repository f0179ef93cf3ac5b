"""The view as one page of HTML that needs no server, and that page in a notebook's cell."""

import base64
import tomllib
from dataclasses import dataclass
from html import escape

from gcnviz.core.paths import ROOT
from gcnviz.ui.graph_view.bundle import MARKUP, VIEW_STYLES, script, styles
from gcnviz.ui.graph_view.geometry import Geometry
from gcnviz.ui.graph_view.paints import Paint
from gcnviz.ui.graph_view.wire import pack

_KEY = "framed"


@dataclass(frozen=True, eq=False, repr=False)
class FramedView:
    """A notebook draws it when it ends a cell, or is given to `display`."""

    title: str
    html: str
    """A whole page, which loads nothing else."""
    height: int

    @classmethod
    def of(cls, title: str, geometry: Geometry, look: Paint, height: int) -> "FramedView":
        paint = {"key": _KEY, "confirmed": {}, **look.message()}
        options = {
            "key": _KEY,
            "address": _KEY,
            "digest": geometry.digest,
            "height": "100vh",
            "tools": [],
            "camera": _KEY,
            "scale": 1,
            "search": True,
        }
        # As base64, nothing that a user named can be read as markup.
        packed = base64.b64encode(pack(paint) + pack(options) + geometry.packed).decode()
        page = (
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
            f"<style>{_themes()}{styles('framed')}{VIEW_STYLES}</style>"
            f'<body data-packed="{packed}">{MARKUP}'
            f'<script type="module">{script("framed.js")}</script></body></html>'
        )
        return cls(title, page, height)

    def _repr_html_(self) -> str:
        """A frame keeps the notebook's styles and keyboard shortcuts away from the view.

        An untrusted notebook drops the frame, and shows the text within it.
        """
        style = f"display: block; width: 100%; height: {self.height}px; border: 0"
        return (
            f'<iframe title="{escape(self.title)}" style="{style}" '
            f'srcdoc="{escape(self.html)}">'
            "To see this graph, run the cell again or trust the notebook.</iframe>"
        )

    def __repr__(self) -> str:
        return f"<View of {self.title}: a notebook draws it, and `.html` is a page to save>"


def _themes() -> str:
    """The dashboard's light and dark colours, under the names that Streamlit gives them."""
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    themes = {name: config["theme"][name] for name in ("light", "dark")}
    return "".join(
        f':root[data-theme="{name}"] {{ --st-{part}-color: {theme[part + "Color"]} }}'
        for name, theme in themes.items()
        for part in ("primary", "background", "text")
    )
