"""The play stage: each legal action's value, by backward induction over hands and phases."""

from typing import NamedTuple, Self

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.engine.dealer import (
    Deal,
    Outcomes,
    ask,
    busting,
    fill_outcomes,
    natural_chance,
    seen_chance,
    span,
    standing,
)
from upcard.engine.hands import DIGIT_BITS, DIGIT_MASK, RANKS, Floats, Hands, Numbers
from upcard.game.game import Arrays
from upcard.game.phases import Action
from upcard.support.jit import bare_kernel, inlined
from upcard.support.kernel_arguments import by_reference

#: An action for each phase and hand, or class of hand.
Policy = NDArray[np.uint8]

#: Values this close are equal.
TIE = 1e-12
STAND, HIT, DOUBLE, SPLIT, SURRENDER, ZAP = map(int, Action)
ACTIONS = len(Action)
#: In a policy: take the best action.
BEST = ACTIONS
#: Far below any real probability, so it weighs only where all of them are zero.
TRACE = 1e-200
CELL_SUMS = 2 + ACTIONS


@by_reference
class Play(NamedTuple):
    #: [phase, hand, action]. NaN for what is not legal, for splitting, and for hands not held.
    values: Floats
    #: [phase, hand]: the action taken; and how much better that is than to bust, times the chance
    #: of what is seen of the hole card. That lets the player draw with plain probabilities.
    policy: Policy
    gains: Floats
    #: [hand]: the chance of a dealer natural, and the hand's slot of the dealer's outcomes.
    natural: Floats
    slots: Numbers

    @classmethod
    def of(cls, hands: int, phases: int) -> Self:
        return cls(
            values=np.full((phases, hands, ACTIONS), np.nan),
            policy=np.zeros((phases, hands), np.uint8),
            gains=np.zeros((phases, hands)),
            natural=np.zeros(hands),
            slots=np.empty(hands, np.uint16),
        )


@inlined
def cards_left(deal: Deal, key: int, rank: int) -> float:
    """How many cards of a rank the shoe holds once those of a key are gone."""
    gone = key >> DIGIT_BITS * rank & DIGIT_MASK
    return float(max(deal.shoe[rank] - deal.depletion * gone, 0.0))


@inlined
def draw_chance(hands: Hands, deal: Deal, key: int, draw: int) -> float:
    """The chance of a draw once the cards of a key are gone, but for the factor `per_card`."""
    return cards_left(deal, key, hands.draw_rank[draw]) * float(hands.draw_share[draw])


@inlined
def per_card(deal: Deal, key: int) -> float:
    return 1.0 / max(deal.size - deal.depletion * (key >> DIGIT_BITS * RANKS), 1.0)


@inlined
def best_of(values: Floats, phase: int, hand: int, legal: int) -> int:
    """The best of the legal actions. A tie goes to the earlier."""
    best = STAND if legal >> STAND & 1 else HIT
    most = values[phase, hand, best]
    for action in range(HIT, ACTIONS):
        if not legal >> action:
            break
        value = values[phase, hand, action]
        if legal >> action & 1 and value > most:
            best, most = action if value > most + TIE else best, value
    return best


@bare_kernel
def value_hands(
    hands: Hands,
    game: Arrays,
    deal: Deal,
    dealer: Outcomes,
    held: Numbers,
    phases: Numbers,
    gone: int,
    by_class: Policy,
    play: Play,
) -> None:
    """Fill in `play` for these hands and phases, taking the actions of `by_class`.

    `gone` is the key of any further cards that are out of the shoe.
    """
    for hand in held:
        play.slots[hand] = ask(dealer, hands.key[hand] + gone)
    fill_outcomes(dealer, deal)
    for hand in held:
        hand_class, slot, key = hands.hand_class[hand], play.slots[hand], hands.key[hand] + gone
        natural = play.natural[hand] = natural_chance(deal, key)
        seen = seen_chance(deal, key)
        per_draw = per_card(deal, key) / max(seen, TRACE) if len(deal.hole) else per_card(deal, key)
        for phase in phases:
            legal = game.legal[phase, hand_class]
            for action in (STAND, SURRENDER):
                if legal >> action & 1:
                    after = game.next_phase[phase, hand_class, action]
                    value = standing(game, after, hand_class, dealer, slot, natural)
                    play.values[phase, hand, action] = value
            for action in (HIT, DOUBLE):
                if legal >> action & 1:
                    after, gain = game.next_phase[phase, hand_class, action], 0.0
                    for draw in range(*span(hands.first_draw, hand)):
                        chance = draw_chance(hands, deal, key, draw)
                        gain += chance * play.gains[after, hands.drawn[draw]]
                    gain *= per_draw
                    play.values[phase, hand, action] = busting(game, after, natural) + gain
            if legal:
                taken = by_class[phase, hands.policy_class[hand]]
                taken = best_of(play.values, phase, hand, legal) if taken == BEST else taken
                play.policy[phase, hand] = taken
                gain = play.values[phase, hand, taken] - busting(game, phase, natural)
                play.gains[phase, hand] = gain * seen


@bare_kernel
def choose_as_unsplit(
    hands: Hands, game: Arrays, split_kind: Numbers, values: Floats, policy: Policy
) -> None:
    """Give each hand in these split phases its legal action that is best in the unsplit ones."""
    for unsplit, phase in enumerate(split_kind):
        for hand in range(uint64(len(hands.key))):
            legal = game.legal[phase, hands.hand_class[hand]]
            if legal > 1:
                policy[phase, hand] = best_of(values, unsplit, hand, legal)


@bare_kernel
def reach(hands: Hands, game: Arrays, deal: Deal, policy: Policy, chances: Floats) -> None:
    """Spread `chances[phase, hand]` over the unsplit hands that the policy draws to."""
    for hand in range(len(hands.key) - 1, -1, -1):
        for phase in range(len(policy)):
            action = policy[phase, hand]
            if chances[phase, hand] and action in (HIT, DOUBLE):
                after = game.next_phase[phase, hands.hand_class[hand], action]
                share = chances[phase, hand] * per_card(deal, hands.key[hand])
                for draw in range(*span(hands.first_draw, hand)):
                    chance = draw_chance(hands, deal, hands.key[hand], draw)
                    chances[after, hands.drawn[draw]] += share * chance


@bare_kernel
def sum_cells(
    hands: Hands, held: Numbers, rows: NDArray[np.int16], play: Play, weights: Floats, sums: Floats
) -> None:
    """Add to `sums[row]` the weight of its hands, and by that their natural and their actions."""
    for phase in range(len(play.values)):
        for hand in held:
            row = rows[phase, hands.hand_class[hand]]
            if row >= 0:
                weight = weights[phase, hand] + TRACE
                sums[row, 0] += weight
                sums[row, 1] += weight * play.natural[hand]
                for action in range(ACTIONS):
                    sums[row, 2 + action] += weight * play.values[phase, hand, action]
