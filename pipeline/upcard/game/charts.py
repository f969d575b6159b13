"""A strategy chart: one code for each row and upcard."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from upcard.game.cards import UPCARDS
from upcard.support.display import card_label
from upcard.support.errors import UpcardError, quoted

#: Actions in the order that settles a tie.
ACTIONS = ("stand", "hit", "double", "split", "surrender")

#: Each code's actions, of which the player takes the first that the rules allow.
#: A pair with none allowed plays its total's row.
CODES: dict[str, tuple[str, ...]] = {
    "H": ("hit",),
    "S": ("stand",),
    "P": ("split",),
    "Dh": ("double", "hit"),
    "Ds": ("double", "stand"),
    "Rh": ("surrender", "hit"),
    "Rs": ("surrender", "stand"),
    "Rp": ("surrender", "split"),
}

HARD_ROWS = tuple(f"hard {total}" for total in range(4, 22))
SOFT_ROWS = tuple(f"soft {total}" for total in range(12, 22))
PAIR_ROWS = tuple(f"pair {card_label(card)}" for card in UPCARDS)
ROWS = HARD_ROWS + SOFT_ROWS + PAIR_ROWS
COLUMNS = tuple(card_label(card) for card in UPCARDS)
MAX_CARDS = 21


class Cell(NamedTuple):
    """A row of the `charts` table, less its game."""

    chart_row: str
    min_cards: int
    upcard: int
    code: str


class Difference(NamedTuple):
    """A cell where two charts disagree."""

    chart_row: str
    min_cards: int
    upcard: int
    code: str
    other_code: str


def row_label(chart_row: str, min_cards: int) -> str:
    """A row's name in files and JSON: `hard 14`, or `hard 14 (4+ cards)`."""
    return chart_row if min_cards <= 2 else f"{chart_row} ({min_cards}+ cards)"


def split_label(label: str) -> tuple[str, int]:
    """The chart row and least number of cards that a row's name stands for."""
    counted = re.fullmatch(r"((?:hard|soft) \d+) \((\d\d?)\+ cards\)", str(label))
    chart_row, min_cards = (counted[1], int(counted[2])) if counted else (label, 2)
    if chart_row not in ROWS or (counted and not 3 <= min_cards <= MAX_CARDS):
        raise UpcardError(
            f"{quoted(label)} is not a chart row. Rows look like 'hard 16', 'soft 18', 'pair 8'"
            " and 'hard 14 (4+ cards)'."
        )
    return chart_row, min_cards


def _row_order(label: str) -> tuple[int, int]:
    chart_row, min_cards = split_label(label)
    return ROWS.index(chart_row), min_cards


class Chart(dict[str, dict[str, str]]):
    """A whole chart, as `chart["hard 16"]["10"] == "Rh"`. Making one copies and checks it."""

    def __init__(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__()
        for label in sorted({*ROWS, *rows}, key=_row_order):
            self[label] = {column: _code(rows, label, column) for column in COLUMNS}

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[str, int, int, str]]) -> Self:
        """Make a chart from (chart_row, min_cards, upcard, code) rows."""
        rows: dict[str, dict[str, str]] = {}
        for chart_row, min_cards, upcard, code in cells:
            rows.setdefault(row_label(chart_row, min_cards), {})[card_label(upcard)] = code
        return cls(rows)

    def cells(self) -> Iterator[Cell]:
        """Every cell, row by row, with a total's rows in rising order of card count."""
        for label in sorted(self, key=_row_order):
            chart_row, min_cards = split_label(label)
            for upcard, column in zip(UPCARDS, COLUMNS, strict=True):
                yield Cell(chart_row, min_cards, upcard, self[label][column])

    def with_rows_of(self, other: "Chart") -> "Chart":
        """The same strategy, spelt out at every card count that `other` has a row for."""
        rows = dict(self)
        plays: dict[str, str] = {}
        for label in sorted({*self, *other}, key=_row_order):
            # A longer hand takes the row above, where it can only hit or stand.
            plays = self.get(label) or {key: code[-1].upper() for key, code in plays.items()}
            rows[label] = plays
        return Chart(rows)

    def differences(self, other: "Chart") -> list[Difference]:
        """The cells where `other` has another code."""
        both = zip(self.with_rows_of(other).cells(), other.with_rows_of(self).cells(), strict=True)
        return [Difference(*mine, theirs.code) for mine, theirs in both if mine != theirs]

    def to_csv(self) -> str:
        """The chart as a file that `upcard edge --chart` reads."""
        lines = [("hand", *COLUMNS), *((label, *row.values()) for label, row in self.items())]
        return "".join(",".join(line) + "\n" for line in lines)


def _code(rows: Mapping[str, Mapping[str, str]], label: str, column: str) -> str:
    code = rows.get(label, {}).get(column)
    if code is None:
        raise UpcardError(f"The chart has no play for {label} against {column}. Add one.")
    if code not in CODES:
        raise UpcardError(
            f"The chart has {quoted(code)} for {label} against {column}."
            f" Use one of {', '.join(CODES)}."
        )
    if "split" in CODES[code] and label not in PAIR_ROWS:
        raise UpcardError(
            f"The chart splits {label} against {column}, but only a pair can be split."
            " Put that play in a pair's row."
        )
    return code
