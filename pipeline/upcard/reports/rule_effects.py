"""What each rule is worth, across the grid."""

from collections.abc import Iterator

from upcard.config import Config
from upcard.database import Database
from upcard.languages import message
from upcard.render.page import Page, pivot
from upcard.rules import Rules

LISTED = 12
#: The plot shows the changes whose worth depends most on the number of decks.
PLOTTED = 5

_SHOE = "coalesce(decks || 'D', 'INF')"


def pages(config: Config, database: Database) -> Iterator[Page]:
    if config.grid is None or "rule_effects" not in database.tables:
        return
    shoes = database.rows(
        f"""select {_SHOE} as shoe, game, ev, -ev as edge, -ev_chart as chart_edge from games
        where game in (select base_game from rule_effects) order by decks nulls last"""
    )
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
        "base": usual["game"].partition(" ")[2],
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
