"""Cells that list references, split into one reference each."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import islice

from gcnviz.datasets.tables.numerals import MISSING

_BRACKETED = re.compile(r"(?:c\(|\[)([^\[\]]*)[)\]]")
# Wiley's older DOIs end in `;2-X`, and the Vancouver style writes `2007;356:125`.
_SEMICOLON = re.compile(r";(?!2-\w\b(?!\.\d)|2-#|(?<= \d{4};) ?\d+[:(])")
_ID_LIKE = re.compile(r"\S*\d\S*")
_AUTHOR = re.compile(r"\s*(?:[^\s\d(),]+ ){0,4}[^\s\d(),]+")
_STRONG = "|;\n"
_SAMPLE = 2_000


class Splitter:
    """Splits a column's cells by the separator that most of them use.

    A cell that clearly uses another, as one from another database may, is split by its own.
    """

    def __init__(self, cells: Iterable[str], ids: Container[str] = ()) -> None:
        self.ids = ids
        votes: Counter[str] = Counter()
        for cell in islice((cell for cell in cells if cell and cell not in ids), _SAMPLE):
            votes.update(each for each, count in _counts(cell).items() if count)
        self.usual = max(_STRONG, key=votes.__getitem__)

    def split(self, cell: str) -> list[str]:
        if cell in self.ids:
            return [cell]
        if bracketed := _BRACKETED.fullmatch(cell):
            cell = bracketed[1]
        works = (piece.strip(" \n\t'\";") for piece in self._pieces(cell))
        return [w for w in works if len(w) > 7 or w.lower() not in MISSING or w in self.ids]

    def joined(self, cells: Iterable[str]) -> str:
        """The different references of several cells, in a form that splits in only one way."""
        works = (work for cell in cells for work in self.split(cell))
        return "\n".join(dict.fromkeys(re.sub("[|\n]", ",", _SEMICOLON.sub(",", w)) for w in works))

    def _pieces(self, cell: str) -> list[str]:
        if cell.startswith("[") and "]|" in cell:  # Dimensions: [authors]|[ids]|source|year|...
            return re.split(r";\s*(?=\[)", cell)
        counts = _counts(cell)
        separator = max(counts, key=counts.__getitem__)
        if counts[self.usual] and counts[separator] <= 2 * counts[self.usual] + 1:
            separator = self.usual
        if not counts[separator]:
            return self._ids_in(cell)
        if separator != ";":
            pieces = cell.split(separator)
        else:
            pieces = _SEMICOLON.split(cell)
            pieces = _with_their_authors(pieces) if ".; " in cell or cell.endswith(")") else pieces
        # Ids may be parted in two ways in one cell.
        if " " not in cell and counts[separator] < sum(counts.values()):
            return [
                part
                for piece in pieces
                for part in self._ids_in(piece, r"[|\n]|" + _SEMICOLON.pattern)
            ]
        return pieces

    def _ids_in(self, cell: str, separator: str = ",") -> list[str]:
        """Commas and spaces part ids, but not the words of one written reference."""
        if cell in self.ids:
            return [cell]
        pieces = [piece.strip(" '\"") for piece in re.split(separator, cell)]
        if len(pieces) > 1:
            spaced = [piece in self.ids for piece in pieces if " " in piece]
            return pieces if 2 * sum(spaced) >= len(spaced) else [cell]
        words = [word.strip("'\"") for word in cell.split()]
        known = any(word in self.ids and not word.isdecimal() for word in words)
        return words if known or all(map(_ID_LIKE.fullmatch, words)) else [cell]


def _counts(cell: str) -> dict[str, int]:
    counts = {each: cell.count(each) for each in _STRONG}
    return counts | {";": counts[";"] - cell.count(";2-") + cell.count(";2-s2.")}


def _with_their_authors(pieces: list[str]) -> list[str]:
    """Since 2025, Scopus also parts a reference's authors with semicolons."""
    if not any(piece.endswith(")") for piece in pieces):
        return pieces
    works, waiting = [], ""
    for piece in pieces:
        if not _AUTHOR.fullmatch(piece):
            works.append(waiting + piece)
            waiting = ""
        else:
            waiting += piece + ","
    return [*works, waiting]
