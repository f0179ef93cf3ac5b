"""Explore label propagation and learned graph structure.

>>> import gcnviz
>>> run = gcnviz.train(gcnviz.load("karate"), method="lp", progress=False)
>>> list(run.predictions.columns[:3])
['id', 'predicted', 'confidence']
"""

from typing import TYPE_CHECKING, Any

from gcnviz.errors import InputError

if TYPE_CHECKING:
    from gcnviz.api import load, train

__all__ = ["InputError", "load", "train"]


def __getattr__(name: str) -> Any:
    # Deferred, so that `gcnviz --help` does not wait for NumPy and pandas.
    if name in __all__:
        from gcnviz import api

        return getattr(api, name)
    raise AttributeError(f"module 'gcnviz' has no attribute {name!r}")
