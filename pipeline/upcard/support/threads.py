"""Sharing work among the cores. The kernels and DuckDB both run without the GIL."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
Pending = TypeVar("Pending")


def side_by_side(
    work: Callable[[Task], Result], tasks: Iterable[Task], threads: int
) -> Iterator[Result]:
    """`map` on threads. It runs only a little ahead of its reader, so it is quick to interrupt."""
    return map(work, tasks) if threads == 1 else on_threads(work, tasks, threads, 4 * threads + 1)


def on_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], threads: int, in_flight: int
) -> Generator[Result, None, None]:
    """Each task's result in order, with at most `in_flight` tasks started and not yet read."""
    pool = ThreadPoolExecutor(threads)

    def submit(task: Task) -> Future[Result]:
        return pool.submit(work, task)

    try:
        for future in in_order(submit, tasks, lambda: in_flight):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    submit: Callable[[Task], Pending], tasks: Iterable[Task], most: Callable[[], int]
) -> Iterator[Pending]:
    """Keep `most()` tasks submitted, and yield the oldest for the caller to wait on."""
    in_flight: deque[Pending] = deque()
    for task in tasks:
        in_flight.append(submit(task))
        while len(in_flight) >= most():
            yield in_flight.popleft()
    while in_flight:
        yield in_flight.popleft()


def cores() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
