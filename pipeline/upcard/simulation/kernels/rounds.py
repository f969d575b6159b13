"""Rounds, in many shoes at once.

Within one shoe each step waits for the last, and each decision is a branch that the processor
cannot predict. Taking one step in every shoe in turn has neither cost. The loops are kept short
and apart, so that the processor can overlap many turns of each, and so that a game skips those
that it has no use for. A loop that looks nothing up runs over all lanes, in play or not, and
compiles to a few vector instructions.
"""

from typing import Any

from numpy import int64, uint32, uint64

from upcard.simulation.kernels.counts import bet_row, count_row
from upcard.simulation.kernels.hands import as_dealt, card_at, pick_up, play_hands
from upcard.simulation.kernels.records import FINISHED_BITS, INSURED, NO_HAND, SHOES, PlayerTables
from upcard.simulation.kernels.shuffling import shuffle, shuffle_more
from upcard.support.jit import bare_kernel, inlined, inner_loop

#: The lowest bit of each state in a word of finished states.
ODD_STATES = uint64(sum(1 << shift for shift in range(0, 64, FINISHED_BITS)))


@inner_loop
def deal(table: Any, pit: Any) -> None:
    """Take the count to bet by, and deal. Cards go round the table twice, the dealer's last."""
    ace_weight = int64(table.ace_weight)
    for lane in range(pit.in_play):
        pit.row[lane] = bet_row(table, pit.cards[pit.start[lane]], ace_weight)
    if table.back_counts:
        enter_row, watched_rows = table.enter_row, table.top_row + 1
        for lane in range(SHOES):
            pit.is_watched[lane] &= pit.row[lane] < enter_row
            pit.row[lane] += pit.is_watched[lane] * watched_rows
    if table.spot_rows:
        for lane in range(pit.in_play):
            pit.hands[lane] = table.hands[pit.row[lane]]
    if table.has_depths:
        for lane in range(pit.in_play):
            pit.row[lane] += table.depth_rows[pit.start[lane] // uint32(SHOES)]
    for lane in range(SHOES):
        once_round = (pit.hands[lane] + 1) * SHOES
        pit.upcard[lane] = upcard = pit.start[lane] + once_round
        pit.position[lane] = upcard + once_round
    for lane in range(pit.in_play):
        upcard, hole = card_at(pit, pit.upcard[lane]), card_at(pit, pit.position[lane])
        pit.opening[lane] = table.opening[upcard, hole]
    for lane in range(SHOES):
        opening = pit.opening[lane]
        pit.dealer[lane], pit.lacks_hole[lane] = opening.dealer, opening.lacks_hole
        pit.position[lane] -= opening.lacks_hole * SHOES


@inner_loop
def insure(table: Any, pit: Any) -> None:
    """Insurance is one more finished state of each hand. It goes by the count as dealt."""
    queued = uint64(0)
    for lane in range(pit.in_play):
        pit.queue[queued] = lane
        queued += uint64(pit.opening[lane].is_insurable)
    for turn in range(queued):
        lane = pit.queue[turn]
        seen = pit.cards[as_dealt(pit, lane)] - pit.opening[lane].hidden
        if table.insures[count_row(table, seen)]:
            empty = table.most_dealt - pit.hands[lane]
            for place in range(table.first_own, table.after_own - empty):
                finished = pit.hand[place, lane] << uint64(FINISHED_BITS)
                pit.hand[place, lane] = finished | uint64(INSURED)


@inner_loop
def play_dealers(table: Any, pit: Any) -> None:
    """A hand that stands ignores cards, so two are offered at a time, without a branch.

    Where no hand needs them, the dealer's draws stay in the shoe, and the outcome says only
    whether there is a natural.
    """
    for lane in range(SHOES):
        pit.needs_dealer[lane] = 0
    for place in range(table.most_dealt):
        for lane in range(SHOES):
            pit.needs_dealer[lane] |= pit.hand[place, lane] & ODD_STATES != 0
    for lane in range(SHOES):
        can_matter = pit.needs_dealer[lane] | pit.lacks_hole[lane]
        pit.draws_on[lane] = can_matter & (pit.dealer[lane] < table.dealer_drawing)
    queued, offered = uint64(0), uint64(0)
    for lane in range(pit.in_play):
        pit.queue[queued] = lane
        queued += uint64(pit.draws_on[lane])
    while queued:
        turns, queued = queued, uint64(0)
        for turn in range(turns):
            lane = pit.queue[turn]
            dealer, position = pit.dealer[lane], pit.position[lane] + offered
            dealer = table.dealer_with_card[dealer, card_at(pit, position + SHOES)]
            dealer = table.dealer_with_card[dealer, card_at(pit, position + 2 * SHOES)]
            pit.dealer[lane], pit.queue[queued] = dealer, lane
            queued += uint64(dealer < table.dealer_drawing)
        offered += uint64(2 * SHOES)
    for lane in range(pit.in_play):
        dealer = pit.dealer[lane]
        pit.outcome[lane] = table.dealer_outcome[dealer]
        pit.draws[lane] = table.dealer_draws[dealer]
    for lane in range(SHOES):
        drawn = pit.lacks_hole[lane] + pit.draws[lane] * pit.needs_dealer[lane]
        pit.position[lane] += drawn * SHOES


@inlined
def pay(table: Any, sums: Any, pit: Any, lane: Any, finished: Any) -> None:
    """Add the payoff of the last of some finished states."""
    payoff = table.payoff[finished % uint64(2**FINISHED_BITS), pit.outcome[lane]]
    pit.column[lane] = sums[pit.column[lane], payoff]


@inner_loop
def settle(table: Any, sums: Any, pit: Any, first: Any, after: Any) -> None:
    """Find the column of what the hands at some places win together."""
    for lane in range(SHOES):
        pit.column[lane] = 0
    for place in range(first, after):
        hands, queued = pit.hand[uint64(place)], uint64(0)
        for lane in range(pit.in_play):
            pay(table, sums, pit, lane, hands[lane])
            pit.queue[queued] = lane
            queued += uint64(hands[lane] >= uint64(2**FINISHED_BITS))
        for turn in range(queued):
            lane = pit.queue[turn]
            finished = hands[lane] >> uint64(FINISHED_BITS)
            while finished:
                pay(table, sums, pit, lane, finished)
                finished >>= uint64(FINISHED_BITS)


@inlined
def is_void(pit: Any, lane: Any) -> bool:
    """A round that ran past the shuffled cards is played again, once more are shuffled.

    Its own cards stay as they were, so this is the same as having shuffled them all.
    """
    return bool(pit.position[lane] > pit.shuffled[pit.position[lane] % uint32(SHOES)])


@inlined
def any_reaches_cut(table: Any, pit: Any) -> bool:
    deepest = uint32(0)
    for lane in range(SHOES):
        deepest = max(deepest, pit.position[lane] if lane < pit.in_play else uint32(0))
    return bool(deepest >= table.cut_card * uint32(SHOES))


@inner_loop
def tally_spot(table: Any, pit: Any, tally: Any, place: int) -> None:
    for lane in range(pit.in_play):
        is_played = (pit.hand[uint64(place), lane] != NO_HAND) & ~is_void(pit, lane)
        tally[pit.row[lane] + table.spot_rows, pit.column[lane]] += is_played


@inner_loop
def tally_rounds(table: Any, pit: Any, tally: Any) -> int:
    """File each round, and count them. A void one is taken back, and its shoe is drawn further."""
    rounds = int64(pit.in_play)
    for lane in range(pit.in_play):
        tally[pit.row[lane], pit.column[lane]] += 1
    if any_reaches_cut(table, pit):
        for lane in range(pit.in_play):
            if is_void(pit, lane):
                tally[pit.row[lane], pit.column[lane]] -= 1
                shuffle_more(table, pit, int64(pit.start[lane]), int64(pit.position[lane]))
                pit.position[lane], rounds = pit.start[lane], rounds - 1
    return int(rounds)


@inner_loop
def leave_shoes(table: Any, pit: Any) -> None:
    """Go on to the next round, but for shoes at the cut card and those a back-counter leaves."""
    cut_card, kept = table.cut_card * uint32(SHOES), uint64(0)
    if table.back_counts:
        for lane in range(pit.in_play):
            position = pit.position[lane]
            row = bet_row(table, pit.cards[position], int64(table.ace_weight))
            stays = row >= table.stay_row[pit.is_watched[lane]]
            pit.position[lane] = position if stays else cut_card
    if any_reaches_cut(table, pit):
        for lane in range(pit.in_play):
            position = pit.position[lane]
            pit.start[kept], pit.is_watched[kept] = position, pit.is_watched[lane]
            kept += uint64(position < cut_card)
        pit.in_play = kept
    else:
        for lane in range(SHOES):
            pit.start[lane] = pit.position[lane]


@bare_kernel
def play_shoes(
    table: Any, player: PlayerTables, pit: Any, tally: Any, wanted: int, most: int
) -> int:
    """Play whole shoes until `wanted` rounds are in `tally`, but never more than `most`.

    Gives the rounds played. Fewer shoes are started near the end, so that only one is cut short.
    """
    played, first_own, after_own = 0, int64(table.first_own), int64(table.after_own)
    # A round takes two cards or more for each hand, and for the dealer.
    most_in_a_shoe = table.cut_card // (2 * table.fewest_dealt + 2) + 1
    while played < most and (pit.in_play or played < wanted):
        if not pit.in_play:
            pit.in_play = min(max((wanted - played) // most_in_a_shoe, 1), SHOES)
            shuffle(table, pit)
        deal(table, pit)
        for place in range(int64(table.most_dealt)):
            pick_up(table, player.hand_values, pit, place)
            play_hands(table, player, pit, place)
        if table.ever_insures:
            insure(table, pit)
        play_dealers(table, pit)
        if table.spot_rows:
            for place in range(first_own, after_own, int64(table.spot_hands)):
                settle(table, player.sums, pit, place, place + table.spot_hands)
                tally_spot(table, pit, tally, place)
        settle(table, player.sums, pit, first_own, after_own)
        played += tally_rounds(table, pit, tally)
        leave_shoes(table, pit)
    return played
