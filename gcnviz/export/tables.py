"""Tables as CSV."""

import numpy as np
import pandas as pd

from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels
from gcnviz.training.run import ROLE_NAMES, Run

# Text that already starts with apostrophes gets one more, so that taking one off is always right.
_FORMULA = r"^(?='*[=+\-@\t\r])(?![+-]?\d+(?:\.\d+)?$)"


def csv_text(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.set_axis(range(table.shape[1]), axis=1)
    for place in safe.select_dtypes(exclude=["number", "bool"]):
        safe[place] = _defused(safe[place])
    # With this line ending, a cell that holds either kind of line break is quoted.
    return safe.to_csv(
        index=False, header=list(_defused(pd.Series(table.columns))), lineterminator="\r\n"
    )


def csv_bytes(table: pd.DataFrame) -> bytes:
    """For downloads. Excel needs a byte order mark to read UTF-8, but only beyond ASCII."""
    text = csv_text(table)
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def _defused(cells: pd.Series) -> pd.Series:
    return cells.astype("string[python]").str.replace(_FORMULA, "'", regex=True)


def predictions_table(run: Run) -> pd.DataFrame:
    """`Run.predictions`, with the source's own columns before each class's probability."""
    table = run.predictions
    first_share = table.shape[1] - run.task.class_count
    own = own_columns(run.graph, taken=list(table.columns))
    return pd.concat([table.iloc[:, :first_share], own, table.iloc[:, first_share:]], axis=1)


def own_columns(graph: Graph, taken: list[str]) -> pd.DataFrame:
    """Titles and the source's columns. A name that is `taken`, in any case, gains `_file`."""
    columns = [(str(name), column.to_numpy()) for name, column in graph.attributes.items()]
    if graph.titles is not None and not any(_repeats(each, graph.titles) for _, each in columns):
        columns.insert(0, ("title", graph.titles))
    used = {name.casefold() for name in taken}
    ours = {"id": graph.ids, "class": graph.class_names(graph.truth)}
    kept = {}
    for name, column in columns:
        if name.casefold() in ours and _repeats(column, ours[name.casefold()]):
            continue
        while name.casefold() in used:
            name += "_file"
        used.add(name.casefold())
        kept[name] = column
    return pd.DataFrame(kept, index=range(graph.node_count))


def _repeats(column: np.ndarray, other: np.ndarray) -> bool:
    first, second = (pd.Series(each, dtype=object).fillna("") for each in (column, other))
    return first.equals(second)


def labels_table(graph: Graph, labels: Labels) -> pd.DataFrame:
    """Every node of known class, in the form that `--labels` and the upload read."""
    table = pd.DataFrame(
        {"id": graph.ids, "class": graph.class_names(graph.truth), "role": ROLE_NAMES[labels.roles]}
    )
    return table[graph.truth != UNKNOWN]
