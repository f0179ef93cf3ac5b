"""Which paper a reference names: by id, by DOI, by where it was printed, or by title."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import accumulate

from gcnviz.datasets.literature.identifiers import (
    dois_in,
    first_author,
    id_key,
    phrases,
    text_key,
    years_in,
)
from gcnviz.datasets.tables.links import ABSENT

_NUMBER = re.compile(r"([1-9]\d*)(?:[a-z]?[-–][A-Za-z]?\d+)?")
"""Of a range of pages, only the first."""
_DIGITS = bytes(byte if chr(byte) in "0123456789" else 32 for byte in range(256))
_WORD = re.compile(r"\w{4,}")
_PAGE = re.compile(r"\bpp?\. ?\w?\d")
_UNTITLED = re.compile(r"[^,]*, \d{4}, [^,a-z]*, [VP]\w?\d")
"""Web of Science's form, which names the journal and not the paper."""
_INNER_ID = re.compile(r"pub\.\d+|(?<=PMID)[: ]+\d+")
_OPENING = 10
"""Letters. Only a phrase that opens as some title does is looked at further."""
_MOST_PHRASES = 10
_SHORTEST_TITLE = 20
"""In letters. A shorter title may as well be a journal's name, so it needs author and year too."""


class Matcher:
    """`ids` gives the row of each `id_key`. `fields` has a value for each row, or is blank."""

    def __init__(self, ids: Mapping[str, int], fields: Mapping[str, Sequence[str]]) -> None:
        self.ids, self.fields = ids, fields
        self.any_without_doi = not all(fields["doi"])

    # Each index is made on first use, since references that are ids need none of them.
    @cached_property
    def authors(self) -> list[set[bytes]]:
        return [first_author(names) if names else set() for names in self.fields["authors"]]

    @cached_property
    def years(self) -> list[int]:
        return [int(year) if years_in(year) == [year] else 0 for year in self.fields["year"]]

    @cached_property
    def places(self) -> dict[str, dict[str, list[int]]]:
        """By volume, or year if there is none, and then by first page or article number."""
        places: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for row, year in enumerate(self.years):
            pages = {self._number("page", row), self._number("article_number", row)} - {""}
            for page in pages if year else ():
                places[self._number("volume", row) or str(year)][page].append(row)
        return places

    @cached_property
    def pairs(self) -> set[tuple[bytes, bytes]]:
        return {(v.encode(), p.encode()) for v, pages in self.places.items() for p in pages}

    @cached_property
    def titles(self) -> dict[bytes, list[int]]:
        titles = defaultdict(list)
        for row, title in enumerate(self.fields["title"]):
            if key := text_key(title):
                titles[key].append(row)
        return titles

    @cached_property
    def openings(self) -> set[bytes]:
        return {title[:_OPENING] for title in self.titles}

    def find(self, reference: str) -> tuple[int, str, str | bytes]:
        """The row or `ABSENT`, what matched, and a key that other spellings of it will share."""
        if " " not in reference or len(reference) < 60:
            key = id_key(reference)
            if key in self.ids or not (" " in reference or "10." in reference or "," in reference):
                row = self.ids.get(key, ABSENT)
                if row != ABSENT or not reference.isalpha():
                    return row, "DOI" if key.startswith("10.") else "id", key
                return self._whole_title(text_key(reference)), "title", key
        dois = [doi.lower() for doi in dois_in(reference)] if "10." in reference else []
        for doi in dois:
            if doi in self.ids:
                return self.ids[doi], "DOI", doi
        if (row := self._by_inner_id(reference)) != ABSENT:
            return row, "id", reference
        if self.places and (row := self._by_place(reference)) != ABSENT:
            return row, "author, year, volume and page", reference
        if (dois and not self.any_without_doi) or _UNTITLED.match(reference):
            return ABSENT, "", dois[0] if dois else reference.lower().rstrip(".")
        parts = phrases(reference)
        letters = b"".join(parts)
        row = self._by_title(reference, parts, letters)
        # Another DOI is another work, such as a preprint of the same title.
        if dois and row != ABSENT and self.fields["doi"][row]:
            row = ABSENT
        return row, "title", dois[0] if dois else letters

    def _number(self, field: str, row: int) -> str:
        return "".join(_NUMBER.findall(self.fields[field][row])[:1])

    def _by_inner_id(self, reference: str) -> int:
        first = reference[: reference.find(",")]
        if len(first) > 18 and " " not in first:
            return self.ids.get(id_key(first), ABSENT)
        if "pub." in reference or "PMID" in reference:
            for found in _INNER_ID.findall(reference):
                return self.ids.get(found.strip(": "), ABSENT)
        return ABSENT

    def _by_place(self, reference: str) -> int:
        # Most references fail this rough test, which is several times quicker than the real one.
        rough = reference.encode(errors="replace").translate(_DIGITS)
        runs = [run.lstrip(b"0") for run in rough.split()] if b" 0" in rough else rough.split()
        if self.pairs.isdisjoint(
            zip(runs[:-1] + runs[:-2] + runs[:-3], runs[1:] + runs[2:] + runs[3:], strict=True)
        ):
            return ABSENT
        numbers = _NUMBER.findall(reference)
        for at, volume in enumerate(numbers):
            if (pages := self.places.get(volume)) is None:
                continue
            # An issue's number may stand between the volume and the page: `4 (1), p. 77`.
            for gap, page in enumerate(numbers[at + 1 : at + 3]):
                for row in pages.get(page, ()):
                    if (
                        any(str(self.years[row] + off) in numbers for off in (0, 1, -1))
                        and not (gap and not self._number("volume", row))
                        and (gap or not (f"({page})" in reference or f", {page}, p" in reference))
                        and self._is_named(row, reference, str(self.years[row]) in numbers)
                    ):
                        return row
        return ABSENT

    def _is_named(self, row: int, reference: str, same_year: bool) -> bool:
        """By its first author. In the right year, also by one misspelt or by most of its title."""
        cited = first_author(reference)
        if self.authors[row] & cited:
            return True
        if not same_year:
            return False
        surnames = [name.decode() for name in self.authors[row] if len(name) > 5]
        if any(get_close_matches(name.decode(), surnames, 1, 0.82) for name in cited):
            return True
        words = set(_WORD.findall(self.fields["title"][row].lower()))
        return len(words.intersection(_WORD.findall(reference.lower()))) >= max(3, 0.7 * len(words))

    def _whole_title(self, letters: bytes) -> int:
        rows = self.titles.get(letters, ())
        return rows[0] if len(rows) == 1 else ABSENT

    def _by_title(self, reference: str, parts: list[bytes], letters: bytes) -> int:
        """A title is the whole reference, or a run of its phrases."""
        if letters in self.titles:
            return self._whole_title(letters)
        ends = [0, *accumulate(map(len, parts))]
        for start in [end for end in ends if letters[end : end + _OPENING] in self.openings]:
            at = ends.index(start)
            for end in reversed(ends[at + 1 : at + 1 + _MOST_PHRASES]):
                if rows := self.titles.get(letters[start:end]):
                    rest = letters[:start] + b" " + letters[end:]
                    fits = [
                        (self._fit(row, reference, rest, end - start), row) for row in rows[:20]
                    ]
                    (best, row), *others = sorted(fits, reverse=True)
                    if best and not (others and others[0][0] == best):
                        return row
        return ABSENT

    def _fit(self, row: int, reference: str, rest: bytes, length: int) -> int:
        """How much else agrees with a paper of that title; 0 if something disagrees."""
        years = [int(year) for year in years_in(reference)] if self.years[row] else []
        off = min((abs(year - self.years[row]) for year in years), default=None)
        by_author = any(name in rest for name in self.authors[row])
        names_nobody = len(rest.translate(None, b"0123456789 ")) < 2
        place = {self._number("volume", row), self._number("page", row)}
        in_place = len(place & set(_NUMBER.findall(reference)))
        if in_place == 2 and (by_author or off == 0):
            return 6
        if (off or 0) > 1 or (self.authors[row] and not (by_author or names_nobody)):
            return 0
        if length < _SHORTEST_TITLE and not (by_author and off == 0):
            return 0
        # The same title on other pages is another version, such as a conference's.
        if "" not in place and not in_place and _PAGE.search(reference):
            return 0
        return 1 + (off == 0) + 2 * bool(in_place)
