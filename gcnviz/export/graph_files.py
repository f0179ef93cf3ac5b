"""GraphML and GEXF, with the positions and colours in the forms that Gephi reads."""

import io
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gcnviz import palette
from gcnviz.export.drawing import ADDED, FAINTEST_THETA, LEARNED, Capacity, Drawing
from gcnviz.export.templating import xml_text
from gcnviz.export.wording import caption
from gcnviz.graph import Role
from gcnviz.runs.run import ROLE_NAMES

if TYPE_CHECKING:
    import networkx as nx

CAPACITY = Capacity(nodes=200_000, edges=1_000_000)

_SPACING = 30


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
    nx.write_gexf(network, stream)
    return stream.getvalue()


def _rgb(colour: str) -> dict[str, float]:
    return dict(zip("rgba", [*bytes.fromhex(colour[1:]), 1.0], strict=True))


def _network(drawing: Drawing) -> "nx.Graph":
    import networkx as nx

    graph = drawing.graph
    CAPACITY.check(graph, "A graph file")
    ids = np.array([xml_text(each) for each in graph.ids], dtype=object)
    network = nx.Graph(name=xml_text(graph.name), description=xml_text(caption(graph, drawing.run)))
    network.add_nodes_from(zip(ids, _records(_node_table(drawing)), strict=True))
    edges = drawing.edges
    edges = edges[(edges["kind"] != LEARNED) | (edges["weight"] >= FAINTEST_THETA)]
    table = edges.drop(columns=["source", "target"])
    table["original"] = ~table["kind"].isin([ADDED, LEARNED])
    ends = ids[edges["source"]], ids[edges["target"]]
    network.add_edges_from(zip(*ends, _records(table), strict=True))
    return network


def _node_table(drawing: Drawing) -> pd.DataFrame:
    graph, run = drawing.graph, drawing.run
    x, y = (drawing.positions.T - 0.5) * _SPACING * max(graph.node_count**0.5, 20)
    table = pd.DataFrame(
        {
            "label": graph.ids if graph.titles is None else graph.titles,
            "class": graph.class_names(graph.truth),
            "role": ROLE_NAMES[drawing.labels.roles],
            "x": x.round(2),
            "y": -y.round(2),  # Gephi's y runs upwards.
            "size": np.where(drawing.labels.roles == Role.TRAIN, 10.0, 6.0),
            "color": drawing.colours,
        }
    )
    return table if run is None else table.join(run.predictions[["predicted", "confidence"]])


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain Python values, with the missing ones left out."""
    # By way of text, a 32-bit 0.1 stays 0.1 and does not become 0.10000000149.
    table = table.assign(
        **{
            name: table[name].to_numpy().astype(str).astype(float)
            for name in table.select_dtypes("float32")
        }
    )
    return [
        {
            name: xml_text(value) if isinstance(value, str) else value
            for name, value in row.items()
            if value is not None and value == value
        }
        for row in table.to_dict("records")
    ]
