"""Playing the hand at one place of the table, in every shoe."""

from typing import Any

from numpy import uint8, uint32, uint64

from upcard.game.hands import SUIT_STEP
from upcard.simulation.kernels.counts import count_row
from upcard.simulation.kernels.records import (
    CARD_BITS,
    CARD_CODES,
    FINISHED_BITS,
    NO_HAND,
    SHOES,
    SPLITS,
    ZAPS,
    PlayerTables,
)
from upcard.support.jit import inlined, inner_loop

#: Hand values this close are equal.
TIE = 1e-12


@inlined
def card_at(pit: Any, position: Any) -> Any:
    return uint64(uint8(pit.cards[uint64(position)]))


@inlined
def as_dealt(pit: Any, lane: Any) -> Any:
    """The position of the last card before anyone draws."""
    return uint64(pit.start[lane] + (2 * pit.hands[lane] + 2 - pit.lacks_hole[lane]) * SHOES)


@inlined
def with_card(player: PlayerTables, hand: Any, card: Any) -> Any:
    return uint64(player.with_card[hand * uint64(CARD_CODES) + card])


@inlined
def choice(table: Any, plays: Any, pit: Any, lane: Any, hand: Any, seen: Any, counts: bool) -> Any:
    """The state that a hand's play leads to, with the cards up to a position seen."""
    opening = pit.opening[lane]
    level = table.level[count_row(table, pit.cards[seen] - opening.hidden)] if counts else uint64(0)
    return uint64(plays[level + opening.facing + hand])


@inlined
def is_better_swapped(table: Any, hand_values: Any, pit: Any, lane: Any) -> bool:
    """Whether this hand and the next are worth more with their second cards swapped."""
    first, second, opening = pit.first[lane], pit.second[lane], pit.opening[lane]
    upcard, ranks = card_at(pit, pit.start[lane] + (pit.hands[lane] + 1) * SHOES), uint64(SUIT_STEP)
    values = hand_values[upcard % ranks, opening.shown_hole]
    a, c = card_at(pit, first) % ranks, card_at(pit, first + SHOES) % ranks
    b, d = card_at(pit, second) % ranks, card_at(pit, second + SHOES) % ranks
    gain = (values[1, a, d] + values[1, c, b]) - (values[0, a, b] + values[0, c, d])
    return bool((gain > TIE) & (table.dealer_outcome[opening.dealer] != table.natural))


@inner_loop
def pick_up(table: Any, hand_values: Any, pit: Any, place: int) -> None:
    """Find the two cards that were dealt to a place, and their state.

    Places are those of the table at its fullest, so some of the player's may be empty.
    """
    most_dealt, is_after_own = table.most_dealt, place >= table.after_own
    for lane in range(SHOES):
        empty = most_dealt - pit.hands[lane] if is_after_own else uint64(0)
        pit.first[lane] = first = pit.start[lane] + (place + 1 - empty) * SHOES
        pit.second[lane] = first + (pit.hands[lane] + 1) * SHOES
    if table.spot_hands > 1:
        if place % 2 == 0:
            for lane in range(pit.in_play):
                pit.is_swapped[lane] = is_better_swapped(table, hand_values, pit, lane)
        to_the_other = -SHOES if place % 2 else SHOES
        for lane in range(SHOES):
            pit.second[lane] += pit.is_swapped[lane] * to_the_other
    for lane in range(pit.in_play):
        first, second = card_at(pit, pit.first[lane]), card_at(pit, pit.second[lane])
        pit.dealt[lane] = table.first_hand[pit.is_swapped[lane], first, second]
    if table.first_own + table.spot_hands <= place < table.after_own:
        fewest_hands = uint32(most_dealt - table.after_own + place + 1)
        for lane in range(SHOES):
            pit.dealt[lane] = pit.dealt[lane] if pit.hands[lane] >= fewest_hands else NO_HAND


@inlined
def play_split(table: Any, player: PlayerTables, pit: Any, lane: Any, counts: bool) -> Any:
    """Play a pair that is to be split, one hand after another. Gives its finished states."""
    first, second = card_at(pit, pit.first[lane]), card_at(pit, pit.second[lane])
    position, hand, state = uint64(pit.position[lane]), uint64(pit.dealt[lane]), uint64(SPLITS)
    hands, finished, split_off = 1, uint64(0), uint64(0)
    # The first card of each hand that waits for its second, packed.
    waiting = uint64(0)
    while True:
        if state >= table.finished:
            position += uint64(SHOES)
            hand = with_card(player, state, card_at(pit, position))
        elif state == SPLITS and hands == table.max_hands:
            hand = uint64(player.pairs[hand].unsplit)
        else:
            if state == SPLITS:
                pair = player.pairs[hand]
                hand, split_off = uint64(pair.first), uint64(pair.split_off)
                hands, waiting = hands + 1, waiting << uint64(CARD_BITS) | second
            else:
                finished = finished << uint64(FINISHED_BITS) | state
                if not waiting:
                    pit.position[lane] = position
                    return finished
                hand, first = split_off, uint64(uint8(waiting))
                waiting >>= uint64(CARD_BITS)
            position += uint64(SHOES)
            second = card_at(pit, position)
            hand = with_card(player, with_card(player, hand, first), second)
        state = choice(table, player.plays, pit, lane, hand, position, counts)


@inner_loop
def play_hands(table: Any, player: PlayerTables, pit: Any, place: int) -> None:
    """Each hand makes its first choice. Those that take a card are queued for their next."""
    is_own = table.first_own <= place < table.after_own
    counts, hands, plays = is_own and table.has_indices, pit.hand[uint64(place)], player.plays
    if is_own and table.early:
        for lane in range(pit.in_play):
            hand, seen = pit.dealt[lane] + table.early, as_dealt(pit, lane)
            pit.dealt[lane] = choice(table, plays, pit, lane, hand, seen, counts)
    if table.has_zap:
        for lane in range(pit.in_play):
            hand, seen = uint64(pit.dealt[lane]), uint64(pit.position[lane])
            if choice(table, plays, pit, lane, hand, seen, counts) == ZAPS:
                first, second = seen + uint64(SHOES), seen + uint64(2 * SHOES)
                pit.first[lane], pit.second[lane], pit.position[lane] = first, second, second
                pit.dealt[lane] = table.first_hand[1, card_at(pit, first), card_at(pit, second)]
    queued, finished = uint64(0), table.finished
    for lane in range(pit.in_play):
        hand, seen = uint64(pit.dealt[lane]), uint64(pit.position[lane])
        state = choice(table, plays, pit, lane, hand, seen, counts)
        hands[lane], pit.queue[queued] = state, lane
        queued += uint64(state >= finished)
    while queued:
        turns, queued = queued, uint64(0)
        for turn in range(turns):
            lane = pit.queue[turn]
            pit.position[lane] = seen = pit.position[lane] + uint64(SHOES)
            hand = with_card(player, hands[lane], card_at(pit, seen))
            state = choice(table, plays, pit, lane, hand, seen, counts)
            hands[lane], pit.queue[queued] = state, lane
            queued += uint64(state >= finished)
    for lane in range(pit.in_play):
        pit.queue[queued] = lane
        queued += uint64(hands[lane] == SPLITS)
    for turn in range(queued):
        lane = pit.queue[turn]
        hands[lane] = play_split(table, player, pit, lane, counts)
