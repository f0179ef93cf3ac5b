"""Features from a node table's columns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.scaling import compact, scale_matrix, standardise
from gcnviz.datasets.tables.numerals import MISSING
from gcnviz.datasets.tables.table import Column

MOST_WORDS = 10_000
FEWEST_COUNT_COLUMNS = 50
"""Fewer numeric columns than this are measurements, however many zeros they hold."""
# Chinese and Japanese put no spaces between words, so each of their characters is a token.
_TOKEN = r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u3040-\u30ff\u3400-\u9fff][^\W\u3040-\u9fff]+"
_MARKUP = r"</?[A-Za-z][\w:]*(?: [^<>]*)?/?>|&\w+;"


@dataclass(frozen=True, eq=False)
class Block:
    """Some columns of the feature matrix."""

    values: sp.csr_array
    names: list[str]
    notes: list[str]


def text_block(columns: list[Column]) -> Block:
    """TF-IDF of the columns' words together, in rows of unit length."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    written = [
        np.array(["" if text.lower() in MISSING else text for text in c.values], object)[c.codes]
        for c in columns
    ]
    texts = pd.Series(map(" ".join, zip(*written, strict=True)), dtype=object)
    vectoriser = TfidfVectorizer(
        stop_words="english",
        token_pattern=_TOKEN,
        sublinear_tf=True,
        # A word that only one node has relates it to no other.
        min_df=2 if len(texts) > 50 else 1,
        max_features=MOST_WORDS,
        dtype=np.float32,
    )
    names = listed(column.name for column in columns)
    try:
        values = compact(vectoriser.fit_transform(texts.str.replace(_MARKUP, " ", regex=True)))
    except ValueError:
        return Block(sp.csr_array((len(texts), 0)), [], [f"Found no words to use in {names}."])
    notes = [f"Features: TF-IDF of {count_of(values.shape[1], 'word')} from {names}."]
    if wordless := int((np.diff(values.indptr) == 0).sum()):
        notes.append(f"{count_of(wordless, 'node')} with none of those words.")
    return Block(values, vectoriser.get_feature_names_out().tolist(), notes)


def number_block(columns: list[Column]) -> Block:
    values = np.column_stack([column.numbers for column in columns])
    names = [column.name for column in columns]
    if len(columns) >= FEWEST_COUNT_COLUMNS:
        scaled, notes = scale_matrix(values, columns[0].table.where)
        return Block(scaled, names, [f"Features: {listed(names, 3)}.", *notes])
    notes = [f"Features: {listed(names)}, standardised."]
    if (blank := np.isnan(values)).any():
        notes.append(
            f"Filled {count_of(blank.sum(), 'blank measurement')} with the column's mean, in "
            f"{listed(np.array(names, object)[blank.any(axis=0)])}."
        )
    return Block(compact(standardise(values)), names, notes)


def category_block(columns: list[Column]) -> Block:
    """One feature for each value of each column. A blank has none."""
    parts, names = [], []
    for column in columns:
        keys = [None if text.lower() in MISSING else loose(text) for text in column.values]
        codes, values = pd.factorize(np.array(keys, dtype=object), sort=True)
        limits.FEATURES.check(len(values), f"{column.table.where}, column {quoted(column.name)}")
        codes = codes[column.codes]
        rows = np.flatnonzero(codes >= 0)
        parts.append(
            sp.csr_array((np.ones(len(rows)), (rows, codes[rows])), (len(codes), len(values)))
        )
        names += [f"{column.name} = {value}" for value in values]
    note = f"Features: {listed(column.name for column in columns)}, one for each value."
    return Block(compact(sp.hstack(parts)), names, [note])
