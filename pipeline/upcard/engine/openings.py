"""The two-card hands: how likely each is, what it does, and what that adds to a round."""

from typing import NamedTuple

import numpy as np

from upcard.engine.dealer import Deal
from upcard.engine.hands import RANKS, Floats, Hands, Numbers
from upcard.engine.play import ACTIONS, BEST, SPLIT, Play, Policy, best_of
from upcard.game.game import Arrays
from upcard.support.jit import bare_kernel
from upcard.support.kernel_arguments import by_reference


@by_reference
class Openings(NamedTuple):
    """By hand, in the order of `Hands.opening`."""

    #: [1, hand, action]: the value of the whole round. NaN where the action is not legal.
    values: Floats
    #: The chance of a dealer natural, and that of the round being over before the hand is played.
    p_natural: Floats
    p_over: Floats


@bare_kernel
def deal_hands(hands: Hands, deal: Deal, chances: Floats, held: Numbers) -> int:
    """Fill in each two-card hand's chance. List all hands that the shoe holds, and count them."""
    per_deal = 1.0 / (deal.size * (deal.size - deal.depletion))
    for place, hand in enumerate(hands.opening):
        low, high = hands.opening_ranks[0, place], hands.opening_ranks[1, place]
        seconds = max(deal.shoe[low] - deal.depletion, 0.0) if low == high else 2 * deal.shoe[high]
        chances[place] = deal.shoe[low] * seconds * per_deal * hands.share[hand]
    count = len(held)
    for hand in range(count):
        held[hand] = hand
    for rank in range(RANKS):
        # Most ranks have more cards than any hand could hold.
        if deal.shoe[rank] * (rank + 1) < 21 * deal.depletion or not deal.shoe[rank]:
            kept = 0
            for hand in held[:count]:
                held[kept] = hand
                kept += hands.counts[hand, rank] < deal.shoe[rank] + 1
            count = kept
    return count


@bare_kernel
def find_openings(hands: Hands, game: Arrays, play: Play, found: Openings) -> None:
    """Copy out the values of the two-card hands as dealt, which leave splitting out."""
    for place, hand in enumerate(hands.opening):
        for action in range(ACTIONS):
            value = play.values[game.first_phase[hands.hand_class[hand]], hand, action]
            found.values[0, place, action] = value
        found.p_natural[place] = play.natural[hand]
        found.p_over[place] = play.natural[hand] * game.peeks


@bare_kernel
def find_values_to_beat(
    hands: Hands, game: Arrays, found: Openings, chart: Policy, to_beat: Floats
) -> None:
    """By rank: what the hands of a split must be worth for it to be taken."""
    for place, hand in enumerate(hands.opening):
        rank, action = hands.opening_ranks[0, place], chart[0, hands.policy_class[hand]]
        if rank == hands.opening_ranks[1, place]:
            best_other = -np.inf if action == SPLIT else np.inf
            if action == BEST:
                legal = game.legal[0, hands.hand_class[hand]] & ~(1 << SPLIT)
                best = best_of(found.values, 0, place, legal)
                best_other = found.values[0, place, best] + found.p_over[place]
            to_beat[rank] = min(to_beat[rank], best_other)


@bare_kernel
def take_actions(
    hands: Hands,
    game: Arrays,
    found: Openings,
    splits: Floats,
    chart: Policy,
    actions: Policy,
    taken: Floats,
) -> None:
    """Add the value of each rank's split to `found`. Fill in what each hand does, and its value."""
    for place, hand in enumerate(hands.opening):
        hand_class = hands.hand_class[hand]
        phase = game.first_phase[hand_class]
        legal, action = game.legal[phase, hand_class], chart[phase, hands.policy_class[hand]]
        # Split hands are never dealt in a round that is already over, which costs the first bet.
        split = splits[hands.opening_ranks[0, place]] - found.p_over[place]
        found.values[0, place, SPLIT] = split if legal >> SPLIT & 1 else np.nan
        actions[place] = best_of(found.values, 0, place, legal) if action == BEST else action
        value = found.values[0, place, actions[place]]
        taken[place] = 0.0 if np.isnan(value) else value
