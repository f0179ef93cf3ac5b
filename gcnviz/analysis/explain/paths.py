"""What lies around a node: the nearest labels, the paths to them, and its neighbourhood."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import breadth_first_order

from gcnviz.core.hops import hops_from
from gcnviz.core.task import Task


def fitted_nodes(task: Task) -> np.ndarray:
    """The nodes whose classes the model fitted, with its weights or with θ."""
    return (task.train + task.outer).nodes


def paths_to_labels(task: Task, node: int, count: int) -> list[np.ndarray]:
    """A path of fewest hops from `node` to each of its `count` nearest other labels."""
    order, parents = breadth_first_order(task.adjacency, node)
    paths = []
    for label in order[np.isin(order, fitted_nodes(task)) & (order != node)][:count]:
        path = [label]
        while path[-1] != node:
            path.append(parents[path[-1]])
        paths.append(np.array(path[::-1]))
    return paths


def two_hop_tree(
    edges: sp.csr_array, node: int, importance: np.ndarray, count: int
) -> dict[int, int]:
    """The `count` most important nodes within two hops, each mapped to its next step to `node`.

    A node two hops away brings in the neighbour that joins it most strongly.
    """
    hops = hops_from(edges, np.array([node]), limit=2)
    near = np.flatnonzero((hops > 0) & (hops <= 2))
    own_edges = edges[[node]].toarray()[0]
    tree = {}
    for other in near[np.lexsort((hops[near], -importance[near]))][:count].tolist():
        if hops[other] == 1:
            tree[other] = node
        else:
            bridge = int((edges[[other]].toarray()[0] * own_edges).argmax())
            tree |= {other: bridge, bridge: node}
    return tree
