"""Reading a chart off a page in the browser, and the same chart out of the database."""

from pathlib import Path
from xml.etree import ElementTree

from upcard.game.charts import COLUMNS, Chart

_ROWS = "rows => rows.map(row => [row.dataset.row, [...row.querySelectorAll('td')].map(cell => cell.textContent)])"  # noqa: E501


def chart_on(page):
    rows = page.eval_on_selector_all("#chart tbody tr:not([hidden])", _ROWS)
    return {label: dict(zip(COLUMNS, codes, strict=True)) for label, codes in rows}


def chart_in(database, game):
    cells = database.rows("select * exclude (game) from charts where game = $game", game=game)
    return Chart.from_cells(tuple(cell.values()) for cell in cells)


def chart_drawn_in(svg):
    return {
        row.get("data-row"): dict(
            zip(COLUMNS, (text.text for text in row.iterfind("{*}g/{*}text")), strict=True)
        )
        for row in ElementTree.fromstring(svg).iterfind(".//*[@data-row]")
    }


def cell(page, label, upcard):
    return page.locator(f'#chart tr[data-row="{label}"] td').nth(COLUMNS.index(upcard))


def downloaded(page, kind):
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download the chart as {kind}").click()
    return Path(download.value.path()).read_text(encoding="utf-8")
