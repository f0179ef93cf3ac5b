"""Features from a node table's columns: fitted to one table, and applied to the rows of another."""

from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.featuriser import Categories, Featuriser
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.tables.numerals import MISSING
from gcnviz.datasets.tables.table import Column, Table
from gcnviz.features.scaling import apply_numbers, compact, fit_matrix, fit_measurements
from gcnviz.features.words import apply_words, fit_words

FEWEST_COUNT_COLUMNS = 50
"""Fewer numeric columns than this are measurements, however many zeros they hold."""


class Fit:
    """The `featuriser` fitted to these columns, their features' `blocks` and `names`, and notes."""

    def __init__(self, texts: list[Column], numbers: list[Column], groups: list[Column]) -> None:
        self.featuriser = Featuriser()
        self.blocks: list[sp.csr_array] = []
        self.names: list[str] = []
        self.notes: list[str] = []
        kinds = {self._words: texts, self._numbers: numbers, self._groups: groups}
        for add, columns in kinds.items():
            if columns:
                add(columns, tuple(column.name for column in columns))

    def _words(self, columns: list[Column], names: tuple[str, ...]) -> None:
        if (fitted := fit_words(names, _texts(columns))) is None:
            self.notes.append(f"Found no words to use in {listed(names)}.")
            return
        words, values = fitted
        self.featuriser, self.blocks = Featuriser(words), [values]
        self.names += words.vocabulary
        size = count_of(len(words.vocabulary), "word")
        self.notes.append(f"Features: TF-IDF of {size} from {listed(names)}.")
        if wordless := int((np.diff(values.indptr) == 0).sum()):
            self.notes.append(f"{count_of(wordless, 'node')} with none of those words.")

    def _numbers(self, columns: list[Column], names: tuple[str, ...]) -> None:
        values = np.column_stack([column.numbers for column in columns])
        given, names = names, tuple(name for column in columns for name in _spread(column))
        if len(names) >= FEWEST_COUNT_COLUMNS:
            numbers, scaled, notes = fit_matrix(values, columns[0].table.where)
            self.notes += [f"Features: {listed(names, 3)}.", *notes]
        else:
            scaled = apply_numbers(numbers := fit_measurements(values), values)
            self.notes.append(f"Features: {listed(names)}, standardised.")
            if (blank := np.isnan(values)).any():
                self.notes.append(
                    f"Filled {count_of(blank.sum(), 'blank measurement')} with the column's mean, "
                    f"in {listed(np.array(names, object)[blank.any(axis=0)])}."
                )
        self.featuriser = replace(self.featuriser, numbers=replace(numbers, columns=given))
        self.blocks.append(scaled)
        self.names += names

    def _groups(self, columns: list[Column], names: tuple[str, ...]) -> None:
        fitted = [Categories(c.name, tuple(sorted(set(_keys(c)) - {""}))) for c in columns]
        for column, each in zip(columns, fitted, strict=True):
            where = f"{column.table.where}, column {quoted(column.name)}"
            limits.FEATURES.check(len(each.values), where)
            self.blocks.append(_one_hot(each, column))
            self.names += [f"{column.name} = {value}" for value in each.values]
        self.featuriser = replace(self.featuriser, categories=tuple(fitted))
        self.notes.append(f"Features: {listed(names)}, one for each value.")


def featurise(featuriser: Featuriser, table: Table) -> sp.csr_array:
    """The features of new rows. Words and categories that were not fitted count for nothing."""
    blocks = []
    if words := featuriser.words:
        # A new export may lack keywords or abstracts, but not all of the text.
        present = [column for name in words.columns for column in table.called(name)[:1]]
        blocks.append(apply_words(words, _texts(present or [table.find(words.columns[0])])))
    if numbers := featuriser.numbers:
        columns = map(table.find, numbers.columns)
        blocks.append(apply_numbers(numbers, np.column_stack([c.numbers for c in columns])))
    blocks += [_one_hot(each, table.find(each.column)) for each in featuriser.categories]
    return compact(sp.hstack(blocks, format="csr"))


def _texts(columns: list[Column]) -> list[str]:
    written = [
        np.array(["" if text.lower() in MISSING else text for text in c.values], object)[c.codes]
        for c in columns
    ]
    return [*map(" ".join, zip(*written, strict=True))]


def _spread(column: Column) -> list[str]:
    if not column.is_vector:
        return [column.name]
    return [f"{column.name}[{index}]" for index in range(column.numbers.shape[1])]


def _keys(column: Column) -> list[str]:
    return ["" if text.lower() in MISSING else loose(text) for text in column.values]


def _one_hot(categories: Categories, column: Column) -> sp.csr_array:
    codes = pd.Index(categories.values, dtype=object).get_indexer(_keys(column))[column.codes]
    rows = np.flatnonzero(codes >= 0)
    shape = len(codes), len(categories.values)
    return sp.csr_array((np.ones(len(rows), np.float32), (rows, codes[rows])), shape)
