"""Background work, queued so that many visitors can share one server."""

import logging
import threading
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Generic, TypeVar

from gcnviz.core.cores import usable_cores
from gcnviz.core.errors import InputError

Progress = TypeVar("Progress")
Work = Callable[[], Generator[Progress, None, None]]

_log = logging.getLogger(__name__)


class Lane:
    """First come, first served, with a fixed number of jobs running at once.

    A visitor's second running job gives way to someone who has none running.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        self.jobs: list[Job] = []
        self.changed = threading.Condition()


# Retraining after a click has a lane of its own, so that it never waits behind someone's sweep.
_WIDTH = max(1, usable_cores() // 4)
QUICK, LONG = Lane(_WIDTH), Lane(_WIDTH + 1)


class Job(Generic[Progress]):
    """Runs a generator on a thread. It can be stopped, or abandoned, at any `yield`."""

    def __init__(self, work: Work[Progress], lane: Lane, wanted: Callable[[], bool]) -> None:
        self.latest: Progress | None = None
        """The last thing that the work yielded."""
        self.error: str | None = None
        self._lane, self._wanted = lane, wanted
        self._stop_requested = False
        self._done = threading.Event()
        with lane.changed:
            lane.jobs.append(self)
        threading.Thread(target=self._run, args=(work,), name="gcnviz-job", daemon=False).start()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    @property
    def position(self) -> int:
        """Its place among the waiting jobs, from 1; 0 once it has started."""
        with self._lane.changed:
            waiting = self._lane.jobs[self._lane.width :]
        return waiting.index(self) + 1 if self in waiting else 0

    def stop(self) -> None:
        with self._lane.changed:
            self._stop_requested = True
            self._lane.changed.notify_all()

    def wait(self, seconds: float) -> bool:
        """Whether it finished within this time."""
        return self._done.wait(seconds)

    def _should_go_on(self) -> bool:
        return not self._stop_requested and threading.main_thread().is_alive() and self._wanted()

    def _await_turn(self) -> bool:
        """False if it should end instead."""
        with self._lane.changed:
            while self.position and self._should_go_on():
                self._lane.changed.wait(timeout=1)
        return self._should_go_on()

    def _give_way(self) -> None:
        # Jobs of one visitor are those that ask the same question of whether they are wanted.
        with self._lane.changed:
            jobs, width = self._lane.jobs, self._lane.width
            served = [job._wanted for job in jobs[:width]]
            unserved = next((job for job in jobs[width:] if job._wanted not in served), None)
            if unserved and served.index(self._wanted) < (mine := jobs.index(self)):
                jobs[jobs.index(unserved)], jobs[mine] = self, unserved
                self._lane.changed.notify_all()

    def _run(self, work: Work[Progress]) -> None:
        try:
            if self._await_turn():
                with closing(work()) as steps:
                    for self.latest in steps:
                        self._give_way()
                        if not self._await_turn():
                            break
        except InputError as error:
            self.error = str(error)
        except Exception:
            _log.exception("A background job failed")
            self.error = "This failed unexpectedly. The server's log has the details."
        finally:
            with self._lane.changed:
                self._lane.jobs.remove(self)
                self._lane.changed.notify_all()
            self._done.set()
