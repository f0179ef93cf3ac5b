import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np

from gcnviz.core.labels import pick
from gcnviz.drawing.figures.standalone import standalone_html
from gcnviz.drawing.figures.svg import svg_figure


def groups(drawing):
    root = ElementTree.fromstring(svg_figure(drawing))
    return {each.get("id"): each for each in root if each.get("id")}


def words(group):
    return [each.text for each in group if each.tag.endswith("text")]


def test_the_figure_has_every_node_a_legend_a_scale_and_a_caption(lds_drawing, lds_run):
    figure = groups(lds_drawing)
    shapes = [len(figure[f"{role}-nodes"]) for role in ("train", "validation", "unlabelled")]
    assert shapes == [9, 12, 24]
    legend = words(figure["legend"])
    assert {*lds_run.graph.classes, "Text neighbours", "0.001", "0.01", "0.1", "1"} <= set(legend)
    caption = " ".join(" ".join(words(figure["caption"])).split())
    assert caption.startswith("LDS on my <graph> (45 nodes,")
    assert f"Test accuracy {lds_run.test_accuracy:.1%} on 21 nodes" in caption
    assert "share of edges kept 0.8;" in caption and "rounds 2;" in caption


def test_learned_edges_are_the_strongest_and_match_the_scale(lds_drawing, lds_run):
    strongest = lds_run.edges.query("not original")["theta"].to_numpy()
    own = lds_run.graph.own_adjacency
    is_own = [
        own[tuple(lds_run.graph.positions_of(pair))] > 0
        for pair in lds_run.edges.query("not original")[["source", "target"]].to_numpy()
    ]
    drawn = [float(each.get("stroke-opacity")) for each in groups(lds_drawing)["learned-edges"]]
    expected = 1 + np.log10(strongest[~np.array(is_own)][:20]) / 3
    np.testing.assert_allclose(drawn[::-1], expected[expected > 0], atol=0.006)


def test_many_classes_are_named_on_their_clusters(planted, draw):
    graph = planted(200, class_count=20)
    figure = groups(draw(graph, pick(graph, [])))
    assert words(figure["names"]) == list(graph.classes)
    assert "θ" not in "".join(words(figure["legend"]))


def test_the_legend_says_how_many_classes_it_leaves_out(planted, draw):
    graph = planted(200, class_count=50)
    assert "and 20 smaller" in words(groups(draw(graph, pick(graph, [])))["legend"])


def test_control_characters_leave_the_figure_readable(planted, draw):
    graph = replace(planted(), name="a\x00", classes=("x\x1b", "y", "z"), credit="\x02")
    assert "x␛" in words(groups(draw(graph, pick(graph, [])))["legend"])


def test_the_page_holds_users_text_only_as_escaped_data(lds_drawing):
    page = standalone_html(lds_drawing)
    assert page.count("</script>") == 2
    assert not re.search(r"<(img|b|i|graph)\b[ >]", page.partition("<script>")[0])
    nodes = json.loads(re.search(r"const nodes = new vis.DataSet\((.*)\);", page)[1])
    assert nodes[0]["title"].startswith(f"{lds_drawing.graph.titles[0]}\nId: =1+1\n")
    assert len(nodes) == 45
