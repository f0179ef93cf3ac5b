"""The rows that `gcnviz compare --json` prints, as one flat table."""

from typing import Any

import pandas as pd

from gcnviz.experiments import report
from gcnviz.experiments.results import Results

_NESTED = (
    "settings",
    "by_seed",
    "by_class",
    "difference",
    "same_label_gcn",
    "same_label_difference",
)
_COUNTS = ("labels_per_class", "labels_fitted", "labels_stopping", "test_nodes")


def summary_table(results: Results) -> pd.DataFrame:
    sweep = results.sweep
    rows = [results.row(each, who) for each in sweep.conditions for who in sweep.asked_for]
    table = pd.DataFrame([_flat(record) for record in results.summary()])
    last = {"error": table.pop("error"), "remark": [report.line(results, row)[1] for row in rows]}
    # A missing answer would otherwise be NaN, which counts as true.
    answers = dict.fromkeys(table.filter(regex="difference_within_noise$"), "boolean")
    return table.assign(**last).astype(dict.fromkeys(_COUNTS, "Int64") | answers)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    flat = {name: value for name, value in record.items() if name not in _NESTED}
    for name in ("difference", "same_label_difference"):
        flat |= {f"{name}_{part}": value for part, value in (record.get(name) or {}).items()}
    if gcn := record.get("same_label_gcn"):
        flat |= {f"same_label_gcn_{part}": gcn.get(part) for part in ("test_accuracy", "macro_f1")}
    for each in record.get("by_class", ()):
        flat |= {f"{part}({each['class']})": each[part] for part in ("precision", "recall")}
    return flat | record["settings"]
