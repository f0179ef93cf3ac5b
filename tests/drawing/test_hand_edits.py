import io
import re

import networkx as nx
import numpy as np

from gcnviz.core.edges import Edges
from gcnviz.core.labels import default_labels
from gcnviz.drawing.figures.drawing import Drawing
from gcnviz.drawing.figures.standalone import standalone_html
from gcnviz.drawing.figures.svg import svg_figure
from gcnviz.export.graph_files import graphml
from gcnviz.projects.project import Project


def test_graph_files_list_edits_by_kind_and_pictures_draw_the_graph_as_it_stands(planted):
    graph = planted()
    project, own = Project(graph, default_labels(graph, 0)), Edges.of(graph.adjacency)
    added = (Edges.between(np.zeros(20, int), np.arange(1, 21)) - own)[:3]
    project.edit_edges(added=added, removed=own[:2])
    drawing = Drawing(project.graph, project.labels, np.random.default_rng(0).random((90, 2)))

    edges = nx.read_graphml(io.BytesIO(graphml(drawing))).edges.values()
    kinds = [(each["kind"], each["original"]) for each in edges]
    assert (kinds.count(("by hand", False)), kinds.count(("cut by hand", True))) == (3, 2)
    assert kinds.count(("own", True)) == len(own) - 2
    figure = svg_figure(drawing)
    assert "Drawn by hand" in figure
    assert len(re.findall(r"M[\d.]+ [\d.]+L[\d.]+ [\d.]+", figure)) == len(own) + 1
    assert len(re.findall(r'"from": ?\d', standalone_html(drawing))) == len(own) + 1
