"""Resplitting as a weighted sum of single split hands.

Each split hand waits for a second card. If that is a pair card and there is room, it starts a
new hand; otherwise the hand is played. Cards are exchangeable, so a hand's value depends on the
other hands only through what is known of their second cards: some were pair cards, some were
not. Writing "not a pair card" as "any card" minus "a pair card", and dropping "any card", which
tells nothing, leaves terms that each assume some number of `extra` pair cards gone.
"""

from collections import Counter
from math import comb
from typing import NamedTuple


class Term(NamedTuple):
    """One split hand, with this many extra pair cards gone, and this kind of second card."""

    extra: int
    draws_pair_card: bool


def split_weights(max_hands: int) -> dict[Term, int]:
    """How many times each term counts in the value of a split."""
    weights: Counter[Term] = Counter()

    def play(times: int, pairs: int, others: int, draws_pair_card: bool) -> None:
        for turned in range(others + 1):
            sign = (-1) ** turned
            weights[Term(pairs + turned, draws_pair_card)] += times * sign * comb(others, turned)

    def deal(pairs: int, others: int) -> None:
        """Give the next waiting hand its second card, after these earlier second cards."""
        hands = 2 + pairs
        waiting = hands - others
        if hands == max_hands:
            play(waiting, pairs, others, draws_pair_card=False)
            play(waiting, pairs, others, draws_pair_card=True)
        elif waiting:
            play(1, pairs, others, draws_pair_card=False)
            deal(pairs, others + 1)
            deal(pairs + 1, others)

    deal(0, 0)
    return {term: weight for term, weight in sorted(weights.items()) if weight}


def extras(max_hands: int) -> int:
    """How many values of `extra`, from 0 up, a split to this many hands needs."""
    return max(0, 2 * max_hands - 3)
