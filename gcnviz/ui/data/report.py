"""What a graph holds and what loading did: the page's form of `gcnviz info`."""

from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from gcnviz.datasets import describe
from gcnviz.graph import Graph
from gcnviz.palette import colours_of
from gcnviz.ui.html_table import html_table
from gcnviz.ui.text import escaped

_described: WeakKeyDictionary[Graph, dict[str, Any]] = WeakKeyDictionary()


def report(graph: Graph) -> None:
    if graph not in _described:
        _described[graph] = describe(graph)
    facts = _described[graph]
    counts = {name: facts[name] for name in ("nodes", "edges", "features")}
    counts["classes"] = len(facts["classes"])
    tiles = "".join(f"<div><b>{count:,}</b>{name}</div>" for name, count in counts.items())
    notes = "".join(f"<li>{escaped(note)}</li>" for note in facts["notes"])
    with st.container(key="report", gap="xsmall"):
        st.html(f'<div class="gcnviz-counts">{tiles}</div>')
        if graph.derived:
            kinds = {"The file's own": graph.edge_count} | {
                f"From {kind}": count for kind, count in graph.derived_counts().items()
            }
            html_table(["Edges for training", ""], ([k, f"{n:,}"] for k, n in kinds.items()))
        if graph.classes:
            with st.container(key="class-counts"):
                html_table(
                    ["Class", "Nodes"],
                    ([name, f"{count:,}"] for name, count in facts["classes"].items()),
                    colours=colours_of(graph),
                )
        st.html(f'<ul class="gcnviz-notes">{notes}</ul>')
        if graph.credit:
            st.html(f'<div class="gcnviz-meaning">{escaped(graph.credit)}</div>')
