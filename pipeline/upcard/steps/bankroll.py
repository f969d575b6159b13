"""The tables of the bankroll report."""

from collections.abc import Iterator
from functools import partial

from upcard.bankroll.tables import plan_tables, wager_tables
from upcard.build.step import Step
from upcard.config import Config


def steps(config: Config) -> Iterator[Step]:
    if "bankroll" not in config.reports:
        return
    inputs = config.simulation_rounds, config.simulation_seed
    yield Step("bankroll", "Sizing stakes and risks", inputs, partial(wager_tables, *inputs))
    yield Step("bankroll-plans", "Planning a counter's bets", inputs, partial(plan_tables, *inputs))
