"""The dealer's stage: the chance of each outcome, for each set of cards that the player removes.

The hole card comes last. That keeps all sums linear: the player draws with plain probabilities,
and a natural is one more outcome. Removals are asked for first, and then worked out LANES at once.

Where something is seen of the hole card, it comes from a *pool*: the cards left, each counted by
its likelihood. Chances here are given what is seen, and `seen_chance` is that of seeing it.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.engine.draws import BUNDLE, Graph
from upcard.engine.hands import DIGIT_BITS, DIGIT_MASK, RANKS, Floats, Numbers
from upcard.engine.lanes import LANES, aligned_rows, at_least, bit_fields, load, store
from upcard.game.dealer import BUST
from upcard.game.game import Arrays
from upcard.game.hands import BUSTED
from upcard.support.jit import inlined, inner_loop
from upcard.support.kernel_arguments import by_reference

MAX_DRAWS = 22
#: There are fewer removals than this: a hand, and up to five further cards of a pair.
REMOVALS = 2**16
#: Multiplying by this, 2^64 over the golden ratio, scatters keys over the top bits.
SCATTER = uint64(0x9E3779B97F4A7C15)

#: What stands in for an empty pool, from which nothing is drawn.
NO_POOL = 1e-9

by_reference(Arrays)

#: The rows of the working space, each LANES wide: the cards left of each rank, their sum, the
#: pool, one over the cards to draw from after each number of draws, and then the live hands.
SIZE = RANKS
POOL = SIZE + 1
PER_CARD = POOL + 1
PATHS = PER_CARD + MAX_DRAWS


@by_reference
class Deal(NamedTuple):
    """The shoe once the dealer's upcards show."""

    shoe: Floats
    size: float
    #: 1 for a real shoe, and 0 for the infinite one, whose cards are put back.
    depletion: float
    #: The rank that would give the dealer a natural, or RANKS; and 1 if one already shows.
    natural_rank: int
    shows_natural: float
    #: Whether both dealer's cards are hidden. A natural then takes an ace besides that rank.
    hides_both: bool
    #: [rank]: the likelihood of each hole card. It is empty if nothing is seen of that.
    hole: Floats


@by_reference
class Dealing(NamedTuple):
    """Where the dealer's hand is played out, once in each lane."""

    graph: Graph
    lanes: Floats
    #: [block * outcomes + outcome, lane]
    chances: Floats

    @classmethod
    def of(cls, graph: Graph, blocks: int = 1) -> Self:
        rows = blocks * (len(graph.first_bundle) - 1)
        return cls(graph, aligned_rows(PATHS + len(graph.live)), aligned_rows(rows))


@by_reference
class Outcomes(NamedTuple):
    """The dealer's outcomes for the removals asked for so far. Each has a slot."""

    #: A slot is a lane of one of its blocks.
    dealing: Dealing
    #: [slot]: the key of the cards removed.
    keys: NDArray[np.int64]
    #: A hash table of slots by key. Slot 0 is never given out, and marks a free place.
    slots: Numbers
    #: The slots that are worked out, and those given out.
    used: NDArray[np.int64]

    @classmethod
    def of(cls, graph: Graph) -> Self:
        return cls(
            dealing=Dealing.of(graph, blocks=REMOVALS // LANES),
            keys=np.empty(REMOVALS, np.int64),
            slots=np.zeros(REMOVALS, np.uint16),
            used=np.array([0, 1]),
        )


@inlined
def ask(dealer: Outcomes, key: int) -> int:
    """The slot that will hold the outcomes of a removal, after the next `fill_outcomes`."""
    place = uint64(key) * SCATTER >> uint64(48)
    while dealer.slots[place] and dealer.keys[dealer.slots[place]] != key:
        place = (place + uint64(1)) % uint64(REMOVALS)
    if not dealer.slots[place]:
        dealer.slots[place], dealer.keys[dealer.used[1]] = dealer.used[1], key
        dealer.used[1] += 1
    return dealer.slots[place]  # type: ignore[no-any-return]


@inner_loop
def fill_outcomes(dealer: Outcomes, deal: Deal) -> None:
    """Fill in every slot that has been asked for."""
    done, asked = dealer.used
    for first in range(done // LANES * LANES, asked if asked > done else 0, LANES):
        for digit in range(RANKS + 1):
            whole = deal.shoe[digit] if digit < RANKS else deal.size
            gone = bit_fields(dealer.keys, first, DIGIT_BITS * digit, DIGIT_MASK)
            store(dealer.dealing.lanes, digit, whole - deal.depletion * gone)
        draw_out(dealer.dealing, deal, first // LANES)
    dealer.used[0] = asked


@inlined
def draw_out(dealing: Dealing, deal: Deal, block: int) -> None:
    """Play out the dealer's hand in each lane, from its cards left."""
    graph, lanes, depletion = dealing.graph, dealing.lanes, deal.depletion
    live, bundles, orders = graph.live, graph.bundles, graph.orders
    store(lanes, POOL, load(lanes, SIZE) * (0.0 if len(deal.hole) else 1.0))
    for card in range(len(deal.hole)):
        store(lanes, POOL, load(lanes, POOL) + deal.hole[card] * load(lanes, card))
    for draws in range(1, live[-1, 3] + 1):
        store(lanes, PER_CARD + draws, 1.0 / at_least(load(lanes, SIZE) - depletion * draws, 1.0))
    # A path is a live hand's chance in one order, over the number of cards left to draw from.
    store(lanes, PATHS, 1.0 / at_least(load(lanes, POOL), NO_POOL))
    for node in range(uint64(1), uint64(len(live))):
        parent, rank, gone, draws = live[node, 0], live[node, 1], live[node, 2], live[node, 3]
        share = (load(lanes, rank) - depletion * gone) * load(lanes, PER_CARD + draws)
        store(lanes, PATHS + node, load(lanes, PATHS + parent) * share)
    outcomes = len(graph.first_bundle) - 1
    for outcome in range(outcomes):
        chance = 0.0 * load(lanes, SIZE)
        for end in range(*span(graph.first_bundle, outcome)):
            paths = orders[end, 0] * load(lanes, PATHS + bundles[end, 2])
            for hand in range(1, BUNDLE):
                paths = paths + orders[end, hand] * load(lanes, PATHS + bundles[end, 2 + hand])
            left = load(lanes, bundles[end, 0]) - depletion * bundles[end, 1]
            chance = chance + paths * left
        store(dealing.chances, block * outcomes + outcome, chance)


@inlined
def span(firsts: NDArray[Any], place: Any) -> tuple[Any, Any]:
    """The range that runs from one item's first to that of the next."""
    return uint64(firsts[uint64(place)]), uint64(firsts[uint64(place) + uint64(1)])


@inlined
def _left(deal: Deal, key: int, rank: int) -> float:
    return float(deal.shoe[uint64(rank)] - deal.depletion * (key >> DIGIT_BITS * rank & DIGIT_MASK))


@inlined
def _size(deal: Deal, key: int) -> float:
    return deal.size - deal.depletion * (key >> DIGIT_BITS * RANKS)


@inlined
def _pool(deal: Deal, key: int) -> float:
    pool = 0.0 if len(deal.hole) else _size(deal, key)
    for rank in range(len(deal.hole)):
        pool += deal.hole[rank] * _left(deal, key, rank)
    return pool


@inlined
def seen_chance(deal: Deal, key: int) -> float:
    """The chance that the hole card is as it is seen to be, once these cards are gone."""
    return max(_pool(deal, key), 0.0) / max(_size(deal, key), 1.0) if len(deal.hole) else 1.0


@inlined
def natural_among(deal: Deal, cards: float, aces: float, pool: float) -> float:
    """The chance of a dealer natural, given the cards left of its rank, the aces and the pool."""
    likelihood = deal.hole[uint64(deal.natural_rank)] if len(deal.hole) else 1.0
    chance = float(likelihood * cards / max(pool, NO_POOL))
    return 2 * chance * aces / max(pool - deal.depletion, 1.0) if deal.hides_both else chance


@inlined
def natural_chance(deal: Deal, key: int) -> float:
    """The chance of a dealer natural once these cards are gone."""
    if deal.natural_rank == RANKS:
        return deal.shows_natural
    aces = deal.shoe[0] - deal.depletion * (key & DIGIT_MASK)
    return natural_among(deal, _left(deal, key, deal.natural_rank), aces, _pool(deal, key))


@inlined
def busting(game: Arrays, phase: int, natural: float) -> float:
    """What a bust is worth. No card drawn changes that on average, so other values build on it."""
    lost: float = game.payoff[phase, BUSTED, BUST]
    return lost + natural * float(game.on_natural[phase, BUSTED] - lost)


@inlined
def standing(
    game: Arrays, phase: int, hand_class: int, dealer: Outcomes, slot: int, natural: float
) -> float:
    """What a finished hand is worth, against the dealer's outcomes in a slot."""
    against_bust: float = game.payoff[phase, hand_class, BUST]
    value = against_bust + natural * (game.on_natural[phase, hand_class] - against_bust)
    if game.needs_dealer[phase, hand_class]:
        outcomes = uint64(len(dealer.dealing.graph.first_bundle) - 1)
        row, lane = uint64(slot) // uint64(LANES) * outcomes, uint64(slot) % uint64(LANES)
        for outcome in range(uint64(0), outcomes):
            margin = game.payoff[phase, hand_class, outcome] - against_bust
            value += margin * dealer.dealing.chances[row + outcome, lane]
    return float(value)
