"""A pyvis network as one HTML page that makes no request and shows users' text as text."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from gcnviz.drawing.figures.templating import TEMPLATES

Item = dict[str, Any]
"""A node or an edge, as vis-network's options of plain Python values."""


def network_page(nodes: Sequence[Item], edges: Sequence[Item], template: str, **page: Any) -> str:
    """`template` extends `network.html`, and `page` holds the values that it reads."""
    from pyvis.network import Network  # It imports IPython, which is slow.

    network = Network()
    # `add_node` and `add_edge` search all that came before, which is quadratic.
    network.nodes, network.edges = list(nodes), list(edges)
    # pyvis's own template calls CDNs and may write tooltips as HTML.
    network.templateEnv = TEMPLATES
    network.path = TEMPLATES.from_string(
        f"{{% extends {json.dumps(template)} %}}", {"page": page, "library": _library()}
    )
    return network.generate_html()


@cache
def _library() -> str:
    script = files("pyvis") / "templates/lib/vis-9.1.2/vis-network.min.js"
    return script.read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]
