"""Node positions. They depend on edges and features only, never on classes or chance."""

from gcnviz.layout.clusters import cluster_centres
from gcnviz.layout.positions import embed, layout, unit_square

__all__ = ["cluster_centres", "embed", "layout", "unit_square"]
