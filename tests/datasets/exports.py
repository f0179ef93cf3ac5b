"""Made-up papers, written as each database exports them. The second cites the first, and so on."""

import csv
import io
import json
from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Paper:
    number: int
    surname: str
    year: int
    title: str
    volume: int
    page: int
    doi: str = ""
    cites: list = field(default_factory=list)

    @property
    def abstract(self):
        return f"We study {self.title.lower()}, at 50% of the cost"


def papers():
    outside = Paper(9, "Fox", 1980, "Essays on other matters entirely", 2, 9, "10.1000/outside")
    first = Paper(1, "Müller", 2001, "Cuts, walks and flows in sparse graphs", 12, 345)
    second = Paper(2, "van der Roe", 2005, "Planar cuts: a survey of the field", 7, 11)
    third = Paper(3, "Lee", 2010, "Folding proteins on a lattice of cubes", 30, 1200)
    first.doi = "10.1002/(SICI)1097-4571(200101)12:1<345::AID-X3>3.0.CO;2-K"
    third.doi = "10.1000/ABC_3"
    second.cites, third.cites = [first, outside], [outside, second]
    return [first, second, third]


def _table(rows, **options):
    return pd.DataFrame(rows).to_csv(index=False, **options)


def _wos_reference(p):
    doi = f", DOI {p.doi}" if p.doi else ""
    return f"{p.surname.upper()} A, {p.year}, J GRAPHS, V{p.volume}, P{p.page}{doi}"


def _wos(p, between="; "):
    return {
        "PT": "J", "AU": f"{p.surname}, A{between}Other, B", "TI": p.title, "SO": "J GRAPHS",
        "ID": "KEYWORDS PLUS", "AB": p.abstract, "CR": between.join(map(_wos_reference, p.cites)),
        "PY": p.year, "VL": p.volume, "BP": p.page, "DI": p.doi, "UT": f"WOS:{p.number:015}",
    }  # fmt: skip


def wos_plain(papers):
    records = (
        "".join(f"{tag} {value}\n" for tag, value in _wos(p, "\n   ").items() if value) + "ER\n\n"
        for p in papers
    )
    return "FN Clarivate Analytics Web of Science\nVR 1.0\n" + "".join(records) + "EF"


def wos_tabs(papers):
    lines = [
        "\t".join(_wos(papers[0])),
        *("\t".join(map(str, _wos(p).values())) + "\t" for p in papers),
    ]
    return "\r\n".join(lines).encode("utf-16")


def _wos_sheet(papers):
    names = "Publication Type,Authors,Article Title,Source Title,Keywords Plus,Abstract,"
    names += "Cited References,Publication Year,Volume,Start Page,DOI,UT (Unique WOS ID)"
    return pd.DataFrame([_wos(p).values() for p in papers], columns=names.split(","))


def wos_csv(papers):
    return _wos_sheet(papers).to_csv(index=False)


def wos_excel(papers):
    stream = io.BytesIO()
    _wos_sheet(papers).to_excel(stream, index=False)
    return stream.getvalue()


def _bibtex(key, fields):
    lines = "".join(f"{name} = {{{value}}},\n" for name, value in fields if value)
    return f"@article{{{key},\n{lines}}}\n\n".replace("ü", '{\\"u}').replace("C_3", "C\\_3")


def wos_bibtex(papers):
    return "".join(
        _bibtex(
            f" WOS:{p.number:015}",
            [
                ("Author", f"{p.surname}, A and Other, B"), ("Title", f"{{{p.title}}}"),
                ("Year", p.year), ("Volume", p.volume), ("Pages", f"{p.page}-{p.page + 9}"),
                ("Abstract", p.abstract.replace("%", "\\%")), ("DOI", p.doi),
                ("Cited-References", "\n   ".join(_wos_reference(c) + "." for c in p.cites)),
                ("Unique-ID", f"WOS:{p.number:015}"),
            ],
        )
        for p in papers
    )  # fmt: skip


def _old_scopus_reference(p):
    place = f"J. Graphs, {p.volume} (2), pp. {p.page}-9"
    return f"{p.surname}, A., Other, B., {p.title} ({p.year}) {place}"


def _new_scopus_reference(p):
    return f"{p.surname} A.; Other B.C.; Wu D., {p.title}, J Graphs, ({p.year})"


def scopus_row(p, reference):
    return {
        "Authors": f"{p.surname} A.; Other B.", "Title": p.title, "Year": p.year,
        "Source title": "J Graphs", "Volume": p.volume, "Page start": p.page, "DOI": p.doi,
        "Abstract": p.abstract, "References": "; ".join(map(reference, p.cites)), "CODEN": "JGRAP",
        "Source": "Scopus", "EID": f"2-s2.0-{p.number}",
    }  # fmt: skip


def scopus_old(papers):
    return _table([scopus_row(p, _old_scopus_reference) for p in papers])


def scopus_new(papers):
    return _table([scopus_row(p, _new_scopus_reference) for p in papers], quoting=csv.QUOTE_ALL)


def _scopus_address(p):
    return f"https://www.scopus.com/inward/record.uri?eid=2-s2.0-{p.number}&partnerID=40"


def scopus_bibtex(papers):
    return "Scopus\nEXPORT DATE: 1 May 2020\n\n" + "".join(
        _bibtex(
            "Same2001",
            [
                ("author", f"{p.surname}, A. and Other, B."), ("title", p.title), ("year", p.year),
                ("volume", p.volume), ("pages", p.page), ("doi", p.doi), ("abstract", p.abstract),
                ("url", _scopus_address(p)), ("funding_text 1", "A fund"), ("funding_details", "A"),
                ("funding_details", "B"),
                ("references", "; ".join(map(_old_scopus_reference, p.cites))),
            ],
        )
        for p in papers
    )  # fmt: skip


def scopus_ris(papers):
    return "".join(
        f"TY  - JOUR\nTI  - {p.title}\nAU  - {p.surname}, A.\nAU  - Other, B.\nPY  - {p.year}///\n"
        f"VL  - {p.volume}\nSP  - {p.page}\nDO  - {p.doi}\nAB  - {p.abstract}\nN1  - Cited By :3\n"
        "N1  - References: " + "; \n".join(map(_old_scopus_reference, p.cites)) + "\n"
        f"UR  - {_scopus_address(p)}\nER  - \n\n"
        for p in papers
    )


def pubmed(papers):
    return "\n".join(
        f"PMID- {p.number}\nDP  - {p.year} Jan\nTI  - {p.title.replace(' ', ' NEXT', 1)}\n"
        f"LID - S12 [pii]\nLID - {p.doi} [doi]\nAB  - {p.abstract}\nFAU - {p.surname}, Ann\n"
        "PT  - Journal Article\nPT  - Review\n".replace("NEXT", "\n      ")
        for p in papers
    )


def dimensions(papers):
    def reference(p):
        authors = f"[{p.surname}, A.; Other, B.]|[ur.1; ur.2]"
        return f"{authors}|J Graphs|{p.year}||||{p.doi}|pub.10{p.number}|5"

    rows = [
        {
            "Rank": rank, "Publication ID": f"pub.10{p.number}", "DOI": p.doi, "Title": p.title,
            "Abstract": p.abstract, "PubYear": p.year, "Authors": f"{p.surname}, Ann; Other, Bo",
            "Cited references": ";".join(map(reference, p.cites)),
        }
        for rank, p in enumerate(papers)
    ]  # fmt: skip
    return '"About the data: Exported on May 01, 2020. Criteria: cuts."\n' + _table(rows)


def _lens_id(p):
    return f"000-111-222-333-{p.number:02}X"


def lens(papers):
    return _table(
        {
            "Lens ID": _lens_id(p), "Title": p.title, "Publication Year": p.year,
            "Author/s": f"Ann {p.surname}; Bo Other", "Abstract": p.abstract, "DOI": p.doi,
            "References": "; ".join(map(_lens_id, p.cites)),
        }
        for p in papers
    )  # fmt: skip


def lens_json(papers):
    return json.dumps({"total": 3, "data": [
        {
            "lens_id": _lens_id(p), "title": p.title, "year_published": p.year,
            "authors": [{"first_name": "Ann", "last_name": p.surname}], "abstract": p.abstract,
            "external_ids": [{"type": "doi", "value": p.doi}],
            "references": [{"lens_id": _lens_id(c)} for c in p.cites],
        }
        for p in papers
    ]})  # fmt: skip


def semantic_scholar(papers):
    return json.dumps({"total": 3, "offset": 0, "data": [
        {
            "paperId": f"{p.number:040x}", "title": p.title, "year": p.year, "abstract": p.abstract,
            "externalIds": {"DOI": p.doi or None, "CorpusId": p.number},
            "authors": [{"authorId": "1", "name": f"Ann {p.surname}"}],
            "references": [{"paperId": f"{c.number:040x}", "title": c.title} for c in p.cites],
        }
        for p in papers
    ]})  # fmt: skip


def csl(papers):
    return json.dumps([
        {
            "id": f"key{p.number}", "type": "article-journal", "title": p.title, "DOI": p.doi,
            "abstract": p.abstract, "author": [{"family": p.surname, "given": "Ann"}],
            "issued": {"date-parts": [[p.year, 5]]}, "container-title": "J Graphs",
        }
        for p in papers
    ], indent=1)  # fmt: skip


def openalex_work(p):
    index = {}
    for place, word in enumerate(p.abstract.split()):
        index.setdefault(word, []).append(place)
    return {
        "id": f"https://openalex.org/W{p.number}", "title": p.title, "display_name": p.title,
        "doi": f"https://doi.org/{p.doi}" if p.doi else None, "publication_year": p.year,
        "authorships": [{"author": {"id": "A1", "display_name": f"Ann {p.surname}"}}],
        "primary_topic": {
            "id": "T1", "display_name": "Biology" if p.number == 3 else "Graphs",
            "field": {"display_name": "Science"},
        },
        "abstract_inverted_index": dict(sorted(index.items())),
        "referenced_works": [f"https://openalex.org/W{c.number}" for c in p.cites],
    }  # fmt: skip


def openalex_pages(papers):
    pages = (papers[:2], papers[2:])
    return json.dumps([{"meta": {}, "results": [*map(openalex_work, page)]} for page in pages])


def openalex_csv(papers):
    works = pd.json_normalize(
        [openalex_work(p) | {"abstract_inverted_index": None} for p in papers]
    )
    works["referenced_works"] = works["referenced_works"].str.join("|")
    works["authorships.author.display_name"] = [f"Ann {p.surname}|Bo Other" for p in papers]
    return (
        works.drop(columns="authorships")
        .assign(abstract=[p.abstract for p in papers])
        .to_csv(index=False)
    )


WITH_REFERENCES = [
    wos_plain, wos_tabs, wos_csv, wos_excel, wos_bibtex, scopus_old, scopus_new, scopus_bibtex,
    scopus_ris, dimensions, lens, lens_json, semantic_scholar, openalex_pages, openalex_csv,
]  # fmt: skip
WRITERS = [*WITH_REFERENCES, pubmed, csl]


def exported(writer, papers):
    """{file name: contents}. Every text is called `.txt`, so only its content tells its format."""
    return {f"{writer.__name__}.{'xlsx' if writer is wos_excel else 'txt'}": writer(papers)}
