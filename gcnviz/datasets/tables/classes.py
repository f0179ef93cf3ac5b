"""Class names from a column, and other columns that would give them away."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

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
_NO_CLASS = re.compile(
    r"\?+|unknown|undecided|unassigned|missing|tbd|todo|(un|not?)[ _-]?(yet )?"
    r"(label(l?ed)?|class|screened|reviewed|annotated)"
)


def class_names(column: Column, real: Collection[str] = ()) -> tuple[np.ndarray, list[str]]:
    """Each row's class or None, with one spelling for each class, and notes on what was merged.

    The `real` names are classes, even if they look like a way of saying that there is none.
    """
    missing, several = _missing(column) - set(real), _several(column) - set(real)
    names = [None if text in missing or text in several else plain(text) for text in column.values]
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
    if several:
        rows = np.flatnonzero(pd.Index(column.values).isin(several)[column.codes])
        notes.append(
            f"In column {quoted(column.name)}, several classes share a cell "
            f"({quoted(column.texts[rows[0]])} on {column.table.place(rows[0])}). A node has one "
            f"class, so this leaves {count_of(len(rows), 'node')} without any."
        )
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
    missing = {text for text in column.values if _says_none(text.lower())}
    # A dash is a class only beside a plus.
    if "+" not in column.values:
        missing |= {text for text in column.values if not text.strip("-–—")}
    others = pd.Series([text for text in column.values if text not in missing], dtype=object)
    # Among codes such as EU and AS, NA is one more code.
    if len(others) > 1 and others.str.fullmatch("[A-Z]{2}").all():
        missing.discard("NA")
    # Beside classes numbered from 0 or 1, -1 is scikit-learn's mark for none. Beside 1 alone, it
    # is the other class.
    numbers = {text: plain(text) for text in others}
    rest = set(numbers.values()) - {"-1"}
    if len(rest) > 1 and not any(name.startswith("-") for name in rest):
        missing |= {text for text, number in numbers.items() if number == "-1"}
    return missing


def _says_none(text: str) -> bool:
    return text in MISSING or bool(_NO_CLASS.fullmatch(text))


def _several(column: Column) -> set[str]:
    """The values that list classes. A comma lists only classes that are also seen alone."""
    parts = {
        text: [loose(part) for part in re.split("[;|]", text) if part.strip()]
        for text in column.values
    }
    uses = Counter(part for each in parts.values() for part in set(each))
    return {
        text
        for text, each in parts.items()
        if (len(each) > 1 and max(uses[part] for part in each) > 1)
        or (
            "," in text
            and not column.is_numeric
            and all(uses[loose(part.strip(" []'\""))] for part in text.split(","))
        )
    }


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
