"""Bytes as text, and text in the forms that are compared."""

import codecs
import re
import unicodedata

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import quoted
from gcnviz.datasets.files import File

_NOT_TEXT = {
    "spreadsheet|excel": "a workbook; end its name with .xlsx",
    "ole|cfb|msword": "an old Office file; if it is a workbook, end its name with .xls",
    "word": "a Word document",
    "image": "an image",
    "pdf": "a PDF document",
    "zip|tar|xz": "an archive; end its name with .zip, .gz, .tar or the like",
}
"""What files are, by words in their media type."""

_INVISIBLE = re.compile("[\0\u200b\ufeff]")
_TYPESET = str.maketrans("‘’“”–—−", "''\"\"---")
_WHOLE_NUMBER = re.compile(r"-?(\d{1,15}\.0+|\d(\.\d+)?e\+(0\d|1[0-4]))")


def decode(file: File) -> str:
    """The file's text, with every line ending in a line feed."""
    encoding = file.encoding or file.detected["encoding"]
    if encoding is None:
        raise InputError(f"{file.name}: this is not text but {_kind(file)}")
    try:
        text = tidy(file.data.decode(encoding)).replace("\r\n", "\n").replace("\r", "\n")
    except LookupError as error:
        raise InputError(f"{quoted(encoding)} is not an encoding, as utf-8 or gbk is") from error
    except UnicodeError as error:
        raise InputError(f"{file.name}: this is not {encoding} text ({error})") from error
    if not text or text.isspace():
        raise InputError(f"{file.name}: the file is empty")
    return text


def opening(file: File) -> str:
    """Enough of the text to tell its format by; empty if it is not text."""
    encoding = file.detected["encoding"]
    text = tidy(file.data[:20_000].decode(encoding, "ignore")) if encoding else ""
    return re.sub("\r\n?", "\n", text).lstrip()


def is_guessed(file: File) -> bool:
    """Whether it is text in a code page, as opposed to ASCII or a form of Unicode."""
    detected = file.detected["encoding"] or "utf"
    return not (detected.lower().startswith("utf") or file.data.isascii())


def encoding_note(file: File) -> str | None:
    """For text in any encoding but UTF-8."""
    if file.encoding is None and is_guessed(file):
        found = file.detected["encoding"]
        return f"Read {file.name} as {found} text; if its letters look wrong, name the encoding."
    encoding = file.encoding or file.detected["encoding"]
    is_named = file.encoding or encoding.lower().startswith("utf")
    if is_named and not codecs.lookup(encoding).name.startswith("utf-8"):
        return f"Read {file.name} as {encoding} text."
    return None


def _kind(file: File) -> str:
    if file.data.startswith(b"PK") and b"format.json" in file.data[:60]:
        return "a saved gcnviz file; end its name with .gcnviz, and open it on its own"
    media = file.detected["mime_type"] or ""
    return next(
        (kind for words, kind in _NOT_TEXT.items() if re.search(words, media)), "binary data"
    )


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
