"""The compiled enumeration of one shoe under one upcard.

Every value is E[payoff, and the dealer has no natural] for a bet of 1. That keeps the sums
linear: the player draws with plain probabilities, as if the hole card came last.

`depletion` is 1 for a real shoe and 0 for the infinite one, whose cards are put back.

The dealer is worked out for each removal: a hand, and some further cards of a split pair's rank.
Its slot is its position in the list of removals, which starts with the hands themselves.
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from upcard.engine.dealer import BUNDLE, LOWEST_TOTAL, OUTCOMES, Graph
from upcard.engine.hands import BUST, DIGIT_BITS, Hands
from upcard.engine.lanes import LANES, aligned_rows, at_least, load, store
from upcard.support.jit import bare_kernel, inner_loop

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
#: In place of a slot.
NEVER_STANDS, CANNOT_HOLD = -1, -2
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


class Space(NamedTuple):
    """The arrays that the kernel works in."""

    lanes: Floats
    #: [slot // LANES * OUTCOMES + level, slot % LANES]: how much less a hand that stands at that
    #: level is worth than a sure win. Level 0 is any total below 12, and level 1 is 12.
    losses: Floats
    #: [slot]: the key of the cards removed, and the lowest level that is stood on.
    keys: NDArray[np.int64]
    lowest: Positions
    #: The hands to value, in rising order, and [extra, place] the slot of each.
    order: Positions
    slots: Positions
    #: [hand]: how much better it is to draw to the hand than to bust.
    gains: Floats
    #: [field, hand], for a split hand.
    values: Floats
    #: [hand]: PLAYED and STOOD_ON, as bits.
    marks: Positions
    #: [further, hand]: the slot that the removal had when last listed.
    known: Positions

    @classmethod
    def of(cls, graph: Graph, hands: Hands) -> Self:
        count = len(hands.total)
        most_slots = (MAX_EXTRAS + 1) * count
        return cls(
            lanes=aligned_rows(PATHS + len(graph.live)),
            losses=aligned_rows(most_slots // LANES * OUTCOMES),
            keys=np.empty(most_slots, np.int64),
            lowest=np.empty(most_slots, np.int32),
            order=np.empty(count, np.int32),
            slots=np.empty((MAX_EXTRAS, count), np.int32),
            gains=np.zeros(count),
            values=np.zeros((FIELDS, count)),
            marks=np.empty(count, np.int32),
            known=np.zeros((MAX_EXTRAS + 1, count), np.int32),
        )


def solve_hands(
    graph: Graph, hands: Hands, deal: Deal, policy: Policy, outcomes: Floats, values: Floats
) -> Space:
    """Value every unsplit hand, and give the space in which `solve_splits` can go on.

    Fills `values[field, hand]` and the dealer's `outcomes[0, hand]`, and settles `policy`.
    ONE_CARD is for two-card hands only.
    """
    space = Space.of(graph, hands)
    _solve_hands(graph, hands, deal, policy, outcomes, values, space)
    return space


@inner_loop
def _draw_for_dealer(graph: Graph, depletion: float, lowest: int, lanes: Floats) -> None:
    """Fill each lane's chances of the dealer's outcomes from `lowest` up, from its cards left."""
    for draws in range(graph.live[-1, 3] + 1):
        store(lanes, PER_CARD + draws, 1.0 / at_least(load(lanes, SIZE) - depletion * draws, 1.0))
    # A path is a live hand's chance in one order, over the number of cards left to draw from.
    store(lanes, PATHS, load(lanes, PER_CARD))
    for node in range(1, len(graph.live)):
        parent, rank, gone = graph.live[node, 0], graph.live[node, 1], graph.live[node, 2]
        share = (load(lanes, rank) - depletion * gone) * load(lanes, PER_CARD + graph.live[node, 3])
        store(lanes, PATHS + node, load(lanes, PATHS + parent) * share)
    end = len(graph.ends) - 1
    for outcome in range(OUTCOMES - 1, lowest - 1, -1):
        chance = 0.0 * load(lanes, SIZE)
        while end >= 0 and graph.ends[end, 0] == outcome:
            paths = graph.end_orders[end, 0] * load(lanes, PATHS + graph.end_parents[end, 0])
            for member in range(1, BUNDLE):
                path = load(lanes, PATHS + graph.end_parents[end, member])
                paths = paths + graph.end_orders[end, member] * path
            left = load(lanes, graph.ends[end, 1]) - depletion * graph.ends[end, 2]
            chance = chance + paths * left
            end -= 1
        store(lanes, ENDED + outcome, chance)


@inner_loop
def _work_out_dealer(graph: Graph, deal: Deal, start: int, stop: int, space: Space) -> None:
    """Fill in the losses of LANES slots from `start`. Those from `stop` on mean nothing."""
    lanes, keys, lowest = space.lanes, space.keys[start:], OUTCOMES
    for slot in range(start, min(start + LANES, stop)):
        lowest = min(lowest, space.lowest[slot])
    for digit in range(RANKS + 1):
        whole = deal.shoe[digit] if digit < RANKS else deal.size
        for lane in range(LANES):
            gone = np.int32((keys[lane] >> DIGIT_BITS * digit) & (1 << DIGIT_BITS) - 1)
            lanes[digit, lane] = whole - deal.depletion * gone
    _draw_for_dealer(graph, deal.depletion, max(lowest - 1, 0), lanes)
    # Against a sure win, a push costs one bet and a loss two.
    higher = 0.0 * load(lanes, SIZE)
    for level in range(OUTCOMES - 1, lowest - 1, -1):
        higher = higher + 2.0 * load(lanes, ENDED + level)
        loss = higher + load(lanes, ENDED + level - 1) if level else higher
        store(space.losses, start // LANES * OUTCOMES + level, loss)


@inner_loop
def _level(hands: Hands, hand: int) -> int:
    return max(int(hands.total[hand]) - LOWEST_TOTAL + 1, 0)


@inner_loop
def _value_hands(
    hands: Hands,
    deal: Deal,
    slots: Positions,
    pair: int,
    removed: int,
    policy: Policy,
    values: Floats,
    space: Space,
) -> None:
    """Backward induction over `space.order`, with `removed` more cards of rank `pair` gone.

    CHOOSES in the policy is replaced by the better of hitting and standing.
    """
    for place in range(len(slots) - 1, -1, -1):
        hand, slot = space.order[place], slots[place]
        if slot == CANNOT_HOLD:
            continue
        cards = hands.cards[hand]
        per_card = 1.0 / max(deal.size - deal.depletion * (cards + removed), 1.0)
        natural = 0.0
        if deal.natural_rank >= 0:
            gone = hands.counts[hand, deal.natural_rank] + removed * (deal.natural_rank == pair)
            natural = (deal.shoe[deal.natural_rank] - deal.depletion * gone) * per_card
        stand = 1.0 - natural
        if cards == deal.winning_cards:
            # SQL will take the bet for every dealer natural, so winning those counts double.
            stand += 2.0 * natural * deal.beats_natural
        elif slot != NEVER_STANDS:
            stand -= space.losses[slot // LANES * OUTCOMES + _level(hands, hand), slot % LANES]
        # Start from losing every draw, then mend the draws that do not bust.
        hit = one_card = natural - 1.0
        if (policy[hand] != STANDS or cards == 2 or removed == 0) and cards < deal.winning_cards:
            for rank in range(RANKS):
                drawn = hands.drawn[hand, rank]
                if drawn == BUST:
                    break
                gone = hands.counts[hand, rank] + removed * (rank == pair)
                chance = (deal.shoe[rank] - deal.depletion * gone) * per_card
                if chance > 0.0:
                    hit += chance * space.gains[drawn]
                    if cards == 2:
                        one_card += chance * (values[STAND, drawn] + 1.0 - values[NATURAL, drawn])
        if policy[hand] == CHOOSES:
            policy[hand] = HITS if hit > stand + TIE else STANDS
        space.gains[hand] = (hit if policy[hand] == HITS else stand) + 1.0 - natural
        if cards <= 3 or removed == 0:
            values[NATURAL, hand] = natural
            values[STAND, hand] = stand
            values[HIT, hand] = hit
            values[ONE_CARD, hand] = one_card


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
    space: Space,
) -> None:
    count, held = len(policy), 0
    for hand in range(count - 1, -1, -1):
        space.keys[hand], space.lowest[hand] = hands.key[hand], 0
        can_hold = hands.cards[hand] <= deal.winning_cards
        for rank in range(RANKS):
            alike = hands.counts[hand, rank]
            can_hold &= (alike == 0) | (deal.shoe[rank] > deal.depletion * (alike - 1))
        if can_hold:
            space.order[held] = hand
            held += 1
        else:
            values[STAND, hand] = np.nan
    for start in range(0, count, LANES):
        _work_out_dealer(graph, deal, start, count, space)
        for outcome in range(OUTCOMES):
            for lane in range(LANES):
                outcomes[0, start + lane, outcome] = space.lanes[ENDED + outcome, lane]
    # A literal 0 would make Numba compile the induction a second time.
    none = count * 0
    _value_hands(hands, deal, space.order[:held], none, none, policy, values, space)


@inner_loop
def _order_split_hands(
    hands: Hands, policy: Policy, unsplit: Floats, pair: int, plays_on: bool, space: Space
) -> int:
    """List and mark the hands that a split hand can become, and count them."""
    marks = space.marks
    for hand in range(len(policy)):
        marks[hand] = 0
    for second in range(RANKS):
        marks[hands.opening[pair, second]] = PLAYED | STOOD_ON
    listed = 0
    for hand in range(len(policy) - 1, -1, -1):
        if not marks[hand] or math.isnan(unsplit[STAND, hand]):
            continue
        space.order[listed] = hand
        listed += 1
        hits = marks[hand] & PLAYED != 0 and policy[hand] == HITS
        if not hits:
            marks[hand] |= STOOD_ON
        # Any two cards may be doubled, and then stand on the third.
        mark = PLAYED * hits + STOOD_ON * (hands.cards[hand] == 2)
        if plays_on and mark:
            for rank in range(RANKS):
                if hands.drawn[hand, rank] != BUST:
                    marks[hands.drawn[hand, rank]] |= mark
    return listed


@inner_loop
def _assign_slots(
    hands: Hands, deal: Deal, listed: int, pair: int, extras: int, space: Space
) -> int:
    """Give each listed hand a slot for each extra, and count the slots now in use.

    The dealer sees only the cards that are gone, so many removals are the same one: move pair
    cards into the hand while it stays unbusted, and look there.
    """
    used = first = len(hands.total)
    for place in range(listed):
        hand = top = space.order[place]
        further, level = 0, _level(hands, hand)
        for extra in range(extras):
            if further or hands.drawn[top, pair] == BUST:
                further += 1
            else:
                top = hands.drawn[top, pair]
            slot = top
            if deal.shoe[pair] <= deal.depletion * (hands.counts[hand, pair] + extra):
                slot = CANNOT_HOLD
            elif not space.marks[hand] & STOOD_ON:
                slot = NEVER_STANDS
            elif further:
                key = hands.key[top] + further * hands.card_key[pair]
                slot = space.known[further, top]
                # That slot may date from another pair.
                if not first <= slot < used or space.keys[slot] != key:
                    slot = space.known[further, top] = used
                    space.keys[slot], space.lowest[slot] = key, level
                    used += 1
                space.lowest[slot] = min(space.lowest[slot], level)
            space.slots[extra, place] = slot
    return used


@bare_kernel
def solve_splits(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    policy: Policy,
    unsplit: Floats,
    extras: NDArray[np.int64],
    hit_split_aces: bool,
    results: Floats,
    space: Space,
) -> None:
    """Fill `results[field, pair, second card, extra]` for one split hand that follows `policy`.

    HIT is the value of playing on by the policy, which may be to stand. CHANCE is that of the
    extra pair cards and then the second card.
    """
    values = space.values
    for pair in range(RANKS):
        if not extras[pair] or math.isnan(unsplit[STAND, hands.opening[pair, pair]]):
            continue
        plays_on = hit_split_aces or pair != ACE_RANK
        listed = _order_split_hands(hands, policy, unsplit, pair, plays_on, space)
        used = _assign_slots(hands, deal, listed, pair, extras[pair], space)
        for start in range(len(policy), used, LANES):
            _work_out_dealer(graph, deal, start, used, space)
        all_pair_cards = 1.0
        for extra in range(extras[pair]):
            pair_cards = deal.shoe[pair] - deal.depletion * (2 + extra)
            size = deal.size - deal.depletion * (2 + extra)
            if all_pair_cards <= 0.0 or size <= 0.0:
                break
            slots = space.slots[extra][:listed]
            _value_hands(hands, deal, slots, pair, extra + 1, policy, values, space)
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
