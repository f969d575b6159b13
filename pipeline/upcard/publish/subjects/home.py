"""The front page: the picker over the grid, and the way to every other report."""

from collections.abc import Iterator
from typing import Any

from upcard.game.chart_rows import row_label
from upcard.game.charts import COLUMNS, Chart
from upcard.game.grid import AXES, Grid
from upcard.game.rules import Rules
from upcard.publish.config import Config
from upcard.publish.reading import chart_of, edge_of, with_variants
from upcard.publish.render.page import Page
from upcard.support.languages import message
from upcard.tables.database import Database

EDGE_STYLE = ".4%"


def pages(config: Config, database: Database) -> Iterator[Page]:
    context: dict[str, Any] = {
        "games": [{"game": game, "edge": edge_of(database, game.rules)} for game in config.games],
        "grid_size": 0,
        "shown": None,
    }
    if config.grid:
        context |= _picker(config.grid, database)
    elif config.games:
        context["shown"] = config.games[0].rules
    if shown := context["shown"]:
        context |= {"strategy": chart_of(database, shown), "edge": edge_of(database, shown)}
    yield Page(
        "index",
        "home.md",
        "home",
        message("Exact blackjack strategy"),
        message("Strategy charts and house edges, computed exactly for the rules of your table."),
        context=context,
    )


def _games(grid: Grid) -> list[str]:
    return [str(rules) for rules in grid.games()]


def _picker(grid: Grid, database: Database) -> dict[str, Any]:
    # A rule with no axis is an axis of one choice, so that the controls spell a whole game.
    defaults = {name: (token,) for name, token in Rules().tokens.items()}
    choices = {**defaults, **grid.axes}
    games = _games(grid)
    sql = "select distinct chart_row, min_cards from charts where game in (select unnest($games))"
    rows = database.rows(with_variants(database, sql), games=games)
    labels = [row_label(**row) for row in rows]
    return {
        "shown": Rules.parse(" ".join(map(grid.base_token, grid.axes))),
        "axes": {name: choices[name] for name in AXES if name in choices},
        "titles": {name: rule.title for name, rule in AXES.items()},
        "grid_size": len(games),
        # Charlie games have rows that others lack. The page holds them all, and hides those unused.
        "every_row": Chart({label: dict.fromkeys(COLUMNS, "H") for label in labels}),
        "edge_style": EDGE_STYLE,
    }
