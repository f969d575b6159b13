"""The featured games: the tables of each, and its report."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from upcard.exact.best_chart import usual_chart
from upcard.exact.rounds import values_by_shoe
from upcard.exact.solver import Solver
from upcard.game.charts import ACTIONS
from upcard.game.game import Game
from upcard.game.grid import AXES
from upcard.game.habits import HABITS
from upcard.game.presets import BY_FAMILY
from upcard.game.rules import Rules
from upcard.publish.config import Config, FeaturedGame
from upcard.publish.reading import BY_COLUMN, LABEL, chart_of, edge_of, game_rows
from upcard.publish.render.page import Page, pivot
from upcard.publish.step import Step
from upcard.publish.subjects.grid import GRID_TABLES
from upcard.publish.subjects.par import par_context
from upcard.support.languages import ENGLISH, message
from upcard.warehouse.database import Database
from upcard.warehouse.models import SaveRaw, Tables

DETAILS = (
    "chart_values",
    "chart_margins",
    "chart_exceptions",
    "dealer_outcomes",
    "hand_values",
    "insurance_values",
    "upcard_values",
)
SWITCHING = ("switch_values", "switch_shortcuts")


#: How many of the closest calls, and of the richest exceptions, a report shows unfolded.
LISTED = 15

#: How many games of its family a report lists.
MOST_OF_FAMILY = 200


def steps(config: Config) -> Iterator[Step]:
    for game in config.games:
        in_grid = config.grid and game.rules in config.grid
        tables = DETAILS if in_grid else GRID_TABLES + DETAILS
        yield Step.of_game("", "Solving", _solve, game.rules, tables)
    if config.games:
        featured = [
            {"slug": game.slug, "title": game.title[ENGLISH.code], "game": str(game.rules)}
            for game in config.games
        ]
        yield Step("featured", "Listing the featured games", partial(_list, featured))


def _list(featured: list[dict[str, str]], _save_raw: SaveRaw) -> Tables:
    return {"featured_games": pa.Table.from_pylist(featured)}


def _solve(rules: Rules, tables: tuple[str, ...], save_raw: SaveRaw) -> Tables:
    with Solver([Game(rules)], save=save_raw, charts=[usual_chart(rules)]) as solver:
        solver.check("edges_equal_the_engines", "hit_values_are_means")
        tables += SWITCHING if rules.switch else ()
        return {**solver.published(*tables), "habit_prices": _habit_prices(solver)}


def _habit_prices(solver: Solver) -> pa.Table:
    [game], [(ev_chart,)] = solver.games, solver.rows("select ev_chart from games")
    chart = usual_chart(game.rules).chart()
    evs = values_by_shoe([game], [habit.applied_to(chart, game.rules) for habit in HABITS])[:, 0]
    return pa.Table.from_pylist(
        [
            {"game": str(game.rules), "habit": habit.name, "ev": ev, "cost": ev_chart - ev}
            for habit, ev in zip(HABITS, evs.tolist(), strict=True)
        ]
    )


def pages(config: Config, database: Database) -> Iterator[Page]:
    if not config.games:
        return
    contexts = [_context(game, database) for game in config.games]
    yield Page("games", "games.md", "games", message("Featured games"), context={"games": contexts})
    for game, context in zip(config.games, contexts, strict=True):
        path = f"games/{game.slug}"
        yield Page(path, "game.md", "games", "%(game)s", game_title=game.title, context=context)


def _context(game: FeaturedGame, database: Database) -> dict[str, Any]:
    rows = partial(game_rows, database, game.rules)
    dealer = rows(
        f"""from dealer_outcomes where game = $game
        order by {BY_COLUMN}, outcome = 'bust', outcome"""
    )
    hands = rows(
        f"""select *, {", ".join(f"best = '{action}' as best_{action}" for action in ACTIONS)}
        from hand_values where game = $game and cards = 2
        order by {BY_COLUMN}, starts_with(chart_row, 'pair'), is_soft,
            if(hand = 'AA', 99, total), hand, shown"""
    )
    words = {habit.name: {"title": habit.title, "meaning": habit.meaning} for habit in HABITS}
    habits = rows(
        "select *, -ev as edge from habit_prices where game = $game order by round(ev, 12), habit"
    )
    return {
        "game": game,
        "edge": edge_of(database, game.rules),
        "strategy": chart_of(database, game.rules),
        "cell_values": rows(
            f"""select {LABEL} as label, upcard, dealer, action, ev, counts_longer_hands,
                follows_chart, second_choice_gain
            from chart_values where game = $game order by all"""
        ),
        "upcards": rows(f"from upcard_values where game = $game order by {BY_COLUMN}"),
        "habits": [row | words[row["habit"]] for row in habits],
        "outcomes": list(dict.fromkeys(row["outcome"] for row in dealer)),
        "dealer": pivot(dealer, "upcard", "outcome", "probability", "probability_no_natural"),
        "hands": hands,
        "actions": [a for a in ACTIONS if any(row[f"ev_{a}"] is not None for row in hands)],
        "exceptions": rows(
            """select *, 1e6 * gain_per_round as gain_per_million from chart_exceptions
            where game = $game
            order by round(gain_per_million, 8) desc, hand, upcard, shown"""
        ),
        "close_calls": rows(
            f"""select *, {LABEL} as label from chart_margins where game = $game
            order by round(margin, 12), label, upcard, dealer limit {LISTED}"""
        ),
        "insurance": rows(
            """select min(p_natural) as p_natural, min(ev) as ev,
                case when hand = 'any' then null
                     else length(hand) - length(replace(hand, 'T', '')) end as tens
            from insurance_values where game = $game group by all order by tens nulls first"""
        ),
        "insurance_by_group": rows(
            "from insurance_values where game = $game and hand = 'any' order by dealer"
        ),
        "listed": LISTED,
        "par": par_context(game.rules, database),
        "simulated": rows("from simulated_checks where game = $game"),
        **(_of_variant(game.rules, database) if game.rules.is_variant else {}),
    }


def _of_variant(rules: Rules, database: Database) -> dict[str, Any]:
    rows = partial(game_rows, database, rules)
    found: dict[str, Any] = {
        "family": BY_FAMILY[rules.family].title if rules.family in BY_FAMILY else None,
        "steps": rows("select *, -ev as edge from variant_steps where game = $game order by step"),
        "same_family": _same_family(rules, database) if "grid_members" in database.tables else [],
    }
    if rules.switch:
        values = rows(
            """from switch_values where game = $game
            order by round(avg(ev) over (partition by hand), 12) desc, hand,
                shown = 'A', shown"""
        )
        found |= {
            "switch_values": pivot(values, "hand", "shown", "ev"),
            "switched": pivot(
                [v for v in values if v["hand"] == "AT"], "hand", "shown", "ev_switched"
            ),
            "shortcut": rows("from switch_shortcuts where game = $game")[0],
        }
    return found


def _same_family(rules: Rules, database: Database) -> list[dict[str, Any]]:
    """The games of its family in the named grids, best first, by the tokens that differ."""
    games = database.rows(
        f"""select game, -ev as edge, -ev_chart as chart_edge from games
        where family = $family and game in (select game from grid_members)
        order by round(ev_chart, 12) desc, game limit {MOST_OF_FAMILY}""",
        family=rules.family,
    )
    return [row | {"tokens": _changes(rules, Rules.parse(row["game"]))} for row in games]


def _changes(rules: Rules, other: Rules) -> str:
    """The tokens that make one game of another, with those that take a rule away."""
    ours, theirs = rules.tokens, other.tokens
    changed = (name for name in AXES if ours.get(name) != theirs.get(name))
    return " ".join(theirs.get(name) or AXES[name].removal or f"NO{ours[name]}" for name in changed)
