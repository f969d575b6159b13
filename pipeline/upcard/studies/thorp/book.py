"""The book's own game: its printed figures, and what is needed to explain them."""

from pathlib import Path

import polars as pl

from upcard.exact.solver import Solver
from upcard.game.cards import hand_name
from upcard.game.game import Game
from upcard.game.rules import Rules
from upcard.game.shoes import ONE_DECK, remove

#: The nearest reading of the rules that the appendix assumes.
BOOK_GAME = Rules.parse("1D S17 DA2 DAS SP4 NRSA NHSA PEEK NS 3:2")
#: The hard totals whose gain from hitting is printed, and the upcard that each one faces.
PRINTED_TOTALS = {12: 2, 16: 10}


def _read(name: str) -> pl.DataFrame:
    table = pl.read_csv(Path(__file__).with_name(name), infer_schema=False)
    return table.select(pl.lit(str(BOOK_GAME)).alias("game"), pl.all()).cast({"upcard": pl.Int32})


def printed_figures() -> pl.DataFrame:
    """Each printed figure, with the number of decimals that the book gives."""
    return _read("printed.csv").with_columns(
        position=pl.int_range(1, pl.len() + 1, dtype=pl.Int32),
        printed=pl.col("printed").cast(pl.Float64),
        decimals=pl.col("printed").str.split(".").list.last().str.len_chars().cast(pl.Int32),
    )


def printed_standing_numbers() -> pl.DataFrame:
    return _read("printed_standing_numbers.csv").cast({"hard": pl.Int32, "soft": pl.Int32})


def printed_footnotes() -> pl.DataFrame:
    """The standing numbers that the footnotes to table 4a give in place of the usual ones."""
    return _read("printed_footnotes.csv").with_columns(
        pl.col("footnote", "standing_number").cast(pl.Int32), pl.col("is_soft") == "true"
    )


def frozen_dealer() -> pl.DataFrame:
    """How the dealer ends, given no natural, once each two-card hand of those totals is dealt."""
    return pl.concat(
        _dealer_after(first, total - first, upcard)
        for total, upcard in PRINTED_TOTALS.items()
        for first in range(total // 2, 11)
    )


def _dealer_after(first: int, second: int, upcard: int) -> pl.DataFrame:
    return Solver([Game(BOOK_GAME, remove(ONE_DECK, (first, second)))]).frame(
        "select $hand as hand, $first as first_card, $second as second_card, upcard, outcome,"
        " probability_no_natural as probability from dealer_outcomes"
        " where upcard = $upcard and outcome != 'natural'",
        hand=hand_name((first, second)),
        first=first,
        second=second,
        upcard=upcard,
    )
