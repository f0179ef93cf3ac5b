"""Explore label propagation and learned graph structure.

>>> import gcnviz
>>> run = gcnviz.train(gcnviz.load("karate"), method="lp", progress=False)
>>> list(run.predictions.columns[:3])
['id', 'predicted', 'confidence']
"""

from typing import TYPE_CHECKING, Any

from gcnviz.core.errors import InputError

if TYPE_CHECKING:
    from gcnviz.analysis.edges.scored import score_edges
    from gcnviz.api import load, save, train
    from gcnviz.api import open_source as open

__all__ = ["InputError", "load", "open", "save", "score_edges", "train"]


def __getattr__(name: str) -> Any:
    # Deferred, so that `gcnviz --help` does not wait for NumPy and pandas.
    if name == "score_edges":
        from gcnviz.analysis.edges.scored import score_edges

        return score_edges
    if name in __all__:
        from gcnviz import api

        return getattr(api, "open_source" if name == "open" else name)
    raise AttributeError(f"module 'gcnviz' has no attribute {name!r}")
