import json

import numpy as np
import pandas as pd
import pytest

from gcnviz.core.graph import edge_list
from gcnviz.datasets import describe
from gcnviz.datasets.tables import derived
from gcnviz.features.text_neighbours import EXACT_UP_TO
from gcnviz.features.words import fit_words

URL = "https://openalex.org/"
WORDS = {
    "graphs": ["spectral", "sparse", "cut", "walk", "planar", "expander", "matching", "colouring"],
    "biology": [
        "protein",
        "folding",
        "enzyme",
        "ribosome",
        "membrane",
        "genome",
        "kinase",
        "peptide",
    ],
}


def openalex(size=60):
    """Papers that cite outside the file only, each topic from its own pool of works."""
    rng = np.random.default_rng(0)
    topics = [list(WORDS)[row % 2] for row in range(size)]
    return pd.DataFrame(
        {
            "id": [f"{URL}W{row}" for row in range(size)],
            "display_name": [
                f"On {' '.join(rng.choice(WORDS[t], 4))} {n}" for n, t in enumerate(topics)
            ],
            "publication_year": rng.integers(2000, 2020, size),
            "type": rng.choice(["article", "review"], size),
            "cited_by_count": rng.integers(0, 99, size),
            "abstract": [
                "" if row % 3 else f"We study <i>it</i> in {row} ways" for row in range(size)
            ],
            "related_works": f"{URL}W0|{URL}W1",
            "referenced_works": [
                "|".join(f"{URL}W{9000 + 100 * (row % 2) + n}" for n in rng.choice(40, 3))
                for row in range(size)
            ],
        }
    )


def stay_within_topics(adjacency):
    sources, targets, _ = edge_list(adjacency)
    return len(sources) > 0 and (sources % 2 == targets % 2).all()


def test_an_export_that_cites_only_outside_itself_gets_derived_edges(read):
    papers = openalex()
    papers.loc[0, "referenced_works"] += "|W2"
    graph = read({"works.csv": papers.to_csv(index=False)}, node_columns={"abstract": "ignore"})
    assert describe(graph)["edges"] == graph.edge_count == 1
    assert list(graph.derived) == ["shared references", "text neighbours"]
    assert all(map(stay_within_topics, graph.derived.values()))
    assert graph.adjacency.nnz // 2 == 1 + sum(graph.derived_counts().values())
    assert graph.own_adjacency.nnz == 2
    assert graph.degrees.min() > 0
    assert graph.classes == ()
    assert graph.titles[0].startswith("On ")
    assert set(graph.feature_names) == {*WORDS["graphs"], *WORDS["biology"]}


def test_derived_edges_can_be_chosen(read, refusal):
    files = {"works.csv": openalex().to_csv(index=False)}
    assert read(files, derived_edges=[]).adjacency.nnz == 0
    assert list(read(files, derived_edges=["text neighbours"]).derived) == ["text neighbours"]
    assert "cannot be added" in refusal(files, derived_edges=["co-authors"])


def test_a_well_cited_file_gets_none_by_default(read):
    text = "id,title,references\na,Sparse cuts,\nb,Sparse walks,a\nc,Planar cuts,a|b\n"
    assert read({"p.csv": text}).derived == {}


def test_large_tables_find_text_neighbours_without_comparing_every_pair(read):
    papers = openalex(EXACT_UP_TO + 40)[["id", "display_name"]]
    graph = read({"works.csv": papers.to_csv(index=False)}, node_columns={"display_name": "title"})
    assert stay_within_topics(graph.derived["text neighbours"])
    assert graph.degrees.min() >= derived.NEIGHBOURS


def test_text_neighbours_are_as_good_just_past_the_exact_search():
    """Long texts whose class shows only faintly, in words that are not their rarest."""
    rng, size = np.random.default_rng(0), EXACT_UP_TO + 1
    chances = 1 / np.arange(10, 5010)
    words = rng.choice(5000, (size, 60), p=chances / chances.sum())
    words[:, :5] = 50 + 6 * rng.integers(100, size=(size, 5)) + np.arange(size)[:, None] % 6
    _, features = fit_words((), [" ".join(f"w{word}" for word in row) for row in words])
    shares = []
    for count in (size - 1, size):
        sources, targets, _ = edge_list(derived.text_neighbours(features[:count]))
        shares.append((sources % 6 == targets % 6).mean())
    assert shares[1] > 0.9 * shares[0] > 1.3 / 6


def test_texts_that_share_no_word_are_not_joined(read):
    graph = read({"p.csv": "id,title\na,sparse cuts\nb,sparse walks\nc,protein folding\nd,\n"})
    assert list(graph.degrees) == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "cell", ["a|b|zz", "a; b; zz", "a, b, zz", "a b zz", "['a', 'b', 'zz']", 'c("a", "b", "zz")']
)
def test_ways_of_listing_references(read, edges, cell):
    text = pd.DataFrame({"id": list("abc"), "references": ["NA", "a", cell]}).to_csv(index=False)
    graph = read({"p.csv": text})
    assert edges(graph) == {"a-b": 1, "a-c": 1, "b-c": 1}
    assert "1 reference to 1 absent node made no edge: 'zz'." in graph.notes


def test_web_of_science_references_match_by_doi(read, edges):
    text = (
        "PT\tTI\tCR\tDI\tUT\n"
        "J\tSparse cuts\tRoe A, 1999, NATURE, V1, P2\t10.1000/ABC\tWOS:1\n"
        "J\tPlanar cuts\tLee B, 2001, SIAM, DOI 10.1000/abc; Fox C, 1980, ANN\t\tWOS:2\n"
    )
    assert edges(read({"savedrecs.txt": text})) == {"WOS:1-WOS:2": 1}


def test_a_count_of_citations_is_not_a_list_of_them(read):
    assert read({"p.csv": "id,citations\n1,2\n2,3\n3,2\n"}).edge_count == 0


def test_a_journal_called_source_does_not_make_an_edge_table(read):
    text = "id,title,source,target\na,Sparse cuts,Nature,x\nb,Planar cuts,Cell,y\nc,Walks,Cell,x\n"
    assert list(read({"p.csv": text}).ids) == ["a", "b", "c"]


def test_openalex_json(read, edges):
    works = [
        {"id": f"{URL}W1", "title": "Cuts", "abstract_inverted_index": {"sparse": [0]}},
        {"id": f"{URL}W2", "title": "Walks", "referenced_works": [f"{URL}W1", f"{URL}W9"]},
    ]
    graph = read({"works.json": json.dumps({"meta": {}, "results": works})})
    assert edges(graph) == {f"{URL}W1-{URL}W2": 1}
    assert "sparse" in graph.feature_names


def test_a_column_of_links_is_not_taken_for_the_classes(read):
    papers = openalex()[["id", "display_name"]].copy()
    papers["related_works"] = [f"{URL}W1|{URL}W{row % 3}" for row in range(len(papers))]
    assert read({"works.csv": papers.to_csv(index=False)}).classes == ()


def test_written_out_references_match_by_title(read, edges):
    papers = {
        "a": ("Cuts, walks and flows in sparse graphs", ""),
        "b": ("Machine learning", "Roe A., CUTS, Walks and Flows in Sparse Graphs, (1999) Nature"),
        "c": ("Planar cuts", "Lee B., Other work, Machine Learning, 3; Fox C. (1980). Essays."),
        "d": ("Planar walks", "planar cuts; Cuts, walks and flows in sparse graphs revisited"),
    }
    table = pd.DataFrame(papers.values(), list(papers), ["Title", "References"])
    assert edges(read({"scopus.csv": table.to_csv(index_label="EID")})) == {"a-b": 1, "c-d": 1}


def test_a_record_on_each_line(read, refusal, edges):
    text = '{"id": "a", "title": "Cuts"} \n\n{"id": "b", "title": "Walks", "references": ["a"]}\n'
    assert edges(read({"works.jsonl": text})) == {"a-b": 1}
    assert "works.jsonl, line 3" in refusal({"works.jsonl": text[:-9]})
