"""What the kernels work on. Most of it is in two records, so that a kernel has few pointers."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import FACES, SUITS
from upcard.game.systems import COUNT_LIMIT
from upcard.simulation.options import MAX_SPOTS
from upcard.support.kernel_arguments import by_reference

#: The number of shoes that are played side by side. Their cards lie interleaved, so this is also
#: how far it is from one card of a shoe to the next.
SHOES = 128
MOST_CARDS = 100 * 52
#: More cards than a round can look at: 22 for the dealer, and for every hand after splits.
ROUND_CARDS = 22 * (1 + 2 * MAX_SPOTS * 4)
#: The kinds of card that a game may tell apart.
KINDS = len(FACES) * len(SUITS)
#: A card of the shoe is below this: its face, plus a step for each suit where suits matter.
CARD_CODES = 64
#: A card lies in the low bits of a word. The rest is the count's key once that card is seen.
CARD_BITS = 8
#: A hand's finished states, from its splits and its insurance, are packed into one word.
FINISHED_BITS = 12
DEALER_STATES = 256
#: How many count keys have their row looked up, not worked out.
TABULATED_KEYS = 2**17

#: The first states of the player's hand: an empty place, a pair that is to be split, a bet on
#: insurance, and two cards that are to be thrown in. Finished hands follow, and a state is odd if
#: its payoff waits for the dealer's draws.
NO_HAND, SPLITS, INSURED, ZAPS = range(4)

#: For the state of a pair: the first hand of a split and those split off, before they have any
#: card, and the same pair where it may not be split.
PAIR = np.dtype([("first", "u2"), ("split_off", "u2"), ("unsplit", "u2")])


@by_reference
class PlayerTables(NamedTuple):
    """The tables whose size depends on the game."""

    #: By state and card, flattened: the state with that card added.
    with_card: NDArray[np.uint16]
    #: The state that the player's choice leads to: a finished one, one that a card is to be added
    #: to, or `SPLITS`. Its index is the sum of a `level`, a `facing` and the hand's state.
    plays: NDArray[np.uint16]
    pairs: NDArray[Any]
    #: The sum of two payoffs, each as its column of the tally.
    sums: NDArray[np.uint16]
    #: Where two hands are dealt: the values that they are swapped by. They are by upcard, hole
    #: card if it shows, whether switched, and the hand's two cards, all without suits.
    hand_values: NDArray[np.float64]


#: What follows from the upcard, and from the card that lies where a hole card would.
OPENING = np.dtype(
    [
        # What the dealer's cards that are dealt and not seen have added to a word's key.
        ("hidden", "i8"),
        # Where the chart's column starts in `PlayerTables.plays`.
        ("facing", "u4"),
        ("dealer", "u1"),
        # 1 if the dealer takes no second card until the players have acted.
        ("lacks_hole", "u1"),
        ("shown_hole", "u1"),
        ("is_insurable", "u1"),
    ],
    align=True,
)

TABLE = np.dtype(
    [
        ("size", "u4"),
        ("cut_card", "u4"),
        # How many cards leave the shoe when one is drawn: 0 if it is infinite.
        ("taken", "i2"),
        # By kind, in rising order: the card, and the cards of a full shoe up to and including it.
        ("kinds", "u4"),
        ("card", "u1", KINDS),
        ("full", "i2", KINDS),
        # The hands dealt to a spot, and to the table at its emptiest and its fullest.
        ("spot_hands", "u4"),
        ("fewest_dealt", "u4"),
        ("most_dealt", "u4"),
        # At its fullest, the player's own are from this place up to that one.
        ("first_own", "u4"),
        ("after_own", "u4"),
        ("max_hands", "u4"),
        ("opening", OPENING, (CARD_CODES, CARD_CODES)),
        # By whether they come of a swap or a zap, and by two cards: their state.
        ("first_hand", "u2", (2, CARD_CODES, CARD_CODES)),
        # The player's states below this are finished.
        ("finished", "u4"),
        # How much further on `PlayerTables.plays` has the choice of surrendering early, or 0.
        ("early", "u4"),
        ("has_zap", "?"),
        # The dealer's states below this draw a card.
        ("dealer_drawing", "u1"),
        ("dealer_with_card", "u1", (DEALER_STATES, CARD_CODES)),
        ("dealer_outcome", "u1", DEALER_STATES),
        ("dealer_draws", "u1", DEALER_STATES),
        ("natural", "u1"),
        # By finished state, and by the dealer's outcome. A payoff is its column of the tally.
        ("payoff", "u2", (2**FINISHED_BITS, 16)),
        # The count. Its key is one number for the running count and the aces and cards unseen:
        # zero_key + (running count * ace_stride + aces unseen) * key_stride + cards unseen.
        ("zero_key", "i8"),
        ("key_stride", "i4"),
        # Without a side count these are 1, 0 and 0, and no ace is told. With one, a bet goes by a
        # running count that has a weight added for each ace unseen, and by a shifted true count.
        ("ace_stride", "i4"),
        ("ace_weight", "i4"),
        ("bet_shift", "f8"),
        # As they lie in a word: a fresh shoe's key, and what seeing each card adds.
        ("initial_key", "i8"),
        ("key_step", "i8", CARD_CODES),
        # A row is the count that the player goes by, less the lowest count.
        ("key_row", "u2", TABULATED_KEYS),
        ("per_unseen", "f8", MOST_CARDS + 3),
        ("rounding_below_zero", "f8"),
        ("rounding_from_zero", "f8"),
        ("top_row", "u4"),
        # By row. A level is a range of counts with the same plays, as its start in `plays`.
        ("level", "u4", 2 * COUNT_LIMIT + 1),
        ("insures", "u1", 2 * COUNT_LIMIT + 1),
        ("has_indices", "?"),
        ("ever_insures", "?"),
        # A watched round's row comes after those of all played ones. By row: the hands dealt.
        ("hands", "u1", 2 * (2 * COUNT_LIMIT + 1)),
        # How much further on each spot's own payoff is tallied; 0 with one spot.
        ("spot_rows", "u4"),
        # By the cards dealt before a round: where the tally's rows for that depth start.
        ("depth_rows", "u4", MOST_CARDS),
        ("has_depths", "?"),
        # A back-counter sits down from one row up, and leaves below another: seated, and watching.
        ("back_counts", "?"),
        ("enter_row", "u4"),
        ("stay_row", "u4", 2),
    ],
    align=True,
)


@cache
def pit_record(is_wide: bool) -> np.dtype[Any]:
    """The shoes that are played side by side. Only a count in very fine steps needs it wide."""
    word, tagged_card = ("i8", "i8") if is_wide else ("i4", "i2")
    return np.dtype(
        [
            # A position is an index of these words. Each shoe's first holds its initial key.
            ("cards", word, (1 + MOST_CARDS + ROUND_CARDS) * SHOES),
            # Each generator serves two shoes.
            ("generators", "u8", (4, SHOES // 2)),
            # By shoe: what is left of `TABLE.full`, which of those cards comes next, that card
            # with its tag above it, and the key and the position of the last card drawn.
            ("left", "i2", (KINDS, SHOES)),
            ("picks", "i2", SHOES),
            ("drawn", tagged_card, SHOES),
            ("key", word, SHOES),
            ("shuffled", "u4", SHOES),
            # From here on by lane. Each of the first `in_play` has some shoe's round in progress.
            # The positions of the last card dealt before this round, and of the last so far:
            ("start", "u4", SHOES),
            ("position", "u4", SHOES),
            ("is_watched", "u4", SHOES),
            ("hands", "u4", SHOES),
            # The upcard's position, and what follows from the dealer's two cards.
            ("upcard", "u4", SHOES),
            ("opening", OPENING, SHOES),
            # The hand in play: the positions of its first two cards, and their state.
            ("first", "u4", SHOES),
            ("second", "u4", SHOES),
            ("is_swapped", "u4", SHOES),
            ("dealt", "u4", SHOES),
            # By place: the hand's state, and in the end all its finished states.
            ("hand", "u8", (2 * MAX_SPOTS, SHOES)),
            ("dealer", "u4", SHOES),
            ("lacks_hole", "u4", SHOES),
            ("needs_dealer", "u4", SHOES),
            ("draws_on", "u4", SHOES),
            ("draws", "u4", SHOES),
            ("outcome", "u4", SHOES),
            # Where the round goes in the tally.
            ("row", "u4", SHOES),
            ("column", "u4", SHOES),
            # The lanes that the next step applies to.
            ("queue", "u4", SHOES),
            # By kind: its card with its tag above it, less the same of the next kind.
            ("to_next_kind", tagged_card, KINDS),
            ("in_play", "u4"),
        ],
        align=True,
    )
