import numpy as np

from gcnviz.core.unfound import unfound_note


def test_a_class_with_no_test_node_found_is_named(planted):
    graph, test = planted(), np.arange(30)
    assert unfound_note(graph, graph.truth, test) == ""
    note = unfound_note(graph, np.where(graph.truth == 2, 0, graph.truth), test)
    assert note == "No node of class 'class 2' was found, of 10 such test nodes."
