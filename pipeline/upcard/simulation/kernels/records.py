"""What the kernels work on. Each is one record, so that a kernel receives one pointer."""

from enum import IntEnum

import numpy as np

MOST_CARDS = 100 * 52
#: Room for a shoe, its discards, and the most that seven seats could draw after those.
CARD_SLOTS = 2 * MOST_CARDS + 2048
HAND_SLOTS = 1024
DEALER_SLOTS = 256
#: Counts beyond this, either way, are filed under it.
COUNT_LIMIT = 2000
#: How many count keys have their row looked up, not worked out.
TABULATED_KEYS = 2**17
#: The number of shoes that are played side by side.
ABREAST = 16

# A finished hand is its ending, plus DOUBLED if it was. Endings up to 21 are totals.
BUST, NATURAL, MANY_CARDS, SURRENDERED, DRAWING = 22, 23, 24, 25, 26
DOUBLED = 32

# A payoff's column is EVEN, plus the half bets won, plus PAID_NATURAL if a natural was paid.
EVEN, PAID_NATURAL, PAYOFF_SLOTS = 20, 40, 64


class Play(IntEnum):
    """The first three end a hand."""

    STAND = 0
    DOUBLE = 1
    SURRENDER = 2
    HIT = 3
    SPLIT = 4


GAME = np.dtype(
    [
        # The table.
        ("seats", "i8"),
        ("seat", "i8"),
        ("decks", "i8"),
        ("is_infinite", "?"),
        ("cut_card", "i8"),
        ("deck", "u1", 52),
        # The rules. Hand 0 has no cards, and card 0 leaves a hand as it is.
        ("peek", "?"),
        ("early_surrender", "?"),
        ("max_hands", "i8"),
        ("with_card", "u2", (HAND_SLOTS, 16)),
        # The same by whether the card is taken: a look-up cannot be compiled into a branch.
        ("after_play", "u2", (HAND_SLOTS, 16, 2)),
        ("split_in_two", "u2", HAND_SLOTS),
        ("without_split", "u2", HAND_SLOTS),
        ("without_surrender", "u2", HAND_SLOTS),
        # How a hand ends, by the next card in the shoe and the play.
        ("ending", "u1", (HAND_SLOTS, 16, 4)),
        ("dealer_with_card", "u1", (DEALER_SLOTS, 16)),
        ("dealer_ending", "u1", DEALER_SLOTS),
        ("dealer_draws", "u1", DEALER_SLOTS),
        ("needs_dealer", "u1", 2 * DOUBLED),
        ("half_bets_won", "i1", (2 * DOUBLED, DOUBLED)),
        # The count. Its key is one number for the running count and the cards unseen:
        # zero_key + running count * key_stride + cards unseen. Seeing a card adds its step.
        ("zero_key", "i8"),
        ("key_stride", "i8"),
        ("initial_key", "i8"),
        ("key_step", "i8", 16),
        # A row is the count that the player goes by, less the lowest count.
        ("key_row", "u2", TABULATED_KEYS),
        ("per_unseen", "f8", MOST_CARDS + 2),
        ("rounding_below_zero", "f8"),
        ("rounding_from_zero", "f8"),
        ("top_row", "i8"),
        ("insures", "u1", 2 * COUNT_LIMIT + 1),
        ("level", "u2", 2 * COUNT_LIMIT + 1),
    ],
    align=True,
)

SHOE = np.dtype(
    [
        ("generator", "u8", 4),
        # Cards before `shuffled` are in their final order; the rest, up to `end`, are not yet.
        ("shuffled", "i8"),
        ("end", "i8"),
        ("key_shuffled", "i8"),
        # Whole words, because writing single bytes slows the shuffle.
        ("cards", "u4", CARD_SLOTS),
        # The count's key once the cards before each position are seen.
        ("key", "i8", CARD_SLOTS),
    ],
    align=True,
)

#: The round in progress in each of the shoes that are played abreast.
ROUNDS = np.dtype(
    [
        ("start", "u8", ABREAST),
        ("position", "u8", ABREAST),
        ("upcard", "u4", ABREAST),
        # The upcard that the player plays against: 0, which means stand, under a natural.
        ("facing", "u4", ABREAST),
        ("hole", "u4", ABREAST),
        ("hand", "u4", ABREAST),
        ("dealer", "u4", ABREAST),
        ("play", "u4", ABREAST),
        ("ending", "u4", ABREAST),
        # Where it goes in the tally.
        ("row", "u4", ABREAST),
        ("column", "u4", ABREAST),
        # The shoes that the next step applies to.
        ("queue", "u4", ABREAST),
    ],
    align=True,
)
