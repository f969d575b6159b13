"""The paper's sample space: every sequence of five cards from an infinite shoe."""

import polars as pl

RANKS = 13
CARDS_IN_HAND = 5


def all_sequences() -> pl.DataFrame:
    """All 13^5 equally likely sequences, in order. Ranks 11 to 13 are the jack, queen and king."""
    number = pl.int_range(RANKS**CARDS_IN_HAND)
    return pl.select(
        (number // RANKS ** (CARDS_IN_HAND - place) % RANKS + 1)
        .cast(pl.Int8)
        .alias(f"rank_{place}")
        for place in range(1, CARDS_IN_HAND + 1)
    )
