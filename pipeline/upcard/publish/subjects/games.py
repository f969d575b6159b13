"""The featured games: the tables of each, and its report."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from upcard.exact.solver import Solver
from upcard.game.charts import ACTIONS, Chart
from upcard.game.game import Game
from upcard.game.rules import Rules
from upcard.publish.config import Config, FeaturedGame, slugify
from upcard.publish.render.page import Page, pivot
from upcard.publish.step import Step
from upcard.support.languages import ENGLISH, message
from upcard.tables.database import Database
from upcard.tables.models import SaveRaw, Tables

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


#: How many of the closest calls, and of the richest exceptions, a report shows unfolded.
LISTED = 15

_UPCARD_ORDER = "upcard = 1, upcard"
_LABEL = "chart_row || if(min_cards > 2, ' (' || min_cards || '+ cards)', '')"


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
    solver = Solver([Game(rules)], save=save_raw)
    solver.check("edges_equal_the_engines", "hit_values_are_means")
    return solver.published(*tables)


def pages(config: Config, database: Database) -> Iterator[Page]:
    if not config.games:
        return
    contexts = [_context(game, database) for game in config.games]
    yield Page("games", "games.md", "games", message("Featured games"), context={"games": contexts})
    for game, context in zip(config.games, contexts, strict=True):
        path = f"games/{game.slug}"
        yield Page(path, "game.md", "games", "%(game)s", game_title=game.title, context=context)


def _context(game: FeaturedGame, database: Database) -> dict[str, Any]:
    def rows(sql: str) -> list[dict[str, Any]]:
        return database.rows(sql, game=str(game.rules))

    cells = rows("select chart_row, min_cards, upcard, code from charts where game = $game")
    dealer = rows(
        f"""from dealer_outcomes where game = $game
        order by {_UPCARD_ORDER}, outcome = 'bust', outcome"""
    )
    hands = rows(
        f"""select *, {", ".join(f"best = '{action}' as best_{action}" for action in ACTIONS)}
        from hand_values where game = $game and cards = 2
        order by {_UPCARD_ORDER}, starts_with(chart_row, 'pair'), is_soft,
            if(hand = 'AA', 99, total), hand"""
    )
    return {
        "game": game,
        "edge": rows("select ev, ev_chart from games where game = $game")[0],
        "strategy": Chart.from_cells(tuple(cell.values()) for cell in cells),
        "cell_values": rows(
            f"""select {_LABEL} as label, upcard, action, ev, counts_longer_hands
            from chart_values where game = $game order by all"""
        ),
        "upcards": rows(f"from upcard_values where game = $game order by {_UPCARD_ORDER}"),
        "outcomes": list(dict.fromkeys(row["outcome"] for row in dealer)),
        "dealer": pivot(dealer, "upcard", "outcome", "probability", "probability_no_natural"),
        "hands": hands,
        "actions": [a for a in ACTIONS if any(row[f"ev_{a}"] is not None for row in hands)],
        "exceptions": rows(
            """select *, 1e6 * gain_per_round as gain_per_million from chart_exceptions
            where game = $game order by round(gain_per_million, 8) desc, hand, upcard"""
        ),
        "close_calls": rows(
            f"""select *, {_LABEL} as label from chart_margins where game = $game
            order by round(margin, 12), label, upcard limit {LISTED}"""
        ),
        "insurance": rows(
            """select min(p_natural) as p_natural, min(ev) as ev,
                case when hand = 'any' then null
                     else length(hand) - length(replace(hand, 'T', '')) end as tens
            from insurance_values where game = $game group by all order by tens nulls first"""
        ),
        "listed": LISTED,
        "simulated": rows("from simulated_checks where game = $game")
        if "simulated_checks" in database.tables
        else [],
    }
