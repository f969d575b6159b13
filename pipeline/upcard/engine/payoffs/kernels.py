"""The compiled loops of the payoffs stage.

A key here holds the cards of up to four hands, so its digits are wider than those of one hand.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.engine.dealer import POOL, SCATTER, SIZE, Deal, Dealing, draw_out, natural_among
from upcard.engine.hands import RANKS, Floats, Numbers
from upcard.engine.lanes import BLOCK, LANES, add_block, bit_fields, load, store
from upcard.support.jit import bare_kernel

Integers = NDArray[np.int64]
Slots = NDArray[np.uint32]
#: Each set's first ending; each ending's set, weight and kind; and the number of kinds.
Side = tuple[Integers, Slots, Floats, Numbers, int]

#: [rank]: where its count is in a key. The ace is on top, with room for all that four hands hold.
SHIFTS = 6 * np.arange(RANKS)[::-1]
MASKS = np.array([127, *[63] * (RANKS - 1)])
MOST_CARDS = 128
#: The dealer's busts are what the other outcomes leave. Less than this is rounding error.
DUST = 1e-14


@bare_kernel
def number_products(
    left: Integers, right: Integers, partners: Integers, places: Slots, keys: Integers, slots: Slots
) -> int:
    """Give each product the slot of its cards in `keys`. Count those, or give 0 if they overflow.

    Each of `left` is multiplied by its first `partners` of `right`. `places` is a hash table.
    """
    used, product, mask = uint64(0), uint64(0), uint64(len(places) - 1)
    for one in range(len(left)):
        if used + uint64(partners[one]) > uint64(len(keys)):
            return 0
        for other in range(uint64(partners[one])):
            key = left[one] + right[other]
            mixed = uint64(key ^ key >> 29) * SCATTER
            place = mixed >> uint64(36) & mask
            while places[place] and keys[places[place] - uint64(1)] != key:
                place = place + uint64(1) & mask
            if not places[place]:
                keys[used] = key
                used += uint64(1)
                places[place] = used
            slots[product] = places[place] - uint64(1)
            product += uint64(1)
    return np.int64(used)  # type: ignore[return-value]


@bare_kernel
def deal_to_dealer(
    dealing: Dealing, deal: Deal, depleting: Floats, keys: Integers, chances: Floats
) -> None:
    """Fill in `chances[slot, outcome]`: that of the outcome, times how depletion weighs the cards.

    `depleting[rank, count]` is that weight for each rank, and then for all cards.
    """
    rows, totals = dealing.lanes, len(dealing.chances)
    for first in range(0, len(keys), LANES):
        store(rows, SIZE, deal.size)
        for rank in range(RANKS):
            gone = bit_fields(keys, first, SHIFTS[rank], MASKS[rank])
            store(rows, rank, deal.shoe[rank] - gone)
            store(rows, SIZE, load(rows, SIZE) - gone)
        draw_out(dealing, deal, 0)
        for lane in range(uint64(LANES)):
            slot = uint64(first) + lane
            weight = depleting[SIZE, uint64(deal.size - rows[SIZE, lane])]
            for rank in range(RANKS):
                weight *= depleting[rank, uint64(keys[slot] >> SHIFTS[rank] & MASKS[rank])]
            natural, pool = deal.shows_natural, rows[POOL, lane]
            weight *= max(pool, 0.0) / max(rows[SIZE, lane], 1.0) if len(deal.hole) else 1.0
            if deal.natural_rank < RANKS:
                natural = natural_among(deal, rows[deal.natural_rank, lane], rows[0, lane], pool)
            bust = 1.0 - natural
            for outcome in range(uint64(totals)):
                bust -= dealing.chances[outcome, lane]
                chances[slot, outcome] = weight * dealing.chances[outcome, lane]
            chances[slot, totals] = weight * natural
            chances[slot, totals + 1] = weight * bust * (bust > DUST)


@bare_kernel
def sum_products(
    left: Side,
    right: Side,
    batch: Integers,
    partners: Integers,
    slots: Slots,
    chances: Floats,
    sums: Floats,
) -> None:
    """Add each product's chances to `sums`, which has a row for each left kind and right kind.

    A left set meets all its partners first, in one spare row for each right kind at the end.
    """
    firsts, _, weights, kinds, left_kinds = left
    right_firsts, right_sets, right_weights, right_kinds, kinds_in_row = right
    width, spare = uint64(sums.shape[1]), uint64(left_kinds * kinds_in_row)
    for block in range(uint64(0), width, uint64(BLOCK)):
        first = uint64(0)
        for one in batch:
            for other in range(uint64(right_firsts[partners[one]])):
                row, slot = spare + right_kinds[other], slots[first + right_sets[other]]
                add_block(sums, row, block, right_weights[other], chances, slot)
            for kind in range(uint64(kinds_in_row)):
                for ending in range(uint64(firsts[one]), uint64(firsts[one + 1])):
                    row = kinds[ending] * uint64(kinds_in_row) + kind
                    add_block(sums, row, block, weights[ending], sums, spare + kind)
                # The spare row is cleared for the next set.
                add_block(sums, spare + kind, block, -1.0, sums, spare + kind)
            first += uint64(partners[one])
