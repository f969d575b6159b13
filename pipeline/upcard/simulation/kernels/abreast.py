"""Many shoes at once, where there is one seat, a peek and no early surrender.

Within one shoe each step waits for the last, and each decision is a branch that the processor
cannot predict. Taking one step in every shoe in turn has neither cost. The loops are kept short
and apart, so that the processor can overlap several turns of each.
"""

from typing import Any

from numpy import uint64

from upcard.game.cards import ACE
from upcard.simulation.kernels.counts import count_row, insured
from upcard.simulation.kernels.records import ABREAST, EVEN, NATURAL, Play
from upcard.simulation.kernels.rounds import first_hand, play_dealer, play_shoe, whole_round
from upcard.simulation.kernels.shuffling import shuffle
from upcard.support.jit import bare_kernel, inlined


@inlined
def deal(game: Any, shoes: Any, rounds: Any) -> None:
    for lane in range(ABREAST):
        shoe, start = shoes[lane], rounds.start[lane]
        upcard, hole = shoe.cards[start + uint64(1)], shoe.cards[start + uint64(3)]
        dealer = game.dealer_with_card[game.dealer_with_card[0, upcard], hole]
        rounds.hand[lane] = first_hand(game, shoe, start, 1, 0)
        rounds.upcard[lane], rounds.hole[lane], rounds.dealer[lane] = upcard, hole, dealer
        rounds.facing[lane] = upcard * uint64(game.dealer_ending[dealer] != NATURAL)
        rounds.position[lane] = start + uint64(4)
        rounds.queue[lane] = lane


@inlined
def hit(game: Any, plays: Any, shoes: Any, rounds: Any, queued: int) -> int:
    """Let the queued hands choose a play. Those that hit get a card, and are queued again."""
    for turn in range(queued):
        lane = rounds.queue[uint64(turn)]
        shoe, hand, position = shoes[lane], rounds.hand[lane], rounds.position[lane]
        level = game.level[count_row(game, shoe, position, rounds.hole[lane])]
        play = plays[rounds.facing[lane], hand, level]
        hits = uint64(play == Play.HIT)
        rounds.hand[lane] = game.after_play[hand, shoe.cards[position], hits]
        rounds.position[lane], rounds.play[lane] = position + hits, play
    hitting = 0
    for turn in range(queued):
        lane = rounds.queue[uint64(turn)]
        rounds.queue[uint64(hitting)] = lane
        hitting += rounds.play[lane] == Play.HIT
    return hitting


@inlined
def finish_hands(game: Any, shoes: Any, rounds: Any) -> None:
    for lane in range(ABREAST):
        shoe, position, play = shoes[lane], rounds.position[lane], rounds.play[lane]
        rounds.ending[lane] = game.ending[rounds.hand[lane], shoe.cards[position], play % uint64(4)]
        rounds.position[lane] = position + uint64(play == Play.DOUBLE)
        rounds.row[lane] = count_row(game, shoe, rounds.start[lane], uint64(0))
    for lane in range(ABREAST):
        dealer, position = rounds.dealer[lane], rounds.position[lane]
        rounds.dealer[lane] = play_dealer(game, shoes[lane], dealer, position)


@inlined
def settle(game: Any, rounds: Any) -> int:
    """Settle each round as a plain one. Queues those that may not be, or that end their shoe."""
    queued = 0
    for lane in range(ABREAST):
        ending, dealer = rounds.ending[lane], rounds.dealer[lane]
        drawn = game.dealer_draws[dealer] * uint64(game.needs_dealer[ending])
        rounds.position[lane] = position = rounds.position[lane] + drawn
        rounds.column[lane] = EVEN + game.half_bets_won[ending, game.dealer_ending[dealer]]
        is_unusual = (rounds.upcard[lane] == ACE) | (rounds.play[lane] == Play.SPLIT)
        rounds.queue[uint64(queued)] = lane
        queued += is_unusual | (position >= uint64(game.cut_card))
    return queued


@inlined
def review(game: Any, plays: Any, shoes: Any, rounds: Any, queued: int) -> None:
    """Play a round again if it had a split, insurance or unshuffled cards. Renew ended shoes."""
    for turn in range(queued):
        lane = rounds.queue[uint64(turn)]
        shoe, start, position = shoes[lane], rounds.start[lane], rounds.position[lane]
        would_insure = insured(game, shoe, start + uint64(4), rounds.hole[lane])
        insures = (rounds.upcard[lane] == ACE) & would_insure
        if insures | (rounds.play[lane] == Play.SPLIT) | (position > uint64(shoe.shuffled)):
            position, rounds.column[lane] = whole_round(game, plays, shoe, start)
        if position >= uint64(game.cut_card):
            shuffle(game, shoe)
            position = uint64(0)
        rounds.position[lane] = position


@bare_kernel
def play_abreast(game: Any, plays: Any, shoes: Any, rounds: Any, tally: Any) -> None:
    """Play the next round of every shoe into `tally`."""
    deal(game, shoes, rounds)
    queued = ABREAST
    while queued:
        queued = hit(game, plays, shoes, rounds, queued)
    finish_hands(game, shoes, rounds)
    review(game, plays, shoes, rounds, settle(game, rounds))
    for lane in range(ABREAST):
        tally[rounds.row[lane], rounds.column[lane]] += 1
        rounds.start[lane] = rounds.position[lane]


@bare_kernel
def play_shoes(
    game: Any, plays: Any, shoes: Any, rounds: Any, tally: Any, wanted: int, most: int
) -> int:
    """Play whole shoes until `wanted` rounds are in `tally`, but never more than `most`.

    Gives the rounds played. The last few shoes, and games that do not fit here, go one by one.
    """
    played = 0
    # A round takes four cards or more, so one more and the rest of every shoe are within this.
    margin = ABREAST * (game.cut_card // 4 + 2)
    if game.seats == 1 and game.peek and not game.early_surrender and wanted >= margin:
        for lane in range(ABREAST):
            shuffle(game, shoes[lane])
            rounds.start[lane] = 0
        while wanted - played >= margin:
            play_abreast(game, plays, shoes, rounds, tally)
            played += ABREAST
        for lane in range(ABREAST):
            played += play_shoe(game, plays, shoes[lane], rounds.start[lane], tally, most)
    while played < wanted:
        shuffle(game, shoes[0])
        played += play_shoe(game, plays, shoes[0], uint64(0), tally, most - played)
    return played
