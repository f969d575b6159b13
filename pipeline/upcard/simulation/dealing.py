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
#: The bits of a random fraction, which leave room to multiply it by `MOST_CARDS`.
FRACTION_BITS = 51
#: The number of shoes that are played side by side.
ABREAST = 16

# A finished hand is its ending, plus DOUBLED if it was. Endings up to 21 are totals.
BUST, NATURAL, MANY_CARDS, SURRENDERED, DRAWING = 22, 23, 24, 25, 26
DOUBLED = 32

# A payoff's column is EVEN, plus the half bets won, plus PAID_NATURAL if a natural was paid.
EVEN, PAID_NATURAL, PAYOFF_SLOTS = 20, 40, 64


class Play(IntEnum):
    """The first three end a hand."""

    STAND = 0
    DOUBLE = 1
    SURRENDER = 2
    HIT = 3
    SPLIT = 4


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
        # The same by whether the card is taken: a look-up cannot be compiled into a branch.
        ("after_play", "u2", (HAND_SLOTS, 16, 2)),
        ("split_in_two", "u2", HAND_SLOTS),
        ("without_split", "u2", HAND_SLOTS),
        ("without_surrender", "u2", HAND_SLOTS),
        # How a hand ends, by the next card in the shoe and the play.
        ("ending", "u1", (HAND_SLOTS, 16, 4)),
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
        # Its round in progress, when shoes are played abreast.
        ("start", "u8"),
        ("position", "u8"),
        ("upcard", "u1"),
        ("hole", "u1"),
        ("hand", "u2"),
        ("dealer", "u1"),
        ("play", "u1"),
        ("cards", "u1", CARD_SLOTS),
        # The running count and the cards left, once the cards before each position are dealt.
        ("running_count", "i8", CARD_SLOTS),
        ("unseen", "u2", CARD_SLOTS),
    ],
    align=True,
)


def inlined(function: Function) -> Function:
    """Compile as a part of the calling kernel, which holds the references to any arrays."""
    compiled = numba.njit(cache=True, forceinline=True, _nrt=False, error_model="numpy")
    return cast(Function, compiled(function))


def called(function: Function) -> Function:
    """The same, but compiled apart, so that a tight loop has the registers to itself."""
    return cast(Function, numba.njit(cache=True, _nrt=False, error_model="numpy")(function))


@inlined
def sfc64(first: Any, second: Any, third: Any, counter: Any) -> tuple[Any, Any]:
    """One step of the SFC64 generator: 64 random bits, and then the next state."""
    bits = first + second + counter
    return bits, (
        second ^ (second >> uint64(11)),
        third + (third << uint64(3)),
        ((third << uint64(24)) | (third >> uint64(40))) + bits,
        counter + uint64(1),
    )


@inlined
def pick(fraction: Any, choices: Any) -> tuple[Any, Any]:
    """A random fraction times the choices: its whole part picks one, and the rest is a fraction."""
    product = fraction * choices
    return product >> uint64(FRACTION_BITS), product % uint64(2**FRACTION_BITS)


@inlined
def is_fair(rest: Any, outcomes: Any) -> bool:
    """Lemire's test of what `pick` left. Of the fractions that pass, each outcome has as many."""
    return bool(rest >= outcomes or rest >= uint64(2**FRACTION_BITS) % outcomes)


@inlined
def place(game: Any, shoe: Any, position: Any, ahead: Any, count: int) -> tuple[Any, int]:
    """Swap a card from further on into this position. Gives the next position and count."""
    card = shoe.cards[position + ahead]
    shoe.cards[position + ahead] = shoe.cards[position]
    shoe.cards[position] = card
    count += game.tags[card]
    shoe.running_count[position + uint64(1)] = count
    return position + uint64(1), count


@called
def shuffle_by_fours(game: Any, shoe: Any, until: int) -> None:
    """Fisher-Yates, with one random fraction for four cards (Brackett-Rozinsky and Lemire)."""
    state = shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3]
    position, end, count = uint64(shoe.shuffled), uint64(shoe.end), shoe.count_shuffled
    surely_fair = end * end * end * end
    while position < uint64(until):
        bits, state = sfc64(*state)
        left = end - position
        first, rest = pick(bits >> uint64(64 - FRACTION_BITS), left)
        second, rest = pick(rest, left - uint64(1))
        third, rest = pick(rest, left - uint64(2))
        fourth, rest = pick(rest, left - uint64(3))
        if rest >= surely_fair or is_fair(
            rest, left * (left - uint64(1)) * (left - uint64(2)) * (left - uint64(3))
        ):
            position, count = place(game, shoe, position, first, count)
            position, count = place(game, shoe, position, second, count)
            position, count = place(game, shoe, position, third, count)
            position, count = place(game, shoe, position, fourth, count)
    shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3] = state
    shoe.shuffled, shoe.count_shuffled = position, count


@called
def shuffle_singly(game: Any, shoe: Any, until: int) -> None:
    """The same a card at a time, for a shoe's last three cards and for the infinite shoe."""
    state = shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3]
    position, end, count = uint64(shoe.shuffled), uint64(shoe.end), shoe.count_shuffled
    while position < uint64(until):
        bits, state = sfc64(*state)
        choices = uint64(52) if game.is_infinite else end - position
        ahead, rest = pick(bits >> uint64(64 - FRACTION_BITS), choices)
        if is_fair(rest, choices):
            if game.is_infinite:
                shoe.cards[position], ahead = game.deck[ahead], uint64(0)
            position, count = place(game, shoe, position, ahead, count)
    shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3] = state
    shoe.shuffled, shoe.count_shuffled = position, count


@inlined
def shuffle_more(game: Any, shoe: Any, cards: int) -> None:
    """Put at least this many more cards in their final order, or all that are left."""
    until = min(shoe.shuffled + cards, shoe.end)
    if not game.is_infinite:
        shuffle_by_fours(game, shoe, min(until, shoe.end - 3))
    if shoe.shuffled < until:
        shuffle_singly(game, shoe, until)


@called
def restock(game: Any, shoe: Any, round_start: Any) -> None:
    """Refill a shoe that ran out in mid-round: with its discards, and after those with new decks.

    The count starts again from the cards on the table.
    """
    end, size = shoe.end, 52 * game.decks
    has_discards = end == size and round_start > 0
    added = round_start if has_discards else size
    for card in range(added):
        shoe.cards[end + card] = shoe.cards[card] if has_discards else game.deck[card % 52]
        shoe.unseen[end + card + 1] = added - card - 1
    shoe.count_shuffled = game.initial_count
    for position in range(round_start, end):
        shoe.count_shuffled += game.tags[shoe.cards[position]]
    shoe.end = end + added


@inlined
def count_row(game: Any, shoe: Any, position: Any, hole: Any, hidden: bool) -> Any:
    """The count with the cards before `position` dealt, and all seen unless the hole is hidden."""
    running_count = shoe.running_count[position] - (game.tags[hole] if hidden else 0)
    unseen = uint64(shoe.unseen[position]) + uint64(hidden)
    rounding = game.rounding_below_zero if running_count < 0 else game.rounding_from_zero
    row = int(running_count * game.per_unseen[unseen] + rounding)
    return uint64(min(max(row, 0), game.top_row))


@inlined
def insured(game: Any, shoe: Any, position: Any, hole: Any, hidden: bool) -> bool:
    return bool(game.insures[count_row(game, shoe, position, hole, hidden)])


@inlined
def play_seat(
    game: Any, plays: Any, shoe: Any, hand: Any, position: Any, hole: Any, peek: bool, counts: bool
) -> tuple[Any, Any, Any]:
    """Play one seat's hand, and those split from it, by the plays against this upcard.

    Gives the next position, the hands' endings a byte each, and whether any needs the dealer.
    """
    hands, unplayed, split_card = 1, 0, hand
    endings = needs_dealer = uint64(0)
    while True:
        level = game.level[count_row(game, shoe, position, hole, peek)] if counts else uint64(0)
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

    insures = upcard == ACE and insured(game, shoe, position, hole, peek)
    surrenders = False
    if game.early_surrender:
        level = game.level[count_row(game, shoe, position, hole, peek)]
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
                    game, plays[upcard], shoe, hand, position, hole, peek, is_own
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


@called
def tally_round(game: Any, plays: Any, shoe: Any, start: Any, tally: Any) -> Any:
    """Play a round into `tally`, and give the next position.

    A round that ran past the shuffled cards is void, and is played again once more are shuffled.
    Its own cards stay as they were, so this is the same as having shuffled them all.
    """
    while True:
        position, column = play_round(game, plays, shoe, start)
        if position <= uint64(shoe.shuffled):
            tally[count_row(game, shoe, start, uint64(0), False), column] += 1
            return position
        if shoe.shuffled == shoe.end:
            restock(game, shoe, np.int64(start))
        shuffle_more(game, shoe, 4 * game.seats)


@inlined
def play_shoe(game: Any, plays: Any, shoe: Any, tally: Any, most: int) -> int:
    """Play to the cut card, or `most` rounds if that is fewer. Gives the rounds played."""
    rounds, start = 0, uint64(0)
    while start < uint64(game.cut_card) and rounds < most:
        start = tally_round(game, plays, shoe, start, tally)
        rounds += 1
    return rounds


@called
def deal_abreast(game: Any, shoes: Any, lanes: Any, live: int, deciding: Any) -> int:
    """Deal a round from each live shoe. Lists and counts those where the dealer has no natural."""
    waiting = 0
    for turn in range(live):
        lane = lanes[uint64(turn)]
        shoe = shoes[lane]
        start = shoe.start
        upcard, hole = shoe.cards[start + uint64(1)], shoe.cards[start + uint64(3)]
        shoe.hand, shoe.upcard, shoe.hole = first_hand(game, shoe, start, 1, 0), upcard, hole
        shoe.dealer = game.dealer_with_card[game.dealer_with_card[0, upcard], hole]
        shoe.position, shoe.play = start + uint64(4), 0
        deciding[uint64(waiting)] = lane
        waiting += game.dealer_ending[shoe.dealer] != NATURAL
    return waiting


@called
def hit_abreast(game: Any, plays: Any, shoes: Any, deciding: Any, waiting: int) -> None:
    """Give the listed hands a card each in turn, until each has chosen another play than to hit."""
    while waiting:
        hitting = 0
        for turn in range(waiting):
            lane = deciding[uint64(turn)]
            shoe = shoes[lane]
            hand, position = shoe.hand, shoe.position
            level = game.level[count_row(game, shoe, position, shoe.hole, True)]
            play = plays[shoe.upcard, hand, level]
            hits = uint64(play == Play.HIT)
            shoe.hand = game.after_play[hand, shoe.cards[position], hits]
            shoe.position, shoe.play = position + hits, play
            deciding[uint64(hitting)] = lane
            hitting += play == Play.HIT
        waiting = hitting


@called
def settle_abreast(game: Any, plays: Any, shoes: Any, lanes: Any, live: int, tally: Any) -> int:
    """Finish each live shoe's round. Lists and counts the shoes that are still live."""
    still_live = 0
    for turn in range(live):
        lane = lanes[uint64(turn)]
        shoe = shoes[lane]
        start, position, play = shoe.start, shoe.position, shoe.play
        ending = game.ending[shoe.hand, shoe.cards[position], play % uint64(4)]
        position += uint64(play == Play.DOUBLE)
        dealer = play_dealer(game, shoe, shoe.dealer, position)
        position += game.dealer_draws[dealer] * uint64(game.needs_dealer[ending])
        insures = shoe.upcard == ACE and insured(game, shoe, start + uint64(4), shoe.hole, True)
        if insures | (play == Play.SPLIT) | (position > uint64(shoe.shuffled)):
            position = tally_round(game, plays, shoe, start, tally)
        else:
            column = EVEN + game.half_bets_won[ending, game.dealer_ending[dealer]]
            tally[count_row(game, shoe, start, uint64(0), False), uint64(column)] += 1
        shoe.start = position
        lanes[uint64(still_live)] = lane
        still_live += position < uint64(game.cut_card)
    return still_live


@inlined
def play_abreast(game: Any, plays: Any, shoes: Any, tally: Any, lanes: Any, deciding: Any) -> int:
    """`play_shoe` for many shoes at once, where there is one seat, a peek and no early surrender.

    Within one shoe each step waits for the last, and each decision is a branch that the processor
    cannot predict. Taking one step in every shoe in turn has neither cost. The few rounds with a
    split or insurance are left to `tally_round`.
    """
    rounds, live = 0, len(shoes)
    for lane in range(live):
        lanes[lane], shoes[lane].start = lane, 0
    while live:
        rounds += live
        waiting = deal_abreast(game, shoes, lanes, live, deciding)
        hit_abreast(game, plays, shoes, deciding, waiting)
        live = settle_abreast(game, plays, shoes, lanes, live, tally)
    return rounds


@inlined
def shuffle(game: Any, shoe: Any) -> None:
    """Gather all the cards, and shuffle as many as will probably be dealt."""
    shoe.shuffled, shoe.end = 0, shoe.unseen[0]
    shoe.count_shuffled = game.initial_count
    shuffle_more(game, shoe, game.cut_card + 4 * game.seats + 3)


@kernel
def play_shoes(game: Any, plays: Any, shoes: Any, tally: Any, wanted: int, most: int) -> int:
    """Play whole shoes until `wanted` rounds are in `tally`, but never more than `most`."""
    rounds, lanes, deciding = 0, np.empty(len(shoes), np.uint8), np.empty(len(shoes), np.uint8)
    if game.seats == 1 and game.peek and not game.early_surrender:
        # A round takes four cards or more, so these shoes cannot overshoot.
        while wanted - rounds >= len(shoes) * (game.cut_card // 4 + 1):
            for lane in range(len(shoes)):
                shuffle(game, shoes[lane])
            rounds += play_abreast(game, plays, shoes, tally, lanes, deciding)
    while rounds < wanted:
        shuffle(game, shoes[0])
        rounds += play_shoe(game, plays, shoes[0], tally, most - rounds)
    return rounds
