"""One round after another from a single shoe, under any rules and with any seats."""

from typing import Any

import numpy as np
from numpy import uint64

from upcard.game.phases import Action
from upcard.simulation.kernels.counts import count_row, insured
from upcard.simulation.kernels.records import DRAWING, Player
from upcard.simulation.kernels.shuffling import restock, shuffle_more
from upcard.support.jit import bare_kernel, inlined

#: A seat's finished states are packed into one word, this many bits each.
STATE_BITS = 16
STAND, SURRENDER = int(Action.STAND), int(Action.SURRENDER)


@inlined
def takes_card(play: Any) -> Any:
    return uint64((play == Action.HIT) | (play == Action.DOUBLE))


@inlined
def play_seat(
    table: Any,
    states: Any,
    plays: Any,
    shoe: Any,
    cards: Any,
    hand: Any,
    position: Any,
    hole: Any,
    counts: bool,
) -> tuple[Any, Any, Any]:
    """Play one seat's hand, and those split from it, by the plays of one column.

    Gives the next position, the finished states, and whether any needs the dealer.
    """
    hands, waiting = uint64(1), uint64(0)
    finished = needs_dealer = uint64(0)
    # Each waiting hand has its first card here, a byte each, since suits may matter.
    first_card, second_card = cards
    split_off = hand
    while True:
        if hand < table.finished:
            needs_dealer |= table.needs_dealer[hand]
            finished = finished << uint64(STATE_BITS) | hand
            if not waiting:
                return position, finished, needs_dealer
            first_card, waiting = waiting % uint64(256), waiting >> uint64(8)
            hand = split_off
        else:
            level = table.level[count_row(table, shoe, position, hole)] if counts else uint64(0)
            play = plays[hand, level]
            if play != Action.SPLIT:
                hand = states[states[hand].acted[play]].with_card[shoe.cards[position]]
                position += takes_card(play)
                continue
            if hands == table.max_hands:
                hand = states[hand].barring[play]
                continue
            hands, waiting = hands + uint64(1), waiting << uint64(8) | second_card
            hand, split_off = states[hand].split
        second_card, position = uint64(shoe.cards[position]), position + uint64(1)
        hand = states[states[hand].with_card[first_card]].with_card[second_card]


@inlined
def play_dealer(table: Any, shoe: Any, dealer: Any, position: Any) -> Any:
    """The dealer's last hand. One that stands ignores cards, so four are offered at a time.

    That spares the processor a branch that it cannot predict.
    """
    while True:
        for _ in range(4):
            dealer = table.dealer_with_card[dealer, shoe.cards[position]]
            position += uint64(1)
        if table.dealer_outcome[dealer] != DRAWING:
            return dealer


@inlined
def first_cards(shoe: Any, start: Any, seats: int, seat: int) -> tuple[Any, Any]:
    """A seat's two cards. They are dealt round the table, with the upcard between."""
    first, second = start + uint64(seat), start + uint64(seats + 1 + seat)
    return uint64(shoe.cards[first]), uint64(shoe.cards[second])


@inlined
def first_hand(table: Any, states: Any, cards: Any) -> Any:
    return states[states[table.empty].with_card[cards[0]]].with_card[cards[1]]


@inlined
def play_round(table: Any, player: Player, shoe: Any, start: Any) -> tuple[Any, Any]:
    """Play the round that starts at this card. Gives the next position and the payoff's column."""
    states, seats = player.states, table.seats
    upcard = shoe.cards[start + uint64(seats)]
    peeks, plays = table.peeks[upcard], player.plays[table.column[upcard]]
    position = start + uint64(2 * seats + 1)
    hole = shoe.cards[position] * uint64(peeks)
    position += uint64(peeks)
    dealer = table.dealer_with_card[table.dealer_with_card[0, upcard], hole]
    own_hand = first_hand(table, states, first_cards(shoe, start, seats, table.seat))

    insures = table.is_insurable[upcard] and insured(table, shoe, position, hole)
    if table.surrenders_early:
        level = table.level[count_row(table, shoe, position, hole)]
        moves = states[own_hand]
        surrenders = plays[own_hand, level] == Action.SURRENDER
        own_hand = moves.acted[SURRENDER] if surrenders else moves.barring[SURRENDER]

    finished, needs_dealer = uint64(states[own_hand].acted[STAND]), uint64(0)
    if table.dealer_outcome[dealer] != table.natural:
        for seat in range(seats):
            is_own, cards = seat == table.seat, first_cards(shoe, start, seats, seat)
            hand = own_hand if is_own else first_hand(table, states, cards)
            position, hands, waits = play_seat(
                table, states, plays, shoe, cards, hand, position, hole, is_own
            )
            finished = hands if is_own else finished
            needs_dealer |= waits
    # Where no hand needs them, the dealer's further cards change no payoff and stay in the shoe.
    dealer = play_dealer(table, shoe, dealer, position)
    position += uint64(1 - peeks) + table.dealer_draws[dealer] * needs_dealer

    outcome, column = table.dealer_outcome[dealer], np.uint16(0)
    while finished:
        column = player.sums[column, table.payoff[finished % uint64(2**STATE_BITS), outcome]]
        finished >>= uint64(STATE_BITS)
    if insures:
        column = player.sums[column, table.insurance[uint64(outcome == table.natural)]]
    return position, uint64(column)


@bare_kernel
def whole_round(table: Any, player: Player, shoe: Any, start: Any) -> Any:
    """`play_round`, shuffling or restocking as it needs.

    A round that ran past the shuffled cards is void, and is played again once more are shuffled.
    Its own cards stay as they were, so this is the same as having shuffled them all.
    """
    while True:
        position, column = play_round(table, player, shoe, start)
        if position <= uint64(shoe.shuffled):
            return position, column
        if shoe.shuffled == shoe.end:
            restock(table, shoe, np.int64(start))
        shuffle_more(table, shoe, 4 * table.seats)


@inlined
def play_shoe(table: Any, player: Player, shoe: Any, start: Any, tally: Any, most: int) -> int:
    """Play from `start` to the cut card, but at most `most` rounds. Gives the rounds played."""
    rounds = 0
    while start < uint64(table.cut_card) and rounds < most:
        row = count_row(table, shoe, start, uint64(0))
        start, column = whole_round(table, player, shoe, start)
        tally[row, column] += 1
        rounds += 1
    return rounds
