"""A chart as a page shows it: three panels of short rows, and the values behind each cell."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from upcard.game.charts import ACTIONS, Chart, split_label
from upcard.support.display import Row, card_label, show
from upcard.support.languages import message

_TITLES = {"hard": message("Hard totals"), "soft": message("Soft totals"), "pair": message("Pairs")}
_VALUE_STYLE = ".6f"


class Line(NamedTuple):
    label: str
    #: What stands at its left: `16`, or `8,8`.
    head: str
    #: The two cards of a soft total, such as `A,7`.
    cards: str
    min_cards: int
    codes: dict[str, str]


class Panel(NamedTuple):
    title: str
    lines: list[Line]


def panel_columns(chart: Chart) -> list[list[Panel]]:
    """Hard totals on the left; soft totals and pairs on the right."""
    panels = {kind: Panel(title, []) for kind, title in _TITLES.items()}
    for label, codes in chart.items():
        chart_row, min_cards = split_label(label)
        kind, total = chart_row.split()
        head = f"{total},{total}" if kind == "pair" else total
        # Two aces are a pair, and an ace with a ten is a natural.
        has_two_cards = kind == "soft" and min_cards == 2 and 12 < int(total) < 21
        cards = f"A,{int(total) - 11}" if has_two_cards else ""
        panels[kind].lines.append(Line(label, head, cards, min_cards, codes))
    return [[panels["hard"]], [panels["soft"], panels["pair"]]]


def height_in_lines(columns: Sequence[Sequence[Panel]]) -> int:
    """The taller column's rows, with two for each panel's title and upcards."""
    return max(sum(len(panel.lines) + 2 for panel in column) for column in columns)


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
