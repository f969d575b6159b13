"""The tables that the paper prints, kept to be compared with the exact ones."""

from pathlib import Path

import polars as pl

PRINTED = Path(__file__).with_name("printed")


def printed_counts() -> pl.DataFrame:
    """The paper's a(x,y): one row per upcard and outcome."""
    return pl.read_csv(PRINTED / "dealer_counts.csv").unpivot(
        index="upcard", variable_name="outcome", value_name="sequences"
    )


def printed_ace_hands() -> pl.DataFrame:
    """The paper's count of hands with an ace: one row per total (aces as 1) and card count."""
    return (
        pl.read_csv(PRINTED / "ace_hands.csv")
        .unpivot(index="hard_total", variable_name="cards", value_name="sequences")
        .cast({"cards": pl.Int64})
    )


def printed_in_text() -> dict[str, float]:
    """What the paper's text says of soft 21: the share of naturals, and the five-card count."""
    return pl.read_csv(PRINTED / "text.csv").row(0, named=True)
