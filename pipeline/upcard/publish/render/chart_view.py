"""A chart as a page shows it: panels of short rows, and the values behind each cell."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from upcard.game.chart_rows import KINDS, SUITINGS, ChartRow
from upcard.game.charts import ACTIONS, Chart
from upcard.support.display import Row, card_label, show
from upcard.support.languages import message

_TITLES = {"hard": message("Hard totals"), "soft": message("Soft totals"), "pair": message("Pairs")}
_VALUE_STYLE = ".6f"


class Line(NamedTuple):
    label: str
    #: What stands at its left: `16`, or `8,8`.
    head: str
    #: The two cards of a soft total, such as `A,7`, or those of a possible bonus, such as `6-8`.
    cards: str
    #: `suited`, `spades` or nothing.
    suiting: str
    min_cards: int
    codes: dict[str, str]


class Panel(NamedTuple):
    title: str
    #: The hands that it is for, such as `doubled`; nothing for those as first dealt.
    section: str
    lines: list[Line]


def panel_columns(chart: Chart) -> list[list[Panel]]:
    """For each section, hard totals on the left; soft totals and pairs on the right."""
    lines: dict[str, dict[str, list[Line]]] = defaultdict(lambda: {kind: [] for kind in _TITLES})
    for label, codes in chart.items():
        row = ChartRow.parse(label)
        kind = KINDS[row.kind]
        head = f"{row.head},{row.head}" if row.pair else row.head
        # Two aces are a pair, and an ace with a ten is a natural.
        has_two_cards = row.min_cards == 2 and not row.doubles and 12 < row.number < 21
        cards = f"A,{row.number - 11}" if kind == "soft" and has_two_cards else row.pattern
        line = Line(label, head, cards, SUITINGS[row.suiting], row.min_cards, codes)
        lines[row.section][kind].append(line)
    return [
        [Panel(_TITLES[kind], section, by_kind[kind]) for kind in kinds if by_kind[kind]]
        for section, by_kind in lines.items()
        for kinds in (("hard",), ("soft", "pair"))
    ]


def height_in_lines(columns: Sequence[Sequence[Panel]], abreast: int = 2) -> int:
    """Rows, with two for each panel's title and upcards, when so many columns stand abreast."""
    heights = [sum(len(panel.lines) + 2 for panel in column) for column in columns]
    return sum(max(heights[at : at + abreast]) for at in range(0, len(heights), abreast))


def column_head(column: str) -> str:
    """A column's name in three letters at most. A dealer's soft total shows as its cards."""
    kind, _, total = column.rpartition(" ")
    return f"A{card_label(int(total) - 11)}" if kind == "soft" else total


def explanations(cell_values: Sequence[Row]) -> dict[str, dict[str, object]]:
    """By `label/upcard`: each action's value, best first, and what the second best costs."""
    cells = defaultdict(list)
    for row in cell_values:
        cells[f"{row['label']}/{card_label(row['upcard'])}"].append(row)
    return {cell: _explanation(rows) for cell, rows in cells.items()}


def _explanation(rows: Sequence[Row]) -> dict[str, object]:
    ranked = sorted(rows, key=lambda row: (-round(row["ev"], 12), ACTIONS.index(row["action"])))
    return {
        "values": [(row["action"], show(row["ev"], f"+{_VALUE_STYLE}")) for row in ranked],
        "cost": show(ranked[0]["ev"] - ranked[1]["ev"], _VALUE_STYLE) if ranked[1:] else None,
        "longer": any(row["counts_longer_hands"] for row in rows),
    }


def wrap(text: str, width: int) -> list[str]:
    """Lines for an SVG, which wraps nothing itself. A Chinese character counts as two."""
    lines = [""]
    for character in text:
        lines[-1] += character
        if sum(2 if east_asian_width(each) in "WF" else 1 for each in lines[-1]) > width:
            line = lines.pop()
            kept, _, carried = line.rpartition(" ")
            lines += [kept, carried] if kept else [line[:-1], character]
    return lines
