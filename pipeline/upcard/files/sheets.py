"""The rows of a CSV, TSV or .xlsx file, whichever program saved it."""

from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path

from upcard.files.delimited import delimited_rows
from upcard.files.opening import MEGABYTE, Note, ignore, kind_of, rereadable, unreadable
from upcard.files.workbook import workbook_rows
from upcard.support.errors import UpcardError

MAX_BYTES = 10 * MEGABYTE

#: A line number, and the cells on that line.
Row = tuple[int, list[str]]


def read_rows(
    path: str | PathLike[str],
    *,
    max_bytes: int = MAX_BYTES,
    note: Note | None = None,
    is_header: Callable[[list[str]], bool] = any,
) -> Iterator[Row]:
    """Stream (line number, cells) for each row that is not blank.

    Cells are text as it was saved, spaces included (`cards.plain` tidies one), and rows may differ
    in length. A workbook's dates read `2024-08-08`. Of its sheets, the first is read in which
    some row passes `is_header`.
    """
    with rereadable(Path(path), max_bytes) as source:
        match kind_of(source):
            case "workbook":
                rows = workbook_rows(source, max_bytes, note or ignore, is_header)
            case "text":
                rows = delimited_rows(source, note or ignore)
            case "parquet":
                raise unreadable(source, "a Parquet file")
        is_empty = True
        for number, cells in rows:
            if any(cell.strip() for cell in cells):
                is_empty = False
                yield number, cells
    if is_empty:
        raise UpcardError(f"{path} is empty: all its rows are blank. Check that it was saved.")


def column_name(position: int) -> str:
    """A column by its number from 1 and its letter in a spreadsheet: `column 3 (C)`."""
    letters, left = "", position + 1
    while left:
        left, letter = divmod(left - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"column {position + 1} ({letters})"
