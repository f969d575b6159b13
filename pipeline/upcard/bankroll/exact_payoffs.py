"""The exact payoffs of a game with no doubling and no splitting.

Such a round has five results. The engine's tables give the chances of a paid natural and of a
surrender, and its kernel the chance of a push; the mean then divides the rest into wins and losses.
"""

import math

import numpy as np

from upcard.bankroll.payoffs import Payoffs, Source
from upcard.engine import kernel
from upcard.engine.dealer import LOWEST_TOTAL, OUTCOMES, graph
from upcard.engine.hands import all_hands
from upcard.exact.enumeration import Enumeration, may_hit
from upcard.exact.solution import solve
from upcard.exact.solver import Solver
from upcard.game.cards import CARDS
from upcard.game.rules import Rules

_OPENINGS = """
select upcard, hand_id, chosen, is_natural, probability, p_natural, natural_wins
from opening_values
"""


def exact_payoffs(rules: Rules) -> Payoffs:
    solver = Solver([rules], charts=[solve(rules).chart])
    hits = solver.chart_hits()[0]
    is_settled = np.zeros_like(hits)
    naturals, surrenders, pushes = [], [], []
    for upcard, hand, chosen, is_natural, dealt, p_natural, natural_wins in solver.rows(_OPENINGS):
        hits[upcard - 1, hand] = chosen == "hit"
        is_settled[upcard - 1, hand] = is_natural or chosen == "surrender"
        if is_natural:
            naturals.append(dealt * natural_wins)
            pushes.append(dealt * p_natural)
        elif chosen == "surrender":
            surrenders.append(dealt * (1 - p_natural if rules.surrender == "LS" else 1))
    enumeration = Enumeration.of(rules)
    for upcard in CARDS:
        pushes.append(_equal_totals(enumeration, upcard, hits[upcard - 1], is_settled[upcard - 1]))

    natural, surrender, push = map(math.fsum, (naturals, surrenders, pushes))
    payout = float(rules.natural_pays)
    decided = 1 - natural - surrender - push
    lead = solver.evs()[0] - natural * payout + surrender / 2
    return Payoffs.weighted(
        [payout, 1, 0, -0.5, -1],
        [natural, (decided + lead) / 2, push, surrender, (decided - lead) / 2],
        Source(str(rules)),
    )


def _equal_totals(
    enumeration: Enumeration, upcard: int, hits: kernel.Flags, is_settled: kernel.Flags
) -> float:
    """The chance of this upcard, and of standing on the total that the dealer then makes."""
    hands, deal = all_hands(), enumeration.deal(upcard)
    hits = hits & may_hit(enumeration.winning_cards)
    dealer = np.zeros((1, len(hits), OUTCOMES))
    values = np.zeros((kernel.FIELDS, len(hits)))
    draws = graph(enumeration.dealer, upcard)
    kernel.solve_hands(draws, hands, deal, hits.astype(np.int8), dealer, values)
    kernel.reach(hands, deal, hits, values[kernel.CHANCE])
    is_compared = ~hits & ~is_settled & (hands.cards < enumeration.winning_cards)
    standing = np.flatnonzero(is_compared & (hands.total >= LOWEST_TOTAL))
    ties = (
        values[kernel.CHANCE, standing] @ dealer[0, standing, hands.total[standing] - LOWEST_TOTAL]
    )
    return float(ties) * enumeration.shoe[upcard - 1] / sum(enumeration.shoe)
