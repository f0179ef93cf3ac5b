"""Bytes as text, and text in the forms that are compared."""

import re
import unicodedata

from charset_normalizer import from_bytes

from gcnviz.core.errors import InputError
from gcnviz.datasets.files import File

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""In order of preference. Left to rank all it knows, the library misreads short files."""

_INVISIBLE = re.compile("[\0\u200b\ufeff]")
_TYPESET = str.maketrans("‘’“”–—−", "''\"\"---")
_WHOLE_NUMBER = re.compile(r"-?(\d{1,15}\.0+|\d(\.\d+)?e\+(0\d|1[0-4]))")


def decode(file: File) -> str:
    """The file's text, with every line ending in a line feed."""
    matches = from_bytes(file.data, cp_isolation=ENCODINGS, threshold=float("inf"))
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding))
    text = tidy(str(match)).replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError(f"{file.name}: the file is empty")
    return text


def tidy(text: str) -> str:
    """Text without the differences that cannot be seen."""
    if text.isascii():
        return text.replace("\0", "")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))


def plain(text: str) -> str:
    """Single spaces, and whole numbers without the `.0` or exponent that pandas and R add."""
    if _WHOLE_NUMBER.fullmatch(text) and float(text).is_integer():
        return str(int(float(text)))
    return " ".join(text.split())


def loose(text: str) -> str:
    """A key shared by the ways in which people type one name."""
    key = unicodedata.normalize("NFKC", text).translate(_TYPESET)
    return plain(key.casefold()).removesuffix(".")
