"""The counting tables and report of each featured game that asks for them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import polars as pl

from upcard.counting.analysis import count
from upcard.counting.removal import effects_of, rate_systems
from upcard.files.index_file import COLUMNS
from upcard.game.rules import Rules
from upcard.game.systems import SYSTEMS, System
from upcard.publish.config import Config, FeaturedGame, file_name
from upcard.publish.reading import LABEL, game_rows
from upcard.publish.render.page import Page, pivot
from upcard.publish.step import Step
from upcard.support.display import Column, Table
from upcard.support.languages import message
from upcard.tables.catalog import published
from upcard.tables.database import Database
from upcard.tables.models import SaveRaw, Tables

#: How many indices and decisions a report shows unfolded.
LISTED = 20
#: The edge is shown at counts that at least this share of rounds start on.
COMMON = 0.002

NAMES = {
    "hi-lo": message("Hi-Lo"),
    "ko": message("KO"),
    "hi-opt-i": message("Hi-Opt I"),
    "hi-opt-ii": message("Hi-Opt II"),
    "omega-ii": message("Omega II"),
    "zen": message("Zen"),
    "halves": message("Halves"),
    "ten-count": message("Ten-count"),
}


def steps(config: Config) -> Iterator[Step]:
    asked: dict[Rules, list[System]] = defaultdict(list)
    for game in config.games:
        for system in game.counting:
            asked[game.rules].append(system)
    for rules, systems in asked.items():
        inputs = (rules, tuple(dict.fromkeys(systems)))
        name = f"count-{file_name(rules)}"
        yield Step(name, f"Counting {rules}", inputs, partial(_publish, *inputs))


def _publish(rules: Rules, systems: tuple[System, ...], _save_raw: SaveRaw) -> Iterator[Tables]:
    for tables in _tables(rules, systems):
        yield dict(_as_published(rules, *each) for each in tables.items())


def _as_published(rules: Rules, name: str, frame: pl.DataFrame) -> tuple[str, pl.DataFrame]:
    table = published(name, rules.is_variant)
    if "upcard" in frame.columns and "dealer" not in frame.columns:
        heading = pl.col("upcard").cast(pl.String)
        frame = frame.with_columns(
            dealer=heading.replace("1", "A"), upcard=heading.cast(pl.Int32, strict=False)
        )
    return table.name, frame.select(column.name for column in table.columns)


def _tables(rules: Rules, systems: tuple[System, ...]) -> Iterator[dict[str, pl.DataFrame]]:
    game = pl.lit(str(rules)).alias("game")
    analyses = [count(rules, system) for system in systems]
    yield effects_of(rules)._asdict()
    yield {"counting_systems": rate_systems(rules, [*SYSTEMS.values(), *systems])}
    for counting in analyses:
        keys = game, pl.lit(counting.system.name).alias("system")
        yield {
            "counting_indices": counting.index_table.with_row_index("rank", 1).with_columns(*keys),
            "counting_edges": counting.edges.with_columns(*keys),
        }
    if ten_count := next((each for each in analyses if each.is_ten_count), None):
        yield {
            "ten_count_edges": ten_count.ratio_edges.with_columns(game),
            "ten_count_indices": ten_count.ratio_indices.with_row_index("rank", 1).with_columns(
                game
            ),
        }


def pages(config: Config, database: Database) -> Iterator[Page]:
    for game in config.games:
        if game.counting:
            yield Page(
                f"counting/{game.slug}",
                "counting.md",
                "counting",
                message("Counting: %(game)s"),
                message("Effects of removal, the systems compared, indices and the edge by count."),
                game_title=game.title,
                context=_context(game, database),
            )


def _context(game: FeaturedGame, database: Database) -> dict[str, Any]:
    def rows(sql: str) -> list[dict[str, Any]]:
        return game_rows(database, game.rules, sql)

    return {
        "game": game,
        "names": NAMES,
        "listed": LISTED,
        "effects": rows("from removal_effects where game = $game order by card"),
        "decisions": _decisions(game, database),
        "ratings": rows(
            """from counting_systems where game = $game
            order by round(betting_correlation, 12) desc, system"""
        ),
        "analyses": [_analysis(game, system, database) for system in game.counting],
    }


def _decisions(game: FeaturedGame, database: Database) -> list[dict[str, Any]]:
    """The effects on the decisions whose indices earn most under the game's first system."""
    rows = game_rows(
        database,
        game.rules,
        f"""select indices.rank, effects.*
        from (select * replace ({LABEL} as chart_row) from decision_effects) as effects
        join counting_indices as indices using (game, chart_row, dealer, decision)
        where game = $game and system = $system and rank <= $listed
        order by rank, card""",
        system=game.counting[0].name,
        listed=LISTED,
    )
    by_rank = {row["rank"]: row for row in rows}
    return [by_rank[line["rank"]] | line for line in pivot(rows, "rank", "card", "effect")]


def _analysis(game: FeaturedGame, system: System, database: Database) -> dict[str, Any]:
    rows = partial(game_rows, database, game.rules)
    indices = rows(
        "from counting_indices where game = $game and system = $system order by rank",
        system=system.name,
    )
    # Nothing is computed until a result is read, so this gives the settings alone.
    settings = count(game.rules, system)
    found = {
        "settings": settings,
        "indices": indices,
        "gain": sum(row["gain"] for row in indices),
        "file": Table([Column(key, key) for key in COLUMNS], indices).to_csv(),
        "edges": rows(
            """from counting_edges where game = $game and system = $system and frequency >= $common
            order by count""",
            common=COMMON,
            system=system.name,
        ),
    }
    if settings.is_ten_count:
        for table, order in (("ten_count_edges", "ratio"), ("ten_count_indices", "rank")):
            found[table] = rows(f"from {table} where game = $game order by {order}")
    return found
