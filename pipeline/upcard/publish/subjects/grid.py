"""Every game of the grid, and what each rule is worth across it."""

from collections.abc import Iterator, Sequence
from functools import partial

import pyarrow as pa

from upcard.exact.grid import solve_grid
from upcard.game.grid import Grid
from upcard.game.rule_book import COLUMN_AXES
from upcard.game.rules import Rules
from upcard.publish.config import Config
from upcard.publish.render.page import Page, pivot
from upcard.publish.step import Step
from upcard.support.errors import UpcardError
from upcard.support.languages import message
from upcard.warehouse.database import Database
from upcard.warehouse.models import Models, SaveRaw, Tables

LISTED = 12
#: The plot shows the changes whose worth depends most on the number of decks.
PLOTTED = 5

#: What every game has. A featured game outside `[grid]` gets them from its own step.
GRID_TABLES = ("games", "grid_charts", "grid_codes", "grid_columns", "grid_values")

_SHOE = "coalesce(decks || 'D', 'INF')"


def steps(config: Config) -> Iterator[Step]:
    if grid := config.grid:
        if found := [token for axis in COLUMN_AXES for token in grid.axes.get(axis, ()) if token]:
            raise UpcardError(
                f"The charts of [grid] have a column for each upcard, so it cannot hold {found[0]}."
                " Move these games to a named grid, such as [grids.variant]."
            )
        yield Step("grid", "Solving the grid", partial(_solve, grid), _seconds(grid))
    earlier = [config.grid] if config.grid else []
    for name, grid in config.grids.items():
        featured = [game.rules for game in config.games if game.rules in grid]
        solve = partial(_named, name, grid, tuple(earlier), featured)
        yield Step(f"grid-{name}", f"Solving the grid {name}", solve, _seconds(grid))
        earlier.append(grid)


def _seconds(grid: Grid) -> float:
    """The games of a large grid share most of their work."""
    return 3 + len(grid) / 700


def _named(
    name: str, grid: Grid, earlier: Sequence[Grid], featured: Sequence[Rules], save_raw: SaveRaw
) -> Iterator[Tables]:
    games = grid.games()
    yield {"grid_members": pa.table({"grid": [name] * len(games), "game": [*map(str, games)]})}
    others = (rules for rules in games if rules not in featured)
    unsolved = [rules for rules in others if not any(rules in each for each in earlier)]
    yield from solve_grid(unsolved, GRID_TABLES, save_raw)


def _solve(grid: Grid, save_raw: SaveRaw) -> Iterator[Tables]:
    games = []
    for batch in solve_grid(grid.games(), GRID_TABLES, save_raw):
        games.append(batch["games"].select(["game", "decks", "ev"]))
        yield batch
    changes = [
        {"rule": rule, "token": token, "base_token": grid.base_token(rule)}
        for rule, tokens in grid.axes.items()
        for token in tokens
        if rule != "decks" and token != grid.base_token(rule)
    ]
    if changes:
        sources = {
            "grid_games": pa.concat_tables(games),
            "rule_changes": pa.Table.from_pylist(changes),
        }
        with Models(sources) as models:
            yield {name: models.table(name) for name in ("rule_effects", "rule_interactions")}


def pages(config: Config, database: Database) -> Iterator[Page]:
    if config.grid is None or "rule_effects" not in database.tables:
        return
    edges = f"""select {_SHOE} as shoe, name, ev, -ev as edge, -ev_chart as chart_edge from games
        where game in (select base_game from rule_effects) order by decks nulls last"""
    shoes = database.rows(edges)
    usual = next((row for row in shoes if row["shoe"] == Rules().tokens["decks"]), shoes[-1])
    effects = database.rows(
        f"""select *, {_SHOE} as shoe from rule_effects
        order by round(avg(effect) over (partition by token), 12) desc, token, decks nulls last"""
    )
    varying = database.rows(
        f"""select token from rule_effects group by token
        order by round(max(effect) - min(effect), 12) desc, token limit {PLOTTED}"""
    )
    interactions = database.rows(
        f"""from rule_interactions where {_SHOE} = $shoe and abs(interaction) > 5e-7
        order by round(abs(interaction), 12) desc, token, other_token limit {LISTED}""",
        shoe=usual["shoe"],
    )
    context = {
        "shoes": shoes,
        "usual": usual,
        "base": usual["name"].partition(" ")[2],
        "effects": effects,
        "by_decks": pivot(effects, "token", "shoe", "effect"),
        "ranges": [row for row in effects if row["shoe"] == usual["shoe"]],
        "plotted": [row["token"] for row in varying],
        "interactions": interactions,
    }
    yield Page(
        "rules",
        "rule_effects.md",
        "rules",
        message("What each rule is worth"),
        message("The price of every rule, by number of decks, and where rules interact."),
        context=context,
    )
