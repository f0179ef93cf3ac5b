"""What a graph holds and what loading did: the page's form of `gcnviz info`."""

import streamlit as st

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of
from gcnviz.datasets import describe
from gcnviz.drawing.palette import colours_of
from gcnviz.ui.widgets.escaping import escaped
from gcnviz.ui.widgets.html_table import html_table

_described = cached_on_owner(describe)


def graph_summary(graph: Graph) -> None:
    facts = _described(graph)
    sizes = {noun: facts[f"{noun}s"] for noun in ("node", "edge", "feature")}
    counts = (
        count_of(size, noun) for noun, size in (sizes | {"class": len(graph.classes)}).items()
    )
    tiles = "".join("<div><b>{}</b>{}</div>".format(*each.split()) for each in counts)
    notes = "".join(f"<li>{escaped(note)}</li>" for note in facts["notes"])
    with st.container(key="report", gap="xsmall"):
        st.html(f'<div class="gcnviz-counts">{tiles}</div>')
        if graph.derived:
            kinds = {"The file's own": graph.edge_count} | {
                f"From {kind}": size for kind, size in graph.derived_counts().items()
            }
            html_table(["Edges for training", ""], ([k, f"{n:,}"] for k, n in kinds.items()))
        if graph.classes:
            with st.container(key="class-counts"):
                html_table(
                    ["Class", "Nodes"],
                    ([name, f"{size:,}"] for name, size in facts["classes"].items()),
                    colours=colours_of(graph),
                )
        st.html(f'<ul class="gcnviz-notes">{notes}</ul>')
        if graph.credit:
            st.html(f'<div class="gcnviz-meaning">{escaped(graph.credit)}</div>')
