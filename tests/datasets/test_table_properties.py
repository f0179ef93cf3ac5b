"""However a table is saved, it gives the same graph; however damaged, a graph or a message."""

import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gcnviz.core.errors import InputError
from gcnviz.datasets import File, describe, load

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=80)
AWKWARD = [
    "007",
    "7",
    "7.0",
    "NA",
    "nan",
    "=1+1",
    "a,b",
    "a;b",
    'say "x"',
    "two words",
    "#tag",
    "été",
]
IDS = st.lists(
    st.sampled_from(AWKWARD) | st.text("abcXYZ019_", min_size=1, max_size=4),
    min_size=3,
    max_size=10,
    unique=True,
)
STYLES = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t"),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "ending": st.sampled_from(["\n", "\r\n"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "case": st.sampled_from([str.lower, str.upper, str.title]),
        "padding": st.sampled_from(["", " "]),
        "title": st.booleans(),
        "blank_rows": st.booleans(),
        "reversed": st.booleans(),
    }
)


def saved(name, header, rows, style):
    mark = "," if style["separator"] == ";" else "."
    stream = io.StringIO()
    writer = csv.writer(
        stream,
        delimiter=style["separator"],
        lineterminator=style["ending"],
        quoting=style["quoting"],
    )
    if style["title"]:
        writer.writerows([["My table"], []])
    for row in [list(map(style["case"], header)), *rows]:
        cells = [str(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row]
        writer.writerow(
            [cell + style["padding"] for cell in cells][:: -1 if style["reversed"] else 1]
        )
        if style["blank_rows"]:
            writer.writerow([""] * len(row))
    return File(name, stream.getvalue().encode(style["encoding"]))


@st.composite
def tables(draw):
    ids = draw(IDS)
    numbers = st.integers(1, 99_999).map(lambda hundredths: hundredths / 100)
    nodes = [(each, draw(st.sampled_from(["left", "right", ""])), draw(numbers)) for each in ids]
    ends = st.sampled_from(ids)
    edges = draw(st.lists(st.tuples(ends, ends, numbers), min_size=1, max_size=15))
    files = [
        saved("one.csv", ["id", "class", "mass"], nodes, draw(STYLES)),
        saved("two.csv", ["source", "target", "weight"], edges, draw(STYLES)),
    ]
    return nodes, edges, draw(st.permutations(files))


@SEEDED
@given(tables())
def test_any_way_of_saving_gives_the_same_graph(case):
    nodes, edges, files = case
    ids, classes, masses = map(list, zip(*nodes, strict=True))
    expected = np.zeros((len(ids), len(ids)), np.float32)
    for source, target, weight in edges:
        i, j = ids.index(source), ids.index(target)
        expected[i, j] = expected[j, i] = max(expected[i, j], weight) * (i != j)

    graph = load(files, node_columns={"mass": "number"})
    assert list(graph.ids) == ids
    assert [name or "" for name in graph.class_names(graph.truth)] == classes
    np.testing.assert_array_equal(graph.adjacency.toarray(), expected)
    centred = np.array(masses) - np.mean(masses)
    np.testing.assert_allclose(graph.features.toarray()[:, 0] * np.std(masses), centred, atol=1e-3)


def loads_or_explains(files):
    try:
        graph = load(files)
    except InputError as error:
        assert "\n" not in str(error)
        return
    assert describe(graph)["nodes"] == len(set(graph.ids)) == len(graph.truth)
    assert (graph.adjacency != graph.adjacency.T).nnz == 0
    assert np.isfinite(graph.features.data).all()


@SEEDED
@given(tables(), st.data())
def test_damage_gives_a_graph_or_one_line(case, data):
    first, second = case[2]
    start = data.draw(st.integers(0, len(first.data)))
    stop = data.draw(st.integers(start, len(first.data)))
    damaged = first.data[:start] + data.draw(st.binary(max_size=3)) + first.data[stop:]
    loads_or_explains([File(first.name, damaged), second][: data.draw(st.integers(1, 2))])


PIECES = [
    "id",
    "source",
    "target",
    "class",
    "title",
    "references",
    "1",
    "2",
    "0.5",
    "a",
    "NA",
    "total",
]


@SEEDED
@given(
    st.lists(st.sampled_from([*PIECES, *',,,,;\t |"#\n\n\n']), max_size=40),
    st.sampled_from(["t.csv", "t.txt"]),
)
def test_any_text_gives_a_graph_or_one_line(pieces, name):
    loads_or_explains([File(name, "".join(pieces).encode())])
