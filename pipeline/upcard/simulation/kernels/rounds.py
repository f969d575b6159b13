"""One round after another from a single shoe, under any rules and with any seats."""

from typing import Any

import numpy as np
from numpy import uint64

from upcard.game.cards import ACE
from upcard.simulation.kernels.counts import count_row, insured
from upcard.simulation.kernels.records import DRAWING, EVEN, NATURAL, SURRENDERED, Play
from upcard.simulation.kernels.shuffling import restock, shuffle_more
from upcard.support.jit import bare_kernel, inlined


@inlined
def play_seat(
    game: Any, plays: Any, shoe: Any, hand: Any, position: Any, hole: Any, counts: bool
) -> tuple[Any, Any, Any]:
    """Play one seat's hand, and those split from it, by the plays against this upcard.

    Gives the next position, the hands' endings a byte each, and whether any needs the dealer.
    """
    hands, unplayed, split_card = 1, 0, hand
    endings = needs_dealer = uint64(0)
    while True:
        level = game.level[count_row(game, shoe, position, hole)] if counts else uint64(0)
        play = plays[hand, level]
        card = shoe.cards[position]
        if play == Play.HIT:
            hand = game.with_card[hand, card]
        elif play != Play.SPLIT:
            ending = game.ending[hand, card, play]
            position += uint64(play == Play.DOUBLE)
            needs_dealer |= game.needs_dealer[ending]
            endings = endings << uint64(8) | ending
            if not unplayed:
                return position, endings, needs_dealer
            unplayed -= 1
            hand = game.with_card[split_card, shoe.cards[position]]
        elif hands < game.max_hands:
            hands, unplayed = hands + 1, unplayed + 1
            split_card = game.split_in_two[hand]
            hand = game.with_card[split_card, card]
        else:
            hand = game.without_split[hand]
            continue
        position += uint64(1)


@inlined
def play_dealer(game: Any, shoe: Any, dealer: Any, position: Any) -> Any:
    """The dealer's last hand. One that stands ignores cards, so four are offered at a time.

    That spares the processor a branch that it cannot predict.
    """
    while True:
        for _ in range(4):
            dealer = game.dealer_with_card[dealer, shoe.cards[position]]
            position += uint64(1)
        if game.dealer_ending[dealer] != DRAWING:
            return dealer


@inlined
def first_hand(game: Any, shoe: Any, start: Any, seats: int, seat: int) -> Any:
    """A seat's two cards. They are dealt round the table, with the upcard between."""
    one_card = game.with_card[0, shoe.cards[start + uint64(seat)]]
    return game.with_card[one_card, shoe.cards[start + uint64(seats + 1 + seat)]]


@inlined
def play_round(game: Any, plays: Any, shoe: Any, start: Any) -> tuple[Any, Any]:
    """Play the round that starts at this card. Gives the next position and the payoff's column."""
    seats, own_seat, peek = game.seats, game.seat, game.peek
    upcard = shoe.cards[start + uint64(seats)]
    position = start + uint64(2 * seats + 1)
    hole = shoe.cards[position] * uint64(peek)
    position += uint64(peek)
    dealer = game.dealer_with_card[game.dealer_with_card[0, upcard], hole]
    own_hand = first_hand(game, shoe, start, seats, own_seat)

    insures = upcard == ACE and insured(game, shoe, position, hole)
    surrenders = False
    if game.early_surrender:
        level = game.level[count_row(game, shoe, position, hole)]
        surrenders = plays[upcard, own_hand, level] == Play.SURRENDER
        own_hand = game.without_surrender[own_hand]

    own_endings = uint64(SURRENDERED if surrenders else game.ending[own_hand, 0, 0])
    needs_dealer = uint64(0)
    if game.dealer_ending[dealer] != NATURAL:
        for seat in range(seats):
            is_own = seat == own_seat
            if not (is_own and surrenders):
                hand = own_hand if is_own else first_hand(game, shoe, start, seats, seat)
                position, endings, waits = play_seat(
                    game, plays[upcard], shoe, hand, position, hole, is_own
                )
                own_endings = endings if is_own else own_endings
                needs_dealer |= waits
    if not peek:
        dealer = game.dealer_with_card[dealer, shoe.cards[position]]
        position += uint64(1)
    # Where no hand needs them, the dealer's further cards change no payoff and stay in the shoe.
    dealer = play_dealer(game, shoe, dealer, position)
    position += game.dealer_draws[dealer] * needs_dealer

    dealer_ending = game.dealer_ending[dealer]
    column = EVEN
    if insures:
        column += 2 if dealer_ending == NATURAL else -1
    while own_endings:
        column += game.half_bets_won[own_endings % uint64(256), dealer_ending]
        own_endings >>= uint64(8)
    return position, uint64(column)


@bare_kernel
def whole_round(game: Any, plays: Any, shoe: Any, start: Any) -> Any:
    """`play_round`, shuffling or restocking as it needs.

    A round that ran past the shuffled cards is void, and is played again once more are shuffled.
    Its own cards stay as they were, so this is the same as having shuffled them all.
    """
    while True:
        position, column = play_round(game, plays, shoe, start)
        if position <= uint64(shoe.shuffled):
            return position, column
        if shoe.shuffled == shoe.end:
            restock(game, shoe, np.int64(start))
        shuffle_more(game, shoe, 4 * game.seats)


@inlined
def play_shoe(game: Any, plays: Any, shoe: Any, start: Any, tally: Any, most: int) -> int:
    """Play from `start` to the cut card, but at most `most` rounds. Gives the rounds played."""
    rounds = 0
    while start < uint64(game.cut_card) and rounds < most:
        row = count_row(game, shoe, start, uint64(0))
        start, column = whole_round(game, plays, shoe, start)
        tally[row, column] += 1
        rounds += 1
    return rounds
