"""The one paper record: a table whose columns have the same names, whichever database made it."""

import re
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from gcnviz.datasets.literature.identifiers import ID_COLUMNS, dois_in, id_kind, years_in
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.numerals import MISSING, to_number
from gcnviz.datasets.tables.table import Table, distinct_names

_SYNONYMS = {
    "title": "title articletitle documenttitle papertitle itemtitle primarytitle displayname",
    "authors": "authors author authornames authorfullnames authorships authorshipsauthor "
    "authorshipsrawauthorname authornamesdeduped creators",
    "year": "year publicationyear pubyear yearpublished",
    "journal": "journal sourcetitle publicationtitle containertitle journalbook journaltitle "
    "primarylocationsource hostvenue venue booktitle sourcetitleanthologytitle",
    "volume": "volume journalvolume bibliovolume",
    "page": "page pages pagination pagestart startpage firstpage bibliofirstpage journalpages",
    "article_number": "articlenumber artno",
    "doi": "doi itemdoi paperdoi articledoi idsdoi externalidsdoi",
    "abstract": "abstract abstractnote paperabstract",
    "keywords": "authorkeywords keywords keyword",
    "references": "references referencedworks citedreferences referenceids reference "
    "internalreferences outcitations",
    "wos_id": "wosid utuniquewosid utuniqueid ut",
    "scopus_id": "scopusid eid",
    "openalex_id": "openalexid idsopenalex externalidsopenalex",
    "dimensions_id": "dimensionsid",
    "lens_id": "lensid",
    "semantic_scholar_id": "semanticscholarid",
    "pubmed_id": "pubmedid pmid idspmid externalidspubmed externalidspmid",
}
FIELDS = {field: tuple(words.split()) for field, words in _SYNONYMS.items()}
"""The headers that each field goes by, the most preferred first."""

WOS_TAGS = {
    "PT": "Publication Type", "AU": "Authors", "AF": "Author Full Names", "TI": "Article Title",
    "SO": "Source Title", "LA": "Language", "DT": "Document Type", "DE": "Author Keywords",
    "ID": "Keywords Plus", "AB": "Abstract", "C1": "Addresses", "CR": "Cited References",
    "TC": "Times Cited, WoS Core", "PU": "Publisher", "PY": "Publication Year", "VL": "Volume",
    "IS": "Issue", "BP": "Start Page", "EP": "End Page", "AR": "Article Number", "DI": "DOI",
    "EA": "Early Access Date", "WC": "WoS Categories", "SC": "Research Areas", "PM": "Pubmed Id",
    "UT": "UT (Unique WOS ID)",
}  # fmt: skip
"""Web of Science's tags, and what its own workbooks call them."""

_DATES = (
    "publicationdate", "datepublished", "issueddateparts", "issuedraw", "issuedliteral", "date",
    "earlyaccessdate",
)  # fmt: skip
_FEW_COLUMNS = 12
_MAY_HOLD_IDS = (*headers.ID, "uniqueid", "accessionnumber", "citationkey")
_FORMATTED = re.compile(r"[1-9]\d*([., ']\d+)+([eE]\+\d\d)?|[０-９]+")
_SCOPUS_ADDRESS = r"scopus\.com/(?:.*eid=2-s2\.0-|pages/publications/)(\d+)"


def lists_papers(table: Table, among_others: bool = False) -> bool:
    """Whether the rows have titles, and more that only papers have."""
    found = _sources(_wos_named(table))
    if "title" not in found:
        return False
    is_tagged = table.unit == "line"
    telling = {"abstract", "references", *ID_COLUMNS} & found.keys()
    return bool(telling) or {"authors", "year"} <= found.keys() or among_others or is_tagged


def as_papers(table: Table) -> Table:
    """The fields first, under their own names, and then the other columns that hold anything."""
    given, table = table, _wos_named(table)
    sources = _sources(table)
    renamed = {name: field for field, name in sources.items()}
    others = [
        name
        for name, cells in table.cells.items()
        if name not in renamed and ((cells != "").any() or _awaits_labels(table, name))
    ]
    taken = distinct_names([*FIELDS, *map(_short, others)])[len(FIELDS) :]
    renamed |= dict(zip(others, taken, strict=True))
    cells = table.cells[list(renamed)].rename(columns=renamed)
    written = {
        renamed[name]: (was,)
        for name, was in zip(table.columns, given.columns, strict=True)
        if name in renamed
    }
    cells = _cleaned(cells)
    order = [*(field for field in FIELDS if field in cells), *taken]
    is_tagged = table is not given or table.unit == "line"
    original = None if is_tagged else given.cells
    return replace(table, cells=cells[order], written=written, original=original)


def paper_columns(names: Iterable[str]) -> dict[str, str]:
    """Which of a graph's columns holds each field that it has, such as `authors` or `doi`."""
    short = {_short(name): name for name in names}
    found = {field: headers.matching(short, words) for field, words in FIELDS.items()}
    return {field: short[names[0]] for field, names in found.items() if names}


def _awaits_labels(table: Table, name: str) -> bool:
    """A database's empty columns are many and mean nothing, but a user's own may be for classes."""
    is_own = len(table.columns) <= _FEW_COLUMNS and headers.key(name) not in FIELDS
    return table.unit == "row" and (is_own or headers.key(name) in headers.CLASS)


def _wos_named(table: Table) -> Table:
    tags = {name.upper() for name in table.columns}
    if "TI" not in tags or not tags & {"UT", "PT", "AU", "CR", "DI"}:
        return table
    # Beside tags in capitals, `id` is not the tag `ID`.
    as_tag = str if "TI" in table.columns else str.upper
    names = distinct_names(WOS_TAGS.get(as_tag(name), name) for name in table.columns)
    return replace(table, cells=table.cells.set_axis(names, axis=1))


def _short(name: str) -> str:
    """OpenAlex's `primary_topic.display_name` is the primary topic."""
    return name.removesuffix(".display_name")


def _sources(table: Table) -> dict[str, str]:
    """The column for each field that the table has."""
    names = {_short(name): name for name in table.cells}
    sources = {}
    for field, words in FIELDS.items():
        found = [names[name] for name in headers.matching(names, words)]
        filled = [name for name in found if (table.cells[name] != "").any()]
        if filled:
            sources[field] = filled[0]
    return sources


def _whole(text: str) -> str:
    """2001, however a spreadsheet has written it."""
    numbers = (to_number(text, mark) for mark in ".,") if _FORMATTED.fullmatch(text) else ()
    return next((str(int(number)) for number in numbers if number and number.is_integer()), text)


def _cleaned(cells: pd.DataFrame) -> pd.DataFrame:
    """Bare DOIs and years, and each id in its database's column."""

    def fill(field: str, values: pd.Series) -> None:
        if field in cells:
            cells[field] = cells[field].where(cells[field] != "", values)
        elif (values != "").any():
            cells[field] = values

    for field in FIELDS.keys() & set(cells) - {"references", "abstract", "title"}:
        cells[field] = cells[field].mask(cells[field].str.lower().isin(MISSING), "")
    for name in headers.matching(cells, _MAY_HOLD_IDS):
        kinds = cells[name].map(id_kind)
        for kind in kinds.dropna().unique():
            fill(kind, cells[name].where(kinds == kind, ""))
    for name in headers.matching(cells, ("url", "link", "doilink")):
        number = cells[name].str.extract(_SCOPUS_ADDRESS, expand=False)
        fill("scopus_id", ("2-s2.0-" + number).fillna(""))
        fill("doi", cells[name].where(cells[name].map(id_kind) == "doi", ""))
    for name in headers.matching(cells, _DATES):
        fill("year", cells[name].map(lambda date: "".join(years_in(date)[:1])))
    tidiers = {
        "year": lambda text: [*years_in(_whole(text)), text][0],
        "volume": _whole,
        "page": _whole,
        "doi": lambda text: [*dois_in(text), ""][0],
        "authors": lambda text: text.replace("|", "; "),
        "pubmed_id": lambda text: "".join(re.findall(r"[1-9]\d*", _whole(text))[:1]),
    }
    return cells.assign(**{f: cells[f].map(tidy) for f, tidy in tidiers.items() if f in cells})
