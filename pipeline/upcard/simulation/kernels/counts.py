"""The count that the player goes by, at any point in a shoe."""

from typing import Any

from numpy import uint64

from upcard.simulation.kernels.records import TABULATED_KEYS
from upcard.support.jit import bare_kernel, inlined


@bare_kernel
def row_of_key(game: Any, key: int) -> Any:
    running_count, unseen = divmod(key - game.zero_key, game.key_stride)
    rounding = game.rounding_below_zero if running_count < 0 else game.rounding_from_zero
    row = int(running_count * game.per_unseen[uint64(unseen)] + rounding)
    return uint64(min(max(row, 0), game.top_row))


@bare_kernel
def tabulate_rows(game: Any) -> None:
    for key in range(TABULATED_KEYS):
        game.key_row[key] = row_of_key(game, key)


@inlined
def count_row(game: Any, shoe: Any, position: Any, hole: Any) -> Any:
    """The count with the cards before `position` seen, but for the hole card if it is not 0."""
    key = shoe.key[position] - game.key_step[hole]
    if uint64(key) < uint64(TABULATED_KEYS):
        return uint64(game.key_row[uint64(key)])
    return row_of_key(game, key)


@inlined
def insured(game: Any, shoe: Any, position: Any, hole: Any) -> bool:
    return bool(game.insures[count_row(game, shoe, position, hole)])
