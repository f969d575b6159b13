"""Reading a chart off a page in the browser, and the same chart out of the database."""

from pathlib import Path
from xml.etree import ElementTree

from upcard.game.charts import COLUMNS, EXPOSED_COLUMNS
from upcard.publish.reading import chart_of

_ROWS = "rows => rows.map(row => [row.dataset.row, [...row.querySelectorAll('td')].map(cell => cell.textContent)])"  # noqa: E501


def chart_on(page):
    rows = page.eval_on_selector_all("#chart tbody tr:not([hidden])", _ROWS)
    columns = COLUMNS if len(rows[0][1]) == len(COLUMNS) else EXPOSED_COLUMNS
    return {label: dict(zip(columns, codes, strict=True)) for label, codes in rows}


def chart_in(database, game):
    return chart_of(database, game)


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
