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
    takes_card,
    whole_round,
)
from upcard.simulation.kernels.shuffling import shuffle
from upcard.support.jit import bare_kernel, inlined


@inlined
def deal(table: Any, player: Player, shoes: Any, rounds: Any) -> None:
    for lane in range(ABREAST):
        shoe, start = shoes[lane], rounds.start[lane]
        upcard = shoe.cards[start + uint64(1)]
        peeks = uint64(table.peeks[upcard])
        hole = shoe.cards[start + uint64(3)] * peeks
        dealer = table.dealer_with_card[table.dealer_with_card[0, upcard], hole]
        is_over = uint64(table.dealer_outcome[dealer] == table.natural)
        rounds.hand[lane] = first_hand(table, player.states, first_cards(shoe, start, 1, 0))
        rounds.upcard[lane], rounds.hole[lane], rounds.dealer[lane] = upcard, hole, dealer
        rounds.facing[lane] = table.column[upcard] + table.columns * is_over
        rounds.position[lane] = start + uint64(3) + peeks
        rounds.queue[lane] = lane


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
def play_dealers(table: Any, shoes: Any, rounds: Any) -> None:
    for lane in range(ABREAST):
        rounds.row[lane] = count_row(table, shoes[lane], rounds.start[lane], uint64(0))
    for lane in range(ABREAST):
        dealer, position = rounds.dealer[lane], rounds.position[lane]
        rounds.dealer[lane] = play_dealer(table, shoes[lane], dealer, position)


@inlined
def settle(table: Any, rounds: Any) -> int:
    """Settle each round as a plain one. Queues those that may not be, or that end their shoe."""
    queued = 0
    for lane in range(ABREAST):
        hand, dealer = rounds.hand[lane], rounds.dealer[lane]
        drawn = table.dealer_draws[dealer] * uint64(table.needs_dealer[hand])
        position = rounds.position[lane] + uint64(rounds.hole[lane] == 0) + drawn
        rounds.position[lane] = position
        rounds.column[lane] = table.payoff[hand, table.dealer_outcome[dealer]]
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
        hole = rounds.hole[lane]
        would_insure = insured(table, shoe, start + uint64(3) + uint64(hole != 0), hole)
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
    queued = ABREAST
    while queued:
        queued = act(table, player, shoes, rounds, queued)
    play_dealers(table, shoes, rounds)
    review(table, player, shoes, rounds, settle(table, rounds))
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
