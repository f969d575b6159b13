"""The simulator's speed against FreeBJ's: six decks, Hi-Lo, two threads, whole processes.

python benchmarks/simulator.py [--peer PATH_TO_FREEBJ] [--rounds N] [--peer-rounds N]
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from upcard.display import Column, Table

ROUNDS = 200_000_000
UPCARD = [sys.executable, "-m", "upcard", "simulate", "6D S17 DAS", "--system", "hi-lo"]
UPCARD += ["--penetration", "75%", "--ramp", "0:1,1:2,2:3,3:4,4:5", "--workers", "2"]
FREEBJ = ["-d", "6", "--s17", "--das", "--hilo", "-p", "75%", "-j", "2"]

COLUMNS = [
    Column("program", "Simulator"),
    Column("rounds", "Rounds", ",d"),
    Column("seconds", "Seconds", ".1f"),
    Column("cpu_seconds", "CPU seconds", ".1f"),
    Column("megabytes", "Peak MB", ".0f"),
    Column("rate", "Million rounds a second", ".1f"),
    Column("ratio", "× FreeBJ", ".1f"),
    Column("cpu_ratio", "× FreeBJ by CPU time", ".1f"),
]


def measure(program: str, command: list[str], rounds: int) -> dict:
    started = time.perf_counter()
    process = subprocess.Popen(
        [*command, str(rounds)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"Failed: {subprocess.list2cmdline(process.args)}")
    return {
        "program": program,
        "rounds": rounds,
        "seconds": seconds,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "megabytes": usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
        "rate": rounds / seconds / 1e6,
        "cpu_rate": rounds / (usage.ru_utime + usage.ru_stime),
    }


def run(peer: Path | None, rounds: int = ROUNDS, peer_rounds: int | None = None) -> None:
    """Print the table. Without FreeBJ's executable it has no ratios."""
    with TemporaryDirectory() as warm_up, TemporaryDirectory() as cache:
        measure("Compiling the kernels", [*UPCARD, "--cache-dir", warm_up, "--rounds"], 1000)
        command = [*UPCARD, "--cache-dir", cache, "--rounds"]
        rows = [
            measure("Upcard, first computing its chart and indices", command, rounds),
            measure("Upcard, with those kept from the last run", command, rounds),
        ]
    if peer:
        rows.append(
            measure("FreeBJ, no indices", [str(peer), *FREEBJ, "-n"], peer_rounds or rounds)
        )
    for row in rows:
        row["ratio"] = row["rate"] / rows[-1]["rate"] if peer else None
        row["cpu_ratio"] = row["cpu_rate"] / rows[-1]["cpu_rate"] if peer else None
    print(Table(COLUMNS, rows).to_markdown())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="FreeBJ's executable")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--peer-rounds", type=int, help="fewer rounds for FreeBJ, to save time")
    run(**vars(parser.parse_args()))
