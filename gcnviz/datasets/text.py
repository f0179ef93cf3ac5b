"""Bytes as text."""

from charset_normalizer import from_bytes

from gcnviz.datasets.files import File
from gcnviz.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]


def decode(file: File) -> str:
    """The file's text, with every line ending in a line feed."""
    match = from_bytes(file.data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError(f"{file.name}: this is not a text file; save it as UTF-8")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
