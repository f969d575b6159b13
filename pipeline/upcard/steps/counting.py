"""The counting tables of each featured game that asks for them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import polars as pl

from upcard.build.step import SaveRaw, Step, Tables
from upcard.config import Config, slugify
from upcard.counting.analysis import count
from upcard.counting.removal import effects_of, rate_systems
from upcard.rules import Rules
from upcard.systems import SYSTEMS, System


def steps(config: Config) -> Iterator[Step]:
    asked: dict[Rules, list[System]] = defaultdict(list)
    for game in config.games:
        for system in game.counting:
            asked[game.rules].append(system)
    for rules, systems in asked.items():
        inputs = (rules, tuple(dict.fromkeys(systems)))
        name = f"count-{slugify(str(rules))}"
        yield Step(name, f"Counting {rules}", inputs, partial(_tables, *inputs))


def _tables(rules: Rules, systems: tuple[System, ...], _save_raw: SaveRaw) -> Iterator[Tables]:
    game = pl.lit(str(rules)).alias("game")
    analyses = [count(rules, system) for system in systems]
    yield effects_of(rules)._asdict()
    yield {"counting_systems": rate_systems(rules, [*dict.fromkeys([*SYSTEMS.values(), *systems])])}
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
