"""Exports with a tag at the start of each field: RIS, Web of Science's plain text, and PubMed's.

rispy drops a last record that was cut off, loses the line breaks between references, and does not
read PubMed's format, so the three share this one reader.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gcnviz.core.errors import InputError
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.literature.fields import WOS_TAGS
from gcnviz.datasets.literature.identifiers import dois_in
from gcnviz.datasets.tables.table import Rows, Table

Tags = dict[str, list[str]]

_RIS_NAMES = {
    "type": "TY", "title": "TI T1 CT BT", "authors": "AU A1", "year": "PY Y1 DA",
    "journal": "JF T2 JO JA J2", "volume": "VL", "issue": "IS", "page": "SP", "last page": "EP",
    "article number": "C7", "doi": "DO DI", "abstract": "AB N2", "keywords": "KW",
    "references": "CR", "citation key": "ID", "accession number": "AN", "url": "UR",
    "notes": "N1", "label": "LB", "language": "LA", "publisher": "PB", "database": "DB",
}  # fmt: skip
_PUBMED_NAMES = {
    "pmid": "PMID", "title": "TI BTI", "authors": "FAU AU CN", "year": "DP", "journal": "JT TA",
    "volume": "VI", "issue": "IP", "page": "PG", "abstract": "AB OAB", "keywords": "OT",
    "mesh terms": "MH", "type": "PT", "language": "LA", "affiliations": "AD",
}  # fmt: skip


def _ris(tags: Tags) -> dict[str, str]:
    notes = [note.partition("References:") for note in tags.pop("N1", [])]
    tags["N1"] = [before for before, _, _ in notes if before]
    references = [*tags.pop("CR", []), *(after for _, _, after in notes if after)]
    tags["KW"] = [word for words in tags["KW"] for word in words.split("\n")]
    record = _named(tags, _RIS_NAMES) | {"references": "\n".join(references)}
    from_pubmed = re.search("(?i)pubmed|medline|nlm", record["database"] + "".join(tags["DP"]))
    if from_pubmed and record["accession number"].isdecimal():
        record["pmid"] = record["accession number"]
    return record


def _pubmed(tags: Tags) -> dict[str, str]:
    ids = [each for tag in ("LID", "AID") for each in tags[tag] if each.endswith("[doi]")]
    record = _named(
        {tag: tags[tag] for tag in " ".join(_PUBMED_NAMES.values()).split()}, _PUBMED_NAMES
    )
    return record | {"doi": "".join(dois_in(" ".join(ids))[:1])}


def _wos(tags: Tags) -> dict[str, str]:
    references = re.sub(r"\n +", "\n", "\n".join(tags.pop("CR", [])))
    for tag in tags.keys() & {"AU", "AF", "C1", "BE", "BA", "BF"}:
        tags[tag] = "\n".join(tags[tag]).split("\n")
    record = {WOS_TAGS.get(tag, tag): _joined(values) for tag, values in tags.items()}
    return {"Article Title": ""} | record | {WOS_TAGS["CR"]: references}


def _named(tags: Tags, names: dict[str, str]) -> dict[str, str]:
    """Each name takes the first of its tags that is there. Tags with no name keep their own."""
    rest, record = dict(tags), {}
    for name, options in names.items():
        found = [values for tag in options.split() if any(values := rest.pop(tag, []))]
        record[name] = _joined(found[0] if found else [])
    return record | {tag: _joined(values) for tag, values in rest.items()}


def _joined(values: list[str]) -> str:
    return "; ".join(
        " ".join(value.split()) if "\n" in value else value.strip() for value in values if value
    )


@dataclass(frozen=True)
class Dialect:
    tag: re.Pattern[str]
    first: str
    last: str | None
    record: Callable[[Tags], dict[str, str]]
    ignored: tuple[str, ...] = ()

    def read(self, file: File) -> list[Table]:
        rows = Rows(file.name, "line")
        for line, tags in self._records(file, "\n" + decode(file)):
            rows.add(line, self.record(tags))
        if not rows.places:
            raise InputError(f"{file.name}: there are no records in it")
        return [rows.table()]

    def _records(self, file: File, text: str) -> Iterator[tuple[int, Tags]]:
        tags: Tags = defaultdict(list)
        line = counted = 0
        found = self.tag.search(text)
        while found:
            following = self.tag.search(text, found.end())
            tag = found[1].upper()
            if tags and tag in (self.last, self.first) and (tag == self.last or tag in tags):
                yield line, tags
                tags = defaultdict(list)
            if tag != self.last and tag not in self.ignored:
                if not tags:
                    line += text.count("\n", counted, found.start() + 1)
                    counted = found.start() + 1
                tags[tag].append(
                    text[found.end() : following.start() if following else None].strip()
                )
            found = following
        if tags and self.last:
            raise InputError(
                f"{file.name}, line {line}: the last record has no {self.last} line to end it; the "
                "file may be truncated"
            )
        if tags:
            yield line, tags


RIS = Dialect(re.compile(r"\n *([A-Z][A-Z0-9])[ \t]{1,3}[-–—](?=\s|$)"), "TY", "ER", _ris)
PUBMED = Dialect(re.compile(r"\n([A-Z][A-Z0-9]{1,3}) {0,2}[-–—](?=\s|$)"), "PMID", None, _pubmed)
WOS = Dialect(re.compile(r"\n([A-Z][A-Z0-9])(?=\s|$)"), "PT", "ER", _wos, ("FN", "VR", "EF"))
