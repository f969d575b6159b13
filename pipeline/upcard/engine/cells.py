"""The chart's stage: what each action is worth to the hands that come to a cell, and its code.

A hand meets no cell twice, and a split's value is a sum over single hands. So with the rest of a
chart fixed, the value of a round changes with a cell's code exactly as these sums do.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from upcard.engine.dealer import Deal, Outcomes, seen_chance, span
from upcard.engine.hands import CARD_KEYS, Floats, Hands, Numbers
from upcard.engine.play import (
    ACTIONS,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    TIE,
    TRACE,
    Play,
    Policy,
    cards_left,
    draw_chance,
    per_card,
    value_hands,
)
from upcard.engine.splits import MAX_EXTRAS, second_card
from upcard.game import charts
from upcard.game.game import Arrays
from upcard.support.jit import bare_kernel, inlined, inner_loop
from upcard.support.kernel_arguments import by_reference

#: A cell's sums are by [group, field]. A hand's group has a bit for each first choice that it has.
MAY_DOUBLE, MAY_SURRENDER, GROUPS = 1, 2, 4
#: The fields are the actions' values, over the rounds that the peek does not end; the chance of
#: the hands; and that of their being played.
DEALT, PLAYED, FIELDS = ACTIONS, ACTIONS + 1, ACTIONS + 2

#: Each code's number, by its first and last action. `NO_CODE` is for a cell that has no hands.
NO_CODE = len(charts.CODES)
CODE_OF = np.full((ACTIONS, ACTIONS), NO_CODE, np.uint8)
for _number, _actions in enumerate(charts.PLAIN_CODES.values()):
    CODE_OF[charts.ACTIONS.index(_actions[0]), charts.ACTIONS.index(_actions[-1])] = _number


@by_reference
class Placing(NamedTuple):
    """Where hands count in a column of a chart. The arrays are by phase and class."""

    #: Its row, or a negative number; and a bit for each action that it has.
    row: NDArray[np.int16]
    legal: NDArray[np.uint8]
    #: [phase]: what a peeked natural takes; and whether the dealer peeks.
    on_peek: Floats
    peeks: bool


@by_reference
class SplitPair(NamedTuple):
    rank: int
    #: The phases that its hands can be in.
    phases: Numbers
    #: [*TERMS]: how often each term counts, times the chance that the pair is dealt.
    weights: Floats


@by_reference
class Trail(NamedTuple):
    """What `weigh_split` works in. `chances` and `is_needed` are all zero between calls."""

    #: [hand, phase, whether it was split off, whether its second card was a pair card]
    chances: Floats
    #: [hand, phase]: whether the chart comes to it, with one cell changed at most.
    is_needed: NDArray[np.bool_]
    #: The hands that are needed in any phase, and by hand the chance of the extra pair cards.
    listed: Numbers
    extras: Floats
    play: Play

    @classmethod
    def of(cls, hands: int, phases: int) -> Self:
        return cls(
            np.zeros((hands, phases, 2, 2)),
            np.zeros((hands, phases), np.bool_),
            np.empty(hands, np.uint16),
            np.empty(hands),
            Play.of(hands, phases),
        )


@inlined
def _add(
    hands: Hands, placing: Placing, play: Play, phase: int, hand: int, chance: float, sums: Floats
) -> None:
    """Add a hand to the sums of its cell. Denied an action, it stands if it may, or else hits."""
    hand_class = hands.hand_class[hand]
    row, legal = placing.row[phase, hand_class], placing.legal[phase, hand_class]
    if row >= 0 and legal:
        group = MAY_DOUBLE * (legal >> DOUBLE & 1) + MAY_SURRENDER * (legal >> SURRENDER & 1)
        p_over = play.natural[hand] * placing.peeks
        sums[row, group, DEALT] += chance
        sums[row, group, PLAYED] += chance * (1 - p_over)
        otherwise = STAND if legal >> STAND & 1 else HIT
        for action in (STAND, HIT, DOUBLE, SURRENDER):
            value = play.values[phase, hand, action if legal >> action & 1 else otherwise]
            sums[row, group, action] += chance * (value - p_over * placing.on_peek[phase])


@bare_kernel
def weigh_hands(
    hands: Hands, placing: Placing, play: Play, held: Numbers, chances: Floats, sums: Floats
) -> None:
    """Add to `sums[row]`. Each hand has a trace of weight, for cells that play never comes to."""
    for phase in range(len(chances)):
        for hand in held:
            _add(hands, placing, play, phase, hand, chances[phase, hand] + TRACE, sums)


@inner_loop
def _follow(
    hands: Hands, game: Arrays, deal: Deal, split: SplitPair, chart: Policy, trail: Trail
) -> int:
    """Play a split's hands forwards, and list those that are needed at the end of `listed`.

    Gives the place of the first.
    """
    chances, is_needed, pair = trail.chances, trail.is_needed, split.rank
    for place, dealt in enumerate(hands.opening):
        if hands.counts[dealt, pair]:
            chance, kind = second_card(hands, deal, pair, place)
            for split_off in range(2):
                chances[dealt, game.split_phases[pair, split_off], split_off, kind] = chance
                is_needed[dealt, game.split_phases[pair, split_off]] = chance > 0
    first = len(hands.key)
    for hand in range(len(hands.key) - 1, -1, -1):
        is_listed = False
        for phase in split.phases:
            if not is_needed[hand, phase]:
                continue
            is_listed, is_needed[hand, phase] = True, False
            hand_class, key = hands.hand_class[hand], hands.key[hand] + CARD_KEYS[pair]
            here, share = chances[hand, phase], per_card(deal, key)
            is_reached = here[0, 0] + here[0, 1] + here[1, 0] + here[1, 1] > 0
            for action in (HIT, DOUBLE):
                is_taken = chart[phase, hand_class] == action
                if is_taken or (is_reached and game.legal[phase, hand_class] >> action & 1):
                    after = game.next_phase[phase, hand_class, action]
                    for draw in range(*span(hands.first_draw, hand)):
                        chance, drawn = draw_chance(hands, deal, key, draw), hands.drawn[draw]
                        is_needed[drawn, after] |= chance > 0
                        if is_taken and is_reached:
                            for split_off in range(2):
                                for kind in range(2):
                                    step = here[split_off, kind] * chance * share
                                    chances[drawn, after, split_off, kind] += step
        if is_listed:
            first -= 1
            trail.listed[first], trail.extras[hand] = hand, 1.0
    return first


@bare_kernel
def weigh_split(
    hands: Hands,
    game: Arrays,
    deal: Deal,
    dealer: Outcomes,
    placing: Placing,
    split: SplitPair,
    chart: Policy,
    trail: Trail,
    sums: Floats,
) -> None:
    """Add a split's hands to `sums[row]`, once for each number of extra pair cards gone."""
    listed = trail.listed[_follow(hands, game, deal, split, chart, trail) :]
    for extra in range(MAX_EXTRAS):
        if not split.weights[1, 0, extra]:
            break
        gone = (extra + 1) * CARD_KEYS[split.rank]
        value_hands(hands, game, deal, dealer, listed, split.phases, gone, chart, trail.play)
        for hand in listed:
            key = hands.key[hand] + gone
            known = trail.extras[hand] * seen_chance(deal, key)
            for phase in split.phases:
                chance = 0.0
                for split_off in range(2):
                    for kind in range(2):
                        weight = split.weights[split_off, kind, extra]
                        chance += weight * trail.chances[hand, phase, split_off, kind]
                if chance:
                    _add(hands, placing, trail.play, phase, hand, chance * known, sums)
            trail.extras[hand] *= cards_left(deal, key, split.rank) * per_card(deal, key)
    for hand in listed:
        trail.chances[hand] = 0.0


@inner_loop
def _total(cell: Floats, field: int, mask: int, bits: int) -> float:
    """A field's sum over the groups that have just these `bits` of a `mask`."""
    total = 0.0
    for group in range(GROUPS):
        if group & mask == bits:
            total += cell[group, field]
    return total


@inner_loop
def _hit_or_stand(cell: Floats, lacking: int) -> int:
    """The better for the hands that lack a first choice, or for all hands if none does."""
    lacking = lacking if _total(cell, DEALT, lacking, 0) > 0 else 0
    gain = _total(cell, HIT, lacking, 0) - _total(cell, STAND, lacking, 0)
    return HIT if gain > TIE * _total(cell, DEALT, lacking, 0) else STAND


@inner_loop
def _best_code(cell: Floats, split: float) -> tuple[int, float]:
    """A cell's best code and its value. A tie goes to the earlier action.

    Codes are compared by what they gain on plain hitting or standing. So a first choice is judged
    even where its hands weigh only a trace, and those of the second do not.
    """
    plain = _hit_or_stand(cell, 0)
    code, base, most = CODE_OF[plain, plain], _total(cell, plain, 0, 0), 0.0
    for first, bit in ((DOUBLE, MAY_DOUBLE), (SPLIT, 0), (SURRENDER, MAY_SURRENDER)):
        tie = TIE * _total(cell, DEALT, bit, bit)
        if first == SPLIT:
            second, gain = SPLIT, split - base
        else:
            second = _hit_or_stand(cell, bit)
            gain = _total(cell, first, bit, bit) - _total(cell, plain, bit, bit)
            gain += _total(cell, second, bit, 0) - _total(cell, plain, bit, 0)
        if first == SURRENDER and split > base + tie:
            second = SPLIT
        if tie > 0 and gain > most + tie:
            code, most = CODE_OF[first, second], gain
    return code, base + most


@bare_kernel
def choose_codes(sums: Floats, splits: Floats, codes: NDArray[np.uint8]) -> float:
    """Fill in each row's best code, and give the sum of their values.

    `splits[row]` is the sum for splitting, or NaN.
    """
    total = 0.0
    for row in range(len(sums)):
        code, value = _best_code(sums[row], splits[row])
        codes[row] = code if _total(sums[row], DEALT, 0, 0) > 0 else NO_CODE
        total += value
    return total
