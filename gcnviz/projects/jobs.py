"""Background work, queued so that many visitors can share one server."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from gcnviz.core.cores import usable_cores
from gcnviz.core.errors import InputError
from gcnviz.core.stopping import stop_if_asked, stoppable
from gcnviz.training.run import Run

Result = TypeVar("Result")
Work = Callable[[], Iterator[float | Result]]
"""It yields the share that is done, or its result so far. It can be stopped at any `yield`."""

Ended = Callable[["Job[Any]"], None]
"""Called on the job's thread, once the work has finished or been stopped."""

_GRACE_SECONDS = 0.15
"""Work that ends this soon never shows as under way."""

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


class Job(Generic[Result]):
    """Runs work on a thread."""

    def __init__(
        self,
        work: Work[Result],
        lane: Lane,
        wanted: Callable[[], bool],
        inputs: object = None,
        ended: Ended | None = None,
    ) -> None:
        self.inputs = inputs
        self.share = 0.0
        self.result: Result | None = None
        self.error: str | None = None
        self.finished = False
        """Whether the work reached its end."""
        self.stopped = False
        """Whether someone stopped it. It also ends when nobody is left to want it."""
        self.ended_at = math.inf
        self._lane, self._wanted = lane, wanted
        self._done = threading.Event()
        with lane.changed:
            lane.jobs.append(self)
        threading.Thread(
            target=self._run, args=(work, ended), name="gcnviz-job", daemon=False
        ).start()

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
            self.stopped = True
            self._lane.changed.notify_all()

    def wait(self, seconds: float) -> bool:
        """Whether it finished within this time."""
        return self._done.wait(seconds)

    def _should_go_on(self) -> bool:
        return not self.stopped and threading.main_thread().is_alive() and self._wanted()

    def _await_turn(self) -> bool:
        """False if it should end instead."""
        self._give_way()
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
            if (
                unserved
                and not self.position
                and served.index(self._wanted) < (mine := jobs.index(self))
            ):
                jobs[jobs.index(unserved)], jobs[mine] = self, unserved
                self._lane.changed.notify_all()

    def _run(self, work: Work[Result], ended: Ended | None) -> None:
        try:
            with stoppable(self._await_turn):
                stop_if_asked()
                for step in work():
                    if isinstance(step, float):
                        self.share = step
                    else:
                        self.result = step
                    stop_if_asked()
                self.finished = True
            if ended:
                ended(self)
        except InputError as error:
            self.error = str(error)
        except Exception:
            _log.exception("A background job failed")
            self.error = "This failed unexpectedly. The server's log has the details."
        finally:
            with self._lane.changed:
                self._lane.jobs.remove(self)
                self._lane.changed.notify_all()
            self.ended_at = time.monotonic()
            self._done.set()


class Jobs:
    """One project's background work. A name holds one job, or one for each run."""

    def __init__(self) -> None:
        self.wanted: Callable[[], bool] = lambda: True
        """Whether anyone is still there to see what the jobs produce."""
        self._jobs: dict[tuple[str, Run | None], Job[Any]] = {}
        self._lock = threading.RLock()

    def find(self, name: str, run: Run | None = None) -> Job[Any] | None:
        with self._lock:
            return self._jobs.get((name, run))

    def request(
        self,
        name: str,
        work: Work[Result],
        run: Run | None = None,
        inputs: object = None,
        lane: Lane = LONG,
    ) -> Job[Result]:
        """The job for these inputs. One that failed or was stopped stays so until `start`."""
        with self._lock:
            job = self.find(name, run)
            abandoned = job and job.done and not (job.finished or job.stopped or job.error)
            if job and job.inputs == inputs and not abandoned:
                return job
            job = self.start(name, work, run, inputs, lane)
        if job.wait(_GRACE_SECONDS):
            job.ended_at = -math.inf  # The caller sees its result, so nothing need watch for it.
        return job

    def start(
        self,
        name: str,
        work: Work[Result],
        run: Run | None = None,
        inputs: object = None,
        lane: Lane = LONG,
        ended: Ended | None = None,
    ) -> Job[Result]:
        """Run the work afresh, in place of the job of this name."""
        with self._lock:
            self.drop(name, run)
            job = self._jobs[name, run] = Job(work, lane, self.wanted, inputs, ended)
            return job

    def drop(self, name: str, run: Run | None = None) -> None:
        if job := self._jobs.pop((name, run), None):
            job.stop()

    def forget(self, run: Run) -> None:
        for name, _ in list(self._jobs):
            self.drop(name, run)

    def active(self, since: float, *names: str) -> list[Job[Any]]:
        """Those of these names, or of any, that have been under way at some time since then."""
        return [
            job
            for (name, _), job in list(self._jobs.items())
            if job.ended_at >= since and (name in names or not names)
        ]

    def stop_all(self) -> None:
        for job in list(self._jobs.values()):
            job.stop()
