import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gcnviz import datasets
from gcnviz.core.errors import InputError
from gcnviz.core.graph import edge_list
from gcnviz.datasets import CATALOGUE, File, load, paper_columns, read_labels
from tests.datasets import exports
from tests.datasets.exports import WITH_REFERENCES, WRITERS, Paper, exported, papers

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def pairs(graph):
    return set(zip(*map(np.ndarray.tolist, edge_list(graph.own_adjacency)[:2]), strict=True))


def files(contents):
    return [File(name, d.encode() if isinstance(d, str) else d) for name, d in contents.items()]


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize("writer", WRITERS)
def test_every_export_gives_the_same_papers(read, writer):
    graph = read(exported(writer, papers()))
    records = datasets.read(files(exported(writer, papers()))).nodes.cells
    assert {"title", "authors", "abstract", "doi"} <= paper_columns(graph.attributes).keys()
    for paper, (_, row) in zip(papers(), records.iterrows(), strict=True):
        assert (row["title"], row["abstract"]) == (paper.title, paper.abstract)
        assert (row["year"], row["doi"]) == (str(paper.year), paper.doi.lower())
        assert paper.surname in row["authors"]
    assert pairs(graph) == ({(0, 1), (1, 2)} if writer in WITH_REFERENCES else set())
    assert graph.classes == ()
    assert list(graph.titles) == [paper.title for paper in papers()]


@pytest.mark.parametrize("writer", WRITERS)
def test_ids_do_not_depend_on_the_rows_order(read, writer):
    forward, backward = (read(exported(writer, papers()[::step])).ids for step in (1, -1))
    assert list(forward) == list(backward[::-1])


@pytest.mark.parametrize("writer", WRITERS)
def test_batches_from_two_databases_merge_and_cite_across(read, writer):
    first, second, third = papers()
    graph = read({"a.txt": exports.wos_plain([first, second])} | exported(writer, [second, third]))
    assert sorted(graph.titles) == sorted(paper.title for paper in papers())
    assert graph.edge_count == (2 if writer in WITH_REFERENCES else 1)
    assert any(note.startswith("Merged 1 duplicate: 1 by ") for note in graph.notes)


def test_all_the_formats_at_once_are_three_papers(read):
    graph = read({name: data for w in WRITERS for name, data in exported(w, papers()).items()})
    assert (graph.node_count, pairs(graph)) == (3, {(0, 1), (1, 2)})
    file = File("labels.csv", b"id,class\n2-s2.0-1,x\nWOS:000000000000002,y\n10.1000/abc_3,z\n")
    assert list(read_labels(graph, file)[0].truth) == [0, 1, 2]


@pytest.mark.parametrize(
    ("columns", "count"),
    [
        ({"doi": ["10.1000/A", "https://doi.org/10.1000/a"], "title": ["One", "One."]}, 1),
        ({"doi": ["10.1000/a", "10.1000/b"]}, 2),
        ({"doi": ["10.1000/a", ""]}, 1),
        ({"year": [2001, 2002]}, 2),
        ({"id": ["p1", "p2"]}, 2),
        ({"record_id": [1, 2], "year": ""}, 2),
        ({"title": "Editorial", "authors": ["Roe A", "Lee B"]}, 2),
        ({"doi": "10.1000/book", "title": ["Cuts", "Genes"], "EID": ["2-s2.0-1", "2-s2.0-2"]}, 2),
    ],
)
def test_which_records_are_one_paper(read, columns, count):
    titles = ["Cuts and flows in sparse graphs", "CUTS AND FLOWS IN SPARSE GRAPHS."]
    text = table(**{"title": titles, "year": 2001, "abstract": "Words"} | columns)
    assert read({"p.csv": text}).node_count == count


def test_years_as_spreadsheets_write_them():
    years = ["2001.0", "2,001", "2 001", "2.001", "2.001E+03", "May 2001"]
    tables = datasets.read(files({"p.csv": table(title=list("abcdef"), year=years, abstract="a")}))
    assert set(tables.nodes.cells["year"]) == {"2001"}


def test_row_numbers_give_way_to_dois_and_never_join_two_files(read):
    one = table(record_id=[1, 2], title=["Cuts", "Walks"], abstract="a", doi=["10.1000/A", ""])
    assert list(read({"a.csv": one}).ids) == ["10.1000/A", "2"]
    other = table(record_id=[1, 2], title=["Genes", "Cells"], abstract="b")
    assert read({"a.csv": one, "b.csv": other}).node_count == 4


def test_references_may_name_any_column(read):
    text = table(
        id=list("abc"),
        title=["Cuts", "Walks", "Flows"],
        serial=["X71", "X72", "X73"],
        builds_on=["", "", "a;b"],
        references=["", "X71", "X72; X99"],
    )
    graph = read({"p.csv": text})
    assert pairs(graph) == {(0, 1), (1, 2)}
    assert "Its references name column 'serial'." in graph.notes
    assert pairs(read({"p.csv": text.replace("references", "x")})) == {(0, 2), (1, 2)}


def test_one_bar_does_not_change_how_a_column_is_split(read):
    cells = ["", "p0; out", "p0; p1", "Odd | title; p2", "p3|p0"]
    graph = read({"p.csv": table(id=[f"p{n}" for n in range(5)], references=cells)})
    assert pairs(graph) == {(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (0, 4)}


def test_authors_are_not_references_in_new_scopus_files(read):
    citing = papers()[:2]
    for n, paper in enumerate(citing):
        paper.cites = [Paper(8, "Fox", 1980, f"Outside work number {n}", 1, 1)]
    graph = read(exported(exports.scopus_new, citing))
    assert "shared references" not in graph.derived
    assert any(note.startswith("2 references to 2 absent nodes") for note in graph.notes)
    assert any(note.startswith("Warning: next to none") for note in graph.notes)


@pytest.mark.parametrize(
    ("reference", "found"),
    [
        ("Muller, A., (2001) J. Graphs, 12, p. 345", True),
        ("Mueller A, 2001, J GRAPHS, V12, P345", True),
        ("Müller A. Other words. J Graphs. 2001;12(3):345-9", True),
        ("Cuts, walks and flows in sparse graphs (2001) J. Graphs, 12, pp. 345-350", True),
        ("Müller A., Cuts, walks and flows in sparse graphs, in press", True),
        ("Fox, C., (2001) Nature, 12, p. 345", False),
        ("Müller, A., (2001) J. Graphs, 12, pp. 340-345", False),
        ("Müller, A., (2001) J. Graphs, 12 (345), p. 7", False),
        ("Müller, A., (1990) J. Graphs, 12, p. 345", False),
        ("Müller, A., Cuts, walks and flows in sparse graphs (2000) Proc. Conf., pp. 1-8", False),
        ("Fox, C., Cuts, walks and flows in sparse graphs (2001) Nature", False),
    ],
)
def test_written_references(read, reference, found):
    rows = [exports.scopus_row(paper, str) for paper in papers()]
    for row, cell in zip(rows, ["", f"{reference}; Fox C., Essays (1980)", ""], strict=True):
        row["References"] = cell
    assert read({"p.csv": pd.DataFrame(rows).to_csv(index=False)}).edge_count == found


@pytest.mark.parametrize(
    ("column", "values", "proposed"),
    [
        ("label_included", [0] * 11 + [1], True),
        ("Conference", ["Vis", "VAST"] * 6, True),
        ("CODEN", ["CEOPE", "JGRAP"] * 6, False),
        ("Notes", ["check", "check", "odd"] + [""] * 9, False),
        ("mine", ["check", "ask Bo", "odd"] + [""] * 9, False),
    ],
)
def test_only_a_plausible_class_is_proposed(read, column, values, proposed):
    text = table(title=[f"Paper {n}" for n in range(12)], abstract="Words", **{column: values})
    assert bool(read({"p.csv": text}).classes) == proposed


@pytest.mark.parametrize("writer", [exports.openalex_pages, exports.openalex_csv])
@pytest.mark.parametrize("name", ["primary_topic", "primary_topic.display_name"])
def test_a_nested_field_can_be_the_class(read, writer, name):
    graph = read(exported(writer, papers()), class_column=name)
    assert graph.class_counts() == {"Biology": 1, "Graphs": 2}


def test_one_openalex_work_to_a_file(read):
    works = {f"{p.number}.json": json.dumps(exports.openalex_work(p)) for p in papers()}
    assert pairs(read(works)) == {(0, 1), (1, 2)}


def test_an_empty_batch_is_passed_over(read):
    empty = {"b.json": '{"meta": {}, "results": []}', "c.csv": "Title,Year,EID\n"}
    assert read(exported(exports.openalex_pages, papers()) | empty).node_count == 3


def test_titles_alone_make_a_library(read):
    graph = read({"a.bib": "@misc{one, title={Sparse cuts}}\n@misc{two, title={Sparse walks}}"})
    assert list(graph.ids) == ["one", "two"]


def test_columns_answer_to_the_names_in_the_file(read):
    graph = read(exported(exports.wos_tabs, papers()), node_columns={"AB": "ignore"})
    assert "cost" not in graph.feature_names
    assert "Ids are from column 'UT'." in graph.notes


def test_one_tables_columns_stay_as_they_are(read):
    own = {"display_name": ["Cuts", "Cuts."], "DOI": "https://doi.org/10.1000/A", "Empty": ""}
    own |= {"publication_year": ["", "2001.0"], "referenced_works": "W9"}
    graph = read({"p.csv": table(id=["https://openalex.org/W1", "https://openalex.org/W2"], **own)})
    assert list(graph.attributes) == [*own, "other_ids"]
    assert graph.attributes.iloc[0].tolist() == [
        "Cuts", "https://doi.org/10.1000/A", "", "2001.0", "W9", "https://openalex.org/W2",
    ]  # fmt: skip


def test_web_of_science_quotes_nothing(read):
    quoting = [
        replace(p, title=t) for p, t in zip(papers(), ['"Open', '"A" or B', "C"], strict=True)
    ]
    assert list(read(exported(exports.wos_tabs, quoting)).titles) == ['"Open', '"A" or B', "C"]


def test_vosviewer(read, edges):
    about = (
        "<table><tr><td>Title:</td><td>cuts &amp; {}</td></tr><tr><td>Year:</td><td>2020</td></tr>"
    )
    about += "<tr><td>Authors:</td><td>roe, a</td></tr></table>"
    items = [
        {"id": n, "label": f"roe ({n})", "description": about.format(n), "x": n / 7, "y": 0.1 * n,
         "cluster": n % 2, "weights": {"Citations": n}}
        for n in range(4)
    ]  # fmt: skip
    links = [{"source_id": 0, "target_id": 3, "strength": 4}]
    graph = read({"map.json": json.dumps({"network": {"items": items, "links": links}})})
    assert (edges(graph), graph.classes) == ({"0-3": 4}, ("0", "1"))
    assert graph.attributes.loc[1, ["title", "year"]].tolist() == ["cuts & 1", "2020"]


def test_ieee_vis_has_three_tracks():
    columns = {
        "Conference": ["Vis", "SciVis", "InfoVis", "VAST", ""],
        "Paper Title": [f"Paper {n}" for n in range(5)],
        "Paper DOI": [f"10.1109/V.{n}" for n in range(5)],
        "References": ["", "10.1109/V.0", "10.1109/V.0;10.1109/V.1", "", ""],
    }
    graph = CATALOGUE["ieee-vis"].read(File("vis.csv", table(**columns).encode()))
    assert (graph.class_counts(), graph.edge_count) == ({"InfoVis": 1, "SciVis": 2, "VAST": 1}, 3)


@pytest.mark.parametrize(
    "writer", [exports.wos_plain, exports.scopus_ris, exports.scopus_bibtex, exports.csl]
)
def test_a_truncated_export_is_refused(refusal, writer):
    message = refusal({"cut.txt": writer(papers())[:-30]})
    assert "cut.txt, line" in message
    assert "truncated" in message


WORDS = st.sampled_from(
    ["cuts", "walks", "Genes", "β-cells", "naïve", "R&D", "of", "3D", "(a)", "ER"]
)


@st.composite
def libraries(draw):
    """Papers that cite earlier ones, with or without DOIs."""
    library = []
    for n in range(draw(st.integers(3, 7))):
        title = " ".join(
            ["Study", *draw(st.lists(WORDS, min_size=5, max_size=8)), "abcdefg"[n] * 9]
        )
        cited = draw(st.sets(st.integers(0, n - 1))) if n else set()
        doi = draw(st.sampled_from(["", f"10.1000/x.{n}", f"10.1016/S01({n})7-X"]))
        surname = draw(st.sampled_from(["Li", "Wang", "O'Neil", "García-López", "de Vries"]))
        year, volume = draw(st.integers(2000, 2002)), draw(st.integers(1, 2))
        cites = [library[each] for each in sorted(cited)]
        library.append(Paper(n + 1, surname, year, title, volume, 10 * n + 3, doi, cites))
    return library


@settings(SEEDED, max_examples=120)
@given(libraries(), st.sampled_from(WITH_REFERENCES))
def test_any_library_comes_back_with_exactly_its_citations(library, writer):
    graph = load(files(exported(writer, library)), derived_edges="none")
    assert list(graph.titles) == [paper.title for paper in library]
    assert pairs(graph) == {(c.number - 1, p.number - 1) for p in library for c in p.cites}


SCRAPS = [b"", b"\n", b"{", b"}", b'"', b"\\", b";", b"|", b"ER\n", b"@", b"null", b"[]", b"\xff"]


@pytest.mark.parametrize("writer", WRITERS)
def test_damage_gives_a_graph_or_one_line(writer):
    rng = np.random.default_rng(0)
    (file,) = files(exported(writer, papers()))
    for start, length, scrap in rng.integers([len(file.data), 40, len(SCRAPS)], size=(12, 3)):
        data = file.data[:start] + SCRAPS[scrap] + file.data[start + length :]
        try:
            graph = load(File(file.name, data), derived_edges="none")
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert len(set(graph.ids)) == len(graph.attributes) == graph.node_count
