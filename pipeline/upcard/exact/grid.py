"""Many rule sets at once: one enumeration, and one pass of the SQL, for each shoe and dealer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import pyarrow as pa

from upcard.exact.enumeration import Enumeration
from upcard.exact.solver import Solver
from upcard.game.rules import Rules
from upcard.support.threads import cores, side_by_side

#: These bound the memory: a full pass takes about 300 MB.
GAMES_AT_ONCE = 1200
PASSES_AT_ONCE = 4


def solve_grid(games: Sequence[Rules], tables: Sequence[str]) -> Iterator[dict[str, pa.Table]]:
    """The named models, such as `games` and `charts`, for one batch of the games at a time."""
    by_enumeration = defaultdict(list)
    for game in games:
        by_enumeration[Enumeration.of(game)].append(game)
    batches = (
        alike[start : start + GAMES_AT_ONCE]
        for alike in by_enumeration.values()
        for start in range(0, len(alike), GAMES_AT_ONCE)
    )

    def solve(batch: Sequence[Rules]) -> dict[str, pa.Table]:
        solver = Solver(batch, workers=1)
        return {name: solver.table(name) for name in tables}

    return side_by_side(solve, batches, min(cores(), PASSES_AT_ONCE))
