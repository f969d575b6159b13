"""Many rule sets at once: one enumeration, and one pass of the SQL, for each shoe and dealer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import pyarrow as pa

from upcard.exact.enumeration import Enumeration
from upcard.exact.solver import Solver
from upcard.rules import Rules

#: Bounds the memory of one pass.
GAMES_AT_ONCE = 1200


def solve_grid(games: Sequence[Rules], tables: Sequence[str]) -> Iterator[dict[str, pa.Table]]:
    """The named models, such as `games` and `charts`, for one batch of the games at a time."""
    by_enumeration = defaultdict(list)
    for game in games:
        by_enumeration[Enumeration.of(game)].append(game)
    for alike in by_enumeration.values():
        for start in range(0, len(alike), GAMES_AT_ONCE):
            solver = Solver(alike[start : start + GAMES_AT_ONCE])
            yield {name: solver.table(name) for name in tables}
