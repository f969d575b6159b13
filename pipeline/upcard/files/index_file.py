"""Reading a file of indices, such as `upcard count --format csv` writes."""

import re
from itertools import islice
from os import PathLike

from upcard.files.headers import card_of, cell_at, tidy
from upcard.files.opening import Note, ignore
from upcard.files.row_names import rows_named
from upcard.files.sheets import read_rows
from upcard.game.cards import ACE
from upcard.game.indices import INSURANCE, Index
from upcard.support.errors import UpcardError, quoted

COLUMNS = ("chart_row", "upcard", "action", "instead_of", "index")
MAX_ROWS = 5000

_ALIASES = {"hand": "chart_row", "up": "upcard", "dealer": "upcard", "play": "action"}
_ACTIONS = {"s": "stand", "h": "hit", "d": "double", "p": "split", "r": "surrender"}


def read_indices(path: str | PathLike[str], note: Note = ignore) -> tuple[Index, ...]:
    """Read CSV or .xlsx with the columns in `COLUMNS`, in any order. Others are left aside."""
    rows = islice(read_rows(path, note=note, is_header=_is_header), MAX_ROWS + 1)
    sheet = list(rows)
    if len(sheet) > MAX_ROWS:
        raise UpcardError(f"{path} has over {MAX_ROWS:,} rows. Check that it is the right file.")
    start = next((row for row, (_, cells) in enumerate(sheet) if _is_header(cells)), None)
    if start is None:
        raise UpcardError(
            f"{path} has no header with the columns {', '.join(COLUMNS)}, once each."
            " `upcard count GAME --format csv` writes such a file."
        )
    names = _names(sheet[start][1])
    found: dict[tuple[str, int, str], tuple[int, Index]] = {}
    for line, cells in sheet[start + 1 :]:
        values = [tidy(cell_at(cells, names.index(column))) for column in COLUMNS]
        if _is_header(cells) or not any(values):
            continue
        try:
            indices = _indices(*values)
        except UpcardError as error:
            raise UpcardError(f"{path}, line {line}: {error}") from None
        for index in indices:
            key = (index.chart_row, index.upcard, index.decision)
            first_line, first = found.setdefault(key, (line, index))
            if first != index:
                raise UpcardError(
                    f"{path}, line {line}: line {first_line} already says when to"
                    f" {index.decision} there. Keep one of them."
                )
    if not found:
        note(f"{path} has a header but no indices, so the chart is played as it stands.")
    return tuple(index for _, index in found.values())


def _names(cells: list[str]) -> list[str]:
    names = [re.sub(r"[ -]", "_", tidy(cell)) for cell in cells]
    return [name if _ALIASES.get(name) in names else _ALIASES.get(name, name) for name in names]


def _is_header(cells: list[str]) -> bool:
    names = _names(cells)
    return all(names.count(column) == 1 for column in COLUMNS)


def _indices(hand: str, up: str, action: str, instead_of: str, index: str) -> list[Index]:
    """A line's index, or several where it names a range of totals."""
    chart_rows = [INSURANCE] if hand == INSURANCE else rows_named(hand, "hard")
    upcard = ACE if hand == INSURANCE and not up else card_of(up)
    if upcard is None:
        raise UpcardError(f"{quoted(up)} is not an upcard. Use A or 2 to 10.")
    whole = re.fullmatch(
        r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})?", re.sub(r"^\((.*)\)$", r"-\1", index)
    )
    if whole is None:
        raise UpcardError(f"{quoted(index)} is not an index. Use a whole count, such as -1 or 3.")
    actions = _ACTIONS.get(action, action), _ACTIONS.get(instead_of, instead_of)
    return [Index(row, upcard, *actions, int(whole[1] + whole[2])) for row in chart_rows]
