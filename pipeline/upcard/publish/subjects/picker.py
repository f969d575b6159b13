"""The data of every game that a reader can choose, as the scripts that `static/games.js` loads.

They are scripts because a page opened from a file may fetch nothing.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product
from operator import mul
from typing import Any

from upcard.game.by_cards import Sources, rows_by_cards
from upcard.game.chart_rows import BASIC_ROWS, ChartRow, row_label
from upcard.game.charts import ACTIONS, CODES, COLUMNS, Chart, columns_of, plays_in, without
from upcard.game.grid import AXES
from upcard.game.presets import BY_FAMILY
from upcard.game.rule_book import COLUMN_AXES, late_actions
from upcard.game.rules import Rules
from upcard.publish.config import Config
from upcard.publish.notation import notation
from upcard.readers.settings import Title
from upcard.support.languages import message
from upcard.support.resources import SQL
from upcard.warehouse.database import Database

#: The most games in one file of each kind. Variants have more rows, and share fewer of them.
_MOST_GAMES = {"charts": 20_000, "values": 1_200}
_MOST_VARIANTS = {"charts": 256, "values": 16}
#: For a named grid that is of no preset's family, by a rule that it opens with.
_TITLES = {
    "hole_seen": message("Blackjack, seeing the hole card"),
    "charlie_cards": message("Blackjack with a Charlie"),
}


@dataclass(frozen=True)
class Family:
    """Games that one set of controls chooses among: a grid, or a featured game outside them all."""

    #: A `message`, a grid's name, or a featured game's title.
    title: str | Title
    #: The tokens of each rule that any of its games has, so that one of each spells a whole game.
    axes: dict[str, tuple[str, ...]]
    #: The game that it opens on.
    opening: Rules

    @cached_property
    def variants(self) -> dict[int, Rules]:
        """Its games that go beyond plain blackjack, by their places."""
        beyond = {token for token in tokens_in([self]) if Rules.of_tokens([token]).is_variant}
        games = enumerate(product(*self.axes.values()))
        return {at: Rules.of_tokens(tokens) for at, tokens in games if beyond.intersection(tokens)}

    @cached_property
    def games(self) -> list[str]:
        """Their keys. That of a plain game is just its tokens, which spares checking each."""
        return [
            str(self.variants.get(at) or " ".join(filter(None, tokens)))
            for at, tokens in enumerate(product(*self.axes.values()))
        ]

    def by_cards(self, database: Database) -> Sources:
        """Where its charts are shown by the number of cards: the row that each cell is from."""
        if len(columns_of(self.opening)) > 1:
            return {}
        sql = """select distinct chart_row, min_cards from grid_codes
            where first_game in (select first_game from grid_charts where game in $games)"""
        rows = database.rows(sql, games=self.games)
        return rows_by_cards((row_label(**row) for row in rows), self.opening)

    def part_size(self, kind: str) -> int:
        """The games in a file: those that agree on the first axes, and so have most in common."""
        most = (_MOST_VARIANTS if self.opening.is_variant else _MOST_GAMES)[kind]
        sizes = accumulate(map(len, reversed(self.axes.values())), mul, initial=1)
        return max(size for size in sizes if size <= most)


def families(config: Config) -> list[Family]:
    """The grid, the named grids, and the featured games that none of them holds."""
    found = []
    if grid := config.grid:
        opening = Rules.of_tokens(map(grid.base_token, grid.axes))
        found.append(_family(_title(opening) or message("Blackjack"), grid.axes, opening))
    for name, grid in config.grids.items():
        # Games with other columns stand apart.
        for apart in product(*(grid.axes.get(axis, ("",)) for axis in COLUMN_AXES)):
            axes = {**grid.axes, **dict(zip(COLUMN_AXES, zip(apart), strict=True))}
            opening = Rules.of_tokens(tokens[0] for tokens in axes.values())
            by_rule = (title for axis, title in _TITLES.items() if axis in opening.tokens)
            title = _title(opening) or next(by_rule, "")
            is_free = title and all(title != each.title for each in found)
            found.append(_family(title if is_free else name, axes, opening))
    alone = {g.rules: g for g in config.games if not any(g.rules in x for x in config.every_grid)}
    for rules, game in alone.items():
        axes = {name: (token,) for name, token in rules.tokens.items()}
        found.append(_family(game.title, axes, rules))
    return found


def _family(title: str | Title, axes: Mapping[str, tuple[str, ...]], opening: Rules) -> Family:
    choices = {name: (token,) for name, token in opening.tokens.items()} | dict(axes)
    return Family(title, {n: choices[n] for n in AXES if any(choices.get(n, ()))}, opening)


def _title(rules: Rules) -> str:
    return preset.title if (preset := BY_FAMILY.get(rules.family)) else ""


def tokens_in(every: list[Family]) -> list[str]:
    """The tokens that any game of these families has."""
    return sorted({token for each in every for axis in each.axes.values() for token in axis} - {""})


def chart_labels(database: Database) -> list[str]:
    """The rows that any game's chart has, in a chart's order."""
    rows = database.rows("select distinct chart_row, min_cards from grid_codes")
    return sorted((row_label(**row) for row in rows), key=ChartRow.parse)


def site_files(config: Config, database: Database) -> dict[str, str]:
    if not (every := families(config)):
        return {}
    catalogue = {
        "actions": ACTIONS,
        "families": [_entry(family, database) for family in every],
        "notation": notation(),
        "reports": {str(game.rules): game.slug for game in reversed(config.games)},
        "spellings": {token: _spelling(token) for token in tokens_in(every)},
        **_implied_rows(every, database),
    }
    files = {"static/grid.js": f"upcard.grid = {_json(catalogue)};\n"}
    for number, family in enumerate(every):
        for name, part in _parts(family, database):
            path = f"games/{number}-{name}.js"
            files[f"static/{path}"] = f"upcard.parts[{_json(path)}] = {_json(part)};\n"
    return files


def _spelling(token: str) -> str:
    """What a token adds to the name of a plain game: nothing, if it goes without saying."""
    decks, dealer, *rest = Rules.of_tokens([token]).name.split()
    return token if token in (decks, dealer) else " ".join(rest)


def _implied_rows(every: list[Family], database: Database) -> dict[str, Any]:
    """How a chart plays a row that it lacks, as `Chart.with_rows_of` has it, for comparisons."""
    rows = [ChartRow.parse(label) for label in chart_labels(database)]
    late = {token: late_actions(Rules.of_tokens([token])) for token in tokens_in(every)}
    hitting = Chart({row.label: dict.fromkeys(COLUMNS, "H") for row in BASIC_ROWS})
    return {
        # The rows that may stand in, whether the hand is longer, and its code if none does.
        "standIns": {
            row.label: (
                [each.label for each in row.stand_ins],
                row.min_cards > 2,
                plays_in(hitting, row)[COLUMNS[0]],
            )
            for row in rows
            if row not in BASIC_ROWS
        },
        # A code, the same less its first choice, and the tokens under which a longer hand has that.
        "laterCodes": {
            code: (without(code, [first]), [token for token in late if first in late[token]])
            for code, (first, *_) in CODES.items()
        },
    }


def _entry(family: Family, database: Database) -> dict[str, Any]:
    preset = BY_FAMILY.get(family.opening.family)
    return {
        "name": preset.name if preset else None,
        "axes": [
            {
                "name": name,
                "tokens": tokens,
                "opening": family.opening.tokens.get(name, ""),
            }
            for name, tokens in family.axes.items()
        ],
        "names": {at: rules.name for at, rules in family.variants.items()},
        "columns": columns_of(family.opening),
        "byCards": family.by_cards(database) or None,
        "partSizes": {kind: family.part_size(kind) for kind in _MOST_GAMES},
    }


def _parts(family: Family, database: Database) -> Iterator[tuple[str, dict[str, Any]]]:
    games = family.games
    database.rows("set variable columns = $names", names=[*columns_of(family.opening)])
    for kind in _MOST_GAMES:
        query = (SQL / "site" / f"{kind}.sql").read_text(encoding="utf-8")
        size = family.part_size(kind)
        for number, first in enumerate(range(0, len(games), size)):
            database.rows("set variable games = $games", games=games[first : first + size])
            yield f"{kind}-{number}", _labelled(database.row(query))


def _labelled(part: dict[str, Any]) -> dict[str, Any]:
    """Each row's name and fewest cards as its label."""
    rows = [(row_label(name, cards), *rest) for name, cards, *rest in part["chart_rows"]]
    return part | {"chart_rows": rows}


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
