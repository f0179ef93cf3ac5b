"""Nodes beyond a network's reach of every training label add nothing to its gradient."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core.hops import hops_from
from gcnviz.core.task import Examples, Task


def near_labels(
    task: Task, operator: sp.csr_array, reach: int
) -> tuple[sp.csr_array, sp.csr_array, Examples]:
    """The operator, the features and the training labels, on the nodes within reach alone."""
    near = np.flatnonzero(hops_from(task.adjacency, task.train.nodes, reach) <= reach)
    train = Examples(np.searchsorted(near, task.train.nodes), task.train.classes)
    return operator[near][:, near], task.features[near], train
