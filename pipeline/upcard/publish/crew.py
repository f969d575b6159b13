"""A build's jobs, shared with a second process. Much of a job holds the interpreter's lock."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Self

from upcard.support.errors import BuildError
from upcard.support.notes import note, notes_to
from upcard.support.threads import cores, cores_shared_by

#: Less work than this is over before a second process would be of use.
SECONDS_WORTH_SHARING = 15
#: A shorter job leaves little memory behind.
SECONDS_WORTH_CLEARING = 2


class Job(NamedTuple):
    label: str
    #: Roughly how long it takes.
    seconds: float
    #: This must pickle.
    run: Callable[[], object]


class Crew:
    """Two processes, which bounds the memory. Each has half the cores."""

    def __init__(self) -> None:
        self._second: ProcessPoolExecutor | None = None
        self._others = set(multiprocessing.active_children())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._dismiss()

    @contextmanager
    def doing(self, jobs: Sequence[Job], done: Callable[[Job], object]) -> Iterator[None]:
        """Run them all by the end of the block.

        The second process starts at once, from the last back. This one joins in after the block,
        from the first on.
        """
        seconds = sum(job.seconds for job in jobs)
        if cores() > 1 and seconds > SECONDS_WORTH_SHARING:
            spawn = multiprocessing.get_context("spawn")
            start = partial(_follow_parent, gc.get_threshold())
            self._second = self._second or ProcessPoolExecutor(1, spawn, start)
        waiting = deque(jobs)
        with ThreadPoolExecutor(1) as thread:
            handed_over = thread.submit(self._hand_over, waiting, done)
            try:
                yield
                for job in _taken(waiting.popleft):
                    # The second process will be done long before a job that is most of the work.
                    is_alone = not self._second or job.seconds > seconds / 2
                    _run(job, processes=1 if is_alone else 2)
                    done(job)
                for message in handed_over.result():
                    note(message)
            except BaseException:
                waiting.clear()
                self._dismiss()
                raise

    def _hand_over(self, waiting: deque[Job], done: Callable[[Job], object]) -> list[str]:
        """Keep the second process busy, if there is one. Gives its notes."""
        notes: list[str] = []
        if second := self._second:
            try:
                for job in _taken(waiting.pop):
                    notes += second.submit(_notes_of, job).result()
                    done(job)
            except BrokenProcessPool:
                raise BuildError("The build's second process was killed. Build again.") from None
            finally:
                waiting.clear()
        return notes

    def _dismiss(self) -> None:
        if self._second:
            for process in set(multiprocessing.active_children()) - self._others:
                process.kill()
            self._second.shutdown()
            self._second = None


def _taken(take: Callable[[], Job]) -> Iterator[Job]:
    while True:
        try:
            job = take()
        except IndexError:
            return
        yield job


def _run(job: Job, processes: int) -> None:
    started = time.monotonic()
    with cores_shared_by(processes):
        job.run()
    if time.monotonic() - started > SECONDS_WORTH_CLEARING:
        _release_memory()


def _release_memory() -> None:
    """Each library would keep for itself the most that any job has used of it."""
    import duckdb
    import pyarrow as pa

    gc.collect(generation=1)
    # DuckDB lets go when any database is closed.
    duckdb.connect().close()
    for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
        pool.release_unused()


def _notes_of(job: Job) -> list[str]:
    notes: list[str] = []
    with notes_to(notes.append):
        _run(job, processes=2)
    return notes


def _follow_parent(garbage_thresholds: tuple[int, ...]) -> None:
    """Leave Ctrl-C to the first process, and end with it: it holds the lock on the cache."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*garbage_thresholds)
    threading.Thread(target=end_with_parent, daemon=True).start()
