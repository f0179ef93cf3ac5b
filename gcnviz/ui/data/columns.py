"""The uploaded tables: their first rows, and the role of each column."""

import math

import streamlit as st

from gcnviz.core.phrases import count_of
from gcnviz.datasets import EDGE_ROLES, NODE_ROLES, Roles, Table
from gcnviz.datasets.tables.table import Column
from gcnviz.ui.data import session
from gcnviz.ui.data.draft import Side
from gcnviz.ui.widgets.escaping import escaped, plain
from gcnviz.ui.widgets.inputs import bound, row

_COLUMNS_A_PAGE, _PREVIEW_ROWS, _LONGEST_VALUE = 12, 50, 200


def table_card(side: Side, table: Table, roles: Roles) -> None:
    names = list(table.columns)
    with st.container(key=f"table-{side}", border=True, gap="xsmall"):
        with row(wrap=False):
            st.markdown(
                f"**{side.title()}** &nbsp; :small[:gray[{plain(table.where)} · "
                f"{count_of(len(table), 'row')} · {count_of(len(names), 'column')}]]",
                width="stretch",
            )
            preview = st.toggle("First rows", key=f"preview-{side}")
        rows = st.container(gap=None)
        pages, page = math.ceil(len(names) / _COLUMNS_A_PAGE), 1
        if pages > 1:
            page = st.pagination(pages, key=f"columns-{side}-{pages}")
        shown = names[(page - 1) * _COLUMNS_A_PAGE : page * _COLUMNS_A_PAGE]
        with rows:
            if preview:
                cells = table.cells.iloc[:_PREVIEW_ROWS][shown].rename_axis(table.unit)
                st.dataframe(cells, height=min(240, 32 + 28 * len(cells)), row_height=28)
                st.space("xxsmall")
            for name in shown:
                _column_row(side, table.columns[name], names.index(name), roles)


def _column_row(side: Side, column: Column, place: int, roles: Roles) -> None:
    def give(role: str) -> None:
        session.edit(lambda draft: draft.with_role(side, column.name, role))

    meanings = NODE_ROLES if side == "nodes" else EDGE_ROLES
    role = getattr(roles, side).get(column.name)
    reason = roles.left_out.get(column.name) if side == "nodes" else None
    meaning = f"Left out, as {reason}" if reason else meanings.get(role, "")
    blank = len(column.codes) - column.filled
    counts = f"{column.distinct:,} different" + (f", {blank:,} blank" if blank else "")
    values = " · ".join(value[:_LONGEST_VALUE] for value in column.sample[:8])
    with row(key=f"column-{side}-{place}", wrap=False):
        st.html(
            f'<div class="gcnviz-column"><p><b>{escaped(column.name)}</b> <small>{counts}</small>'
            f"</p><p>{escaped(values) or '&nbsp;'}</p></div>"
        )
        bound(st.selectbox, f"role-{side}-{place}", role, give)(
            f"Role of {plain(column.name)}", meanings, label_visibility="collapsed", width=125
        )
        st.html(f'<div class="gcnviz-meaning">{escaped(meaning)}</div>', width=175)
