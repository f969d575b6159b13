"""Running the kernel over shoes and upcards, on every core."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from upcard.engine import kernel
from upcard.engine.dealer import FIVE_CARDS, OUTCOMES, Dealer, graph
from upcard.engine.hands import all_hands
from upcard.engine.kernel import FIELDS, MAX_EXTRAS, RANKS, Deal, Flags, Floats
from upcard.engine.splits import extras
from upcard.game.cards import ACE, CARDS, TEN
from upcard.game.rules import Rules
from upcard.game.shoes import ONE_DECK, Shoe, full_shoe
from upcard.support.threads import cores, side_by_side

NO_WINNING_CARDS = 99


class Enumeration(NamedTuple):
    """All that the cards alone decide. Rule sets that agree on this share one enumeration."""

    shoe: Shoe
    is_infinite: bool
    dealer: Dealer
    winning_cards: int
    beats_natural: bool

    @classmethod
    def of(cls, rules: Rules, shoe: Shoe | None = None) -> Self:
        return cls(
            shoe=shoe or (full_shoe(rules.decks) if rules.decks else ONE_DECK),
            is_infinite=not shoe and not rules.decks,
            dealer=Dealer(rules.dealer_stands_on, rules.dealer_hits_soft, rules.five_card_rule),
            winning_cards=rules.winning_cards or NO_WINNING_CARDS,
            beats_natural=rules.five_card_rule and not rules.peek,
        )

    def deal(self, upcard: int) -> Deal:
        depletion = float(not self.is_infinite)
        shoe = np.array(self.shoe, np.float64)
        shoe[upcard - 1] -= depletion
        natural_rank = {ACE: kernel.TEN_RANK, TEN: kernel.ACE_RANK}.get(upcard, -1)
        size = sum(self.shoe) - depletion
        return Deal(shoe, size, depletion, natural_rank, self.winning_cards, self.beats_natural)


class SplitDepth(NamedTuple):
    """How far splits must be enumerated to serve some rule sets."""

    max_hands: int
    max_ace_hands: int
    hit_split_aces: bool

    @classmethod
    def of(cls, rule_sets: Iterable[Rules]) -> Self:
        kinds = {(each.max_hands, each.resplit_aces, each.hit_split_aces) for each in rule_sets}
        return cls(
            max(hands for hands, _, _ in kinds),
            max(hands if resplit else min(hands, 2) for hands, resplit, _ in kinds),
            any(hit for _, _, hit in kinds),
        )


@dataclass(frozen=True)
class Outcomes:
    """The kernel's results. Each array starts with the axes [enumeration, upcard]."""

    #: [field, hand]
    hands: Floats
    #: [hand]: whether the strategy hits.
    hits: Flags
    #: [field, pair, second card, extra]
    splits: Floats
    #: The chance that the dealer makes five cards against the player's natural.
    five_beats_natural: Floats
    upcard_chance: Floats


@cache
def may_hit(winning_cards: int) -> Flags:
    """Which hands may draw: none of 21, except a soft one that could still win by card count."""
    hands = all_hands()
    chases_cards = hands.is_soft & (hands.cards > 2) & (winning_cards != NO_WINNING_CARDS)
    allowed: Flags = ((hands.total < 21) | chases_cards) & (hands.cards < winning_cards)
    return allowed


def enumerate_outcomes(
    enumerations: Sequence[Enumeration],
    depth: SplitDepth,
    hits: Flags | None = None,
    workers: int | None = None,
) -> Outcomes:
    """Enumerate best hit/stand play, or the play in `hits[enumeration, upcard, hand]`."""
    hands = all_hands()
    axes = (len(enumerations), len(CARDS))
    shoes = np.array([enumeration.shoe for enumeration in enumerations], np.float64)
    result = Outcomes(
        hands=np.zeros((*axes, FIELDS, len(hands.total))),
        hits=np.zeros((*axes, len(hands.total)), np.bool_),
        splits=np.zeros((*axes, FIELDS, RANKS, RANKS, MAX_EXTRAS)),
        five_beats_natural=np.zeros(axes),
        upcard_chance=shoes / shoes.sum(axis=1, keepdims=True),
    )
    natural = hands.opening[kernel.ACE_RANK, kernel.TEN_RANK]
    split_extras = np.array([extras(depth.max_ace_hands)] + [extras(depth.max_hands)] * 9)

    def solve(at: tuple[int, int]) -> None:
        enumeration, upcard = enumerations[at[0]], CARDS[at[1]]
        values = result.hands[at]
        if not enumeration.shoe[upcard - 1]:
            values[kernel.STAND] = np.nan
            return
        deal = enumeration.deal(upcard)
        draws = graph(enumeration.dealer, upcard)
        wish = kernel.CHOOSES if hits is None else hits[at]
        policy = (may_hit(enumeration.winning_cards) * wish).astype(np.int8)
        dealer = np.empty((1, len(policy), OUTCOMES))
        space = kernel.solve_hands(draws, hands, deal, policy, dealer, values)
        if not np.isnan(values[kernel.STAND, natural]):
            result.five_beats_natural[at] = dealer[0, natural, FIVE_CARDS]
        np.equal(policy, kernel.HITS, out=result.hits[at])
        kernel.reach(hands, deal, result.hits[at], values[kernel.CHANCE])
        kernel.solve_splits(
            draws, hands, deal, policy, values,
            split_extras, depth.hit_split_aces, result.splits[at], space,
        )  # fmt: skip

    # The ace takes longest and comes first, so the threads finish together.
    tasks = product(range(axes[0]), range(axes[1]))
    list(side_by_side(solve, tasks, workers or cores()))
    return result


def reach_chances(enumeration: Enumeration, hits: Flags) -> NDArray[np.float64]:
    """[upcard, hand]: the chance of the upcard, and of holding the hand if `hits` are hit."""
    chances = np.zeros(hits.shape)
    for rank, count in enumerate(enumeration.shoe):
        if count:
            kernel.reach(all_hands(), enumeration.deal(CARDS[rank]), hits[rank], chances[rank])
            chances[rank] *= count / sum(enumeration.shoe)
    return chances
