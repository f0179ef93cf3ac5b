"""The questions about uploaded tables that their columns' roles do not settle."""

import streamlit as st

from gcnviz.core.graph import Graph
from gcnviz.datasets import Roles, Table, derivable
from gcnviz.datasets.tables.derived import SHARED_REFERENCES, TEXT_NEIGHBOURS
from gcnviz.ui.data import session
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.widgets.inputs import bound

_NO_CLASS = "None: I will label the nodes by hand"
_OFFERS = {
    SHARED_REFERENCES: "Joins nodes that cite the same works, even works outside the file.",
    TEXT_NEIGHBOURS: "Joins each node to those whose words are most like its own.",
}
_ABSENT = {"Decide from the data": None, "Add the node": True, "Drop the edge": False}


def class_question(draft: Draft, nodes: Table) -> None:
    def answer(name: str) -> None:
        column = name if name in nodes.columns else None
        session.edit(lambda draft: draft.with_class_column(column))

    is_guess = isinstance(draft.roles, Roles) and draft.roles.class_is_guessed
    bound(st.selectbox, "class-column", draft.class_column or _NO_CLASS, answer)(
        "**Which column holds the classes to predict?**"
        + (" :orange-badge[A guess: please check]" if is_guess else ""),
        [_NO_CLASS, *nodes.columns],
    )


def derived_edge_offers(draft: Draft, roles: Roles, graph: Graph | None) -> None:
    """Until the visitor chooses, the boxes show what was chosen from the data."""
    offered = derivable(roles)
    added = set(graph.derived if graph else ())
    if draft.derived_edges is not None:
        added = set(draft.derived_edges)

    def toggle(kind: str, wanted: bool) -> None:
        added.add(kind) if wanted else added.discard(kind)
        session.choose(derived_edges=tuple(added))

    if not offered:
        return
    with st.container(key="derived", horizontal=True, vertical_alignment="center"):
        st.markdown("**Add edges from**", width="content")
        for kind in offered:
            key = f"derive-{kind.replace(' ', '-')}"
            bound(st.checkbox, key, kind in added, lambda on, kind=kind: toggle(kind, on))(  # type: ignore[misc]
                kind.capitalize(), help=_OFFERS[kind]
            )


def pairing_choices(draft: Draft) -> None:
    """For when the tables were told apart wrongly, or do not list the same nodes."""
    assert draft.tables is not None
    nodes, edges = draft.tables.nodes is not None, draft.tables.edges is not None
    swap = "Swap the two tables" if nodes and edges else None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if nodes and edges:
            chosen = next(text for text, add in _ABSENT.items() if add is draft.add_absent_nodes)
            bound(
                st.selectbox,
                "absent-nodes",
                chosen,
                lambda text: session.choose(add_absent_nodes=_ABSENT[text]),
            )("If an edge names a node that the node table lacks", _ABSENT, width=340)
        st.button(
            swap or f"This table lists {'edges' if nodes else 'nodes'} instead",
            key="swap",
            icon=":material/swap_vert:",
            on_click=lambda: session.choose(swapped=not draft.swapped),
        )
