import pytest

from gcnviz.core.errors import InputError
from gcnviz.datasets import File
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.data.templates import TEMPLATES
from tests.datasets import exports


def template(name):
    return File(name, TEMPLATES[name].encode())


@pytest.fixture
def tables():
    return Draft().adding([template("edges.csv")]).adding([template("nodes.csv")])


def sizes(draft):
    graph = draft.outcome.graph
    return graph.node_count, graph.edge_count, graph.classes


def test_the_templates_load_as_they_are(tables):
    assert sizes(tables) == (6, 7, ("Blue", "Red"))
    assert sizes(Draft().adding([template("papers.csv")])) == (6, 7, ("Biology", "Graphs"))


def test_one_column_at_a_time_is_the_class(tables):
    assert tables.roles.class_is_guessed
    chosen = tables.with_class_column("class").with_role("nodes", "city", "class")
    assert (chosen.outcome.graph.classes, chosen.roles.class_is_guessed) == (
        ("Leeds", "York"),
        False,
    )


def test_no_other_guess_takes_the_place_of_a_refused_one(tables):
    assert tables.with_role("nodes", "class", "ignore").outcome.graph.classes == ()
    assert tables.with_class_column("city").with_class_column(None).outcome.graph.classes == ()


def test_a_wrong_choice_is_a_message_and_can_be_taken_back(tables):
    wrong = tables.with_class_column("name")
    assert "cannot be classes" in str(wrong.outcome)
    assert sizes(wrong.with_class_column("class")) == sizes(tables)


def test_exports_join_one_by_one():
    first, second, third = exports.papers()
    draft = Draft().adding([File("savedrecs.txt", exports.wos_plain([first, second]).encode())])
    assert sizes(draft) == (2, 1, ())
    draft = draft.adding([File("scopus.ris", exports.scopus_ris([second, third]).encode())])
    assert sizes(draft) == (3, 2, ())
    assert sizes(draft.without("savedrecs.txt")) == (2, 1, ())


def test_only_a_guessed_encoding_can_be_changed():
    nodes = File("nodes.csv", "id\nCrème\nMuñoz\n".encode("mac_roman"))
    draft = Draft().adding([nodes, File("edges.csv", "from,to\nCrème,Muñoz\n".encode())])
    assert draft.upload.guessed == (nodes,)
    graph = draft.with_encoding("mac_roman").outcome.graph
    assert (list(graph.ids), graph.edge_count) == (["Crème", "Muñoz"], 1)


def test_choices_outlast_a_bad_file(tables):
    spoilt = tables.with_class_column("city").adding([File("more.xlsx", b"PK")])
    assert "more.xlsx" in str(spoilt.outcome)
    assert spoilt.without("more.xlsx").outcome.graph.classes == ("Leeds", "York")
    assert spoilt.without("more.xlsx").without("nodes.csv").outcome.graph.classes == ()


def test_derived_edges_go_with_the_column_that_gave_them():
    papers = Draft(derived_edges=("shared references",)).adding([template("papers.csv")])
    assert list(papers.outcome.graph.derived) == ["shared references"]
    assert not papers.with_role("nodes", "references", "ignore").outcome.graph.derived


def test_a_files_name_is_never_a_path_or_a_catalogue_graph(tmp_path):
    (path := tmp_path / "private.csv").write_text(TEMPLATES["edges.csv"])
    for name in (str(path), str(tmp_path), "cora", str(tmp_path / "work.gcnviz")):
        assert isinstance(Draft().adding([File(name, b"")]).outcome, InputError)
