"""Small tables that draw at once, where a data frame's grid would be heavy."""

from collections.abc import Iterable, Sequence

import streamlit as st

from gcnviz.ui.widgets.escaping import escaped


def html_table(
    header: Sequence[object],
    rows: Iterable[Sequence[object]],
    footer: Sequence[object] = (),
    colours: Sequence[str] = (),
) -> None:
    """The first column is a name, after a dot of the row's colour; the rest align right."""
    dots = [f'<span class="gcnviz-swatch" style="background:{each}"></span>' for each in colours]
    body = "".join(_row(row, "td", dots[at] if dots else "") for at, row in enumerate(rows))
    foot = f"<tfoot>{_row(footer, 'td')}</tfoot>" if footer else ""
    st.html(f'<table class="gcnviz-table">{_row(header, "th")}{body}{foot}</table>')


def _row(cells: Sequence[object], tag: str, dot: str = "") -> str:
    name, *values = map(escaped, cells)
    others = "".join(f"<{tag}>{value}</{tag}>" for value in values)
    return f'<tr><{tag} title="{name}">{dot}{name}</{tag}>{others}</tr>'
