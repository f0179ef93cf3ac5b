"""Remembering what was computed from a matrix, for as long as that matrix lives."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import scipy.sparse as sp

Result = TypeVar("Result")


def per_matrix(function: Callable[..., Result]) -> Callable[..., Result]:
    """Cache by the identity of the first argument, which a `Graph` never changes in place."""
    results: dict[int, dict[tuple[Any, ...], Result]] = {}

    @wraps(function)
    def cached(matrix: sp.csr_array, *arguments: Any) -> Result:
        if id(matrix) not in results:
            weakref.finalize(matrix, results.pop, id(matrix), None)
        known = results.setdefault(id(matrix), {})
        if arguments not in known:
            known[arguments] = function(matrix, *arguments)
        return known[arguments]

    return cached
