"""The two ways to remember a result: on the object that it was made from, or for all visitors."""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from numbers import Number
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")
_VALUES = (Number, str, tuple, type(None))


def cached_on_owner(function: Function) -> Function:
    """Keep each result until one of the objects that it was made from is gone.

    Numbers, text and tuples are told apart by value, and all else by identity, so it must never
    change in place. An argument that the result refers to lives as long as the result.
    """
    results: dict[tuple[Hashable, ...], Any] = {}

    @wraps(function)
    def cached(*arguments: Any) -> Any:
        key = tuple(each if isinstance(each, _VALUES) else (id(each),) for each in arguments)
        if key not in results:
            results[key] = function(*arguments)
            for owner in arguments:
                if not isinstance(owner, _VALUES):
                    weakref.finalize(owner, results.pop, key, None)
        return results[key]

    return cast(Function, cached)


class BoundedCache:
    """The most recently used results. Threads that want the same one wait for the first."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._entries: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        with self._lock:
            making, made = self._entries.setdefault(key, (threading.Lock(), []))
            self._entries.move_to_end(key)
            if len(self._entries) > self._most:
                self._entries.popitem(last=False)
        with making:
            if not made:
                made.append(make())
        return made[0]
