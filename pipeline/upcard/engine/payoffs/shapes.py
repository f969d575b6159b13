"""The shapes that a split can end in: rows of hands, with what is known of their second cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple


class Second(IntEnum):
    """A split hand's second card. It can be a pair card only once there is no room to resplit."""

    OTHER = 0
    PAIR = 1
    ANY = 2


class Hand(NamedTuple):
    second: Second
    phase: int


Shape = tuple[Hand, ...]
#: How many times a term counts, by the number of pair cards that are out of the shoe with it.
Counts = Counter[int]


@cache
def shapes(first: int, split_off: int, most_hands: int) -> tuple[Shape, ...]:
    """Each once for every way to come to it. `first` and `split_off` are phases."""

    def deal(hands: int, others: int) -> Iterator[Shape]:
        """`others` of the hands have drawn a second card of another rank."""
        if hands in (most_hands, others):
            seconds = [Second.OTHER] * others + [Second.ANY] * (hands - others)
            yield tuple(map(Hand, seconds, [first, *[split_off] * (hands - 1)]))
        else:
            yield from deal(hands, others + 1)
            yield from deal(hands + 1, others)

    return tuple(deal(2, 0))


@cache
def apart(rows: tuple[Shape, ...], taken: int) -> dict[Shape, Counts]:
    """Each choice of `taken` hands from the shapes, with the rest reduced to pair cards.

    A second card that is not a pair card is any card, less a pair card. Any card tells nothing.
    """
    terms: defaultdict[Shape, Counts] = defaultdict(Counter)
    for shape in rows:
        for chosen in combinations(shape, taken):
            others = _others(shape) - _others(chosen)
            for hands, turned in product(product(*map(_cases, chosen)), range(others + 1)):
                count = comb(others, turned) * (-1) ** turned
                terms[tuple(sorted(hands))][len(shape) + turned] += count
    return dict(terms)


def _others(hands: Shape) -> int:
    return sum(hand.second == Second.OTHER for hand in hands)


def _cases(hand: Hand) -> list[Hand]:
    seconds = (Second.OTHER, Second.PAIR) if hand.second == Second.ANY else (hand.second,)
    return [hand._replace(second=second) for second in seconds]
