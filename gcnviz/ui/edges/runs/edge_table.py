"""The edges in the picture as a sortable table. Rows that are ticked stand out in the picture."""

import zlib
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.analysis.edges.summary import class_agreement
from gcnviz.core.edges import Theta
from gcnviz.projects.project import Project
from gcnviz.ui.edges.runs.state import Changes, RunView
from gcnviz.ui.widgets.inputs import csv_button, remembered, row

_MOST_ROWS = 5000
_COLUMNS = {
    "θ": st.column_config.NumberColumn(format="%.4g", width=62),
    **{name: st.column_config.TextColumn(width=72) for name in ("From", "To", "Classes", "Damage")},
}


def edge_table(project: Project, view: RunView, changes: Changes, height: int) -> Theta:
    """With a node selected, it lists that node's pairs whatever their θ. Returns those ticked."""
    if project.selected is not None:
        changes = _at_node(view, project.selected)
    groups = {"Added": changes.added, "Weakened": changes.weakened, "Kept": changes.kept}
    with st.container(key="edge-list", gap="xsmall"):
        with row():
            remembered(st.segmented_control, view, "listed", "edges-")(
                "Edges to list",
                groups,
                format_func=lambda name: f"{name} {len(groups[name]):,}",
                required=True,
                label_visibility="collapsed",
            )
            everything = groups[view.listed]
            csv_button(f"{view.listed.lower()}-edges.csv", lambda: _for_download(view, everything))
        listed = everything[:_MOST_ROWS]
        # Row numbers mean other pairs once the rows change, so the key changes with them.
        rows = st.dataframe(
            _for_display(view, listed),
            key=f"edge-table-{zlib.crc32(listed.keys.tobytes())}",
            height=height,
            row_height=28,
            hide_index=True,
            on_select="rerun",
            placeholder="",
            column_config=_COLUMNS,
            alt=f"{view.listed} edges",
        ).selection.rows
        if len(listed) < len(everything):
            st.caption(f"The first {_MOST_ROWS:,} are listed. The CSV has them all.")
    return listed[np.isin(np.arange(len(listed)), rows)]


def _at_node(view: RunView, node: int) -> Changes:
    changes = view.changes(np.arange(view.run.graph.node_count) == node)
    return replace(changes, added=view.theta.at_node(node).strongest_new())


def _for_display(view: RunView, pairs: Theta) -> pd.DataFrame:
    agreement = class_agreement(pairs, view.run.graph.truth)
    table = pd.DataFrame(
        {
            "θ": pairs.values,
            "From": view.name_of(pairs.sources),
            "To": view.name_of(pairs.targets),
            "Classes": np.select(agreement, ["same", "different"], ""),
        }
    )
    damage = _damage(view, pairs)
    return table.assign(Damage=damage) if (damage != "").any() else table


def _for_download(view: RunView, pairs: Theta) -> pd.DataFrame:
    graph = view.run.graph
    return pd.DataFrame(
        {
            "source": graph.ids[pairs.sources],
            "target": graph.ids[pairs.targets],
            "theta": pairs.values,
            "source_class": graph.class_names(graph.truth[pairs.sources]),
            "target_class": graph.class_names(graph.truth[pairs.targets]),
            "damage": _damage(view, pairs),
            "kind": view.run.origins.kinds(pairs),
        }
    )


def _damage(view: RunView, pairs: Theta) -> np.ndarray:
    kinds = pairs.among(view.run.origins.deleted), pairs.among(view.run.origins.random)
    return np.select(kinds, ["deleted", "random"], "")
