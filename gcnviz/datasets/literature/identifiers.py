"""What tells one paper from another: its DOI, a database's id, its title and its first author."""

import re
import string
import unicodedata
from urllib.parse import unquote

from gcnviz.features.words import MARKUP

DATABASE_IDS = {
    "wos_id": r"(?:WOS|ISI|MEDLINE|BCI|BIOSIS|CCC|CSCD|INSPEC|KJD|PPRN|RSCI|SCIELO|ZOOREC):\S+",
    "scopus_id": r"2-s2\.0-\d+",
    "openalex_id": r"https?://openalex\.org/W\d+|W\d{7,}",
    "dimensions_id": r"pub\.\d+",
    "lens_id": r"\d{3}(?:-\d{3}){3}-\d\d[\dX]",
    "semantic_scholar_id": r"[0-9a-f]{40}",
    "pubmed_id": r"(?!)",  # A bare number, so only a column's name can say that it is one.
}
"""Each database's column and the form of its ids, in the order that they serve as a paper's id."""
ID_COLUMNS = (*DATABASE_IDS, "doi")
OTHER_IDS = "other_ids"
"""The column that keeps the ids of records that were merged into others."""

_KIND = re.compile("|".join(f"(?P<{name}>{form})" for name, form in DATABASE_IDS.items()))
_DOI = re.compile(r"10\.\d{4,9}/[^\s,|\"]+")
_DOI_PREFIX = re.compile(r"(?i)(https?://(dx\.|www\.)?doi\.org/|doi:? ?)?10\.\d{4,9}/")
_ADDRESS = re.compile(r"^(https?://[^/]+/|doi: ?|pmid:? ?)")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_FOREIGN_MARKS = re.compile(r"[^\w\x00-\x7f]|[\x80-\u036f]")
_MOSTLY = 0.85
"""In text that is mostly ASCII, all else is accents and symbols, which databases spell freely."""
_PARTICLES = {b"de", b"da", b"di", b"del", b"dos", b"van", b"von", b"der", b"den", b"the", b"al"}
_STOPS = b'.,?!()";|[]'
_AS_STOPS = bytes.maketrans(_STOPS, b"." * len(_STOPS))
_UNSPOKEN = bytes(set((string.punctuation + string.whitespace).encode()) - set(_STOPS))


def id_kind(text: str) -> str | None:
    """Which of `ID_COLUMNS` an id belongs in, if its form tells."""
    found = _KIND.fullmatch(text)
    return found.lastgroup if found else "doi" if _DOI_PREFIX.match(text) else None


def id_key(text: str) -> str:
    """The same for an id with or without its address, and under Web of Science's old prefix."""
    key = _ADDRESS.sub("", text.lower()).rstrip("/")
    return "wos:" + key[4:] if key.startswith("isi:") else key


def dois_in(text: str) -> list[str]:
    """Bare, and without the punctuation of the sentence around them."""
    found = [doi.rstrip(".;]}") for doi in _DOI.findall(unquote(text) if "%2" in text else text)]
    return [doi[:-1] if doi[-1] == ")" and "(" not in doi else doi for doi in found]


def years_in(text: str) -> list[str]:
    return _YEAR.findall(text)


def phrases(text: str) -> list[bytes]:
    """The letters and digits between punctuation, without case, accents, spaces or markup."""
    if "<" in text or "&" in text:
        text = MARKUP.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("“", ".").replace("”", "."))
        latin = text.encode("ascii", "ignore")
        if len(latin) > _MOSTLY * len(text):
            return latin.lower().translate(_AS_STOPS, _UNSPOKEN).split(b".")
        text = _FOREIGN_MARKS.sub("", text.replace("。", "."))
    return text.lower().encode(errors="replace").translate(_AS_STOPS, _UNSPOKEN).split(b".")


def text_key(text: str) -> bytes:
    return b"".join(phrases(text))


def first_author(authors: str) -> set[bytes]:
    """The words that may be the surname, since some write `Roe AB` and others `Ann Roe`."""
    if authors.startswith(("[No author", "[Anonymous")):
        return set()
    words = re.split(r"[\s.-]+", re.split("[,;]| and ", authors.lstrip("["), maxsplit=1)[0])
    names = [word for word in words if len(word) > 2 or not word.isupper()] or words[:1]
    keys = [text_key(name) for name in names]
    return {key for key in (*keys, b"".join(keys)) if len(key) > 1} - _PARTICLES
