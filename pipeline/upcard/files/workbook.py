"""The rows of an Excel workbook (.xlsx), as text."""

import datetime
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from upcard.files.opening import Note, too_large, unreadable
from upcard.support.errors import UpcardError, quoted

#: How far down a sheet its header is looked for.
_HEADER_ROWS = 200


def workbook_rows(
    path: Path, max_bytes: int, note: Note, is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[int, list[str]]]:
    """The rows of the first visible sheet that has a header."""
    from openpyxl import load_workbook

    with path.open("rb") as file:
        with _reading(path):
            _check_archive(path, max_bytes)
            workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(workbook):
            visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            tables = [
                sheet
                for sheet in visible
                if any(is_header(cells) for cells in islice(_rows(path, sheet), _HEADER_ROWS))
            ]
            if len(tables) > 1:
                note(
                    f"{path} has {len(tables)} sheets with a table. Only the first,"
                    f" {quoted(tables[0].title)}, was read; to read another, move it to the front."
                )
            for sheet in (tables or visible)[:1]:
                yield from enumerate(_rows(path, sheet), 1)


def _check_archive(path: Path, max_bytes: int) -> None:
    with ZipFile(path) as archive:
        names = set(archive.namelist())
        unpacked = sum(member.file_size for member in archive.infolist())
    if "content.xml" in names:
        raise unreadable(path, "an OpenDocument (.ods) file")
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
        raise unreadable(path, "an archive or a document, not an Excel workbook")
    if unpacked > max_bytes:
        raise too_large(path, max_bytes, " when unpacked")


def _rows(path: Path, sheet: Any) -> Iterator[list[str]]:
    # Some programs record a sheet's size wrongly, which would cut rows off.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    while True:
        with _reading(path):
            chunk = list(islice(rows, _HEADER_ROWS))
        if not chunk:
            return
        yield from ([_text(value) for value in row] for row in chunk)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Hush openpyxl's warnings about styles, and turn its many kinds of error into one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UpcardError:
        raise
    except Exception as error:
        raise unreadable(path, "a damaged workbook") from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float() if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
    return str(value)
