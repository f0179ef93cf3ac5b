"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable

MISSING = frozenset(
    ["", "na", "n/a", "nan", "<na>", "null", "?", "#n/a", "#div/0!", "#value!", "#ref!", "#num!"]
)
"""Ways of writing that there is no value, in lower case."""
NO_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "unknown"}

_FORMS = {
    mark: re.compile(
        rf"[-+]?((\d+|[1-9]\d{{0,2}}([{group} ']\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


def to_number(text: str, mark: str) -> float | None:
    """The number written with this decimal mark; NaN if it is missing, None if it is no number."""
    text = _bare(text)
    if text.lower() in NO_NUMBER:
        return math.nan
    if not _FORMS[mark].fullmatch(text):
        return None
    number = float(re.sub(f"[^-+0-9eE{mark}]", "", text).replace(mark, "."))
    return number if math.isfinite(number) else None


def is_number(text: str) -> bool:
    bare = _bare(text)
    return any(form.fullmatch(bare) for form in _FORMS.values())


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that most of the telling numbers use. `12` and `1,234` do not tell."""
    balance = 0
    for text in map(_bare, texts):
        balance += bool(_FORMS["."].fullmatch(text)) - bool(_FORMS[","].fullmatch(text))
    return "." if balance > 0 else "," if balance < 0 else None


def _bare(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return text.strip("$€£¥% ")
