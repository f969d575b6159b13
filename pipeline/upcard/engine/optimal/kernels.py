"""The states of a split, listed forwards and valued backwards, a card at a time.

A state is a set of cards gone, and a point. A layer holds the states with one number of cards, in
the order of their sets' keys. Adding a card to every set keeps that order, so the sets of the next
layer are found by merging, and nothing is looked up.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy import int64, uint32, uint64
from numpy.typing import NDArray

from upcard.engine.dealer import NO_POOL, POOL, SIZE, Deal, Dealing, draw_out, natural_among, span
from upcard.engine.hands import RANKS, Floats, Numbers
from upcard.engine.lanes import LANES, aligned_rows, load, store
from upcard.engine.optimal.points import OVER, Places, Points
from upcard.game.dealer import BUST, NATURAL
from upcard.support.jit import bare_kernel, inlined
from upcard.support.kernel_arguments import by_reference

#: [rank]: where a key holds its count, and in how many bits. Four hands can hold over 63 aces.
SHIFTS = 6 * np.arange(RANKS)[::-1]
MASKS = np.array([127] + [63] * (RANKS - 1))
#: The key after a layer's last, and the place of a set that a layer lacks.
END, NOWHERE = 2**62, 2**32 - 1


@by_reference
class Layer(NamedTuple):
    #: [set], and then END.
    keys: NDArray[np.int64]
    #: A set's states run from its `first_state` to that of the next set.
    first_state: Places
    #: [state]. Within a set, a state comes before those that it leads to.
    points: Numbers


@by_reference
class Draws(NamedTuple):
    """The draws that a layer's states may make, each with the weight that it passes on."""

    #: By set, as for states.
    first: Places
    draw: Places
    weight: Floats


@by_reference
class Space(NamedTuple):
    """What the kernels work in. `weights` are all zero between calls."""

    #: [rank]: how far the other layer has been read, for the sets that differ by that card.
    read: Places
    weights: Floats
    reached: Numbers
    #: [rank, point]: the row of values of its latest state, and [rank] the first row that counts.
    #: One more rank is for the set at hand itself.
    rows: Places
    first_row: Places
    chances: Floats
    #: [payment, lane]: what it is worth. One more row has the chance of a dealer natural.
    paid: Floats

    @classmethod
    def of(cls, points: Points) -> Self:
        count = points.number + 1
        return cls(
            np.zeros(RANKS, uint32),
            np.zeros(count),
            np.zeros(count, np.uint16),
            np.zeros((RANKS + 1, count), uint32),
            np.zeros(RANKS + 1, uint32),
            np.zeros(RANKS),
            aligned_rows(len(points.payments) + 1),
        )


@inlined
def _step(deal: Deal, rank: int) -> Any:
    """What a card adds to a key. The infinite shoe never misses one, and so has one set."""
    return int64(deal.depletion) << SHIFTS[rank]


@inlined
def _left(deal: Deal, key: int, rank: int) -> float:
    return float(deal.shoe[rank] - (key >> SHIFTS[rank] & MASKS[rank]))


@inlined
def _reach(space: Space, count: Any, point: int, weight: float) -> Any:
    """Add weight to a point, and give the number of points reached."""
    space.reached[count] = point
    is_new = (space.weights[point] == 0) & (weight > 0)
    space.weights[point] += weight
    return count + uint64(is_new)


@bare_kernel
def list_layer(
    points: Points,
    deal: Deal,
    least: Floats,
    before: Layer,
    drawing: Draws,
    layer: Layer,
    draws: Draws,
    space: Space,
) -> int:
    """List the states that one more card makes, if they weigh more than `least[point]`.

    A state weighs the sum of its chances, over every way to play for it. `deal.size` is that
    before the card. Gives the number of sets, or -1 if there is no room for the states.
    """
    sets = states = listed = uint64(0)
    layer.first_state[0] = draws.first[0] = 0
    for rank in range(RANKS):
        space.read[rank] = 0
    while True:
        key = END
        for rank in range(RANKS):
            key = min(key, before.keys[space.read[rank]] + _step(deal, rank))
        layer.keys[sets] = key
        if key == END:
            return int64(sets)  # type: ignore[return-value]
        count = uint64(0)
        for rank in range(RANKS):
            parent = space.read[rank]
            if before.keys[parent] + _step(deal, rank) == key:
                space.read[rank] += 1
                chance = _left(deal, before.keys[parent], rank) / deal.size
                for place in range(*span(drawing.first, parent)):
                    draw = drawing.draw[place]
                    weight = chance * drawing.weight[place] * points.share[draw, rank]
                    count = _reach(space, count, points.drawn[draw, rank], weight)
        taken = uint64(0)
        # The list grows as it is read, by the points that follow a finished or a split hand.
        while taken < count:
            point = space.reached[taken]
            taken += uint64(1)
            weight, space.weights[point] = space.weights[point], 0.0
            if weight <= least[point]:
                continue
            moves = span(points.first_move, point)
            more = points.first_draw[moves[1]] - points.first_draw[moves[0]]
            if states == len(layer.points) or listed + more > len(draws.draw):
                return -1
            layer.points[states] = point
            states += uint64(1)
            for move in range(*moves):
                if points.then[move] != OVER:
                    count = _reach(space, count, points.then[move], weight)
                for draw in range(*span(points.first_draw, move)):
                    draws.draw[listed], draws.weight[listed] = draw, weight
                    listed += uint64(1)
        sets += uint64(states > layer.first_state[sets])
        layer.first_state[sets], draws.first[sets] = states, listed


@inlined
def _deal_out(dealing: Dealing, deal: Deal, keys: NDArray[np.int64], first: int) -> None:
    """Play out the dealer's hand for LANES sets. `deal.size` is that with any of them gone."""
    for lane in range(LANES):
        key = keys[min(first + lane, len(keys) - 2)]
        for rank in range(RANKS):
            dealing.lanes[rank, lane] = _left(deal, key, rank)
        dealing.lanes[SIZE, lane] = deal.size
    draw_out(dealing, deal, 0)


@inlined
def _pay(points: Points, deal: Deal, dealing: Dealing, paid: Floats) -> None:
    """Fill in what each payment is worth against those hands."""
    left, natural = dealing.lanes, len(points.payments)
    store(paid, natural, deal.shows_natural)
    for lane in range(LANES if deal.natural_rank < RANKS else 0):
        cards, aces, pool = left[deal.natural_rank, lane], left[0, lane], left[POOL, lane]
        paid[natural, lane] = natural_among(deal, cards, aces, pool)
    for payment in range(len(points.payments)):
        on_bust = points.payments[payment, BUST]
        value = on_bust + (points.payments[payment, NATURAL] - on_bust) * load(paid, natural)
        for outcome in range(len(dealing.chances)):
            margin = points.payments[payment, outcome] - on_bust
            value = value + margin * load(dealing.chances, outcome)
        store(paid, payment, value)


@inlined
def _find_chances(deal: Deal, dealing: Dealing, lane: int, chances: Floats) -> None:
    """Those of the next card, given what is seen of the hole card."""
    pool = max(dealing.lanes[POOL, lane], NO_POOL)
    per_card = 1 / (pool * max(deal.size - deal.depletion, 1.0))
    for rank in range(RANKS):
        likelihood = deal.hole[rank] if len(deal.hole) else 1.0
        chances[rank] = dealing.lanes[rank, lane] * (pool - deal.depletion * likelihood) * per_card


@inlined
def _row(space: Space, rank: int, point: Any) -> Any:
    """The row of a state's values. That of one which is not listed is its point's."""
    row = space.rows[rank, point]
    return row if row >= space.first_row[rank] else uint32(point)


@bare_kernel
def value_layer(
    points: Points,
    deal: Deal,
    dealing: Dealing,
    layer: Layer,
    values: Floats,
    after: Layer,
    later: Floats,
    space: Space,
) -> None:
    """Fill in each state's value and a ceiling on it, from those of the layer after.

    Both arrays of values start with a row for each point, which stands in for any state left out.
    """
    head, sets = uint64(len(points.first_move) - 1), len(layer.keys) - 1
    for rank in range(RANKS + 1):
        space.read[rank % RANKS] = 0
        for point in range(head):
            space.rows[rank, point] = 0
    for each in range(sets):
        if each % LANES == 0:
            _deal_out(dealing, deal, layer.keys, each)
            _pay(points, deal, dealing, space.paid)
        _find_chances(deal, dealing, each % LANES, space.chances)
        for rank in range(RANKS):
            key, child = layer.keys[each] + _step(deal, rank), uint64(space.read[rank])
            while after.keys[child] < key:
                child += uint64(1)
            space.read[rank], space.first_row[rank] = child, NOWHERE
            if after.keys[child] == key:
                first, end = span(after.first_state, child)
                space.first_row[rank] = head + first
                for state in range(first, end):
                    space.rows[rank, after.points[state]] = head + state
        first, state = span(layer.first_state, each)
        space.first_row[RANKS] = head + first
        while state > first:
            state -= uint64(1)
            held = layer.points[state]
            best = highest = -np.inf
            for move in range(*span(points.first_move, held)):
                paid = space.paid[points.payment[move], each % LANES]
                row = _row(space, RANKS, points.then[move])
                value, ceiling = paid + values[row, 0], paid + values[row, 1]
                for draw in range(*span(points.first_draw, move)):
                    for rank in range(RANKS):
                        chance = space.chances[rank] * points.share[draw, rank]
                        row = _row(space, rank, points.drawn[draw, rank])
                        value += chance * later[row, 0]
                        ceiling += chance * later[row, 1]
                best, highest = max(best, value), max(highest, ceiling)
            values[head + state, 0], values[head + state, 1] = best, highest
            space.rows[RANKS, held] = head + state
