"""Stopping a long computation from another thread, between two of its blocks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_go_on: ContextVar[Callable[[], bool]] = ContextVar("go_on", default=lambda: True)


class Stopped(Exception):
    """Whoever started the work no longer wants it."""


def stop_if_asked() -> None:
    """Call it in any loop that can run for more than a moment without yielding."""
    if not _go_on.get()():
        raise Stopped


@contextmanager
def stoppable(go_on: Callable[[], bool]) -> Iterator[None]:
    """The block ends, with no error, at the first `stop_if_asked` for which `go_on` is false."""
    token = _go_on.set(go_on)
    try:
        yield
    except Stopped:
        pass
    finally:
        _go_on.reset(token)
