"""Precision and recall by class."""

from gcnviz.core.scores import Scores
from gcnviz.ui.widgets.html_table import html_table


def class_table(scores: Scores) -> None:
    html_table(
        ["Class", "Nodes", "Precision", "Recall", "F1"],
        (
            [name, f"{nodes:,}", *(f"{share:.0%}" for share in shares)]
            for name, nodes, _, *shares in scores.by_class.itertuples(index=False)
        ),
    )
