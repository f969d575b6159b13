"""Many rule sets at once, in batches that share the dealer's stage and one pass of the SQL."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice

import pyarrow as pa

from upcard.exact.enumeration import stage_of
from upcard.exact.solver import Solver
from upcard.game.game import Game
from upcard.game.rules import Rules
from upcard.support.threads import cores, side_by_side
from upcard.warehouse.models import SaveRaw

#: These bound the memory.
GAMES_AT_ONCE = 1200
VARIANTS_AT_ONCE = 32
BATCHES_AT_ONCE = 4


def solve_grid(
    games: Iterable[Rules],
    tables: Sequence[str],
    save: SaveRaw | None = None,
) -> Iterator[dict[str, pa.Table]]:
    """The published tables of these models, such as `games`, for one batch at a time.

    With `save`, each batch passes through raw files, and is checked against the engine's own sum.
    """

    batches = _batches(games)
    first = [*islice(batches, min(cores(), BATCHES_AT_ONCE))]
    threads = max(len(first), 1)
    workers = cores() // threads

    def solve(numbered: tuple[int, Sequence[Game]]) -> dict[str, pa.Table]:
        number, batch = numbered
        with Solver(batch, workers=workers, save=save and partial(save, batch=number)) as solver:
            if save:
                solver.check("edges_equal_the_engines")
            return solver.published(*tables)

    return side_by_side(solve, enumerate(chain(first, batches), start=1), threads)


def _batches(games: Iterable[Rules]) -> Iterator[list[Game]]:
    """The games of several stages go together if they fit, since SQL takes long to plan."""
    waiting: dict[object, list[Game]] = defaultdict(list)
    for stage in _by_stage(games):
        game = stage[0]
        size = VARIANTS_AT_ONCE // game.hands_dealt**3 if game.rules.is_variant else GAMES_AT_ONCE
        batch = waiting[_shape(game)]
        for at in range(0, len(stage), size):
            if len(batch) + len(part := stage[at : at + size]) > size:
                yield batch.copy()
                batch.clear()
            batch += part
    yield from waiting.values()


def _by_stage(games: Iterable[Rules]) -> Iterator[list[Game]]:
    """A grid lists the games of one shoe and dealer together, so work can start on the first."""
    for _, together in groupby(map(Game, games), _decks_and_dealer):
        alike = defaultdict(list)
        for game in together:
            alike[stage_of(game), _shape(game)].append(game)
        yield from alike.values()


def _shape(game: Game) -> tuple[object, ...]:
    """Games that agree on this can go through the SQL together."""
    return game.layout, tuple(game.columns), game.hands_dealt, game.rules.is_variant


def _decks_and_dealer(game: Game) -> tuple[object, ...]:
    return game.rules.decks, game.dealer[:2]
