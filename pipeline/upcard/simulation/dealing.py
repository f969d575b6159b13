"""The kernels: shuffle, deal, play and settle.

They know the order of a round. Whatever a rule or a strategy decides, they look up in tables.
A game and a shoe are each one record, so that a kernel receives one pointer, and indices
are unsigned, so that none is checked for counting from the end.
"""

from enum import IntEnum
from typing import Any, cast

import numba
import numpy as np
from numpy import uint64

from upcard.jit import Function, kernel

ACE = 1
MOST_CARDS = 100 * 52
#: Room for a shoe, its discards, and the most that seven seats could draw after those.
CARD_SLOTS = 2 * MOST_CARDS + 2048
HAND_SLOTS = 1024
DEALER_SLOTS = 256
#: Counts beyond this, either way, are filed under it.
COUNT_LIMIT = 2000

# A finished hand is its ending, plus DOUBLED if it was. Endings up to 21 are totals.
BUST, NATURAL, MANY_CARDS, SURRENDERED, DRAWING = 22, 23, 24, 25, 26
DOUBLED = 32

# A payoff's column is EVEN, plus the half bets won, plus PAID_NATURAL if a natural was paid.
EVEN, PAID_NATURAL, PAYOFF_SLOTS = 20, 40, 64


class Play(IntEnum):
    STAND = 0
    HIT = 1
    DOUBLE = 2
    SPLIT = 3
    SURRENDER = 4


GAME = np.dtype(
    [
        # The table.
        ("seats", "i8"),
        ("seat", "i8"),
        ("decks", "i8"),
        ("is_infinite", "?"),
        ("cut_card", "i8"),
        ("deck", "u1", 52),
        # The rules. Hand 0 has no cards, and card 0 leaves a hand as it is.
        ("peek", "?"),
        ("early_surrender", "?"),
        ("max_hands", "i8"),
        ("with_card", "u2", (HAND_SLOTS, 16)),
        ("split_in_two", "u2", HAND_SLOTS),
        ("without_split", "u2", HAND_SLOTS),
        ("without_surrender", "u2", HAND_SLOTS),
        ("ending", "u1", HAND_SLOTS),
        ("dealer_with_card", "u1", (DEALER_SLOTS, 16)),
        ("dealer_ending", "u1", DEALER_SLOTS),
        ("dealer_draws", "u1", DEALER_SLOTS),
        ("needs_dealer", "u1", 2 * DOUBLED),
        ("half_bets_won", "i1", (2 * DOUBLED, DOUBLED)),
        # The count. Inside the kernels it is a row: the count less the lowest count.
        ("tags", "i8", 16),
        ("initial_count", "i8"),
        ("per_unseen", "f8", MOST_CARDS + 2),
        ("rounding_below_zero", "f8"),
        ("rounding_from_zero", "f8"),
        ("top_row", "i8"),
        ("insures", "u1", 2 * COUNT_LIMIT + 1),
        ("level", "u2", 2 * COUNT_LIMIT + 1),
    ],
    align=True,
)

SHOE = np.dtype(
    [
        ("generator", "u8", 4),
        # Cards before `shuffled` are in their final order; the rest, up to `end`, are not yet.
        ("shuffled", "i8"),
        ("end", "i8"),
        ("count_shuffled", "i8"),
        ("cards", "u1", CARD_SLOTS),
        # The running count and the cards left, once the cards before each position are dealt.
        ("running_count", "i8", CARD_SLOTS),
        ("unseen", "u2", CARD_SLOTS),
        # The finished hands of the player's seat, and then those of another seat.
        ("finished", "u1", (2, 4)),
    ],
    align=True,
)


def inlined(function: Function) -> Function:
    """Compile as a part of the calling kernel, which holds the references to any arrays."""
    compiled = numba.njit(forceinline=True, _nrt=False, error_model="numpy")
    return cast(Function, compiled(function))


@inlined
def sfc64(first: Any, second: Any, third: Any, counter: Any) -> tuple[Any, Any, Any, Any, Any]:
    """One step of the SFC64 generator: 64 random bits, and then the next state."""
    bits = first + second + counter
    return (
        bits,
        second ^ (second >> uint64(11)),
        third + (third << uint64(3)),
        ((third << uint64(24)) | (third >> uint64(40))) + bits,
        counter + uint64(1),
    )


@inlined
def below(choices: Any, bits: Any) -> tuple[bool, Any]:
    """Lemire's method on 16 bits: whether to accept them, and a uniform number below `choices`."""
    product = (bits & uint64(0xFFFF)) * choices
    remainder = product & uint64(0xFFFF)
    return remainder >= choices or remainder >= uint64(0x10000) % choices, product >> uint64(16)


@inlined
def shuffle_more(game: Any, shoe: Any, cards: int) -> None:
    """Carry the Fisher-Yates shuffle on by about this many cards, and count them."""
    first, second = shoe.generator[0], shoe.generator[1]
    third, counter = shoe.generator[2], shoe.generator[3]
    position, end = uint64(shoe.shuffled), uint64(shoe.end)
    enough = min(position + uint64(cards), end)
    count, is_infinite = shoe.count_shuffled, game.is_infinite
    while position < enough:
        bits, first, second, third, counter = sfc64(first, second, third, counter)
        for _ in range(4):
            left = end - position
            is_fair, pick = below(uint64(52) if is_infinite else left, bits)
            bits >>= uint64(16)
            if not is_fair:
                continue
            if is_infinite:
                card = game.deck[pick]
            else:
                card = shoe.cards[position + pick]
                shoe.cards[position + pick] = shoe.cards[position]
            shoe.cards[position] = card
            position += uint64(1)
            count += game.tags[card]
            shoe.running_count[position] = count
            shoe.unseen[position] = left - uint64(1)
            if position == end:
                break
    shoe.generator[0], shoe.generator[1] = first, second
    shoe.generator[2], shoe.generator[3] = third, counter
    shoe.shuffled, shoe.count_shuffled = position, count


@inlined
def restock(game: Any, shoe: Any, round_start: Any) -> None:
    """Refill a shoe that ran out in mid-round: with its discards, and after those with new decks.

    The count starts again from the cards on the table.
    """
    end, size = shoe.end, 52 * game.decks
    has_discards = end == size and round_start > 0
    added = round_start if has_discards else size
    for position in range(added):
        shoe.cards[end + position] = (
            shoe.cards[position] if has_discards else game.deck[position % 52]
        )
    shoe.count_shuffled = game.initial_count
    for position in range(round_start, end):
        shoe.count_shuffled += game.tags[shoe.cards[position]]
    shoe.end = end + added


@inlined
def count_row(game: Any, shoe: Any, position: Any, hole: Any) -> Any:
    """The count with the cards before `position` dealt, and all seen but `hole` (0 for none)."""
    running_count = shoe.running_count[position] - game.tags[hole]
    unseen = uint64(shoe.unseen[position]) + uint64(hole != 0)
    rounding = game.rounding_below_zero if running_count < 0 else game.rounding_from_zero
    row = int(running_count * game.per_unseen[unseen] + rounding)
    return uint64(min(max(row, 0), game.top_row))


@inlined
def play_seat(
    game: Any, plays: Any, shoe: Any, hand: Any, upcard: Any, hole: Any, position: Any, other: Any
) -> tuple[Any, int, Any]:
    """Play one seat's hand, and those split from it, into `shoe.finished[other]`.

    Other seats follow level 0, the plain chart. Gives the next position, the number of hands,
    and whether any of them waits for the dealer to draw.
    """
    hands, finished, needs_dealer, split_card = 1, 0, uint64(0), hand
    while True:
        level = 0 if other else game.level[count_row(game, shoe, position, hole)]
        play = plays[level, upcard, hand]
        card = shoe.cards[position]
        if play == Play.HIT:
            hand = game.with_card[hand, card]
        elif play != Play.SPLIT:
            doubles = uint64(play == Play.DOUBLE)
            ending = game.ending[game.with_card[hand, card * doubles]] + doubles * uint64(DOUBLED)
            ending = uint64(SURRENDERED) if play == Play.SURRENDER else ending
            position += doubles
            needs_dealer |= game.needs_dealer[ending]
            shoe.finished[other, finished] = ending
            finished += 1
            if finished == hands:
                return position, hands, needs_dealer
            hand = game.with_card[split_card, shoe.cards[position]]
        elif hands < game.max_hands:
            hands += 1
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
def first_hand(game: Any, shoe: Any, start: Any, seat: int) -> Any:
    """A seat's two cards. They are dealt round the table, with the upcard between."""
    one_card = game.with_card[0, shoe.cards[start + uint64(seat)]]
    return game.with_card[one_card, shoe.cards[start + uint64(game.seats + 1 + seat)]]


@inlined
def play_round(game: Any, plays: Any, shoe: Any, start: Any) -> tuple[Any, Any]:
    """Play the round that starts at this card. Gives the next position and the payoff's column."""
    upcard = shoe.cards[start + uint64(game.seats)]
    position = start + uint64(2 * game.seats + 1)
    hole = shoe.cards[position] * uint64(game.peek)
    position += uint64(game.peek)
    dealer = game.dealer_with_card[game.dealer_with_card[0, upcard], hole]

    row = count_row(game, shoe, position, hole)
    insures = (upcard == ACE) & game.insures[row]
    own_hand = first_hand(game, shoe, start, game.seat)
    surrenders = game.early_surrender and plays[game.level[row], upcard, own_hand] == Play.SURRENDER
    if game.early_surrender:
        own_hand = game.without_surrender[own_hand]
    shoe.finished[0, 0] = SURRENDERED if surrenders else game.ending[own_hand]

    own_hands, needs_dealer = 1, uint64(0)
    if game.dealer_ending[dealer] != NATURAL:
        for seat in range(game.seats):
            other = uint64(seat != game.seat)
            if other or not surrenders:
                hand = first_hand(game, shoe, start, seat) if other else own_hand
                position, hands, waits = play_seat(
                    game, plays, shoe, hand, upcard, hole, position, other
                )
                own_hands = own_hands if other else hands
                needs_dealer |= waits
    if not game.peek:
        dealer = game.dealer_with_card[dealer, shoe.cards[position]]
        position += uint64(1)
    # Where no hand waits, the dealer's further cards change no payoff and stay in the shoe.
    dealer = play_dealer(game, shoe, dealer, position)
    position += game.dealer_draws[dealer] * needs_dealer

    dealer_ending = game.dealer_ending[dealer]
    column = EVEN + insures * (2 if dealer_ending == NATURAL else -1)
    for own in range(own_hands):
        column += game.half_bets_won[shoe.finished[0, own], dealer_ending]
    return position, uint64(column)


@kernel
def play_shoes(game: Any, plays: Any, shoe: Any, tally: Any, wanted: int, most: int) -> int:
    """Play whole shoes until `wanted` rounds are in `tally`, but never more than `most`.

    Only as many cards are shuffled as will probably be dealt. A round that ran past them is void,
    and is played again once more are shuffled. Its own cards stay as they were, so this is the
    same as having shuffled them all.
    """
    rounds, spare_cards = 0, 4 * game.seats + 3
    while rounds < wanted:
        shoe.shuffled, shoe.end = 0, shoe.unseen[0]
        shoe.count_shuffled = game.initial_count
        shuffle_more(game, shoe, game.cut_card + spare_cards)
        start = uint64(0)
        while start < uint64(game.cut_card) and rounds < most:
            position, column = play_round(game, plays, shoe, start)
            if position <= uint64(shoe.shuffled):
                tally[count_row(game, shoe, start, uint64(0)), column] += 1
                rounds += 1
                start = position
                continue
            if shoe.shuffled == shoe.end:
                restock(game, shoe, np.int64(start))
            shuffle_more(game, shoe, spare_cards)
    return rounds
