"""The featured games: raw outcomes into Parquet, and the SQL models over those files."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from upcard.build.step import SaveRaw, Step, Tables
from upcard.config import Config, slugify
from upcard.exact.solver import RAW_TABLES, Solver
from upcard.languages import ENGLISH
from upcard.rules import Rules

#: The tables that the grid fills too.
SUMMARIES = ("games", "charts")
DETAILS = (
    "chart_values",
    "chart_margins",
    "chart_exceptions",
    "dealer_outcomes",
    "hand_values",
    "insurance_values",
    "upcard_values",
)


def steps(config: Config) -> Iterator[Step]:
    for game in config.games:
        in_grid = config.grid is not None and game.rules in config.grid
        tables = DETAILS if in_grid else SUMMARIES + DETAILS
        yield Step(
            slugify(str(game.rules)),
            f"Solving {game.rules}",
            (game.rules, tables),
            partial(_solve, game.rules, tables),
        )
    if config.games:
        featured = [
            {"slug": game.slug, "title": game.title[ENGLISH.code], "game": str(game.rules)}
            for game in config.games
        ]
        yield Step(
            "featured",
            "Listing the featured games",
            (featured,),
            lambda _: {"featured_games": pa.Table.from_pylist(featured)},
        )


def _solve(rules: Rules, tables: tuple[str, ...], save_raw: SaveRaw) -> Tables:
    enumerated = Solver([rules])
    raw = {name: save_raw(name, enumerated.table(name)) for name in RAW_TABLES}
    solver = Solver([rules], sources=raw)
    return {name: solver.table(name) for name in tables}
