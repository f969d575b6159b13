"""Finding a chart's rows among the titles, headers and legends of a sheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from upcard.files.chart_grid import (
    Grid,
    Line,
    Written,
    absent_columns,
    column_named,
    headed_columns,
    is_header,
    panes,
)
from upcard.files.headers import ACTION, HAND, UPCARD, cell_at, columns_for, tidy
from upcard.files.plays import covers_its_row, play_written
from upcard.files.row_names import Section, is_row_name, section_titled
from upcard.game.cards import card_named
from upcard.game.chart_rows import row_label
from upcard.game.charts import COLUMNS
from upcard.support.errors import UpcardError, quoted

_EXAMPLE = "hand,2,3,4,5,6,7,8,9,10,A"
#: The headings of a chart that has one cell a line. The last two may be absent.
_LISTED = {
    "hand": HAND,
    "upcard": UPCARD,
    "play": ACTION,
    "kind": ("kind", "type", "hand type", "section", "table"),
    "cards": ("min cards",),
}


class WrittenRow(NamedTuple):
    """A row of plays. An upcard has several cells where J, Q and K have their own columns."""

    section: Section
    name: Written
    plays: list[tuple[str, Written]]


def fault(cell: Written, message: str) -> UpcardError:
    return UpcardError(f"{cell.source}, {cell.place}: {message}")


def written_rows(grid: Grid, section: Section) -> Iterator[WrittenRow]:
    """The rows of plays in a sheet, which is in this section until a title says otherwise."""
    if any(is_list_header(line.texts) for line in grid):
        yield from _listed_rows(grid, section)
    else:
        for pane in panes(grid):
            yield from _stacked_rows(pane, section)


def is_list_header(headings: Sequence[str]) -> bool:
    """Whether these head a chart that has one cell a line."""
    has_roles = {"hand", "upcard", "play"} <= columns_for(_LISTED, headings).keys()
    return has_roles and not is_header(headings)


def _listed_rows(grid: Grid, section: Section) -> Iterator[WrittenRow]:
    header: list[str] = []
    for line in grid:
        if is_list_header(line.texts):
            header = line.texts
        elif not header or sum(bool(text.strip()) for text in line.texts) == 1:
            section = _title(line.texts) or section
        else:
            columns = columns_for(_LISTED, header)
            name, line = _take_name(line, columns["hand"], header)
            cells = {role: line.at(at) for role, at in columns.items()}
            column = column_named(cells["upcard"].text)
            if "cards" in cells and cells["cards"].text.isdecimal():
                name = name._replace(text=row_label(name.text, int(cells["cards"].text)))
            kind = section_titled(cells["kind"].text) if "kind" in cells else None
            if column:
                yield WrittenRow(kind or section, name, [(column, cells["play"])])
            elif is_row_name(name.text):
                upcard = cells["upcard"]
                raise fault(upcard, f"{quoted(upcard.text)} is not an upcard. Use A or 2 to 10.")


def _stacked_rows(grid: Grid, section: Section) -> Iterator[WrittenRow]:
    """The rows of tables one below another, each read by the nearest header and title above it."""
    starts = [index for index, line in enumerate(grid) if is_header(line.texts)]
    _check_headers(grid, starts[0] if starts else len(grid))
    for line in grid[: starts[0]]:
        section = _title(line.texts) or section
    for start, end in pairwise([*starts, len(grid)]):
        header, body = grid[start].texts, grid[start + 1 : end]
        if all(map(column_named, header)):
            header = ["", *header]  # The names' column has no heading at all.
        columns = headed_columns(header)
        named_at = _name_position(header, body)
        section = next(filter(None, map(section_titled, header[: min(columns)])), section)
        for line in body:
            name, line = _take_name(line, named_at, header)
            beside = line.texts[max(named_at - 1, 0) : named_at]
            section = _title(line.texts) or _title(beside) or section
            plays = [(column, line.at(at)) for at, column in columns.items()]
            filled = [cell for _, cell in plays if cell.text.strip()]
            if len(filled) == 1 and covers_its_row(filled[0].text):
                plays = [(column, filled[0]) for column in COLUMNS]
            if _is_of_the_chart(row := WrittenRow(section, name, plays)):
                _check_width(line, header)
                yield row


def _check_headers(grid: Grid, first: int) -> None:
    for index, line in enumerate(grid):
        absent, is_row = absent_columns(line.texts), not _is_legend(line[0].text)
        place = f"{line[0].source}, line {line[0].line}"
        if 0 < len(absent) <= 3:
            raise UpcardError(
                f"{place}: the header has no column for {', '.join(absent)}."
                f" It should be like {_EXAMPLE}."
            )
        if index < first and is_row and _plays_among(line.texts) >= len(COLUMNS):
            raise UpcardError(
                f"{place}: plays with no header above them."
                f" Put the dealer's upcards along the top, like {_EXAMPLE}."
            )
    if first == len(grid):
        raise UpcardError(
            f"{grid[0][0].source} has no header row of upcards. A chart starts like {_EXAMPLE},"
            " or like hand,dealer,action if it has one cell a line."
        )


def _title(cells: Sequence[str]) -> Section | None:
    """The section that a row's first cell opens. `Split,P` is a line of a legend, and no title."""
    filled = [cell for cell in cells if cell.strip()]
    is_legend = len(filled) == _plays_among(filled) == 2
    return section_titled(filled[0]) if filled and not is_legend else None


def _name_position(header: list[str], body: Grid) -> int:
    """The column of row names: the one that holds most, by heading and nearness if several do."""
    upcards = headed_columns(header)

    def fitness(position: int) -> tuple[bool, int, int]:
        names = sum(is_row_name(_take_name(line, position, header)[0].text) for line in body)
        is_headed = columns_for({"hand": HAND}, header[position : position + 1])
        return bool(is_headed and names), names, -abs(position + 1 - min(upcards))

    named = [position for position, cell in enumerate(header) if cell.strip()]
    return max((at for at in range(named[-1] + 2) if at not in upcards), key=fitness)


def _take_name(line: Line, position: int, header: list[str]) -> tuple[Written, Line]:
    """A row's name, and its cells in line with the header.

    Without quotes, the comma of `A,7` parts the name into two cells.
    """
    name, following = line.at(position), line.at(position + 1).text
    if card_named(name.text) and re.match(r"\s*(?:10|[1-9atjqk])(?![0-9a-z])", following.lower()):
        heading, whole = cell_at(header, position + 1), f"{name.text},{following}"
        if column_named(heading) or "".join(line.texts[len(header) :]).strip():
            return name._replace(text=whole), Line(line[: position + 1] + line[position + 2 :])
        if not heading.strip():
            return name._replace(text=whole), line
    return name, line


def _plays_among(cells: Sequence[str]) -> int:
    return sum(play_written(cell) is not None for cell in cells)


def _is_legend(first_cell: str) -> bool:
    """Whether a row that starts so explains the codes, or is a comment."""
    return bool(play_written(first_cell) or re.match(r"#|key\b|legend|codes", tidy(first_cell)))


def _is_of_the_chart(row: WrittenRow) -> bool:
    """Whether a row gives plays, even if faultily, and is not a title, a legend or a footer."""
    cells = [cell.text for _, cell in row.plays if cell.text.strip()]
    if is_row_name(row.name.text, row.section):
        return bool(cells)
    if _is_legend(row.name.text):
        return False
    # A row of surrenders may have a single play.
    if row.section == "surrender" and row.name.text.strip() and "R" in map(play_written, cells):
        return True
    return _plays_among(cells) > (0 if re.search(r"\d", row.name.text) else len(COLUMNS) // 2)


def _check_width(line: Line, header: list[str]) -> None:
    """A play just past the last heading means that the row has slipped."""
    past = next(at for at in count(max(headed_columns(header))) if not cell_at(header, at).strip())
    if play_written(line.at(past).text):
        raise fault(
            line[past],
            f"{quoted(line[past].text.strip())} is under no upcard."
            " Give the row one play for each column of the header.",
        )
