"""Measure Upcard's speed, and print the tables of docs/performance.md."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import engine, farmer, par, rank, simulator
from benchmarks.timing import COLUMNS
from upcard.support.display import Column, Table

PEER_COLUMNS = [
    Column("peer_solve", "Farmer, seconds a solve", ".3f"),
    Column("ratio", "× Farmer", ",.1f"),
    Column("cpu_ratio", "× Farmer by CPU time", ",.1f"),
    Column("target", "Target ×", "d"),
]


def program(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no program at {text}")
    return Path(text).resolve()


def table_row(ours: engine.Measurement, peer: Path | None, folder: Path) -> dict[str, Any]:
    row = dict.fromkeys(column.key for column in PEER_COLUMNS)
    if peer and ours.sample:
        theirs = farmer.mean_solve(peer, ours.sample, folder)
        row = {
            "peer_solve": theirs.seconds,
            "ratio": ours.solves * theirs.seconds / ours.timing.seconds,
            "cpu_ratio": ours.solves * theirs.cpu_seconds / ours.timing.cpu_seconds,
            "target": ours.target,
        }
    return {"work": ours.work, **ours.timing._asdict(), **row}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--farmer", type=program, help="`strategy`, of Eric Farmer's analyser")
    parser.add_argument("--freebj", type=program, help="FreeBJ's executable")
    parser.add_argument(
        "--only", choices=("engine", "par", "simulator", "rank"), help="just this part"
    )
    options = parser.parse_args()
    if options.only in (None, "engine"):
        rows = []
        with TemporaryDirectory() as scratch:
            for measure in engine.MEASUREMENTS:
                rows.append(table_row(measure(Path(scratch)), options.farmer, Path(scratch)))
                print(f"Measured: {rows[-1]['work']}", file=sys.stderr)
        print(Table(COLUMNS + (PEER_COLUMNS if options.farmer else []), rows).to_markdown())
        if options.farmer:
            print(
                f"\nFarmer's analyser solved {engine.SAMPLE} of the shoes and {engine.SAMPLE} of"
                f" the grid's games. Every value agreed to {farmer.TOLERANCE:g}.\n"
            )
    if options.only in (None, "par"):
        print("Measuring: par sheets", file=sys.stderr)
        with TemporaryDirectory() as scratch:
            print(par.table(options.farmer, Path(scratch)).to_markdown())
    if options.only in (None, "simulator"):
        print("Measuring: the simulator", file=sys.stderr)
        with TemporaryDirectory() as scratch:
            print(simulator.table(options.freebj, Path(scratch)).to_markdown())
    if options.only in (None, "rank"):
        print("Measuring: a ranking of tables", file=sys.stderr)
        with TemporaryDirectory() as scratch:
            print(rank.table(Path(scratch)).to_markdown())


if __name__ == "__main__":
    main()
