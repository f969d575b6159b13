"""The count that the player goes by, at any point in a shoe."""

from typing import Any

from numpy import uint64

from upcard.simulation.kernels.records import TABULATED_KEYS
from upcard.support.jit import bare_kernel, inlined


@bare_kernel
def row_of_key(table: Any, key: int) -> Any:
    running_count, unseen = divmod(key - table.zero_key, table.key_stride)
    rounding = table.rounding_below_zero if running_count < 0 else table.rounding_from_zero
    row = int(running_count * table.per_unseen[uint64(unseen)] + rounding)
    return uint64(min(max(row, 0), table.top_row))


@bare_kernel
def tabulate_rows(table: Any) -> None:
    for key in range(TABULATED_KEYS):
        table.key_row[key] = row_of_key(table, key)


@inlined
def count_row(table: Any, shoe: Any, position: Any, hole: Any) -> Any:
    """The count with the cards before `position` seen, but for the hole card if it is not 0."""
    key = shoe.key[position] - table.key_step[hole]
    if uint64(key) < uint64(TABULATED_KEYS):
        return uint64(table.key_row[uint64(key)])
    return row_of_key(table, key)


@inlined
def insured(table: Any, shoe: Any, position: Any, hole: Any) -> bool:
    return bool(table.insures[count_row(table, shoe, position, hole)])


@inlined
def round_row(table: Any, shoe: Any, start: Any) -> Any:
    """The tally's row for the round that starts here. At a good count a watcher first sits down."""
    row = count_row(table, shoe, start, uint64(0))
    if table.back_counts:
        shoe.is_watched &= uint64(row < table.enter_row)
        row += shoe.is_watched * uint64(table.top_row + 1)
    return row


@inlined
def walks_away(table: Any, shoe: Any, position: Any) -> bool:
    return bool(count_row(table, shoe, position, uint64(0)) < table.stay_row[shoe.is_watched])
