import io
import json

import networkx as nx
import numpy as np
import pytest

from gcnviz.datasets import load

EDGES = {"007-7": 2.5, "7-Zoë & <b>": 1, "NA-Zoë & <b>": 1}
CLASSES = {"007": "x", "7": "x", "Zoë & <b>": "y", "NA": "y", "alone": None}
WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "net": nx.write_pajek,
}


def network():
    graph = nx.Graph()
    graph.add_nodes_from((node, {"club": side} if side else {}) for node, side in CLASSES.items())
    graph.add_weighted_edges_from((*pair.split("-"), weight) for pair, weight in EDGES.items())
    return graph


def written(suffix):
    if suffix == "json":
        return json.dumps(nx.node_link_data(network(), edges="edges"), indent=1).encode()
    stream = io.BytesIO()
    WRITERS[suffix](network(), stream)
    return stream.getvalue()


@pytest.mark.parametrize("suffix", [*WRITERS, "json"])
def test_what_networkx_writes_reads_back(read, edges, classes, suffix):
    graph = read({f"g.{suffix.upper()}": written(suffix)})
    assert edges(graph) == EDGES
    assert classes(graph) == CLASSES
    assert graph.feature_count == 0


@pytest.mark.parametrize("suffix", [*WRITERS, "json"])
def test_truncated_files_are_refused(refusal, suffix):
    data = written(suffix)
    message = refusal({f"g.{suffix}": data[: len(data) // 2]})
    assert f"g.{suffix}" in message
    assert "truncated" in message


def test_a_networkx_graph_with_feature_vectors(edges):
    graph = nx.MultiDiGraph([(0, 1), (1, 0), (1, 2)])
    nx.set_node_attributes(graph, {n: np.array([n / 2, n * n / 3]) for n in graph}, "x")
    loaded = load(graph)
    assert edges(loaded) == {"0-1": 1, "1-2": 1}
    assert loaded.feature_names == ("x[0]", "x[1]")


def test_gexf_in_an_old_namespace_with_defaults(read, edges, classes):
    text = """<gexf xmlns="http://www.gephi.org/gexf"><graph>
    <attributes class="node"><attribute id="0" title="modularity_class" type="integer">
    <default>3</default></attribute></attributes><nodes>
    <node id="1" label="One"><attvalues><attvalue id="0" value="12"/></attvalues>
    <viz:position x="1" y="2"/></node><node id="2" label="Two"/><node id="3" label="Three"/></nodes>
    <edges><edge source="1" target="2"/><edge source="2" target="1" weight="4"/></edges>
    </graph></gexf>"""
    graph = read({"g.gexf": text})
    assert (edges(graph), classes(graph)) == ({"1-2": 4}, {"1": "12", "2": "3", "3": "3"})
    assert list(graph.titles) == ["One", "Two", "Three"]


def test_igraph_graphml_may_have_an_attribute_called_id(read, edges):
    text = """<graphml><key id="v_id" for="node" attr.name="id"/><graph>
    <node id="n0"><data key="v_id">0</data></node><node id="n1"><data key="v_id">1</data></node>
    <edge source="n0" target="n1"/></graph></graphml>"""
    assert edges(read({"g.graphml": text})) == {"n0-n1": 1}


def test_gml_with_repeated_edges_and_labels(read, edges):
    text = """Creator "someone"\ngraph\n[\n node [ id 1 label "same" ] node [ id 2 label "same" ]
    edge [ source 1 target 2 value 1e-02 ] edge [ source 2 target 1 value 3e-02 ] ]"""
    assert edges(read({"g.gml": text})) == {"1-2": 0.03}


def test_pajek_lists_and_unlisted_vertices(read, edges):
    graph = read(
        {"g.net": '% note\n*Vertices 4\n1 "a b" 0.1 0.2\n*Arcslist\n1 2 3\n*Edges\n2 3 0.5\n'}
    )
    assert edges(graph) == {"1-2": 1, "1-3": 1, "2-3": 0.5}
    assert list(graph.titles) == ["a b", "2", "3", "4"]


@pytest.mark.parametrize(
    "document",
    [
        {
            "nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}],
            "links": [{"source": 1, "target": 2}],
        },
        {"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "edges": [{"from": "b", "to": "c"}]},
        {"nodes": ["a", "b", "c"], "edges": [["b", "c"]]},
        {
            "nodes": [{"key": n, "attributes": {}} for n in "abc"],
            "edges": [{"source": "b", "target": "c"}],
        },
        {
            "elements": {
                "nodes": [{"data": {"id": n}, "position": {"x": 1}} for n in "abc"],
                "edges": [{"data": {"id": "e", "source": "b", "target": "c"}}],
            }
        },
        {
            "elements": [
                *({"data": {"id": n}} for n in "abc"),
                {"data": {"source": "b", "target": "c"}},
            ]
        },
    ],
)
def test_json_dialects(read, edges, document):
    graph = read({"g.json": json.dumps(document)})
    assert (list(graph.ids), edges(graph)) == (["a", "b", "c"], {"b-c": 1})


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "g.graphml",
            '<graphml>\n<node id="a"/>\n<node id="a"/></graphml>',
            "line 3: duplicate id",
        ),
        ("g.gexf", '<gexf>\n<edge source="a" target="b" weight="-1"/></gexf>', "line 2: '-1'"),
        ("g.gexf", '<!DOCTYPE x [<!ENTITY a "aaaa">]><gexf>&a;</gexf>', "entities"),
        ("g.xml", "<html/>", "neither GraphML nor GEXF"),
        ("g.gml", "graph [ node [ id 1 ] node [ id 1 ] ]", "duplicated"),
        ("g.net", "*Vertices 2\n*Edges\n1 3\n", "line 3"),
        ("g.net", "*Vertices 999999999999\n*Edges\n", "limit"),
        ("g.json", '{"nodes": [{"id": 1}, {"id": 1}], "links": []}', "node 2: duplicate id"),
        ("g.json", '{"colours": 3}', "expected 'nodes'"),
        ("g.json", "[" * 100_000, "nested"),
        ("g.xlsx", "id,class", "not an Excel workbook"),
        ("g.pkl", "anything", "not read"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(refusal, name, text, expected):
    message = refusal({name: text})
    assert message.startswith(name)
    assert expected in message
