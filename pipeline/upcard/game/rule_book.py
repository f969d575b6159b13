"""What the rules mean. No other code knows a rule by name.

The functions work on arrays, by phase and by class of hand, and `payoff` by the dealer's outcome
too. Each is worked out once for all games that agree on the rules that it reads.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import ACE, CARDS
from upcard.game.dealer import BY_UPCARD, Dealer, Heading, Start
from upcard.game.hands import ACE_AND_TEN, Detail, HandClasses, Pattern
from upcard.game.phases import DEALT, DEALT_NATURAL, Action, Phase, Phases, phases_of
from upcard.game.rules import Rules
from upcard.game.shoes import ONE_DECK, Shoe
from upcard.support.memo import by_fields_read

Array = NDArray[Any]

#: Where card count matters but wins nothing, a chart's last rows are for this many or more.
_MOST_CHARTED_CARDS = 7
#: The totals that may be doubled, where not all may.
_DOUBLED_TOTALS = {"D9": (9, 11), "D10": (10, 11), "D11": (11, 11), "ND": (0, 0)}


class Bonus(NamedTuple):
    pays: Fraction | None
    cards: Pattern


def deck(rules: Rules) -> Shoe:
    return ONE_DECK


def dealer(rules: Rules) -> Dealer:
    return Dealer(rules.dealer_stands_on, rules.dealer_hits_soft, rules.five_card_rule)


def columns(rules: Rules) -> dict[Heading, tuple[Start, ...]]:
    """What the player can see of the dealer's hand, by the chart's column."""
    return BY_UPCARD


def peeks(rules: Rules, start: Start) -> bool:
    """Whether a dealer natural ends the round before any hand is played."""
    return rules.peek


def surrenders_early(rules: Rules) -> bool:
    return rules.surrender in ("ES", "ES10")


def offers_surrender(rules: Rules, start: Start) -> bool:
    return rules.surrender != "NS" and (rules.surrender, start) != ("ES10", (ACE,))


def most_hands(rules: Rules) -> tuple[int, ...]:
    """By card: the most hands that a pair of it may become."""
    aces = rules.max_hands if rules.resplit_aces else min(rules.max_hands, 2)
    return (aces, *[rules.max_hands] * (len(CARDS) - 1))


def late_actions(rules: Rules) -> set[str]:
    """What a hand of more than two cards may do besides hitting and standing."""
    return {"double"} if rules.double_on == "DAN" else set()


def counts_cards(rules: Rules) -> bool:
    """Whether the number of cards in a hand can change its play, beyond the first decision."""
    return bool(rules.winning_cards or late_actions(rules))


def bonuses(rules: Rules) -> list[Bonus]:
    """The winning hands that are paid at odds of their own. The last that fits is paid."""
    offered = [Bonus(rules.pays_777, (7, 7, 7))]
    return [bonus for bonus in offered if bonus.pays]


def detail(rules: Rules) -> Detail:
    """What must be told apart in a hand."""
    most_cards = _MOST_CHARTED_CARDS if counts_cards(rules) else 4
    patterns = dict.fromkeys([ACE_AND_TEN, *(each.cards for each in bonuses(rules) if each.cards)])
    return Detail(rules.winning_cards + 1 if rules.winning_cards else most_cards, (*patterns,))


def phases(rules: Rules) -> Phases:
    return phases_of()


@cache
def first_phase(phase: Phases, hand: HandClasses) -> Array:
    """By class: the phase of two cards as dealt."""
    return np.where(hand.holds(ACE_AND_TEN), phase.number(DEALT_NATURAL), phase.number(DEALT))


@by_fields_read
def guides(rules: Rules, phase: Phases) -> Array:
    """By phase: whose values a split hand chooses by. It plays as it would unsplit."""
    return np.array([phase.number(each.unsplit) for each in phase.members], np.uint8)


@by_fields_read
def next_phase(rules: Rules, phase: Phases, hand: HandClasses) -> Array:
    """[phase, class, action]: where it leads. One more action is for the hands split off."""

    def each(step: Callable[[Phase], Phase]) -> Array:
        return np.array([[phase.number(step(now))] for now in phase.members])

    def split(step: Callable[[Phase], Phase]) -> Array:
        aces, others = (each(lambda now, ace=ace: step(now).split(ace)) for ace in (True, False))  # type: ignore[misc]
        return np.where(hand.pair == ACE, aces, others)

    steps = {
        Action.STAND: each(lambda now: now),
        Action.HIT: each(lambda now: now),
        Action.DOUBLE: each(lambda now: now.doubled(is_free=False)),
        Action.SPLIT: split(lambda now: now),
        Action.SURRENDER: each(Phase.surrendered),
    }
    split_off = split(lambda _: DEALT)
    return np.stack(np.broadcast_arrays(*steps.values(), split_off), axis=-1).astype(np.uint8)


def _wins_by_count(rules: Rules, phase: Phases, hand: HandClasses) -> Array:
    return hand.cards >= (rules.winning_cards or np.inf)


@by_fields_read
def legal(rules: Rules, phase: Phases, hand: HandClasses, offers_surrender: bool) -> Array:
    """[phase, class]: a bit for each action on offer, and none where no such hand can be held."""
    is_two_cards = hand.cards == 2
    is_undoubled, late = phase.doubles == 0, late_actions(rules)
    is_held = (
        (hand.cards >= np.minimum(2 + phase.doubles, hand.detail.most_cards))
        & (is_undoubled | ("double" in late) | (hand.cards <= 2 + phase.doubles))
        & (hand.cards <= (rules.winning_cards or np.inf))
        & (hand.holds(ACE_AND_TEN) | ~phase.is_natural)
        & ~phase.is_surrendered
    )
    is_open = is_held & ~_wins_by_count(rules, phase, hand)
    chases_cards = hand.is_soft & ~is_two_cards & bool(rules.winning_cards)
    may_draw = (
        is_open
        & is_undoubled
        & ((hand.total < 21) | chases_cards)
        & (rules.hit_split_aces | ~phase.is_split_ace)
    )
    least, most = _DOUBLED_TOTALS.get(rules.double_on, (0, 21))
    may_double = (
        may_draw
        & (is_two_cards | ("double" in late))
        & (least <= hand.total) & (hand.total <= most)
        & (rules.double_after_split | ~phase.is_split)
        & ~phase.is_split_ace
    )  # fmt: skip
    hands_after = np.array((0, *most_hands(rules)))[hand.pair]
    may_split = is_open & is_undoubled & (hands_after > 1 + phase.is_split)
    may_surrender = (
        may_draw
        & (is_two_cards | ("surrender" in late))
        & (hand.total < 21)
        & ~phase.is_split
        & offers_surrender
    )
    allowed = (is_held, may_draw, may_double, may_split, may_surrender)
    return np.packbits(np.broadcast_arrays(*allowed), axis=0, bitorder="little")[0]  # type: ignore[no-any-return]


def _prize(rules: Rules, phase: Phases, hand: HandClasses) -> Array:
    """What a hand is paid if it wins."""
    prize = np.where(phase.is_natural, float(rules.natural_pays), phase.to_win)
    for bonus in bonuses(rules):
        prize = np.where(
            hand.holds(bonus.cards) & (phase.doubles == 0), float(bonus.pays or 0), prize
        )
    return prize


def payoff(rules: Rules, phase: Phases, hand: HandClasses, outcomes: tuple[str, ...]) -> Array:
    """[phase, class, outcome]: what a finished hand wins. The first line that fits decides."""
    # The outcome is the first axis here, so that it spreads over the other two.
    outcome = np.array(outcomes)[:, None, None]
    dealer_total = np.array([[[int(each) if each.isdigit() else 0]] for each in outcomes])
    dealer_natural, dealer_busts = outcome == "natural", (outcome == "bust") | (dealer_total > 21)
    win, push, lose = _prize(rules, phase, hand), 0, -phase.at_risk
    wins_by_count = _wins_by_count(rules, phase, hand)
    lines = [
        (hand.total > 21, lose),
        (phase.is_surrendered & (~dealer_natural | surrenders_early(rules)), lose / 2),
        (phase.is_natural & dealer_natural, push),
        (wins_by_count & rules.five_card_rule & ~phase.is_surrendered, win),
        (dealer_natural, lose),
        (wins_by_count, win),
        (outcome == "five", lose),
        (phase.is_natural, win),
        ((dealer_total == 22) & rules.push_22, push),
        (dealer_busts | (hand.total > dealer_total), win),
        (hand.total == dealer_total, push),
        (True, lose),
    ]
    result = np.empty((len(outcomes), len(phase), len(hand)))
    for fits, amount in reversed(lines):
        np.copyto(result, amount, where=fits)
    return np.ascontiguousarray(result.transpose(1, 2, 0)) + 0.0


def before_peek(rules: Rules, phase: Phases) -> Array:
    """By phase: whether it is settled before the dealer peeks."""
    is_early = phase.is_surrendered & (phase.doubles == 0) & surrenders_early(rules)
    return phase.is_natural | is_early  # type: ignore[no-any-return]
