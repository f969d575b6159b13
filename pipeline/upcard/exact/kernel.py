"""The compiled enumeration of one shoe under one upcard.

Every value is E[payoff, and the dealer has no natural] for a bet of 1. That keeps the sums
linear: the player draws with plain probabilities, as if the hole card came last.

`depletion` is 1 for a real shoe and 0 for the infinite one, whose cards are put back.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.dealer import FIVE_CARDS, LOWEST_TOTAL, OUTCOMES, Graph
from upcard.exact.hands import BUST, Hands
from upcard.jit import kernel

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: Values this close are equal.
TIE = 1e-12
RANKS = 10
ACE_RANK, TEN_RANK = 0, 9
#: The dealer is evaluated for this many removals at once, as the innermost, vectorised loop.
LANES = 64
MAX_DRAWS = 22
MAX_EXTRAS = 5

#: The rows of a result. STAND is NaN for a hand that cannot be held.
CHANCE, NATURAL, STAND, HIT, ONE_CARD = range(5)
FIELDS = 5
#: What a policy says of a hand.
STANDS, HITS, CHOOSES = 0, 1, 2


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


@kernel
def _dealer_outcomes(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    removals: NDArray[np.int32],
    pair: int,
    outcomes: Floats,
) -> None:
    """Fill `outcomes[pair cards, hand]` for each removal (hand, further cards of rank `pair`)."""
    left = np.zeros((RANKS, LANES))
    size = np.zeros(LANES)
    per_card = np.empty((MAX_DRAWS, LANES))
    # A live hand's chance in one order, divided by the number of cards that remain to draw from.
    path = np.empty((len(graph.live), LANES))
    ended = np.empty((OUTCOMES, LANES))
    for start in range(0, len(removals), LANES):
        used = min(LANES, len(removals) - start)
        for lane in range(used):
            hand, further = removals[start + lane, 0], removals[start + lane, 1]
            for rank in range(RANKS):
                left[rank, lane] = deal.shoe[rank] - deal.depletion * hands.counts[hand, rank]
            left[pair, lane] -= deal.depletion * further
            size[lane] = deal.size - deal.depletion * (hands.cards[hand] + further)
        for draws in range(graph.live[-1, 3] + 1):
            for lane in range(LANES):
                per_card[draws, lane] = 1.0 / max(size[lane] - deal.depletion * draws, 1.0)
        for lane in range(LANES):
            path[0, lane] = per_card[0, lane]
        for node in range(1, len(graph.live)):
            parent, rank, draws = graph.live[node, 0], graph.live[node, 1], graph.live[node, 3]
            gone = deal.depletion * graph.live[node, 2]
            for lane in range(LANES):
                share = (left[rank, lane] - gone) * per_card[draws, lane]
                path[node, lane] = path[parent, lane] * share
        ended.fill(0.0)
        for end in range(len(graph.ends)):
            outcome, rank = graph.ends[end, 0], graph.ends[end, 1]
            gone = deal.depletion * graph.ends[end, 2]
            first, second = graph.end_parents[end, 0], graph.end_parents[end, 1]
            third, fourth = graph.end_parents[end, 2], graph.end_parents[end, 3]
            first_orders, second_orders = graph.end_orders[end, 0], graph.end_orders[end, 1]
            third_orders, fourth_orders = graph.end_orders[end, 2], graph.end_orders[end, 3]
            for lane in range(LANES):
                ended[outcome, lane] += (left[rank, lane] - gone) * (
                    first_orders * path[first, lane]
                    + second_orders * path[second, lane]
                    + third_orders * path[third, lane]
                    + fourth_orders * path[fourth, lane]
                )
        for lane in range(used):
            hand, further = removals[start + lane, 0], removals[start + lane, 1]
            for outcome in range(OUTCOMES):
                outcomes[further, hand, outcome] = ended[outcome, lane]


@kernel
def _can_hold(hands: Hands, deal: Deal, hand: int) -> bool:
    for rank in range(RANKS):
        held = hands.counts[hand, rank]
        if held > 0 and deal.shoe[rank] <= deal.depletion * (held - 1):
            return False
    return bool(hands.cards[hand] <= deal.winning_cards)


@kernel
def _value_hands(
    hands: Hands,
    deal: Deal,
    order: NDArray[np.int32],
    pair: int,
    removed: int,
    ends: NDArray[np.int32],
    outcomes: Floats,
    policy: NDArray[np.int8],
    values: Floats,
) -> None:
    """Backward induction over the hands in `order`, with `removed` more cards of rank `pair` gone.

    `ends[hand]` locates the dealer's outcomes for that hand in `outcomes`, or is -1 if the hand
    never stands. CHOOSES in the policy is replaced by the better of hitting and standing.
    """
    for hand in order:
        size = max(deal.size - deal.depletion * (hands.cards[hand] + removed), 1.0)
        natural = 0.0
        if deal.natural_rank >= 0:
            gone = hands.counts[hand, deal.natural_rank] + removed * (deal.natural_rank == pair)
            natural = (deal.shoe[deal.natural_rank] - deal.depletion * gone) / size
        stand = 1.0 - natural
        if hands.cards[hand] == deal.winning_cards:
            # SQL will take the bet for every dealer natural, so winning those counts double.
            stand += 2.0 * natural * deal.beats_natural
        elif ends[hand, 0] >= 0:
            level = hands.total[hand] - LOWEST_TOTAL
            for outcome in range(max(level, 0), OUTCOMES):
                loss = 1.0 if outcome == level else 2.0
                stand -= loss * outcomes[ends[hand, 1], ends[hand, 0], outcome]
        hit = one_card = 0.0
        if policy[hand] != STANDS or hands.cards[hand] == 2 or removed == 0:
            # Start from losing every draw, then mend the draws that do not bust.
            for rank in range(RANKS):
                drawn = hands.drawn[hand, rank]
                if drawn == BUST:
                    break
                gone = hands.counts[hand, rank] + removed * (rank == pair)
                left = deal.shoe[rank] - deal.depletion * gone
                if left > 0.0 and hands.cards[hand] < deal.winning_cards:
                    lost = values[NATURAL, drawn] - 1.0
                    hit += left * (values[HIT if policy[drawn] == HITS else STAND, drawn] - lost)
                    one_card += left * (values[STAND, drawn] - lost)
            hit = hit / size + natural - 1.0
            one_card = one_card / size + natural - 1.0
        if policy[hand] == CHOOSES:
            policy[hand] = HITS if hit > stand + TIE else STANDS
        values[NATURAL, hand] = natural
        values[STAND, hand] = stand
        values[HIT, hand] = hit
        values[ONE_CARD, hand] = one_card


@kernel
def reach(hands: Hands, deal: Deal, hits: Flags, chance: Floats) -> None:
    """Fill in the chance of holding each hand, given the upcard and the hands that hit."""
    chance.fill(0.0)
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


@kernel
def solve_hands(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    policy: NDArray[np.int8],
    outcomes: Floats,
    values: Floats,
) -> float:
    """Value every unsplit hand, and give the chance that five dealer cards beat a natural.

    Fills `values[field, hand]`, settles `policy`, and leaves in `outcomes[0]` the dealer's
    outcomes for `solve_splits`.
    """
    order = np.empty(len(policy), np.int32)
    ends = np.zeros((len(policy), 2), np.int32)
    removals = np.zeros((len(policy), 2), np.int32)
    held = 0
    for hand in range(len(policy)):
        if _can_hold(hands, deal, hand):
            order[held] = removals[held, 0] = ends[hand, 0] = hand
            held += 1
        else:
            values[STAND, hand] = np.nan
    no_pair = held * 0
    _dealer_outcomes(graph, hands, deal, removals[:held], no_pair, outcomes)
    _value_hands(hands, deal, order[:held], no_pair, no_pair, ends, outcomes, policy, values)
    natural = hands.opening[ACE_RANK, TEN_RANK]
    return 0.0 if np.isnan(values[STAND, natural]) else float(outcomes[0, natural, FIVE_CARDS])


@kernel
def solve_splits(
    graph: Graph,
    hands: Hands,
    deal: Deal,
    policy: NDArray[np.int8],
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
    values = np.zeros((FIELDS, count))
    reached = np.empty(count, np.bool_)
    stands = np.empty(count, np.bool_)
    candidates = np.empty(count, np.int32)
    order = np.empty((MAX_EXTRAS, count), np.int32)
    lengths = np.zeros(MAX_EXTRAS, np.int64)
    ends = np.empty((MAX_EXTRAS, count, 2), np.int32)
    removals = np.empty((MAX_EXTRAS * count, 2), np.int32)
    known = np.empty((MAX_EXTRAS + 1, count), np.bool_)
    for pair in range(RANKS):
        if np.isnan(unsplit[STAND, hands.opening[pair, pair]]):
            continue
        plays_on = hit_split_aces or pair != ACE_RANK
        # Find the hands that the policy reaches, or that a double ends on.
        reached.fill(False)
        stands.fill(False)
        for second in range(RANKS):
            reached[hands.opening[pair, second]] = stands[hands.opening[pair, second]] = True
        found = 0
        for hand in range(count - 1, -1, -1):
            if not (reached[hand] or stands[hand]) or np.isnan(unsplit[STAND, hand]):
                continue
            candidates[found] = hand
            found += 1
            hits = reached[hand] and policy[hand] == HITS
            stands[hand] |= not hits
            doubles = hands.cards[hand] == 2
            if plays_on and (hits or doubles):
                for rank in range(RANKS):
                    if hands.drawn[hand, rank] != BUST:
                        reached[hands.drawn[hand, rank]] |= hits
                        stands[hands.drawn[hand, rank]] |= doubles
        # The dealer sees only the cards that are gone, so many removals are the same one: move
        # pair cards into the hand while it stays unbusted, and look there.
        known.fill(False)
        wanted = 0
        for extra in range(extras[pair]):
            lengths[extra] = 0
            for place in range(found - 1, -1, -1):
                hand = candidates[place]
                if deal.shoe[pair] <= deal.depletion * (hands.counts[hand, pair] + extra):
                    continue
                order[extra, lengths[extra]] = hand
                lengths[extra] += 1
                top, further = np.int32(hand), extra + 1
                while further and hands.drawn[top, pair] != BUST:
                    if hands.cards[top] == deal.winning_cards:
                        break
                    top, further = hands.drawn[top, pair], further - 1
                ends[extra, hand, 0] = top if stands[hand] else -1
                ends[extra, hand, 1] = further
                if stands[hand] and further and not known[further, top]:
                    known[further, top] = True
                    removals[wanted, 0], removals[wanted, 1] = top, further
                    wanted += 1
        _dealer_outcomes(graph, hands, deal, removals[:wanted], pair, outcomes)
        all_pair_cards = 1.0
        for extra in range(extras[pair]):
            pair_cards = deal.shoe[pair] - deal.depletion * (2 + extra)
            size = deal.size - deal.depletion * (2 + extra)
            if all_pair_cards <= 0.0 or size <= 0.0:
                break
            playing = order[extra, : lengths[extra]]
            _value_hands(
                hands, deal, playing, pair, extra + 1, ends[extra], outcomes, policy, values
            )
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
