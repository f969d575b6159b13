"""The split stage: resplitting as a weighted sum of single split hands.

Each split hand waits for a second card. If that is a pair card and there is room, it starts a
new hand; otherwise the hand is played. Cards are exchangeable, so a hand's value depends on the
other hands only through what is known of their second cards: some were pair cards, some were
not. Writing "not a pair card" as "any card" minus "a pair card", and dropping "any card", which
tells nothing, leaves terms that each assume some number of `extra` pair cards gone.
"""

from functools import cache
from math import comb
from typing import Any, NamedTuple, Self

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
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
from upcard.engine.hands import CARD_KEYS, RANKS, Floats, Hands, Numbers
from upcard.engine.play import DOUBLE, HIT, TIE, Policy, cards_left, draw_chance, per_card
from upcard.game.game import Arrays
from upcard.game.hands import BUSTED
from upcard.support.jit import bare_kernel, inlined, inner_loop
from upcard.support.kernel_arguments import by_reference

MOST_HANDS, MAX_EXTRAS = 4, 5
#: A split's terms are by [hand, whether it draws a pair card, extra]. The first hand is apart
#: from those split off, since its stakes may differ.
TERMS = (2, 2, MAX_EXTRAS)
#: In place of the first term of a split that is sure not to be taken.
LEFT_OFF = -1e9


@cache
def split_weights(max_hands: int) -> NDArray[np.int64]:
    """How many times each term counts in the value of a split."""
    weights = np.zeros(TERMS, np.int64)

    def play(hand: int, pairs: int, others: int, second_cards: slice) -> None:
        for turned in range(others + 1):
            weights[min(hand, 1), second_cards, pairs + turned] += (
                comb(others, turned) * (-1) ** turned
            )

    def deal(pairs: int, others: int) -> None:
        """Give the next waiting hand its second card, after these earlier second cards."""
        hands = 2 + pairs
        if hands == max_hands:
            for waiting in range(others, hands):
                play(waiting, pairs, others, second_cards=slice(2))
        elif others < hands < max_hands:
            play(others, pairs, others, second_cards=slice(1))
            deal(pairs, others + 1)
            deal(pairs + 1, others)

    deal(0, 0)
    return weights


@cache
def weights_by_rank(most_hands: tuple[int, ...]) -> Floats:
    return np.array([split_weights(hands) for hands in most_hands], np.float64)


@by_reference
class Space(NamedTuple):
    """What the split stage works in. `chances` and `phases` are all zero between calls."""

    #: [phase, hand, whether the second card was a pair card], and [hand] a bit for each phase.
    chances: Floats
    phases: NDArray[np.uint64]
    #: Each step that changes a hand's value: (hand, phase, next phase, whether it draws, slot),
    #: and its two chances.
    steps: Numbers
    step_chances: Floats

    @classmethod
    def of(cls, hands: int, phases: int) -> Self:
        most = 2 * hands * phases
        return cls(
            np.zeros((phases, hands, 2)),
            np.zeros(hands, np.uint64),
            np.empty((most, 5), np.uint16),
            np.empty((most, 2)),
        )


@inlined
def second_card(hands: Hands, deal: Deal, pair: int, place: int) -> tuple[float, int]:
    """The chance that a split hand becomes an opening that holds its card, and 1 for a pair."""
    second = hands.opening_ranks[0, place] + hands.opening_ranks[1, place] - pair
    both = 2 * CARD_KEYS[pair]
    chance = hands.share[hands.opening[place]] * cards_left(deal, both, second)
    return chance * per_card(deal, both), int(second == pair)


@inner_loop
def _list_steps(
    hands: Hands,
    game: Arrays,
    deal: Deal,
    pair: int,
    first: int,
    policy: Policy,
    space: Space,
    start: int,
) -> int:
    """Play a split hand forwards from its first phase. List its steps from `start` on.

    Gives where they end.
    """
    chances, listed = space.chances, uint64(start)
    for place, dealt in enumerate(hands.opening):
        if hands.counts[dealt, pair]:
            chance, kind = second_card(hands, deal, pair, place)
            chances[first, dealt, kind] = chance
            space.phases[dealt] = uint64(chance > 0) << uint64(first)
    for place in range(len(hands.key)):
        hand: Any = uint64(len(hands.key) - 1 - place)
        while space.phases[hand]:
            phase = trailing_zeros(space.phases[hand])
            space.phases[hand] &= space.phases[hand] - uint64(1)
            other, paired = chances[phase, hand, 0], chances[phase, hand, 1]
            chances[phase, hand, 0] = chances[phase, hand, 1] = 0.0
            action = policy[phase, hand]
            after = game.next_phase[phase, hands.hand_class[hand], action]
            draws = action in (HIT, DOUBLE)
            if action != HIT or hands.cards[hand] == 2:
                step = space.steps[listed]
                step[0], step[1], step[2], step[3] = hand, phase, after, draws
                space.step_chances[listed, 0], space.step_chances[listed, 1] = other, paired
                listed += uint64(1)
            if draws:
                key = hands.key[hand] + CARD_KEYS[pair]
                share = per_card(deal, key)
                for draw in range(*span(hands.first_draw, hand)):
                    chance = share * draw_chance(hands, deal, key, draw)
                    drawn = hands.drawn[draw]
                    chances[after, drawn, 0] += chance * other
                    chances[after, drawn, 1] += chance * paired
                    space.phases[drawn] |= uint64(chance > 0) << uint64(after)
    return np.int64(listed)  # type: ignore[return-value]


@inner_loop
def _add_term(
    hands: Hands,
    game: Arrays,
    deal: Deal,
    dealer: Outcomes,
    pair: int,
    extra: int,
    steps: Numbers,
    chances: Floats,
) -> tuple[float, float]:
    """The two terms for this many extra pair cards. `chances` go on to those of one more.

    The extra cards are drawn after the hand, which is as likely as before it. The hand is worth a
    bust, plus what each double and its ending change about that.
    """
    gone = (extra + 1) * CARD_KEYS[pair]
    for step in range(uint64(len(steps))):
        hand = steps[step, 0]
        if game.needs_dealer[steps[step, 2], hands.hand_class[hand]] and not steps[step, 3]:
            steps[step, 4] = ask(dealer, hands.key[hand] + gone)
    fill_outcomes(dealer, deal)
    other = paired = 0.0
    for step in range(uint64(len(steps))):
        hand, phase, after, slot = steps[step, 0], steps[step, 1], steps[step, 2], steps[step, 4]
        key = hands.key[hand] + gone
        natural = natural_chance(deal, key)
        hand_class: Any = np.uint16(BUSTED) if steps[step, 3] else hands.hand_class[hand]
        value = standing(game, after, hand_class, dealer, slot, natural)
        if hands.cards[hand] > 2:
            value -= busting(game, phase, natural)
        value *= seen_chance(deal, key)
        other, paired = other + chances[step, 0] * value, paired + chances[step, 1] * value
        share = cards_left(deal, key, pair) * per_card(deal, key)
        chances[step, 0], chances[step, 1] = chances[step, 0] * share, chances[step, 1] * share
    return other, paired


@inner_loop
def _most_to_come(
    deal: Deal, pair: int, extra: int, longest: int, stake: float, terms: Floats, weights: Floats
) -> float:
    """A bound on what the terms after those of this `extra` can add to a split.

    A later term is this one with each round weighed by the chance that pair cards come next. That
    chance is at most `ceiling`, its value after the `longest` round with no pair card in it, and
    its mean is known. So the term is `ceiling` times this one, give or take the `stake` times what
    the chance falls short by on average.
    """
    left, size = deal.shoe[pair] - deal.depletion * 2, deal.size - deal.depletion * 2
    # The chance of a term's cards, by whether the second card is a pair card.
    extras, ceiling, most = 1.0, 1.0, 0.0
    known = (0.0, 0.0)
    for later in range(MAX_EXTRAS):
        paired = extras * max(left, 0.0) / max(size, 1.0)
        chances = extras - paired, paired
        known = chances if later == extra else known
        if later > extra:
            for hand in range(2):
                for kind in range(2):
                    weight, short = (
                        weights[hand, kind, later],
                        ceiling * known[kind] - chances[kind],
                    )
                    most += (
                        weight * ceiling * terms[hand, kind, extra] + abs(weight) * stake * short
                    )
        if later >= extra:
            ceiling *= min(max(left, 0.0) / max(size - deal.depletion * longest, 1.0), 1.0)
        extras, left, size = paired, left - deal.depletion, size - deal.depletion
    return most


@bare_kernel
def split_terms(
    hands: Hands,
    game: Arrays,
    deal: Deal,
    dealer: Outcomes,
    space: Space,
    policies: Policy,
    weights: Floats,
    to_beat: Floats,
    terms: Floats,
) -> None:
    """Fill in `terms[rank]` as far as `weights[rank]` need them.

    Work on a pair stops once its value is sure to stay under `to_beat[rank]`. It is then LEFT_OFF.
    """
    steps, chances = space.steps, space.step_chances
    for pair in range(RANKS):
        if not weights[pair, 0, 0, 0] or deal.shoe[pair] <= deal.depletion:
            continue
        if to_beat[pair] == np.inf:
            terms[pair, 0, 0, 0] = LEFT_OFF
            continue
        policy = policies[pair % len(policies)]
        first, split_off = game.split_phases[pair, 0], game.split_phases[pair, 1]
        middle = end = _list_steps(hands, game, deal, pair, first, policy, space, 0)
        if split_off != first:
            end = _list_steps(hands, game, deal, pair, split_off, policy, space, middle)
        # The most cards in a round. Each side may take one more than its longest hand listed.
        longest, dealers_most = 0, dealer.dealing.graph.live[-1, 3]
        for step in range(end):
            longest = max(longest, hands.cards[steps[step, 0]] + dealers_most + 1)
        value = 0.0
        for extra in range(MAX_EXTRAS):
            if not weights[pair, 1, 0, extra]:
                break
            for hand in range(2):
                if hand == 0 or split_off != first:
                    part = slice(middle, end) if hand else slice(0, middle)
                    found = _add_term(
                        hands, game, deal, dealer, pair, extra, steps[part], chances[part]
                    )
                for kind in range(2):
                    terms[pair, hand, kind, extra] = found[kind]
                    value += weights[pair, hand, kind, extra] * found[kind]
            stake = game.most_at_stake
            later = _most_to_come(deal, pair, extra, longest, stake, terms[pair], weights[pair])
            if value + later < to_beat[pair] - TIE:
                terms[pair, 0, 0, 0] = LEFT_OFF
                break
