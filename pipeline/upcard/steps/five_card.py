"""The five-card study: the dealer's sequences into Parquet, and the SQL models over that file."""

from collections.abc import Iterator
from functools import partial

from upcard.build.step import SaveRaw, Step, Tables
from upcard.catalog import catalog
from upcard.config import Config
from upcard.five_card.rounds import ROUNDS
from upcard.five_card.sequences import all_sequences
from upcard.five_card.study import study


def steps(config: Config) -> Iterator[Step]:
    if "five-card" in config.reports:
        names = [table.name for table in catalog().values() if table.subject == "five_card"]
        inputs = (names, min(config.simulation_rounds, ROUNDS), config.simulation_seed)
        yield Step("five-card", "Solving the five-card game", inputs, partial(_solve, *inputs))


def _solve(names: list[str], rounds: int, seed: int, save_raw: SaveRaw) -> Tables:
    models = study(save_raw("sequences", all_sequences()), rounds, seed)
    return {name: models.table(name) for name in names}
