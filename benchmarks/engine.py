"""The exact engine's speed. Each measurement runs in processes of its own."""

import json
import math
import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import farmer
from benchmarks.farmer import Case
from benchmarks.timing import Timing, timed, typical
from upcard.game.cards import CARDS, SYMBOLS
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe, full_shoe
from upcard.publish.config import load_config
from upcard.support.resources import DEFAULT_CONFIG

GAME = "6D H17 LS"
UPCARD = [sys.executable, "-m", "upcard"]
HAND = [*UPCARD, "hand", GAME, "--cards", "T,6", "--up", "T"]
SHOES = 1000
#: How many of the shoes, and of the grid's games, the peer solves.
SAMPLE = 20
REPEATS = 5

#: Each with the number of warm solves to time.
VARIANTS = {
    "6D H17 SPANISH21": 30,
    "6D H17 SPANISH21 RDBL3": 30,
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
    solves: int = 0
    sample: Sequence[Case] = ()
    #: How many times as fast as the peer it must be.
    target: int | None = None


def first_hand(folder: Path) -> Measurement:
    timing = timed(HAND, folder, NUMBA_CACHE_DIR=str(folder / "empty cache"))
    return Measurement("upcard hand, compiling the kernels", timing)


def hand(folder: Path) -> Measurement:
    timed(HAND, folder)
    return Measurement("upcard hand", typical(timed(HAND, folder) for _ in range(REPEATS)))


def warm_solve(folder: Path, game: str = GAME, repeats: int = 30) -> Measurement:
    megabytes = timed([sys.executable, "-c", WARM_SOLVES, game, repeats], folder).megabytes
    _, *solves = map(json.loads, (folder / "stdout").read_text().splitlines())
    timing = typical(Timing(wall, cpu, megabytes) for wall, cpu, _ in solves)
    sample = [Case(Rules.parse(game), None, solves[0][-1])] * REPEATS * (game == GAME)
    return Measurement(f'upcard.solve("{game}").ev, warm', timing, 1, sample, target=15)


def shoes(folder: Path, number: int = SHOES) -> Measurement:
    dealt = _depleted_shoes(number)
    lines = [",".join(map(str, line)) for line in [SYMBOLS, *dealt]]
    (folder / "shoes.csv").write_text("\n".join(lines) + "\n")
    timing = timed([*UPCARD, "shoes", GAME, "shoes.csv", "--out", "evs.parquet"], folder)
    solved = zip(dealt, _column(folder / "evs.parquet", "ev"), strict=True)
    sample = [Case(Rules.parse(GAME), shoe, ev) for shoe, ev in solved][:SAMPLE]
    return Measurement(f"upcard shoes, {number:,} shoes", timing, number, sample, target=30)


def ten_times_the_shoes(folder: Path) -> Measurement:
    return shoes(folder, 10 * SHOES)


def grid(folder: Path) -> Measurement:
    timing = timed([*UPCARD, "grid", "--out", "games.parquet"], folder)
    games, evs = (_column(folder / "games.parquet", name) for name in ("game", "ev"))
    cases = [Case(Rules.parse(game), None, ev) for game, ev in zip(games, evs, strict=True)]
    shared = [case for case in cases if farmer.can_time(case.rules)]
    sample = random.Random(0).sample(shared, SAMPLE)
    return Measurement(f"upcard grid, {len(games):,} games", timing, len(games), sample)


def large_build(folder: Path) -> Measurement:
    """The standard grid with twelve payouts in place of two."""
    axes = load_config(DEFAULT_CONFIG).grid.axes | {
        "natural_pays": [f"{n}:10" for n in range(10, 22)]
    }
    lines = [f"{axis} = {json.dumps(tokens)}" for axis, tokens in axes.items()]
    (folder / "large.toml").write_text("\n".join(["[grid]", *lines]))
    timing = timed([*UPCARD, "build", "--config", "large.toml"], folder)
    return Measurement(f"upcard build, {math.prod(map(len, axes.values())):,} games", timing)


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


#: `hand` fills the cache of kernels for those after it.
MEASUREMENTS: Sequence[Callable[[Path], Measurement]] = (
    first_hand,
    hand,
    warm_solve,
    *(partial(warm_solve, game=game, repeats=repeats) for game, repeats in VARIANTS.items()),
    shoes,
    ten_times_the_shoes,
    grid,
    large_build,
)
