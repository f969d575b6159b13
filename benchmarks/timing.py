"""Timing a whole process."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from upcard.support.display import Column

COLUMNS = [
    Column("work", "Work"),
    Column("seconds", "Seconds", ".3g"),
    Column("cpu_seconds", "CPU seconds", ".3g"),
    Column("megabytes", "Peak MB", ",.0f"),
]


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def timed(command: Sequence[object], folder: Path, **environment: str) -> Timing:
    """Run a command in `folder`. It reads the file `stdin` there, and writes `stdout`."""
    arguments = [str(argument) for argument in command]
    (folder / "stdin").touch()
    with (folder / "stdin").open() as typed, (folder / "stdout").open("w") as printed:
        started = time.perf_counter()
        process = subprocess.Popen(
            arguments,
            cwd=folder,
            env=os.environ | environment,
            stdin=typed,
            stdout=printed,
            stderr=printed,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(arguments)}\n{(folder / 'stdout').read_text()[-2000:]}")
    megabytes = usage.ru_maxrss / 1e6 * (1 if sys.platform == "darwin" else 1024)
    return Timing(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def typical(timings: Iterable[Timing]) -> Timing:
    """The median of each figure."""
    return Timing(*map(median, zip(*timings, strict=True)))
