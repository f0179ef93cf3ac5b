"""networkx graphs, and GML by way of networkx."""

import re
from collections.abc import Mapping
from typing import Any

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import DIRECTED, Rows, Tables


def from_networkx(network: Any) -> Tables:
    name = str(network.name) or "networkx graph"
    return _tables(name, name, network, {node: str(node) for node in network})


def read_gml(file: File) -> Tables:
    import networkx as nx

    # networkx refuses repeated edges unless the graph says that it may have them, and numbers
    # such as 1e-05 unless they have a point.
    text = re.sub(r"^\s*?multigraph +\d", "", decode(file), count=1, flags=re.MULTILINE)
    text = re.sub(r"\bgraph(\s*)\[", r"graph\1[ multigraph 1 ", text, count=1)
    text = re.sub(r'("[^"]*")|(?<=\s)(-?\d+)(?=[eE][-+]?\d+\s)', lambda m: m[1] or m[2] + ".", text)
    try:
        network = nx.parse_gml(text.split("\n"), label=None)
    except (
        nx.NetworkXError,
        ValueError,
        TypeError,
        AttributeError,
        IndexError,
        RecursionError,
    ) as error:
        cause = " ".join(str(error).split())[:200]
        line = re.search(r" at \((\d+), \d+\)$", cause)
        place, cause = (f", line {line[1]}", cause[: line.start()]) if line else ("", cause)
        raise InputError(
            f"{file.name}{place}: the GML is truncated or damaged ({cause})"
        ) from error
    labels = {node: str(label) for node, label in network.nodes(data="label", default="")}
    named = names_are_ids(list(labels.values()))
    return _tables(file.stem, file.name, network, labels if named else {n: str(n) for n in network})


def names_are_ids(names: list[str]) -> bool:
    """GML and Pajek number their nodes, and keep the user's ids in labels."""
    return len({name.strip() for name in names} - {""}) == len(names)


def spread_vectors(record: Mapping[Any, Any]) -> dict[Any, Any]:
    """A node's attributes, with a column for each entry of a vector of numbers."""
    spread = {}
    for name, value in record.items():
        value = value.tolist() if hasattr(value, "tolist") else value
        is_vector = isinstance(value, list | tuple) and len(value) > 1
        is_vector = is_vector and all(isinstance(each, int | float) for each in value)
        if is_vector and headers.key(str(name)) not in (*headers.REFERENCES, "id", "pos"):
            spread.update({f"{name}[{index}]": each for index, each in enumerate(value)})
        else:
            spread[name] = value
    return spread


def _tables(name: str, where: str, network: Any, ids: dict[Any, str]) -> Tables:
    limits.NODES.check(len(network), where)
    limits.EDGES.check(network.number_of_edges(), where)
    nodes, edges = Rows(where, "node", ["id"]), Rows(where, "edge", ["source", "target"])
    for number, (node, data) in enumerate(network.nodes(data=True), start=1):
        own = {("id attribute" if key == "id" else key): value for key, value in data.items()}
        nodes.add(number, spread_vectors(own) | {"id": ids[node]})
    for number, (source, target, data) in enumerate(network.edges(data=True), start=1):
        edges.add(number, data | {"source": ids[source], "target": ids[target]})
    return Tables(name, nodes.table(), edges.table(), (DIRECTED,) if network.is_directed() else ())
