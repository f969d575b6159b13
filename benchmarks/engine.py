"""The exact engine's speed, beside that of Farmer's analyser."""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import farmer
from benchmarks.farmer import Case
from benchmarks.timing import UPCARD, Bench, Timing, median_of, table_of
from upcard.game.cards import CARDS, SYMBOLS
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe, full_shoe
from upcard.support.display import Column, Table

GAME = "6D H17 LS"
SHOES = 1000
#: How many of the shoes, and of the grid's games, the peer solves.
SAMPLE = 10

#: Each with the number of warm solves to time.
SOLVED = {
    GAME: 100,
    "6D H17 SPANISH21": 30,
    "6D H17 FREEBET": 30,
    "8D DOUBLEEXPOSURE": 30,
    "1D H17 SUPERFUN21": 30,
    "6D H17 SWITCH": 5,
}

WARM_SOLVES = """
import json, sys, time, upcard
from upcard.support.memo import forget
for _ in range(int(sys.argv[2]) + 1):
    forget()
    wall, cpu = time.perf_counter(), time.process_time()
    ev = upcard.solve(sys.argv[1]).ev
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu, ev]))
"""


class Measurement(NamedTuple):
    work: str
    timing: Timing
    #: How many solves the work stands for, and a sample of them for the peer.
    solves: int
    sample: Sequence[Case]


def solves(bench: Bench) -> Table:
    # This compiles the kernels, which would count in the first game's memory.
    bench.once(*UPCARD, "edge", GAME)
    return _beside_peer(bench, (_warm_solve(bench, *each) for each in SOLVED.items()))


def bulk(bench: Bench) -> Table:
    # This compiles the kernels.
    bench.once(*UPCARD, "chart", GAME)
    return _beside_peer(bench, (measure(bench) for measure in (_shoes, _grid)))


def _beside_peer(bench: Bench, measurements: Iterable[Measurement]) -> Table:
    timings, peer_seconds, ratios, cpu_ratios = {}, {}, {}, {}
    for work, ours, solved, sample in measurements:
        timings[work] = ours
        if bench.farmer and sample:
            theirs = farmer.mean_solve(bench, sample)
            peer_seconds[work] = theirs.seconds
            ratios[work] = solved * theirs.seconds / ours.seconds
            cpu_ratios[work] = solved * theirs.cpu_seconds / ours.cpu_seconds
    return table_of(
        timings,
        [
            (Column("peer_solve", "Farmer, seconds a solve", ".3f"), peer_seconds),
            (Column("ratio", "× Farmer", ",.1f"), ratios),
            (Column("cpu_ratio", "× Farmer by CPU time", ",.1f"), cpu_ratios),
        ],
    )


def _warm_solve(bench: Bench, game: str, repeats: int) -> Measurement:
    megabytes = bench.once(sys.executable, "-c", WARM_SOLVES, game, repeats).megabytes
    _, *warm = map(json.loads, bench.printed.splitlines())
    timing = median_of(Timing(wall, cpu, megabytes) for wall, cpu, _ in warm)
    sample = [Case(Rules.parse(game), None, warm[0][-1])] * SAMPLE if game == GAME else []
    return Measurement(f'upcard.solve("{game}").ev, warm', timing, 1, sample)


def _shoes(bench: Bench) -> Measurement:
    dealt = _depleted_shoes(SHOES)
    lines = [",".join(map(str, line)) for line in [SYMBOLS, *dealt]]
    (bench.folder / "shoes.csv").write_text("\n".join(lines) + "\n")
    timing = bench.once(*UPCARD, "shoes", GAME, "shoes.csv", "--out", "evs.parquet")
    solved = zip(dealt, _column(bench.folder / "evs.parquet", "ev"), strict=True)
    sample = [Case(Rules.parse(GAME), shoe, ev) for shoe, ev in solved][:SAMPLE]
    return Measurement(f"upcard shoes, {SHOES:,} shoes", timing, SHOES, sample)


def _grid(bench: Bench) -> Measurement:
    timing = bench.once(*UPCARD, "grid", "--out", "games.parquet")
    games, evs = (_column(bench.folder / "games.parquet", name) for name in ("game", "ev"))
    cases = [Case(Rules.parse(game), None, ev) for game, ev in zip(games, evs, strict=True)]
    shared = [case for case in cases if farmer.can_time(case.rules)]
    sample = random.Random(0).sample(shared, SAMPLE)
    return Measurement(f"upcard grid, {len(games):,} games", timing, len(games), sample)


def _depleted_shoes(number: int) -> list[Shoe]:
    """Six shuffled decks, with up to three quarters of the cards dealt."""
    generator = random.Random(0)
    cards = list(Counter(dict(zip(CARDS, full_shoe(6), strict=True))).elements())
    sizes = (generator.randrange(len(cards) // 4, len(cards)) for _ in range(number))
    remainders = (generator.sample(cards, size) for size in sizes)
    return [tuple(map(left.count, CARDS)) for left in remainders]


def _column(path: Path, name: str) -> list[Any]:
    import pyarrow.parquet as pq

    return pq.ParquetFile(path).read([name])[name].to_pylist()
