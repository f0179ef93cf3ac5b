"""Where to write the name of a group of nodes."""

import numpy as np
from scipy.spatial import KDTree

from gcnviz.core.graph import UNKNOWN

_SAMPLE = 300


def cluster_centres(positions: np.ndarray, groups: np.ndarray) -> dict[int, np.ndarray]:
    """The densest spot of each group. A scattered group's mean could lie among other groups."""
    centres = {}
    for group in np.unique(groups[groups != UNKNOWN]):
        members = positions[groups == group]
        members = members[:: len(members) // _SAMPLE + 1]
        distances, nearest = KDTree(members).query(members, k=range(1, len(members) // 4 + 2))
        centres[int(group)] = members[nearest[distances[:, -1].argmin()]].mean(axis=0)
    return centres
