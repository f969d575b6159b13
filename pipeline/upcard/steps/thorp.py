"""Thorp's tables, for each featured game that asks for them."""

from collections.abc import Iterator
from functools import partial

from upcard.build.step import SaveRaw, Step, Tables
from upcard.catalog import catalog
from upcard.config import Config, slugify
from upcard.rules import Rules
from upcard.thorp.study import study


def steps(config: Config) -> Iterator[Step]:
    names = [table.name for table in catalog().values() if table.subject == "thorp"]
    for game in config.games:
        if game.thorp:
            yield Step(
                f"thorp-{slugify(str(game.rules))}",
                f"Thorp's tables for {game.rules}",
                (game.rules, names),
                partial(_solve, game.rules, names),
            )


def _solve(rules: Rules, names: list[str], _save_raw: SaveRaw) -> Tables:
    models = study([rules])
    return {name: models.table(name) for name in names}
