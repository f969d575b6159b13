"""One round after another from a single shoe, under any rules and with any seats."""

from typing import Any

import numpy as np
from numpy import uint64

from upcard.game.hands import SUIT_STEP
from upcard.game.phases import Action
from upcard.simulation.kernels.counts import count_row, insured, round_row, walks_away
from upcard.simulation.kernels.records import DRAWING, Player
from upcard.simulation.kernels.shuffling import restock, shuffle_more
from upcard.support.jit import bare_kernel, inlined

#: A seat's finished states are packed into one word, this many bits each.
STATE_BITS = 16
#: Hand values this close are equal.
TIE = 1e-12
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
def first_cards(shoe: Any, start: Any, hands: Any, place: int) -> tuple[Any, Any]:
    """The two cards of one of so many hands. They go round the table, with the upcard between."""
    first, second = start + uint64(place), start + uint64(hands + 1 + place)
    return uint64(shoe.cards[first]), uint64(shoe.cards[second])


@inlined
def first_hand(table: Any, states: Any, cards: Any, is_swapped: bool) -> Any:
    return states[states[table.empty[uint64(is_swapped)]].with_card[cards[0]]].with_card[cards[1]]


@inlined
def swaps(player: Player, upcard: Any, shown_hole: Any, left: Any, right: Any) -> bool:
    """Whether two hands are worth more with their second cards swapped."""
    ranks = uint64(SUIT_STEP)
    values = player.hand_values[upcard % ranks, shown_hole % ranks]
    a, b, c, d = left[0] % ranks, left[1] % ranks, right[0] % ranks, right[1] % ranks
    return bool((values[1, a, d] + values[1, c, b]) - (values[0, a, b] + values[0, c, d]) > TIE)


@inlined
def after_early_surrender(states: Any, hand: Any, play: Any) -> Any:
    """It is taken or declined before anyone draws, whatever the count does after."""
    state = states[hand]
    return state.acted[SURRENDER] if play == Action.SURRENDER else state.barring[SURRENDER]


@inlined
def add_payoffs(table: Any, player: Player, column: Any, finished: Any, outcome: Any) -> Any:
    while finished:
        column = player.sums[column, table.payoff[finished % uint64(2**STATE_BITS), outcome]]
        finished >>= uint64(STATE_BITS)
    return column


@inlined
def pay(table: Any, player: Player, shoe: Any, hands: Any, outcome: Any, insures: bool) -> Any:
    """The column of what some of the player's finished hands win together."""
    column = np.uint16(0)
    for hand in hands:
        column = add_payoffs(table, player, column, shoe.finished[hand], outcome)
        if insures:
            column = player.sums[column, table.insurance[uint64(outcome == table.natural)]]
    return column


@inlined
def pay_spots(
    table: Any, player: Player, shoe: Any, spots: Any, outcome: Any, insures: bool
) -> Any:
    """The column of the round's payoff. With several spots, each one's is left in the shoe."""
    for spot in range(spots if table.spot_rows else 0):
        hands = range(spot * table.spot_hands, (spot + 1) * table.spot_hands)
        shoe.spot_column[spot] = pay(table, player, shoe, hands, outcome, insures)
    return uint64(pay(table, player, shoe, range(spots * table.spot_hands), outcome, insures))


@inlined
def play_round(table: Any, player: Player, shoe: Any, start: Any) -> tuple[Any, Any]:
    """Play the round that starts at this card. Gives the next position and the payoff's column."""
    states, spots = player.states, np.int64(table.spots[round_row(table, shoe, start)])
    hands, first_own = (table.others + spots) * table.spot_hands, table.seat * table.spot_hands
    upcard = shoe.cards[start + uint64(hands)]
    peeks, position = table.peeks[upcard], start + uint64(2 * hands + 1)
    dealt_hole = shoe.cards[position] * uint64(peeks)
    position += uint64(peeks)
    plays, shown = player.plays[table.column[upcard, dealt_hole]], dealt_hole * table.shows_hole
    dealer, hole = (
        table.dealer_with_card[table.dealer_with_card[0, upcard], dealt_hole],
        dealt_hole - shown,
    )
    is_over = table.dealer_outcome[dealer] == table.natural
    insures = table.is_insurable[upcard] > 0 and insured(table, shoe, position, hole)
    early = (
        table.level[count_row(table, shoe, position, hole)] if table.surrenders_early else uint64(0)
    )

    needs_dealer, may_swap = uint64(0), table.spot_hands > 1 and not is_over
    for place in range(hands):
        is_own = 0 <= place - first_own < spots * table.spot_hands
        cards, is_swapped = first_cards(shoe, start, hands, place), False
        if may_swap:
            beside = first_cards(shoe, start, hands, place ^ 1)
            is_swapped = swaps(player, upcard, shown, cards, beside)
            cards = (cards[0], beside[1]) if is_swapped else cards
        hand = first_hand(table, states, cards, is_swapped)
        if is_own and table.surrenders_early:
            hand = after_early_surrender(states, hand, plays[hand, early])
        hand = states[hand].acted[STAND] if is_over else hand
        position, finished, waits = play_seat(
            table, states, plays, shoe, cards, hand, position, hole, is_own
        )
        if is_own:
            shoe.finished[uint64(place - first_own)] = finished
        needs_dealer |= waits
    # Where no hand needs them, the dealer's further cards change no payoff and stay in the shoe.
    dealer = play_dealer(table, shoe, dealer, position)
    position += uint64(1 - peeks) + table.dealer_draws[dealer] * needs_dealer
    return position, pay_spots(table, player, shoe, spots, table.dealer_outcome[dealer], insures)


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
        shuffle_more(table, shoe, 4 * table.most_dealt)


@inlined
def tally_spots(table: Any, shoe: Any, row: Any, tally: Any) -> None:
    for spot in range(table.spots[row]):
        tally[row + table.spot_rows, shoe.spot_column[spot]] += 1


@bare_kernel
def play_shoe(table: Any, player: Player, shoe: Any, start: Any, tally: Any, most: int) -> int:
    """Play from `start` to the cut card, but at most `most` rounds. Gives the rounds played."""
    rounds = 0
    while start < uint64(table.cut_card) and rounds < most:
        if table.back_counts and walks_away(table, shoe, start):
            break
        row = round_row(table, shoe, start)
        start, column = whole_round(table, player, shoe, start)
        tally[row, column] += 1
        if table.spot_rows:
            tally_spots(table, shoe, row, tally)
        rounds += 1
    return rounds
