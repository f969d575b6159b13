"""Finding a chart's rows among the titles, headers and legends of a sheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from upcard.files.headers import (
    card_columns,
    card_of,
    cell_at,
    is_faulty_header,
    is_header,
    lacking,
    tidy,
)
from upcard.files.plays import play_written
from upcard.files.row_names import Section, is_row_name, section_titled
from upcard.files.sheets import Row, column_name
from upcard.game.cards import CARDS, card_named
from upcard.support.display import card_label
from upcard.support.errors import UpcardError, quoted

_NAME_COLUMN = r"(?:your |player'?s? |chart )?(?:hands?|rows?|totals?)|player"
_EXAMPLE = "hand,2,3,4,5,6,7,8,9,10,A"


class Written(NamedTuple):
    """A cell's text, and where it is."""

    text: str
    line: int
    position: int

    @property
    def place(self) -> str:
        return f"line {self.line}, {column_name(self.position)}"


class WrittenRow(NamedTuple):
    """A row of plays. An upcard has several cells where J, Q and K have their own columns."""

    section: Section
    name: Written
    plays: list[tuple[str, Written]]


def written_rows(path: Path, sheet: Sequence[Row]) -> Iterator[WrittenRow]:
    """The rows of plays, each read by the nearest header and section title above it."""
    sheet = [(line, _spread(cells)) for line, cells in sheet]
    starts = [index for index, (_, cells) in enumerate(sheet) if is_header(cells)]
    _check_headers(path, sheet, starts[0] if starts else len(sheet))
    section: Section = "hard"
    for _, cells in sheet[: starts[0]]:
        section = _title(cells) or section
    for start, end in pairwise([*starts, len(sheet)]):
        header, body = sheet[start][1], sheet[start + 1 : end]
        if len(card_columns(header)) == len(header):
            header = ["", *header]  # The names' column has no heading at all.
        upcards = card_columns(header)
        named_at = _name_position(header, body)
        section = _title(header) or section
        for line, cells in body:
            name, cells, shift = _take_name(cells, named_at, header)
            beside = [cell_at(cells, position) for position in range(named_at)]
            section = _title(cells) or _title(beside[-1:]) or section
            plays = [
                (card_label(card), Written(cell_at(cells, at), line, at + shift * (at > named_at)))
                for at, card in upcards.items()
            ]
            row = WrittenRow(section, Written(name, line, named_at), plays)
            if _is_of_the_chart(row):
                _check_width(path, line, cells, header, shift)
                yield row


def _spread(cells: list[str]) -> list[str]:
    """Part a line whose columns are set off by spaces alone."""
    words = ",".join(cells).split()
    columns = words[-len(CARDS) :]
    is_spaced = len(columns) == len(CARDS) > len(cells) and (
        is_header(columns) or all(map(play_written, columns))
    )
    return [" ".join(words[: -len(CARDS)]), *columns] if is_spaced else cells


def _check_headers(path: Path, sheet: Sequence[Row], first: int) -> None:
    for index, (line, cells) in enumerate(sheet):
        if is_faulty_header(cells):
            raise UpcardError(
                f"{path}, line {line}: {lacking(cells)}. It should be like {_EXAMPLE}."
            )
        if (
            index < first
            and sum(map(bool, map(play_written, cells))) >= len(CARDS)
            and not _is_legend(cells[0])
        ):
            raise UpcardError(
                f"{path}, line {line}: plays with no header above them."
                f" Put the dealer's upcards along the top, like {_EXAMPLE}."
            )
        if is_header(cells) and len(card_columns(cells)) >= 2 * len(CARDS):
            raise UpcardError(
                f"{path}, line {line}: tables stand side by side. Put them one below the other."
            )
    if first == len(sheet):
        raise UpcardError(f"{path} has no header row of upcards. A chart starts like {_EXAMPLE}.")


def _title(cells: Sequence[str]) -> Section | None:
    """The section that a row's first cell opens. `Split,P` is a line of a legend, and no title."""
    filled = [cell for cell in cells if cell.strip()]
    is_legend = len(filled) == 2 and play_written(filled[0]) and play_written(filled[1])
    return section_titled(filled[0]) if filled and not is_legend else None


def _name_position(header: list[str], body: Sequence[Row]) -> int:
    """The column of row names: the one that holds most, by heading and nearness if several do."""
    upcards = card_columns(header)

    def fitness(position: int) -> tuple[bool, int, int]:
        names = sum(
            is_row_name(_take_name(cells, position, header)[0], "hard") for _, cells in body
        )
        is_headed = re.fullmatch(_NAME_COLUMN, tidy(cell_at(header, position)).replace("_", " "))
        return bool(is_headed and names), names, -abs(position + 1 - min(upcards))

    named = [position for position, cell in enumerate(header) if cell.strip()]
    return max((at for at in range(named[-1] + 2) if at not in upcards), key=fitness)


def _take_name(cells: list[str], position: int, header: list[str]) -> tuple[str, list[str], int]:
    """A row's name, its cells in line with the header, and how many places they moved to be so.

    Without quotes, the comma of `A,7` parts the name into two cells.
    """
    name, following = cell_at(cells, position), cell_at(cells, position + 1)
    if card_named(name) and re.match(r"\s*(?:10|[1-9atjqk])(?![0-9a-z])", following.lower()):
        heading = cell_at(header, position + 1)
        if card_of(heading) or len(cells) > len(header):
            return f"{name},{following}", cells[: position + 1] + cells[position + 2 :], 1
        if not heading.strip():
            return f"{name},{following}", cells, 0
    return name, cells, 0


def _is_legend(first_cell: str) -> bool:
    """Whether a row that starts so explains the codes, or is a comment."""
    return bool(play_written(first_cell) or re.match(r"#|key\b|legend|codes", tidy(first_cell)))


def _is_of_the_chart(row: WrittenRow) -> bool:
    """Whether a row gives plays, even if faultily, and is not a title, a legend or a footer."""
    cells = [cell.text for _, cell in row.plays if cell.text.strip()]
    plays = sum(map(bool, map(play_written, cells)))
    if is_row_name(row.name.text, row.section):
        return bool(cells)
    if _is_legend(row.name.text):
        return False
    # A row of surrenders may have a single play.
    if row.section == "surrender" and row.name.text.strip() and "R" in map(play_written, cells):
        return True
    return plays > (0 if re.search(r"\d", row.name.text) else len(CARDS) // 2)


def _check_width(path: Path, line: int, cells: list[str], header: list[str], shift: int) -> None:
    """A play under no heading means that the row has slipped."""
    for position, cell in enumerate(cells):
        is_past = position > max(card_columns(header)) and not cell_at(header, position).strip()
        if is_past and play_written(cell):
            raise UpcardError(
                f"{path}, {Written(cell, line, position + shift).place}: {quoted(cell.strip())} is"
                " under no upcard. Give the row one play for each column of the header."
            )
