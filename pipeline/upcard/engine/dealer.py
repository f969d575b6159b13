"""How the dealer draws: a small graph of multisets that does not depend on the shoe."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import ACE, CARDS, TEN, hand_total, is_soft

Draws = tuple[int, ...]

#: Outcomes 0 to 9 are the standing totals from 12 to 21, and outcome 10 is five cards.
LOWEST_TOTAL = 12
FIVE_CARDS = 10
OUTCOMES = 11
#: The kernel adds this many final hands in one pass.
BUNDLE = 4


class Dealer(NamedTuple):
    """The dealer's drawing rule."""

    stands_on: int
    hits_soft: bool
    stops_at_five: bool

    def is_done(self, cards: Draws) -> bool:
        hard_total = sum(cards)
        if hard_total >= self.stands_on or (self.stops_at_five and len(cards) == 5):
            return True
        return is_soft(cards) and hard_total + 10 >= self.stands_on + self.hits_soft


class Graph(NamedTuple):
    """The dealer's hands under one upcard, laid out for the kernel.

    Every order of a multiset is equally likely, so a hand is reached by one chosen path, and
    counted as often as there are orders in which the dealer would draw it. Naturals and busts
    are left out: the first is one division and the second is the remainder.
    """

    #: Per hand that draws on: (parent, rank drawn, how many of it the parent drew, cards drawn).
    #: Row 0 is the upcard alone.
    live: NDArray[np.int32]
    #: Per bundle of final hands that share them: (outcome, rank drawn, how many of it before).
    ends: NDArray[np.int32]
    #: [bundle, BUNDLE]: each final hand's live parent, and its number of orders.
    end_parents: NDArray[np.int32]
    end_orders: NDArray[np.float64]


@cache
def walk(dealer: Dealer, upcard: int) -> tuple[dict[Draws, int], dict[Draws, int]]:
    """The cards that can be drawn to the upcard, with their orders: (live hands, final hands)."""
    live: dict[Draws, int] = {}
    final: dict[Draws, int] = {}
    level: dict[Draws, int] = {(): 1}
    while level:
        live |= level
        reached: defaultdict[Draws, int] = defaultdict(int)
        for draws, orders in level.items():
            for card in CARDS:
                reached[tuple(sorted((*draws, card)))] += orders
        level = {}
        for draws, orders in reached.items():
            (final if dealer.is_done((upcard, *draws)) else level)[draws] = orders
    return live, final


@cache
def graph(dealer: Dealer, upcard: int) -> Graph:
    live, final = walk(dealer, upcard)
    position = {draws: index for index, draws in enumerate(live)}

    def last_draw(draws: Draws) -> tuple[int, int, int]:
        """(parent, rank, how many of it before), taking the highest card that can come last."""
        for place in reversed(range(len(draws))):
            parent = draws[:place] + draws[place + 1 :]
            if parent in position:
                return position[parent], draws[place] - 1, parent.count(draws[place])
        return 0, 0, 0

    alike = defaultdict(list)
    for draws, orders in final.items():
        cards = (upcard, *draws)
        if sum(cards) <= 21 and cards not in ((ACE, TEN), (TEN, ACE)):
            is_five = dealer.stops_at_five and len(cards) == 5
            outcome = FIVE_CARDS if is_five else hand_total(cards) - LOWEST_TOTAL
            parent, rank, before = last_draw(draws)
            alike[outcome, rank, before].append((parent, orders))
    bundles = [
        (end, (members[start : start + BUNDLE] + [(0, 0)] * BUNDLE)[:BUNDLE])
        for end, members in sorted(alike.items())
        for start in range(0, len(members), BUNDLE)
    ]
    members = np.array([members for _, members in bundles])
    return Graph(
        live=np.array([(*last_draw(draws), len(draws)) for draws in live], np.int32),
        ends=np.array([end for end, _ in bundles], np.int32),
        end_parents=members[:, :, 0].astype(np.int32),
        end_orders=members[:, :, 1].astype(np.float64),
    )
