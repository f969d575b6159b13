"""The compiled enumeration of one shoe under one upcard.

Every value is E[payoff, and the dealer has no natural] for a bet of 1. That keeps the sums
linear: the player draws with plain probabilities, as if the hole card came last.

`depletion` is 1 for a real shoe and 0 for the infinite one, whose cards are put back.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.dealer import BUNDLE, FIVE_CARDS, LOWEST_TOTAL, OUTCOMES, Graph
from upcard.exact.hands import BUST, Hands
from upcard.exact.lanes import LANES, at_least, load, store
from upcard.jit import bare_kernel, inner_loop

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Positions = NDArray[np.int32]
Policy = NDArray[np.int8]

#: Values this close are equal.
TIE = 1e-12
RANKS = 10
ACE_RANK, TEN_RANK = 0, 9
MAX_DRAWS = 22
MAX_EXTRAS = 5

#: The rows of the dealer's working space, each LANES wide: the cards left of each rank, their
#: sum, one over that sum after each number of draws, each outcome's chance, then the live hands.
SIZE = RANKS
PER_CARD = SIZE + 1
ENDED = PER_CARD + MAX_DRAWS
PATHS = ENDED + OUTCOMES

#: The rows of a result. STAND is NaN for a hand that cannot be held.
CHANCE, NATURAL, STAND, HIT, ONE_CARD = range(5)
FIELDS = 5
#: What a policy says of a hand.
STANDS, HITS, CHOOSES = 0, 1, 2
NEVER_STANDS = -1
#: How a split hand comes to be held: to be played by the policy, or to be stood on regardless.
PLAYED, STOOD_ON = 1, 2


class Deal(NamedTuple):
    """The table once the upcard shows."""

    #: The counts without the upcard, and their sum.
    shoe: Floats
    size: float
    depletion: float
    #: The rank that would give the dealer a natural, or -1.
    natural_rank: int
    #: This many cards win at once. Beyond any hand if card count does not matter.
    winning_cards: int
    #: Whether they win even against a dealer natural.
    beats_natural: bool


class _SplitSpace(NamedTuple):
    """The arrays that splitting works in."""

    #: [field, hand]
    values: Floats
    #: [hand]: PLAYED and STOOD_ON, as bits.
    marks: Positions
    #: (hand, whether it may be stood on), for each hand that a split hand can become.
    found: Positions
    #: The steps of each extra lie between two of `bounds`.
    steps: Positions
    bounds: Positions
    removals: Positions
    #: [further, hand]: the last pair for which that removal was listed.
    known: Positions


def solve_hands(
    graph: Graph, hands: Hands, deal: Deal, policy: Policy, outcomes: Floats, values: Floats
) -> float:
    """Value every unsplit hand, and give the chance that five dealer cards beat a natural.

    Fills `values[field, hand]`, settles `policy`, and leaves in `outcomes[0]` the dealer's
    outcomes for `solve_splits`. ONE_CARD is for two-card hands only.
    """
    steps = np.empty((len(policy), 3), np.int32)
    _solve_hands(graph, hands, deal, policy, outcomes, values, steps, _dealer_space(graph))
    natural = hands.opening[ACE_RANK, TEN_RANK]
    return 0.0 if math.isnan(values[STAND, natural]) else float(outcomes[0, natural, FIVE_CARDS])


def solve_splits(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    policy: Policy,
    outcomes: Floats,
    unsplit: Floats,
    extras: NDArray[np.int64],
    hit_split_aces: bool,
    results: Floats,
) -> None:
    """Fill `results[field, pair, second card, extra]` for one split hand that follows `policy`.

    HIT is the value of playing on by the policy, which may be to stand. CHANCE is that of the
    extra pair cards and then the second card.
    """
    count = len(policy)
    space = _SplitSpace(
        values=np.zeros((FIELDS, count)),
        marks=np.empty(count, np.int32),
        found=np.empty((count, 2), np.int32),
        steps=np.empty((MAX_EXTRAS * count, 3), np.int32),
        bounds=np.zeros(MAX_EXTRAS + 1, np.int32),
        removals=np.empty((MAX_EXTRAS * count, 2), np.int32),
        known=np.full((MAX_EXTRAS + 1, count), -1, np.int32),
    )
    _solve_splits(
        graph, hands, deal, policy, outcomes, unsplit,
        extras, hit_split_aces, results, space, _dealer_space(graph),
    )  # fmt: skip


def _dealer_space(graph: Graph) -> Floats:
    """The dealer's working space, with each row starting on a 64-byte cache line."""
    size = (PATHS + len(graph.live)) * LANES
    space = np.empty(size + 8)
    start = -space.ctypes.data % 64 // 8
    return space[start : start + size].reshape(-1, LANES)


@inner_loop
def _draw_for_dealer(graph: Graph, depletion: float, lanes: Floats) -> None:
    """Fill each lane's chances of the dealer's outcomes, from its cards left."""
    for draws in range(graph.live[-1, 3] + 1):
        store(lanes, PER_CARD + draws, 1.0 / at_least(load(lanes, SIZE) - depletion * draws, 1.0))
    # A path is a live hand's chance in one order, over the number of cards left to draw from.
    store(lanes, PATHS, load(lanes, PER_CARD))
    for node in range(1, len(graph.live)):
        parent, rank, gone = graph.live[node, 0], graph.live[node, 1], graph.live[node, 2]
        share = (load(lanes, rank) - depletion * gone) * load(lanes, PER_CARD + graph.live[node, 3])
        store(lanes, PATHS + node, load(lanes, PATHS + parent) * share)
    end = 0
    for outcome in range(OUTCOMES):
        chance = 0.0 * load(lanes, SIZE)
        while end < len(graph.ends) and graph.ends[end, 0] == outcome:
            paths = graph.end_orders[end, 0] * load(lanes, PATHS + graph.end_parents[end, 0])
            for member in range(1, BUNDLE):
                path = load(lanes, PATHS + graph.end_parents[end, member])
                paths = paths + graph.end_orders[end, member] * path
            left = load(lanes, graph.ends[end, 1]) - depletion * graph.ends[end, 2]
            chance = chance + paths * left
            end += 1
        store(lanes, ENDED + outcome, chance)


@inner_loop
def _dealer_outcomes(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    removals: Positions,
    pair: int,
    lanes: Floats,
    outcomes: Floats,
) -> None:
    """Fill `outcomes[further, hand]` for each removal (hand, further cards of rank `pair`)."""
    for start in range(0, len(removals), LANES):
        # Spare lanes repeat the last removal.
        for lane in range(LANES):
            removal = min(start + lane, len(removals) - 1)
            hand, further = removals[removal, 0], removals[removal, 1]
            for rank in range(RANKS):
                lanes[rank, lane] = deal.shoe[rank] - deal.depletion * hands.counts[hand, rank]
            lanes[pair, lane] -= deal.depletion * further
            lanes[SIZE, lane] = deal.size - deal.depletion * (hands.cards[hand] + further)
        _draw_for_dealer(graph, deal.depletion, lanes)
        for lane in range(min(LANES, len(removals) - start)):
            hand, further = removals[start + lane, 0], removals[start + lane, 1]
            for outcome in range(OUTCOMES):
                outcomes[further, hand, outcome] = lanes[ENDED + outcome, lane]


@inner_loop
def _list_holdable(hands: Hands, deal: Deal, steps: Positions, values: Floats) -> int:
    """Make a step of each hand that the shoe can deal, mark the others, and count the steps."""
    listed = 0
    for hand in range(len(hands.cards)):
        can_hold = hands.cards[hand] <= deal.winning_cards
        for rank in range(RANKS):
            held = hands.counts[hand, rank]
            can_hold &= (held == 0) | (deal.shoe[rank] > deal.depletion * (held - 1))
        if can_hold:
            steps[listed, 0], steps[listed, 1], steps[listed, 2] = hand, 0, hand
            listed += 1
        else:
            values[STAND, hand] = np.nan
    return listed


@inner_loop
def _value_hands(
    hands: Hands,
    deal: Deal,
    steps: Positions,
    pair: int,
    removed: int,
    outcomes: Floats,
    policy: Policy,
    values: Floats,
) -> None:
    """Backward induction over `steps`, with `removed` more cards of rank `pair` gone.

    A step is a removal, which locates the dealer's outcomes, and then the hand to value. A hand
    that never stands has NEVER_STANDS for its removal. CHOOSES in the policy is replaced by the
    better of hitting and standing.
    """
    for step in range(len(steps)):
        top, further, hand = steps[step, 0], steps[step, 1], steps[step, 2]
        cards = hands.cards[hand]
        size = max(deal.size - deal.depletion * (cards + removed), 1.0)
        natural = 0.0
        if deal.natural_rank >= 0:
            gone = hands.counts[hand, deal.natural_rank] + removed * (deal.natural_rank == pair)
            natural = (deal.shoe[deal.natural_rank] - deal.depletion * gone) / size
        stand = 1.0 - natural
        if cards == deal.winning_cards:
            # SQL will take the bet for every dealer natural, so winning those counts double.
            stand += 2.0 * natural * deal.beats_natural
        elif top != NEVER_STANDS:
            level = hands.total[hand] - LOWEST_TOTAL
            for outcome in range(max(level + 1, 0), OUTCOMES):
                stand -= 2.0 * outcomes[further, top, outcome]
            if level >= 0:
                stand -= outcomes[further, top, level]
        # Start from losing every draw, then mend the draws that do not bust.
        hit = one_card = 0.0
        if (policy[hand] != STANDS or cards == 2 or removed == 0) and cards < deal.winning_cards:
            for rank in range(RANKS):
                drawn = hands.drawn[hand, rank]
                if drawn == BUST:
                    break
                gone = hands.counts[hand, rank] + removed * (rank == pair)
                left = deal.shoe[rank] - deal.depletion * gone
                if left > 0.0:
                    lost = values[NATURAL, drawn] - 1.0
                    hit += left * (values[HIT if policy[drawn] == HITS else STAND, drawn] - lost)
                    if cards == 2:
                        one_card += left * (values[STAND, drawn] - lost)
        hit = hit / size + natural - 1.0
        if policy[hand] == CHOOSES:
            policy[hand] = HITS if hit > stand + TIE else STANDS
        values[NATURAL, hand] = natural
        values[STAND, hand] = stand
        values[HIT, hand] = hit
        if cards == 2:
            values[ONE_CARD, hand] = one_card / size + natural - 1.0


@bare_kernel
def reach(hands: Hands, deal: Deal, hits: Flags, chance: Floats) -> None:
    """Fill in the chance of holding each hand, given the upcard and the hands that hit."""
    for hand in range(len(hits)):
        chance[hand] = 0.0
    per_deal = 1.0 / (deal.size * (deal.size - deal.depletion))
    for first in range(RANKS):
        for second in range(RANKS):
            ways = deal.shoe[first] * (deal.shoe[second] - deal.depletion * (first == second))
            chance[hands.opening[first, second]] += ways * per_deal
    for hand in range(len(hits) - 1, -1, -1):
        if hits[hand] and chance[hand] > 0.0:
            per_card = chance[hand] / (deal.size - deal.depletion * hands.cards[hand])
            for rank in range(RANKS):
                if hands.drawn[hand, rank] != BUST:
                    left = deal.shoe[rank] - deal.depletion * hands.counts[hand, rank]
                    chance[hands.drawn[hand, rank]] += per_card * left


@bare_kernel
def _solve_hands(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    policy: Policy,
    outcomes: Floats,
    values: Floats,
    steps: Positions,
    lanes: Floats,
) -> None:
    steps = steps[: _list_holdable(hands, deal, steps, values)]
    # A literal 0 would make Numba compile these loops a second time.
    none = len(steps) * 0
    _dealer_outcomes(graph, hands, deal, steps, none, lanes, outcomes)
    _value_hands(hands, deal, steps, none, none, outcomes, policy, values)


@inner_loop
def _list_split_hands(
    hands: Hands, policy: Policy, unsplit: Floats, pair: int, plays_on: bool, space: _SplitSpace
) -> int:
    """Fill `space.found` for this pair, and count its rows."""
    marks, found = space.marks, space.found
    for hand in range(len(policy)):
        marks[hand] = 0
    for second in range(RANKS):
        marks[hands.opening[pair, second]] = PLAYED | STOOD_ON
    listed = 0
    for hand in range(len(policy) - 1, -1, -1):
        if not marks[hand] or math.isnan(unsplit[STAND, hand]):
            continue
        hits = marks[hand] & PLAYED != 0 and policy[hand] == HITS
        found[listed, 0], found[listed, 1] = hand, marks[hand] & STOOD_ON != 0 or not hits
        listed += 1
        # Any two cards may be doubled, and then stand on the third.
        mark = PLAYED * hits + STOOD_ON * (hands.cards[hand] == 2)
        if plays_on and mark:
            for rank in range(RANKS):
                if hands.drawn[hand, rank] != BUST:
                    marks[hands.drawn[hand, rank]] |= mark
    return listed


@inner_loop
def _plan_split(
    hands: Hands, deal: Deal, found: Positions, pair: int, extra: int, steps: Positions
) -> int:
    """Make the steps of a split hand with `extra` pair cards gone, and count them.

    The dealer sees only the cards that are gone, so many removals are the same one: move pair
    cards into the hand while it stays unbusted, and look there.
    """
    listed = 0
    for place in range(len(found) - 1, -1, -1):
        hand = found[place, 0]
        if deal.shoe[pair] <= deal.depletion * (hands.counts[hand, pair] + extra):
            continue
        top, further = NEVER_STANDS, 0
        if found[place, 1]:
            top, further = hand, extra + 1
            while further and hands.drawn[top, pair] != BUST:
                if hands.cards[top] == deal.winning_cards:
                    break
                top, further = hands.drawn[top, pair], further - 1
        steps[listed, 0], steps[listed, 1], steps[listed, 2] = top, further, hand
        listed += 1
    return listed


@inner_loop
def _list_new_removals(steps: Positions, pair: int, known: Positions, removals: Positions) -> int:
    """List the removals of `steps` that neither unsplit hands nor this pair have met."""
    listed = 0
    for step in range(len(steps)):
        top, further = steps[step, 0], steps[step, 1]
        if further and known[further, top] != pair:
            known[further, top] = pair
            removals[listed, 0], removals[listed, 1] = top, further
            listed += 1
    return listed


@bare_kernel
def _solve_splits(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    policy: Policy,
    outcomes: Floats,
    unsplit: Floats,
    extras: NDArray[np.int64],
    hit_split_aces: bool,
    results: Floats,
    space: _SplitSpace,
    lanes: Floats,
) -> None:
    values, _, found, steps, bounds, removals, known = space
    for pair in range(RANKS):
        if not extras[pair] or math.isnan(unsplit[STAND, hands.opening[pair, pair]]):
            continue
        plays_on = hit_split_aces or pair != ACE_RANK
        becomes = found[: _list_split_hands(hands, policy, unsplit, pair, plays_on, space)]
        for extra in range(extras[pair]):
            listed = _plan_split(hands, deal, becomes, pair, extra, steps[bounds[extra] :])
            bounds[extra + 1] = bounds[extra] + listed
        wanted = _list_new_removals(steps[: bounds[extras[pair]]], pair, known, removals)
        _dealer_outcomes(graph, hands, deal, removals[:wanted], pair, lanes, outcomes)
        all_pair_cards = 1.0
        for extra in range(extras[pair]):
            pair_cards = deal.shoe[pair] - deal.depletion * (2 + extra)
            size = deal.size - deal.depletion * (2 + extra)
            if all_pair_cards <= 0.0 or size <= 0.0:
                break
            playing = steps[bounds[extra] : bounds[extra + 1]]
            _value_hands(hands, deal, playing, pair, extra + 1, outcomes, policy, values)
            for second in range(RANKS):
                hand = hands.opening[pair, second]
                left = pair_cards if second == pair else deal.shoe[second]
                if left > 0.0:
                    hits = plays_on and policy[hand] == HITS
                    results[CHANCE, pair, second, extra] = all_pair_cards * left / size
                    results[NATURAL, pair, second, extra] = values[NATURAL, hand]
                    results[STAND, pair, second, extra] = values[STAND, hand]
                    results[HIT, pair, second, extra] = values[HIT if hits else STAND, hand]
                    results[ONE_CARD, pair, second, extra] = values[ONE_CARD, hand] * plays_on
            all_pair_cards *= pair_cards / size
