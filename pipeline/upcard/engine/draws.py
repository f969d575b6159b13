"""How the dealer draws: a small graph of multisets that does not depend on the shoe."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from upcard.engine.hands import Floats, Numbers
from upcard.game.cards import CARDS
from upcard.game.dealer import NATURAL, Dealer, Upcards
from upcard.game.holes import Likelihood
from upcard.support.kernel_arguments import by_reference

Draws = tuple[int, ...]

#: The kernel adds this many final hands in one pass.
BUNDLE = 4


@by_reference
class Graph(NamedTuple):
    """The dealer's hands from given upcards, laid out for the kernel.

    Every order of a multiset is equally likely, so a hand is reached by one chosen path, and
    counted as often as there are orders in which the dealer would draw it. Naturals and busts
    are left out: the first is one division and the second is the remainder.
    """

    #: Per hand that draws on: (parent, rank drawn, how many of it the parent drew, cards drawn).
    #: Row 0 is the upcards alone.
    live: Numbers
    #: [outcome]: its first bundle. A bundle is final hands that end with the same draw.
    first_bundle: Numbers
    #: [bundle]: (rank drawn, how many of it before, the live parent of each hand).
    bundles: Numbers
    #: [bundle, BUNDLE]: each hand's orders, each counted by the likelihood of its first card.
    orders: Floats


@cache
def walk(
    dealer: Dealer, upcards: Upcards, hole: Likelihood = ()
) -> tuple[dict[Draws, float], dict[Draws, tuple[float, str]]]:
    """The cards that can be drawn, with their orders: live hands, and final ones with outcomes."""
    live: dict[Draws, float] = {}
    final: dict[Draws, tuple[float, str]] = {}
    level: dict[Draws, float] = {(): 1}
    # A hand that has ended with its upcards is given one card, which changes nothing.
    ended = dealer.outcome(upcards)
    while level:
        live |= level
        reached: defaultdict[Draws, float] = defaultdict(int)
        for draws, orders in level.items():
            for card in CARDS:
                if weight := hole[card - 1] if hole and not draws else 1:
                    reached[tuple(sorted((*draws, card)))] += orders * weight
        level = {}
        for draws, orders in reached.items():
            if outcome := ended or dealer.outcome((*upcards, *draws)):
                final[draws] = orders, outcome
            else:
                level[draws] = orders
    return live, final


@cache
def graph(dealer: Dealer, upcards: Upcards, hole: Likelihood, busts: frozenset[str]) -> Graph:
    """`busts` are outcomes that pay as a bust, and so need no working out."""
    live, final = walk(dealer, upcards, hole)
    position = {draws: index for index, draws in enumerate(live)}
    outcomes = dealer.outcomes[:NATURAL]

    def last_draw(draws: Draws) -> tuple[int, int, int]:
        """(parent, rank, how many of it before), taking the highest card that can come last."""
        for place in reversed(range(len(draws))):
            parent = draws[:place] + draws[place + 1 :]
            if parent in position:
                return position[parent], draws[place] - 1, parent.count(draws[place])
        return 0, 0, 0

    alike = defaultdict(list)
    for draws, (orders, outcome) in final.items():
        if outcome in outcomes and outcome not in busts:
            parent, rank, before = last_draw(draws)
            alike[outcomes.index(outcome), rank, before].append((parent, orders))
    bundles = []
    for end, members in sorted(alike.items()):
        parents, counted = zip(*members, *[(0, 0)] * (-len(members) % BUNDLE), strict=True)
        for first in range(0, len(parents), BUNDLE):
            bundles.append((*end, *parents[first:][:BUNDLE], *counted[first:][:BUNDLE]))
    table = np.array(bundles, np.float64).reshape(-1, 3 + 2 * BUNDLE)
    return Graph(
        live=np.array([(*last_draw(draws), len(draws)) for draws in live], np.uint16),
        first_bundle=np.searchsorted(table[:, 0], range(len(outcomes) + 1)).astype(np.uint16),
        bundles=table[:, 1:-BUNDLE].astype(np.uint16),
        orders=table[:, -BUNDLE:].copy(),
    )
