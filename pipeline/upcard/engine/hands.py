"""Every hand that a player can hold: the 3,072 multisets of two or more cards up to 21."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import ACE, CARDS, TEN

BUST = -1
#: The bits of one digit of a key.
DIGIT_BITS = 5


class Hands(NamedTuple):
    """Hands in falling order of hard total, so a hand comes after all that it can draw to.

    Ranks index the arrays from 0, the ace.
    """

    #: Its count of each rank and then of all cards, as digits. Drawing a card is an addition.
    key: NDArray[np.int64]
    #: [rank]: what drawing it adds to a key.
    card_key: NDArray[np.int64]
    #: [hand, rank]: how many of the rank it holds.
    counts: NDArray[np.int8]
    total: NDArray[np.int8]
    is_soft: NDArray[np.bool_]
    cards: NDArray[np.int8]
    #: [hand, rank]: the hand after drawing that rank, or BUST.
    drawn: NDArray[np.int32]
    #: [rank, rank]: the hand of those two cards.
    opening: NDArray[np.int32]


def _multisets(room: int, highest: int) -> Iterator[tuple[int, ...]]:
    yield ()
    for card in range(min(room, highest), 0, -1):
        for rest in _multisets(room - card, card):
            yield (card, *rest)


@cache
def hand_cards() -> list[tuple[int, ...]]:
    """Each hand's cards, from high to low."""
    return sorted((hand for hand in _multisets(21, TEN) if len(hand) >= 2), key=sum, reverse=True)


@cache
def all_hands() -> Hands:
    shifts = DIGIT_BITS * np.arange(len(CARDS))
    card_key = (1 << shifts) + (1 << DIGIT_BITS * len(CARDS))
    key_of = dict(zip(CARDS, card_key.tolist(), strict=True))
    keys = np.array([sum(map(key_of.__getitem__, hand)) for hand in hand_cards()])
    counts = (keys[:, None] >> shifts) % (1 << DIGIT_BITS)
    by_key = np.argsort(keys)

    def find(wanted: NDArray[np.int64]) -> NDArray[np.int32]:
        nearest = by_key[np.searchsorted(keys, wanted, sorter=by_key) % len(keys)]
        return np.where(keys[nearest] == wanted, nearest, BUST).astype(np.int32)

    hard_total = counts @ np.array(CARDS)
    is_soft = (counts[:, ACE - 1] > 0) & (hard_total <= 11)
    return Hands(
        key=keys,
        card_key=card_key,
        counts=counts.astype(np.int8),
        total=(hard_total + 10 * is_soft).astype(np.int8),
        is_soft=is_soft,
        cards=counts.sum(axis=1).astype(np.int8),
        drawn=find(keys[:, None] + card_key),
        opening=find(card_key[:, None] + card_key),
    )


def hand_index(cards: Iterable[int]) -> int:
    """The position of an unbusted hand in `all_hands()`."""
    return hand_cards().index(tuple(sorted(cards, reverse=True)))
