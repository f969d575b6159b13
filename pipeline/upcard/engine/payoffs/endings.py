"""The ways in which some hands can end, as a list that can be added and multiplied.

Every order of the same cards is equally likely. So an ending needs only its cards, its weight and
what it pays, and the endings of two hands together are the products of those of each. The dealer
heeds the cards alone, so endings with the same set of cards are kept or dropped together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.engine.hands import Floats, Numbers
from upcard.engine.payoffs import kernels
from upcard.engine.payoffs.kernels import Integers, Side, Slots


class Endings(NamedTuple):
    #: [set]: the cards drawn, and the weight of all their endings. The heaviest come first.
    keys: Integers
    totals: Floats
    #: [set]: its first ending. One more entry closes the last set.
    firsts: Integers
    #: [ending]: its set, in rising order, and its chance were each card put back.
    sets: Slots
    weights: Floats
    kinds: Numbers
    #: [kind, outcome]: what it wins against each way that the dealer can end.
    pays: Floats

    @property
    def heaviest(self) -> float:
        return float(self.totals.max(initial=1e-9))

    @property
    def side(self) -> Side:
        return self.firsts, self.sets, self.weights, self.kinds, len(self.pays)


def merged(keys: Integers, weights: Floats, kinds: Integers, pays: Floats) -> Endings:
    """Endings in which those with the same cards and the same payoffs are one."""
    can_come = weights != 0
    distinct, sets = np.unique(keys[can_come], return_inverse=True)
    return _sorted(distinct, sets, weights[can_come], kinds[can_come], pays)


def added(parts: Sequence[Endings]) -> Endings:
    """The endings of any one of the parts."""
    if len(parts) == 1:
        return parts[0]
    keys, _, _, sets, weights, kinds, pays = map(np.concatenate, zip(*parts, strict=True))
    sizes = np.array([(len(part.keys), len(part.pays)) for part in parts])
    offsets = (sizes.cumsum(axis=0) - sizes).repeat([len(part.sets) for part in parts], axis=0)
    distinct, places = np.unique(keys, return_inverse=True)
    return _sorted(distinct, places[sets + offsets[:, 0]], weights, kinds + offsets[:, 1], pays)


def partners_of(left: Endings, right: Endings, least: float) -> Integers:
    """For each set of `left`: how many of `right` make a product that weighs at least this."""
    return np.searchsorted(-right.totals, -least / left.totals, side="right")


def multiplied(left: Endings, right: Endings, least: float = 0.0) -> Endings:
    """The endings of both together, without products that weigh less than `least`."""
    partners = partners_of(left, right, least)
    keys, slots = numbered(left.keys, right.keys, partners)
    taken = right.firsts[partners][left.sets]
    other = np.arange(taken.sum()) - (taken.cumsum() - taken).repeat(taken)
    return _sorted(
        keys,
        slots[(partners.cumsum() - partners)[left.sets].repeat(taken) + right.sets[other]],
        left.weights.repeat(taken) * right.weights[other],
        (left.kinds.astype(np.int64) * len(right.pays)).repeat(taken) + right.kinds[other],
        (left.pays[:, None] + right.pays).reshape(-1, left.pays.shape[1]),
    )


def numbered(left: Integers, right: Integers, partners: Integers) -> tuple[Integers, Slots]:
    """The distinct cards of the products of sets, and the place of each product among them."""
    slots = np.empty(partners.sum(), np.uint32)
    # Most products share their cards with others, and a small table stays in the cache.
    room = 1 << int(3 * len(slots) ** 0.75 + partners.max(initial=0)).bit_length()
    while True:
        places, keys = np.zeros(2 * room, np.uint32), np.empty(room, np.int64)
        used = kernels.number_products(left, right, partners, places, keys, slots)
        if used or not len(slots):
            return keys[:used], slots
        room *= 4


def _sorted(
    keys: Integers, sets: Integers | Slots, weights: Floats, kinds: Integers, pays: Floats
) -> Endings:
    """Put the heaviest sets first, and make one of a set's endings that pay alike."""
    used = np.flatnonzero(np.bincount(kinds, minlength=1))
    rows = np.ascontiguousarray(pays[used] + 0.0)
    names = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, firsts, numbers = np.unique(names, return_index=True, return_inverse=True)
    new_kinds = np.zeros(len(pays), np.int64)
    new_kinds[used] = numbers
    totals = np.bincount(sets, abs(weights), len(keys)).astype(np.float64)
    order = np.argsort(-totals)
    new_sets = np.empty_like(order)
    new_sets[order] = np.arange(len(order))
    codes, places = np.unique(new_sets[sets] << 16 | new_kinds[kinds], return_inverse=True)
    return Endings(
        keys[order],
        totals[order],
        firsts=np.searchsorted(codes, np.arange(len(keys) + 1) << 16),
        sets=(codes >> 16).astype(np.uint32),
        weights=np.bincount(places, weights).astype(np.float64),
        kinds=codes.astype(np.uint16),
        pays=rows[firsts],
    )
