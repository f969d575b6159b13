"""A counting report for each featured game that asks for one."""

from collections.abc import Iterator
from typing import Any

from upcard.config import Config, Game
from upcard.counting.analysis import count
from upcard.database import Database
from upcard.display import Column, Table
from upcard.languages import message
from upcard.render.page import Page, pivot
from upcard.simulation.index_file import COLUMNS
from upcard.systems import System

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


def _context(game: Game, database: Database) -> dict[str, Any]:
    def rows(sql: str) -> list[dict[str, Any]]:
        return database.rows(sql, game=str(game.rules))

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


def _decisions(game: Game, database: Database) -> list[dict[str, Any]]:
    """The effects on the decisions whose indices earn most under the game's first system."""
    rows = database.rows(
        """select indices.rank, indices.chart_row, effects.* exclude (chart_row)
        from decision_effects as effects
        join counting_indices as indices using (game, upcard, decision)
        where game = $game and system = $system and rank <= $listed
            and indices.chart_row
                = effects.chart_row || if(min_cards > 2, ' (' || min_cards || '+ cards)', '')
        order by rank, card""",
        game=str(game.rules),
        system=game.counting[0].name,
        listed=LISTED,
    )
    by_rank = {row["rank"]: row for row in rows}
    return [by_rank[line["rank"]] | line for line in pivot(rows, "rank", "card", "effect")]


def _analysis(game: Game, system: System, database: Database) -> dict[str, Any]:
    keys = {"game": str(game.rules), "system": system.name}
    indices = database.rows(
        "from counting_indices where game = $game and system = $system order by rank", **keys
    )
    # Nothing is computed until a result is read, so this gives the settings alone.
    settings = count(game.rules, system)
    found = {
        "settings": settings,
        "indices": indices,
        "gain": sum(row["gain"] for row in indices),
        "file": Table([Column(key, key) for key in COLUMNS], indices).to_csv(),
        "edges": database.rows(
            """from counting_edges where game = $game and system = $system and frequency >= $common
            order by count""",
            common=COMMON,
            **keys,
        ),
    }
    if settings.is_ten_count:
        for table, order in (("ten_count_edges", "ratio"), ("ten_count_indices", "rank")):
            sql = f"from {table} where game = $game order by {order}"
            found[table] = database.rows(sql, game=keys["game"])
    return found
