"""Text as features: TF-IDF, in rows of unit length."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp

from gcnviz.core.featuriser import Words
from gcnviz.features.scaling import compact

MOST_WORDS = 10_000
# Chinese and Japanese put no spaces between words, so each of their characters is a token.
_IDEOGRAPH = r"\u3040-\u30ff\u3400-\u9fff"
# Python's \w leaves out marks, such as the vowel signs of Indic scripts.
_MARK = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_LETTER = r"[^\W\u3040-\u9fff]"
_TOKEN = rf"[{_IDEOGRAPH}]|[^\W\d_{_IDEOGRAPH}](?:{_LETTER}+|[{_MARK}]+)++"
MARKUP = re.compile(r"</?[A-Za-z][\w:]*(?: [^<>]*)?/?>|&\w+;")


def fit_words(columns: tuple[str, ...], texts: Sequence[str]) -> tuple[Words, sp.csr_array] | None:
    """The vocabulary and the texts' features; None if there is no word to use."""
    # A word that only one node has relates it to no other.
    vectoriser = _vectoriser(min_df=2 if len(texts) > 50 else 1, max_features=MOST_WORDS)
    try:
        values = compact(vectoriser.fit_transform(texts))
    except ValueError:
        return None
    return Words(columns, tuple(vectoriser.get_feature_names_out()), vectoriser.idf_), values


def apply_words(words: Words, texts: Sequence[str]) -> sp.csr_array:
    vectoriser = _vectoriser(vocabulary=words.vocabulary)
    vectoriser.idf_ = words.idf
    return compact(vectoriser.transform(texts))


def _vectoriser(**options: Any) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(
        preprocessor=lambda text: MARKUP.sub(" ", text).lower(),
        stop_words="english",
        token_pattern=_TOKEN,
        sublinear_tf=True,
        dtype=np.float32,
        **options,
    )
