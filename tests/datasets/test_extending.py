from dataclasses import replace

import numpy as np
import pytest

from gcnviz import datasets
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Role
from gcnviz.datasets import File, extend
from tests.datasets import exports
from tests.datasets.exports import WITH_REFERENCES, exported, papers


def files(contents):
    return [File(name, d.encode() if isinstance(d, str) else d) for name, d in contents.items()]


@pytest.mark.parametrize("writer", WITH_REFERENCES)
def test_references_are_matched_in_both_directions(read, writer):
    first, second, third = papers()
    third.cites.append(first)
    graph = read(exported(exports.scopus_old, [second]))
    newer = exported(writer, [third, second, first])
    joined = extend(graph, files(newer))
    assert joined.ids[0] == "2-s2.0-2"
    assert list(joined.titles) == [second.title, third.title, first.title]
    assert joined.edge_count == 3
    assert list(joined.attributes["added"]) == ["", *newer, *newer]
    assert joined.notes[0].startswith("Added 2 new papers to the 1 of scopus_old")
    assert "proteins" in joined.feature_names


SCREENED = """record_id,title,abstract,included,split
1,Cuts and flows in large sparse graphs,Sparse cuts,yes,train
2,Folding proteins on a cubic lattice,Folding proteins,no,test
3,Random walks on large sparse graphs,Sparse walks,,
"""
NEWER = """record_id,title,abstract,included
1,Enzymes and the folding of proteins,Folding enzymes,No
2,Folding proteins on a cubic lattice,Folding proteins,yes
3,Random walks on large sparse graphs,Sparse walks,yes
4,Planar cuts in large sparse graphs,Planar cuts,maybe
"""


@pytest.mark.parametrize("fitted", [True, False])
def test_every_label_stays_on_its_paper(read, fitted):
    graph = read({"old.csv": SCREENED})
    graph = graph if fitted else replace(graph, featuriser=None)
    joined = extend(graph, files({"new.csv": NEWER}))
    assert list(joined.ids[:3]) == ["1", "2", "3"]
    assert list(joined.class_names(joined.truth)) == ["yes", "no", None, "no", "maybe"]
    assert list(joined.split.roles) == [Role.TRAIN, Role.TEST, *[Role.NONE] * 3]
    assert {name: joined.class_slots[name] for name in graph.classes} == graph.class_slots
    assert list(joined.derived) == ["text neighbours"]
    assert not {"yes", "maybe"} & set(joined.feature_names)


def test_adding_the_same_file_again_adds_nothing(read):
    once = extend(read({"old.csv": SCREENED}), files({"new.csv": NEWER}))
    twice = extend(once, files({"new.csv": NEWER}))
    assert list(twice.ids) == list(once.ids)
    assert list(twice.attributes) == list(once.attributes)
    assert set(twice.attributes["added"]) == {""}
    assert (twice.adjacency != once.adjacency).nnz == (twice.features != once.features).nnz == 0


def test_choices_made_at_loading_are_kept(read):
    graph = read({"old.csv": SCREENED}, derived_edges="none", node_columns={"abstract": "ignore"})
    joined = extend(graph, files({"new.csv": NEWER}))
    assert (joined.derived, joined.featuriser.words.columns) == ({}, ("title",))


def test_columns_under_the_names_that_the_export_gave_them(read):
    """As files saved before there was one paper record hold them."""
    first, second, _ = papers()
    graph = read(exported(exports.wos_tabs, [first]))
    raw = {"TI": [first.title], "ID": ["KEYWORDS"], "DI": [first.doi], "PT": ["J"]}
    graph = replace(graph, attributes=graph.attributes[[]].assign(**raw), featuriser=None)
    joined = extend(graph, files(exported(exports.wos_plain, [second, first])))
    assert (list(joined.ids), joined.edge_count) == ([f"WOS:{n:015}" for n in (1, 2)], 1)


def test_tables_of_nodes_and_edges(read, edges, classes):
    graph = read({"n.csv": "id,class,age\na,x,1\nb,y,2\n", "e.csv": "from,to,weight\na,b,5\n"})
    newer = {"n2.csv": "ID,Age,class\nc,6,x\nb,9,x\n", "e2.csv": "from,to\nc,a\n"}
    joined = extend(graph, files(newer))
    assert (edges(joined), classes(joined)) == (
        {"a-b": 5, "a-c": 1},
        {"a": "x", "b": "y", "c": "x"},
    )
    ages = np.array([1, 2, 6])
    assert joined.features.toarray()[:, 0] == pytest.approx((ages - ages.mean()) / ages.std())


def test_more_edges_for_a_graph_with_no_columns():
    karate = datasets.load("karate")
    joined = extend(karate, files({"more.csv": "source,target\n0,newcomer\n0,1\n"}))
    assert (joined.node_count, joined.edge_count) == (35, 79)
    assert joined.attributes["added"].iloc[-1] == "more.csv"
    assert list(joined.truth) == [*karate.truth, -1]


def test_what_cannot_be_joined_is_refused(read):
    with pytest.raises(InputError, match="nothing can be added to wine"):
        extend(datasets.load("wine"), files({"new.csv": NEWER}))
    with pytest.raises(InputError, match="no column holds ids"):
        extend(read({"n.csv": "id,age\na,1\nb,2\n"}), files({"new.csv": "age\n4\n4\n5\n"}))
