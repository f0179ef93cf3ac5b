"""Node positions. They depend on edges and features only, never on classes or chance."""

from gcnviz.drawing.layout.clusters import cluster_centres
from gcnviz.drawing.layout.positions import embed, layout, unit_square

__all__ = ["cluster_centres", "embed", "layout", "unit_square"]
