"""A simulated check of each featured game."""

from collections.abc import Iterator
from zlib import crc32

import pyarrow as pa

from upcard.counting.simulating import simulate
from upcard.exact.best_chart import usual_chart
from upcard.game.rules import Rules
from upcard.publish.config import Config
from upcard.publish.step import Step
from upcard.support.amounts import MAX_SEED
from upcard.warehouse.models import Models, SaveRaw, Tables


def steps(config: Config) -> Iterator[Step]:
    for game in config.games:
        # With one seed for all, similar games would see the same cards and err the same way.
        seed = (config.simulation_seed + crc32(str(game.rules).encode())) % (MAX_SEED + 1)
        inputs = (game.rules, config.simulation_rounds, seed)
        yield Step.of_game("simulate-", "Simulating", _check, *inputs)


def _check(rules: Rules, rounds: int, seed: int, _save_raw: SaveRaw) -> Tables:
    best = usual_chart(rules)
    dealt = simulate(rules, rounds=rounds, seed=seed, penetration="csm", chart=best.chart())
    tables = dealt.arrow_tables
    models = Models({**tables, "games": pa.table({"game": [str(rules)], "ev_chart": [best.ev]})})
    return {**tables, "simulated_checks": models.table("simulated_checks")}
