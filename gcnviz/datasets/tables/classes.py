"""Class names from a column, and other columns that would give them away."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.decoding import loose, plain
from gcnviz.datasets.tables.numerals import MISSING
from gcnviz.datasets.tables.table import Column

SHORTEST_WORD = 4


def class_names(column: Column) -> tuple[np.ndarray, list[str]]:
    """Each row's class or None, with one spelling for each class, and notes on what was merged."""
    missing = _missing(column)
    names = [None if text in missing else plain(text) for text in column.values]
    sizes: Counter[str] = Counter()
    for name, size in zip(names, np.bincount(column.codes), strict=True):
        if name is not None:
            sizes[name] += size
    spellings = _spellings(sizes)
    notes = [
        f"Merged the class {quoted(name)} into {quoted(usual)}."
        for name, usual in spellings.items()
        if name != usual
    ]
    if written := sorted(missing - {""}):
        notes.append(f"Read {listed(written)} in column {quoted(column.name)} as no class.")
    merged = np.array([name and spellings[name] for name in names], dtype=object)
    return merged[column.codes], notes


def check_classes(column: Column) -> None:
    """Refuse a column that names rows instead of grouping them."""
    where = f"{column.table.where}, column {quoted(column.name)}"
    if names_rows(column):
        filled = np.flatnonzero(~column.blank)
        raise InputError(
            f"{where}: {column.distinct:,} different values in {count_of(column.filled, 'row')}, "
            f"from {column.table.place(filled[0])} on ({listed(column.sample[:3])}), cannot be "
            "classes; "
            "choose a column whose values repeat"
        )
    limits.CLASSES.check(column.distinct, where)


def names_rows(column: Column) -> bool:
    """Whether nearly every value is different. A few labels, each of its own class, are not."""
    rows = len(column.codes)
    many = column.filled == rows or column.filled > max(20, min(rows / 2, 200))
    return many and column.distinct >= max(3, 0.9 * column.filled)


def restates(column: Column, classes: tuple[str, ...], truth: np.ndarray) -> bool:
    """Whether a column's values all but tell the class of the nodes that have one."""
    both = (truth != UNKNOWN) & ~column.blank
    values, truth = column.codes[both], truth[both]
    sizes = np.bincount(truth)
    if np.count_nonzero(sizes) < 2:
        return False
    pairs, amounts = np.unique(values * len(classes) + truth, return_counts=True)
    value_of, class_of = np.divmod(pairs, len(classes))
    spelled = zip(column.values[value_of], class_of, strict=True)
    if all(loose(value) == loose(classes[index]) for value, index in spelled):
        return True
    commonest = np.zeros(len(column.values), np.int64)
    np.maximum.at(commonest, value_of, amounts)
    distinct = np.count_nonzero(commonest)
    # Values that seldom repeat tell the class only by telling the node.
    if 2 * distinct > len(values):
        return False
    if len(values) - commonest.sum() <= 0.05 * (len(values) - sizes.max()):
        return True
    # One column of a one-hot encoding: a value that all of one class has, and no other node.
    exclusive = (amounts == np.bincount(values)[value_of]) & (amounts == sizes[class_of])
    return distinct == 2 and bool((exclusive & (amounts >= 5)).any())


def _missing(column: Column) -> set[str]:
    missing = {text for text in column.values if text.lower() in MISSING}
    others = pd.Series([text for text in column.values if text not in missing], dtype=object)
    # Among codes such as EU and AS, NA is one more code.
    if len(others) > 1 and others.str.fullmatch("[A-Z]{2}").all():
        missing.discard("NA")
    return missing


def _spellings(sizes: Counter[str]) -> dict[str, str]:
    """The usual spelling of each name. Short codes (AA, Aa, aa) stay apart unless one is rare."""
    groups = defaultdict(list)
    for name in sorted(sizes, key=lambda name: (-sizes[name], name)):
        groups[loose(name)].append(name)
    return {
        name: names[0] if len(key) >= SHORTEST_WORD or 5 * sizes[name] <= sizes[names[0]] else name
        for key, names in groups.items()
        for name in names
    }
