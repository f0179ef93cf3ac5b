import io

import numpy as np
import pandas as pd
import pytest

from gcnviz import datasets
from gcnviz.core.graph import Role

EDGES = "source,target\na,b\nb,c\nc,d\n"
NODES = "Id,Label,side\na,Ann Lee,left\nb,Bo Chen,left\nc,Cy Roe,right\nd,Di Fox,right\n"
PATH = {"a-b": 1, "b-c": 1, "c-d": 1}


def roles_of(text, **options):
    return datasets.propose(datasets.read(datasets.File("n.csv", text.encode())), **options)


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize("order", [1, -1])
def test_gephi_tables_in_either_order(read, edges, order):
    graph = read(dict([("one.csv", NODES), ("two.csv", EDGES)][::order]))
    assert edges(graph) == PATH
    assert graph.classes == ("left", "right")
    assert graph.titles[0] == "Ann Lee"
    assert graph.feature_count == 0


def test_r_row_numbers_are_ids_only_where_the_edges_use_them(read, edges):
    nodes = '"","name","sex"\n"1","al","M"\n"2","bo","F"\n"3","cy","F"\n'
    by_number = read({"a.csv": nodes, "b.csv": '"","V1","V2"\n"1",3,1\n"2",2,3\n'})
    by_name = read({"a.csv": nodes, "b.csv": '"","V1","V2"\n"1","cy","al"\n"2","bo","cy"\n'})
    assert edges(by_number) == {"1-3": 1, "2-3": 1}
    assert edges(by_name) == {"al-cy": 1, "bo-cy": 1}


@pytest.mark.parametrize("text", ["from,to\n0,1\n1,2\n", "from,to\n1,2\n2,3\n"])
def test_edges_may_point_to_rows(read, edges, text):
    assert edges(read({"n.csv": "name,group\na,1\nb,1\nc,2\n", "e.csv": text})) == {
        "a-b": 1,
        "b-c": 1,
    }


def test_headerless_edges_and_labels(read, edges, classes):
    graph = read({"x.txt": "0 7\n1 7\n2 9\n3 9\n", "y.txt": "0 1\n0 2\n2 3\n"})
    assert edges(graph) == {"0-1": 1, "0-2": 1, "2-3": 1}
    assert classes(graph) == {"0": "7", "1": "7", "2": "9", "3": "9"}


def test_ends_match_ids_that_were_retyped_or_saved_as_floats(read, edges):
    graph = read({"n.csv": "id\n100000\n7\nAnn\n", "e.csv": "from,to\n1e+05,7.0\n7,ANN\n"})
    assert edges(graph) == {"100000-7": 1, "7-Ann": 1}


def test_tables_that_share_no_id_are_refused(refusal):
    assert "no edge names a node" in refusal({"n.csv": NODES, "e.csv": "from,to\nx,y\n"})


def test_absent_nodes_are_added_unless_they_would_lack_features(read):
    files = {"n.csv": NODES, "e.csv": EDGES + "d,z\n"}
    assert (read(files).node_count, read(files).edge_count) == (5, 4)
    files["n.csv"] = "id,age\na,30\nb,41\nc,52\nd,30\n"
    dropped = read(files)
    assert (dropped.node_count, dropped.edge_count) == (4, 3)
    assert "Dropped 1 edge to 1 node absent from the node table: 'z'." in dropped.notes
    added = read(files, add_absent_nodes=True)
    assert added.features.shape == (5, 1)
    assert len(added.attributes) == 5


def test_a_workbook_with_a_sheet_of_notes(read, edges, classes):
    stream = io.BytesIO()
    with pd.ExcelWriter(stream) as book:
        pd.DataFrame({"About": ["Made on Monday"]}).to_excel(book, sheet_name="Notes", index=False)
        ties = pd.DataFrame({"from": [1, 2], "to": [2.0, "x"], "weight": [0.5, 2]})
        ties.to_excel(book, sheet_name="Ties", index=False, startrow=2, startcol=1)
        people = pd.DataFrame({"name": [1, 2, "x"], "zone": ["A", None, "A"]})
        people.to_excel(book, sheet_name="People", index=False)
    graph = read({"book.xlsx": stream.getvalue()}, class_column="Zone")
    assert edges(graph) == {"1-2": 0.5, "2-x": 2}
    assert classes(graph) == {"1": "A", "2": None, "x": "A"}


def test_measurements_are_standardised_and_categories_one_hot(read):
    text = "mass;colour;class\n1,5;red;x\n;Red;x\n4,5;blue;x\n3;;y\n3;red;y\n3;blue;y\n"
    graph = read({"n.csv": text})
    assert graph.edge_count == 0
    assert graph.feature_names == ("mass", "colour = blue", "colour = red")
    mass = np.array([-1.5, 0, 1.5, 0, 0, 0]) / np.sqrt(4.5 / 5)
    expected = np.column_stack([mass, [0, 0, 1, 0, 0, 1], [1, 1, 0, 0, 1, 0]])
    np.testing.assert_allclose(graph.features.toarray(), expected, atol=1e-6)
    assert any("Filled 1 blank measurement" in note for note in graph.notes)


def test_a_wide_table_of_counts_is_row_normalised(read):
    counts = np.random.default_rng(0).poisson(0.2, (30, 80))
    graph = read({"n.csv": pd.DataFrame(counts).add_prefix("w").to_csv(index=False)})
    np.testing.assert_allclose(graph.features.sum(axis=1), 1, rtol=1e-5)


def test_columns_that_give_away_the_class_or_the_id_are_left_out():
    kind = np.arange(24) % 3
    roles = roles_of(
        table(
            id=[f"n{row + 100}" for row in range(24)],
            number=np.arange(24) + 100,
            row=np.arange(24)[::-1],
            topic=np.array(["a", "b", "c"])[kind],
            code=kind * 10,
            finer=np.arange(24) % 6,
            is_a=kind == 0,
            parity=np.arange(24) % 2,
            x=np.linspace(0, 1, 24) + kind,
        )
    )
    assert [name for name, role in roles.nodes.items() if role == "number"] == ["parity", "x"]
    assert {name: why.split()[-1] for name, why in roles.left_out.items()} == {
        "number": "id",
        "row": "id",
        "code": "class",
        "finer": "class",
        "is_a": "class",
    }


def test_a_stray_word_among_numbers_is_named(read, refusal):
    files = {"n.csv": "id,mass\na,1.5\nb,2\nc,about 3\nd,4\ne,5\n"}
    assert any("row 4, 'about 3'" in note for note in read(files).notes)
    assert "row 4" in refusal(files, node_columns={"mass": "number"})


def test_the_user_overrides_any_proposal(read, refusal, edges):
    files = {"n.csv": NODES, "e.csv": "source,target,weight\na,b,-1\n"}
    graph = read(
        files, class_column="", node_columns={"side": "category"}, edge_columns={"weight": "ignore"}
    )
    assert (graph.classes, graph.feature_count, edges(graph)) == ((), 2, {"a-b": 1})
    assert "it has 'Id', 'Label', 'side'" in refusal(files, class_column="party")
    assert "not a role" in refusal(files, node_columns={"side": "colour"})
    assert edges(read({"t.csv": "who,likes\na,x\nb,y\n"}, swap_tables=True)) == {"a-x": 1, "b-y": 1}


def test_no_class_is_guessed_among_equals(read):
    graph = read({"n.csv": table(id=list("abcd"), sex=list("mmff"), town=list("xyxy"))})
    assert graph.classes == ()
    assert "No class column was named; it could be 'sex', 'town'." in graph.notes


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["Mr. Hi", "Mr.  Hi", "mr. hi", "Officer", "NA", ""], {"Mr. Hi": 3, "Officer": 1}),
        (["1.0", "2.0", "", "1.0", "10.0"], {"1": 2, "2": 1, "10": 1}),
        (["AA", "Aa", "aa", "AA", "Aa", "aa"], {"AA": 2, "Aa": 2, "aa": 2}),
        (["EU", "NA", "AS", "NA", "EU"], {"AS": 1, "EU": 2, "NA": 2}),
    ],
)
def test_class_spellings(read, written, expected):
    text = table(id=[f"n{row}" for row in range(len(written))], **{"class": written})
    assert read({"n.csv": text}).class_counts() == expected


def test_twenty_classes_of_one_label_each(read):
    topics = [f"topic {row}" if row < 20 else "" for row in range(200)]
    assert len(read({"n.csv": table(id=range(200), topic=topics)}).classes) == 20


@pytest.mark.parametrize(
    "columns",
    [
        {"Split": ["Train", "val", "test", ""]},
        {
            "train_mask": [1, 0, 0, 0],
            "val_mask": [False, True, False, False],
            "test_mask": [0, 0, 1, 0],
        },
    ],
)
def test_split_columns(read, columns):
    graph = read({"n.csv": table(id=list("abcd"), label=list("xyxy"), **columns)})
    assert list(graph.split.roles) == [Role.TRAIN, Role.VALIDATION, Role.TEST, Role.NONE]
    assert (graph.classes, graph.feature_count) == (("x", "y"), 0)
    assert graph.split.published_as is None


def test_earlier_results_are_not_features():
    roles = roles_of(
        "id,class,predicted,confidence,role,x,y,mass\n"
        "a,p,p,0.9,train,0.1,0.2,1.5\nb,q,p,0.6,test,0.3,0.1,2.5\nc,,q,0.7,,0.5,0.9,1\nd,q,q,1,test,1,0,7\n"
    )
    assert [name for name, role in roles.nodes.items() if role == "number"] == ["mass"]
    assert (roles.nodes["class"], roles.nodes["predicted"]) == ("class", "ignore")


def test_an_edge_table_that_would_lose_every_edge_is_refused(refusal):
    files = {"nodes.csv": "id,age\na,3\nb,5\nc,4\n", "edges.csv": "target,weight\na,7\nb,8\n"}
    assert "edges.csv: every edge names one of 2 nodes absent" in refusal(files)
