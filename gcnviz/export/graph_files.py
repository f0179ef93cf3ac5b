"""GraphML and GEXF, with the positions and colours in the forms that Gephi reads."""

import io
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gcnviz.core.graph import Role
from gcnviz.core.origins import LEARNED
from gcnviz.drawing import palette
from gcnviz.drawing.figures.captions import caption
from gcnviz.drawing.figures.drawing import Capacity, Drawing
from gcnviz.drawing.figures.templating import xml_text
from gcnviz.export.tables import own_columns
from gcnviz.training.run import ROLE_NAMES

if TYPE_CHECKING:
    import networkx as nx

CAPACITY = Capacity(nodes=200_000, edges=1_000_000)

_SPACING = 30
_FEWEST_LEARNED = 1_000
# Names that mean something to Gephi or networkx, or that the edges use.
_RESERVED = (
    "id", "z", "r", "g", "b", "xpos", "ypos", "d3", "viz", "pid", "parents", "spells", "slices",
    "start", "end", "weight", "kind", "original", "theta", "caption",
)  # fmt: skip


def graphml(drawing: Drawing) -> bytes:
    import networkx as nx

    stream = io.BytesIO()
    # Gephi takes a key with networkx's default id d3 for the label, whatever its name.
    nx.write_graphml_xml(_network(drawing), stream, named_key_ids=True)
    return stream.getvalue()


def gexf(drawing: Drawing) -> bytes:
    import networkx as nx

    network, stream = _network(drawing), io.BytesIO()
    for _, data in network.nodes(data=True):
        position = {"x": data.pop("x"), "y": data.pop("y"), "z": 0.0}
        data["viz"] = {
            "position": position,
            "size": data.pop("size"),
            "color": _rgb(data.pop("color")),
        }
    for *_, data in network.edges(data=True):
        if data.get("kind") == LEARNED:
            data["viz"] = {"color": _rgb(palette.LEARNED)}
    network.name = network.graph["caption"]  # The one place where networkx will write it.
    nx.write_gexf(network, stream)
    return stream.getvalue()


def _rgb(colour: str) -> dict[str, float]:
    return dict(zip("rgba", [*bytes.fromhex(colour[1:]), 1.0], strict=True))


def _network(drawing: Drawing) -> "nx.Graph":
    import networkx as nx

    graph = drawing.graph
    CAPACITY.check(graph, "A graph file")
    edges = drawing.edges[drawing.edges["kind"] != LEARNED]
    # LDS gives ten times as many pairs a small θ, which would bury the graph.
    learned = drawing.strongest_learned(max(len(edges), _FEWEST_LEARNED))
    edges = pd.concat([edges, learned])
    description = caption(graph, drawing.run)
    if len(learned):
        total = len(drawing.of_kind(LEARNED))
        description += f" The file holds the strongest {len(learned):,} of {total:,} learned pairs."
    ids = np.array([xml_text(each) for each in graph.ids], dtype=object)
    network = nx.Graph(caption=xml_text(description))
    network.add_nodes_from(zip(ids, _records(_node_table(drawing)), strict=True))
    ends = ids[edges.pop("source")], ids[edges.pop("target")]
    network.add_edges_from(zip(*ends, _records(edges), strict=True))
    return network


def _node_table(drawing: Drawing) -> pd.DataFrame:
    graph, run, roles = drawing.graph, drawing.run, drawing.labels.roles
    x, y = (drawing.positions.T.astype(float) - 0.5) * _SPACING * max(graph.node_count**0.5, 20)
    table = pd.DataFrame(
        {
            "label": graph.titles,
            "class": graph.class_names(graph.truth),
            "role": np.where(roles == Role.NONE, "", ROLE_NAMES[roles]),
            "x": x.round(2),
            "y": -y.round(2),  # Gephi's y runs upwards.
            "size": np.where(roles == Role.TRAIN, 10.0, 6.0),
            "color": drawing.colours,
        }
    )
    if run is not None:
        table = table.join(run.predictions[["predicted", "confidence"]])
    own = own_columns(graph, taken=[*table.columns, *_RESERVED])
    return table.join(own.astype("string").rename(columns=xml_text))


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain Python values, with the missing ones left out."""
    for name in table.select_dtypes("float32"):
        # By way of text, a 32-bit 0.1 stays 0.1 and does not become 0.10000000149.
        table[name] = table[name].to_numpy().astype(str).astype(float)
    return [
        {
            name: xml_text(value) if isinstance(value, str) else value
            for name, value in row.items()
            if value != ""
        }
        for row in table.astype(object).where(table.notna(), "").to_dict("records")
    ]
