"""A strategy chart at the terminal."""

from upcard.game.charts import CODES, COLUMNS, Chart
from upcard.support.display import Column, Table

_COLOURS = {
    "S": "black on light_goldenrod1",
    "D": "black on sky_blue1",
    "P": "black on dark_sea_green2",
    "R": "black on light_pink1",
}


def chart_table(chart: Chart, title: str) -> Table:
    columns = [Column("hand", "Hand"), *(Column(upcard, upcard) for upcard in COLUMNS)]
    rows = [{"hand": label, **row} for label, row in chart.items()]
    return Table(columns, rows, title, _legend(chart))


def print_chart(chart: Chart, title: str, footer: str) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, markup=False, soft_wrap=True)
    width = max(map(len, chart)) + 1
    console.print(title, style="bold")
    kind = ""
    for label, row in chart.items():
        if kind != (kind := label.split()[0]):
            heads = "".join(f" {upcard:<3}" for upcard in COLUMNS)
            console.print(f"\n{'':{width}}{heads}".rstrip(), style="bold")
        cells = ((f" {code:<3}", _COLOURS.get(code[0], "")) for code in row.values())
        console.print(Text.assemble(label.ljust(width), *cells))
    console.print(f"\n{_legend(chart)}", style="dim", soft_wrap=False)
    console.print(footer)


def _legend(chart: Chart) -> str:
    used = {code for row in chart.values() for code in row.values()}
    return "; ".join(f"{code} {', else '.join(CODES[code])}" for code in CODES if code in used)
