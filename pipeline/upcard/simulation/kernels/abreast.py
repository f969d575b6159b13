"""Many shoes at once, where there is one seat.

Within one shoe each step waits for the last, and each decision is a branch that the processor
cannot predict. Taking one step in every shoe in turn has neither cost. The loops are kept short
and apart, so that the processor can overlap several turns of each.
"""

from typing import Any

from numpy import uint64

from upcard.game.phases import Action
from upcard.simulation.kernels.counts import count_row, insured
from upcard.simulation.kernels.records import ABREAST, Player
from upcard.simulation.kernels.rounds import (
    first_cards,
    first_hand,
    play_dealer,
    play_shoe,
    swaps,
    takes_card,
    whole_round,
)
from upcard.simulation.kernels.shuffling import shuffle
from upcard.support.jit import bare_kernel, inlined


@inlined
def deal(table: Any, player: Player, shoes: Any, rounds: Any) -> None:
    spots = uint64(table.spots)
    for lane in range(ABREAST):
        shoe, start = shoes[lane], rounds.start[lane]
        upcard, position = shoe.cards[start + spots], start + spots + spots + uint64(1)
        peeks = uint64(table.peeks[upcard])
        hole = shoe.cards[position] * peeks
        dealer = table.dealer_with_card[table.dealer_with_card[0, upcard], hole]
        is_over = uint64(table.dealer_outcome[dealer] == table.natural)
        cards = first_cards(shoe, start, table.spots, 0)
        rounds.hand[lane] = first_hand(table, player.states, cards, False)
        rounds.upcard[lane], rounds.dealer[lane] = upcard, dealer
        rounds.hole[lane], rounds.lacks_hole[lane] = hole * uint64(table.shows_hole == 0), 1 - peeks
        rounds.facing[lane] = table.column[upcard, hole] + table.columns * is_over
        rounds.position[lane] = position + peeks


@inlined
def swap(table: Any, player: Player, shoes: Any, rounds: Any) -> None:
    """Make each seat's two hands, with their second cards swapped where that is better."""
    for lane in range(ABREAST):
        shoe, start = shoes[lane], rounds.start[lane]
        left, right = first_cards(shoe, start, 2, 0), first_cards(shoe, start, 2, 1)
        shown = shoe.cards[start + uint64(5)] * table.shows_hole
        is_swapped = swaps(player, rounds.upcard[lane], shown, left, right)
        is_swapped &= rounds.facing[lane] < table.columns
        moved = (left[1] ^ right[1]) * uint64(is_swapped)
        rounds.hand[lane] = first_hand(table, player.states, (left[0], left[1] ^ moved), is_swapped)
        rounds.other[lane] = first_hand(
            table, player.states, (right[0], right[1] ^ moved), is_swapped
        )


@inlined
def act(table: Any, player: Player, shoes: Any, rounds: Any, queued: int) -> int:
    """Let the queued hands take an action. Those that are not finished are queued again."""
    states = player.states
    for turn in range(queued):
        lane = rounds.queue[uint64(turn)]
        shoe, hand, position = shoes[lane], rounds.hand[lane], rounds.position[lane]
        level = table.level[count_row(table, shoe, position, rounds.hole[lane])]
        play = player.plays[rounds.facing[lane], hand, level]
        rounds.hand[lane] = states[states[hand].acted[play]].with_card[shoe.cards[position]]
        rounds.position[lane], rounds.play[lane] = position + takes_card(play), play
    playing = 0
    for turn in range(queued):
        lane = rounds.queue[uint64(turn)]
        rounds.queue[uint64(playing)] = lane
        playing += rounds.hand[lane] >= table.finished
    return playing


@inlined
def play_hands(table: Any, player: Player, shoes: Any, rounds: Any) -> None:
    for lane in range(ABREAST):
        rounds.queue[lane] = lane
    queued = ABREAST
    while queued:
        queued = act(table, player, shoes, rounds, queued)


@inlined
def play_dealers(table: Any, shoes: Any, rounds: Any) -> None:
    for lane in range(ABREAST):
        rounds.row[lane] = count_row(table, shoes[lane], rounds.start[lane], uint64(0))
    for lane in range(ABREAST):
        dealer, position = rounds.dealer[lane], rounds.position[lane]
        rounds.dealer[lane] = play_dealer(table, shoes[lane], dealer, position)


@inlined
def settle(table: Any, player: Player, rounds: Any) -> int:
    """Settle each round as a plain one. Queues those that may not be, or that end their shoe."""
    queued = 0
    for lane in range(ABREAST):
        hand, other, dealer = rounds.hand[lane], rounds.other[lane], rounds.dealer[lane]
        outcome, needs_dealer = table.dealer_outcome[dealer], table.needs_dealer[hand]
        rounds.column[lane] = table.payoff[hand, outcome]
        if table.spots > 1:
            rounds.column[lane] = player.sums[rounds.column[lane], table.payoff[other, outcome]]
            needs_dealer |= table.needs_dealer[other]
            if rounds.other_play[lane] == Action.SPLIT:
                rounds.play[lane] = rounds.other_play[lane]
        drawn = rounds.lacks_hole[lane] + table.dealer_draws[dealer] * uint64(needs_dealer)
        rounds.position[lane] = position = rounds.position[lane] + drawn
        is_unusual = table.is_insurable[rounds.upcard[lane]] | (rounds.play[lane] == Action.SPLIT)
        rounds.queue[uint64(queued)] = lane
        queued += is_unusual | (position >= uint64(table.cut_card))
    return queued


@inlined
def review(table: Any, player: Player, shoes: Any, rounds: Any, queued: int) -> None:
    """Play a round again if it had a split, insurance or unshuffled cards. Renew ended shoes."""
    for turn in range(queued):
        lane = rounds.queue[uint64(turn)]
        shoe, start, position = shoes[lane], rounds.start[lane], rounds.position[lane]
        dealt = start + uint64(2 * table.spots + 2) - rounds.lacks_hole[lane]
        would_insure = insured(table, shoe, dealt, rounds.hole[lane])
        insures = table.is_insurable[rounds.upcard[lane]] & would_insure
        if insures | (rounds.play[lane] == Action.SPLIT) | (position > uint64(shoe.shuffled)):
            position, rounds.column[lane] = whole_round(table, player, shoe, start)
        if position >= uint64(table.cut_card):
            shuffle(table, shoe)
            position = uint64(0)
        rounds.position[lane] = position


@bare_kernel
def play_abreast(table: Any, player: Player, shoes: Any, rounds: Any, tally: Any) -> None:
    """Play the next round of every shoe into `tally`."""
    deal(table, player, shoes, rounds)
    if table.spots > 1:
        swap(table, player, shoes, rounds)
    for spot in range(table.spots):
        for lane in range(ABREAST if spot else 0):
            rounds.hand[lane], rounds.other[lane] = rounds.other[lane], rounds.hand[lane]
            rounds.other_play[lane] = rounds.play[lane]
        play_hands(table, player, shoes, rounds)
    play_dealers(table, shoes, rounds)
    review(table, player, shoes, rounds, settle(table, player, rounds))
    for lane in range(ABREAST):
        tally[rounds.row[lane], rounds.column[lane]] += 1
        rounds.start[lane] = rounds.position[lane]


@bare_kernel
def play_shoes(
    table: Any, player: Player, shoes: Any, rounds: Any, tally: Any, wanted: int, most: int
) -> int:
    """Play whole shoes until `wanted` rounds are in `tally`, but never more than `most`.

    Gives the rounds played. The last few shoes, and tables of several seats, go one by one.
    """
    played = 0
    # A round takes four cards or more, so one more and the rest of every shoe are within this.
    margin = ABREAST * (table.cut_card // 4 + 2)
    if table.seats == 1 and wanted >= margin:
        for lane in range(ABREAST):
            shuffle(table, shoes[lane])
            rounds.start[lane] = 0
        while wanted - played >= margin:
            play_abreast(table, player, shoes, rounds, tally)
            played += ABREAST
        for lane in range(ABREAST):
            played += play_shoe(table, player, shoes[lane], rounds.start[lane], tally, most)
    while played < wanted:
        shuffle(table, shoes[0])
        played += play_shoe(table, player, shoes[0], uint64(0), tally, most - played)
    return played
