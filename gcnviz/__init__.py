"""Explore label propagation and learned graph structure.

>>> import gcnviz
>>> run = gcnviz.train(gcnviz.load("karate"), method="lp", progress=False)
>>> list(run.predictions.columns[:3])
['id', 'predicted', 'confidence']
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from gcnviz.core.errors import InputError

if TYPE_CHECKING:
    from gcnviz.analysis.edges.scored import score_edges as score_edges
    from gcnviz.analysis.explain.calls import embeddings as embeddings
    from gcnviz.analysis.explain.calls import explain as explain
    from gcnviz.analysis.new_nodes import predict as predict
    from gcnviz.api import import_run as import_run
    from gcnviz.api import load as load
    from gcnviz.api import open_source as open  # noqa: F401
    from gcnviz.api import save as save
    from gcnviz.api import suggest as suggest
    from gcnviz.api import train as train
    from gcnviz.experiments.comparing import compare as compare

_CALLS = {
    "compare": "experiments.comparing:compare",
    "embeddings": "analysis.explain.calls:embeddings",
    "explain": "analysis.explain.calls:explain",
    "import_run": "api:import_run",
    "load": "api:load",
    "open": "api:open_source",
    "predict": "analysis.new_nodes:predict",
    "save": "api:save",
    "score_edges": "analysis.edges.scored:score_edges",
    "show": "ui.explore.notebook:show",
    "suggest": "api:suggest",
    "train": "api:train",
}
__all__ = ["InputError", *_CALLS]


def __getattr__(name: str) -> Any:
    # Deferred, so that `gcnviz --help` does not wait for NumPy and pandas.
    if name not in _CALLS:
        raise AttributeError(f"module 'gcnviz' has no attribute {name!r}")
    return resolve_name(f"gcnviz.{_CALLS[name]}")
