"""The labels nearest to a node, and the way to them."""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from gcnviz.task import Task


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
