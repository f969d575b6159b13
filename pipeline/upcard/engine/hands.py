"""Every hand that a player can hold: the 3,072 multisets of two or more cards up to 21.

Where a game pays for suits, the few hands that can still earn that have a node for each suit too.
"""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import CARDS, TEN
from upcard.game.hands import HandClasses, Pattern
from upcard.game.shoes import Shoe, one_suit_chance
from upcard.support.kernel_arguments import by_reference

Floats = NDArray[np.float64]
Numbers = NDArray[np.uint16]

RANKS = len(CARDS)
#: A key holds the count of each rank, and then of all cards, as digits of this many bits.
DIGIT_BITS = 5
DIGIT_MASK = (1 << DIGIT_BITS) - 1
#: [rank]: what one card adds to a key. Ranks count from 0, the ace.
CARD_KEYS = (1 << DIGIT_BITS * np.arange(RANKS)) + (1 << DIGIT_BITS * RANKS)

#: The threads of a first solve would each make the graph.
_making = threading.Lock()


class Node(NamedTuple):
    cards: Pattern
    #: The suit of all its cards, or "" for any other suits.
    suit: str = ""


@by_reference
class Hands(NamedTuple):
    """The graph of hands. A hand comes after all that it can draw to."""

    key: NDArray[np.int64]
    #: [hand, rank]: how many of the rank it holds.
    counts: NDArray[np.uint8]
    cards: NDArray[np.uint8]
    hand_class: Numbers
    #: Its place in a policy for each class. A counter's has more than one place for a class.
    policy_class: Numbers
    #: The hands of two cards, and [2, opening] their lower and higher ranks.
    opening: Numbers
    opening_ranks: Numbers
    #: The share of its ranks that have its suits.
    share: Floats
    #: A hand's draws that do not bust run from its `first_draw` to that of the next hand.
    first_draw: Numbers
    #: [draw]: the rank drawn, the hand that it makes, and the share of the rank that makes it.
    draw_rank: Numbers
    drawn: Numbers
    draw_share: Floats


def _multisets(room: int, highest: int) -> Iterator[Pattern]:
    yield ()
    for card in range(min(room, highest), 0, -1):
        for rest in _multisets(room - card, card):
            yield (*rest, card)


@cache
def hand_cards() -> list[Pattern]:
    return [hand for hand in _multisets(21, TEN) if len(hand) >= 2]


@cache
def nodes_of(classes: HandClasses) -> dict[Node, int]:
    """Each hand's position in the graph."""
    suited = [Node(hand.ranks, hand.suit) for hand in classes.members if hand.suit]
    nodes = [*map(Node, hand_cards()), *(node for node in suited if len(node.cards) >= 2)]
    nodes.sort(key=lambda node: -sum(node.cards))
    return {node: number for number, node in enumerate(nodes)}


def node_of(classes: HandClasses, cards: Sequence[int], suit: str = "") -> int:
    """The position of some unbusted cards, which are all of `suit` if one is given."""
    nodes, ranks = nodes_of(classes), tuple(sorted(cards))
    return nodes.get(Node(ranks, suit), nodes[Node(ranks)])


@lru_cache(maxsize=64)
def hands_in(classes: HandClasses, shoe: Shoe, is_infinite: bool) -> Hands:
    """The graph, with the shares that suits have in this shoe."""
    with _making:
        hands, nodes = _graph(classes), nodes_of(classes)
    if not classes.detail.suited:
        return hands
    share, draw_share = hands.share.copy(), hands.draw_share.copy()
    for (cards, suit), hand in nodes.items():
        if suit:
            share[hand] = one_suit_chance(shoe, is_infinite, cards)
            share[nodes[Node(cards)]] -= share[hand]
            for draw in range(hands.first_draw[hand], hands.first_draw[hand + 1]):
                # A draw that keeps the suit follows the one that does not.
                if draw_share[draw] == 0 and share[hand]:
                    draw_share[draw] = share[hands.drawn[draw]] / share[hand]
                    draw_share[draw - 1] -= draw_share[draw]
    return hands._replace(share=share, draw_share=draw_share)


@cache
def _graph(classes: HandClasses) -> Hands:
    nodes = nodes_of(classes)
    card_keys = dict(zip(CARDS, CARD_KEYS.tolist(), strict=True))
    keys = np.array([sum(map(card_keys.__getitem__, node.cards)) for node in nodes])
    counts = (keys[:, None] >> DIGIT_BITS * np.arange(RANKS)) & DIGIT_MASK
    suits = np.array([ord(node.suit or "\0") for node in nodes])

    # [hand, rank, whether the suit is kept]: a hand is found by its key and its suit.
    names = keys * 128 + suits
    wanted = (keys[:, None] + CARD_KEYS)[..., None] * 128 + np.outer(suits, (0, 1))[:, None]
    by_name = np.argsort(names)
    found = by_name[np.searchsorted(names, wanted, sorter=by_name) % len(names)]
    exists = names[found] == wanted
    exists[suits == 0, :, 1] = False
    hand, rank, keeps_suit = np.nonzero(exists)
    hand_class = np.array([classes.of(*node) for node in nodes], np.uint16)
    return Hands(
        key=keys,
        counts=counts.astype(np.uint8),
        cards=counts.sum(axis=1).astype(np.uint8),
        hand_class=hand_class,
        policy_class=hand_class,
        opening=np.flatnonzero(counts.sum(axis=1) == 2).astype(np.uint16),
        opening_ranks=np.array([n.cards for n in nodes if len(n.cards) == 2], np.uint16).T - 1,
        share=np.ones(len(nodes)),
        first_draw=np.searchsorted(hand, np.arange(len(nodes) + 1)).astype(np.uint16),
        draw_rank=rank.astype(np.uint16),
        drawn=found[exists].astype(np.uint16),
        draw_share=np.where(keeps_suit, 0.0, 1.0),
    )
