"""BibTeX, as reference managers, Scopus and Web of Science write it."""

import logging
import re
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.tables.table import Rows, Table

_PROSE = ("title", "author", "abstract", "journal", "booktitle", "keywords", "author_keywords")
_LISTS = ("references", "cited-references")
_GROUPING = re.compile(r"[{}]|\\(?=[\W_])")


def read(file: File) -> list[Table]:
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock
    from pylatexenc.latex2text import LatexNodes2Text

    # Faults are raised below, and need not be logged as well.
    for name in ("bibtexparser", "pylatexenc"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    library = bibtexparser.parse_string(decode(file), parse_stack=[])
    strings = {string.key.lower(): string.value for string in library.strings}
    rows, latex = Rows(file.name, "line"), LatexNodes2Text()
    for block in library.blocks:
        line = (block.start_line or 0) + 1
        if isinstance(block, ParsingFailedBlock):
            # Scopus repeats both keys and fields. Such a block still holds its entry.
            while isinstance(block, ParsingFailedBlock):
                block = block.ignore_error_block  # type: ignore[assignment]
            if block is None:
                raise InputError(
                    f"{file.name}, line {line}: the BibTeX entry is truncated or damaged; check "
                    "that its braces close and that commas part its fields"
                )
        if isinstance(block, Entry):
            record = {"citation key": block.key, "entry type": block.entry_type.lower()}
            for field in block.fields:
                name, value = field.key.lower(), strings.get(field.value.lower(), field.value)
                record.setdefault(name, _text(name, value, latex))
            rows.add(line, {"title": ""} | record)
    if not rows.places:
        raise InputError(f"{file.name}: there are no BibTeX entries in it")
    return [rows.table()]


def _text(name: str, value: str, latex: Any) -> str:
    if value.startswith('"') and value.endswith('"'):
        value = value[1:-1]
    if name in _PROSE and re.search(r"\\[^%&_#$]", value):
        try:
            # Exports leave these bare, and LaTeX would take the first for a comment.
            value = latex.latex_to_text(re.sub(r"(?<!\\)([%&#])", r"\\\1", value))
        except Exception:  # A macro that lacks its arguments can raise almost anything.
            value = value.replace("\\", " ")
    value = _GROUPING.sub("", value)
    if name in _LISTS:
        return value
    value = " ".join(value.split())
    return value.replace(" and ", "; ") if name == "author" else value
