"""The ways in which some hands can end, as a list that can be added and multiplied.

Every order of the same cards is equally likely. So an ending needs only its cards, its weight and
what it pays, and the endings of two hands together are the products of those of each.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.engine.hands import Floats, Numbers
from upcard.engine.payoffs.kernels import Integers


class Endings(NamedTuple):
    #: The cards drawn.
    keys: Integers
    #: The chance of drawing them, were each card put back. The heaviest come first.
    weights: Floats
    kinds: Numbers
    #: [kind, outcome]: what it wins against each way that the dealer can end.
    pays: Floats


def merged(keys: Integers, weights: Floats, kinds: Integers, pays: Floats) -> Endings:
    """Endings in which those with the same cards and the same payoffs are one."""
    used = np.flatnonzero(np.bincount(kinds, minlength=1))
    rows = np.ascontiguousarray(pays[used] + 0.0)
    names = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, firsts, numbers = np.unique(names, return_index=True, return_inverse=True)
    renumbered = np.zeros(len(pays), np.uint16)
    renumbered[used] = numbers
    order = np.lexsort((alike := renumbered[kinds], keys))
    keys, alike = keys[order], alike[order]
    is_new = np.ones(len(keys), bool)
    is_new[1:] = (keys[1:] != keys[:-1]) | (alike[1:] != alike[:-1])
    sums = np.bincount(np.cumsum(is_new) - 1, weights[order]).astype(np.float64)
    heaviest = np.argsort(-abs(sums), kind="stable")[: np.count_nonzero(sums)]
    return Endings(keys[is_new][heaviest], sums[heaviest], alike[is_new][heaviest], rows[firsts])


def added(parts: Sequence[Endings]) -> Endings:
    """The endings of any one of the parts."""
    if len(parts) == 1:
        return parts[0]
    keys, weights, kinds, pays = map(np.concatenate, zip(*parts, strict=True))
    offsets = np.cumsum([0, *(len(part.pays) for part in parts[:-1])])
    return merged(keys, weights, kinds + offsets.repeat([len(part.keys) for part in parts]), pays)


def partners_of(left: Endings, right: Endings, least: float) -> Integers:
    """For each of `left`: how many of `right` make a product that weighs at least this."""
    return np.searchsorted(-abs(right.weights), -least / abs(left.weights), side="right")


def multiplied(left: Endings, right: Endings, least: float = 0.0) -> Endings:
    """The endings of both together, without products that weigh less than `least`."""
    partners = partners_of(left, right, least)
    one = np.arange(len(partners)).repeat(partners)
    other = np.arange(len(one)) - (np.cumsum(partners) - partners)[one]
    return merged(
        left.keys[one] + right.keys[other],
        left.weights[one] * right.weights[other],
        left.kinds[one].astype(np.int64) * len(right.pays) + right.kinds[other],
        (left.pays[:, None] + right.pays).reshape(-1, left.pays.shape[1]),
    )
