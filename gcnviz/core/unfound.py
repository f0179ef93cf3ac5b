"""What a high accuracy can hide: a class of which no held-out node was found."""

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, listed


def unfound_note(graph: Graph, predicted: np.ndarray, test: np.ndarray) -> str:
    """Empty if each class among the `test` nodes was predicted rightly at least once."""
    truth, size = graph.truth[test], len(graph.classes)
    held = np.bincount(truth, minlength=size)
    found = np.bincount(truth[predicted[test] == truth], minlength=size)
    missed = np.flatnonzero((held > 0) & (found == 0))
    if not len(missed):
        return ""
    nodes = count_of(held[missed].sum(), "such test node")
    which = "class" if len(missed) == 1 else "the classes"
    return f"No node of {which} {listed(graph.class_names(missed))} was found, of {nodes}."
