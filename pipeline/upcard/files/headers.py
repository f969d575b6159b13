"""Header rows, which in a chart and in a file of shoes alike name a column for each card."""

import re
from collections.abc import Sequence
from functools import lru_cache

from upcard.game.cards import CARDS, SYMBOLS, card_named
from upcard.support.text import plain

_ORNAMENT = (
    r"^# ?|^(?:vs?\.?|dealer|up(?:card)?|cards?|rank|count|n)[ _]|(?<=\w)'?s$|(?<=\d)[.,]0+$"
)
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPELT = {"sixe": 6, **{word: card for card, word in enumerate(_WORDS, 2)}}


def tidy(cell: str) -> str:
    """A cell in lower case, without what keeps it text in a spreadsheet: `'8-8`, `="8-8"`."""
    return re.sub(r"""^'|^="(.*)"$""", r"\1", plain(cell)).strip().lower()


@lru_cache(maxsize=1024)
def card_of(name: str) -> int | None:
    """The card that heads a column: `A`, `Aces`, `vs 9`, `2.0`, `10/J/Q/K`, `A (11)`."""
    parts = re.findall(r"[^ ,/()-]+", re.sub(_ORNAMENT, "", tidy(name)))
    cards = {card_named(part) or _SPELT.get(part) for part in parts}
    # "8-8" is a pair, and heads no column.
    return cards.pop() if len(cards) == 1 and len(set(parts)) == len(parts) else None


def card_columns(names: Sequence[str]) -> dict[int, int]:
    """The card of each column that has one, by the column's position."""
    return {position: card for position, name in enumerate(names) if (card := card_of(name))}


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names every card."""
    return len(cells) >= len(CARDS) and not absent_cards(cells)


def absent_cards(names: Sequence[str]) -> list[str]:
    """The cards that no column is named for."""
    named = card_columns(names).values()
    return [SYMBOLS[card - 1] for card in CARDS if card not in named]


def is_faulty_header(cells: Sequence[str]) -> bool:
    """Whether a row names most cards, but not all."""
    return 0 < len(absent_cards(cells)) <= 3


def lacking(names: Sequence[str]) -> str:
    """What is wrong with a faulty header."""
    return f"the header has no column for {', '.join(absent_cards(names))}"


def cell_at(cells: Sequence[str], position: int) -> str:
    """A row's cell. Many programs leave the empty cells off the end of a row."""
    return cells[position] if position < len(cells) else ""
