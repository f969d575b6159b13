"""What a simulation came to. The tallies go to SQL, which works out every figure."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from upcard.game.penetration import CSM
from upcard.simulation.export import write_tables
from upcard.simulation.ramps import Ramp
from upcard.simulation.setup import Setup
from upcard.simulation.shards import Totals
from upcard.simulation.tables import Tables
from upcard.support.reprs import shown_by
from upcard.tables.models import Models

#: The tables of a result, and the columns that order each.
TABLES = {
    "simulations": ["simulation"],
    "simulation_counts": ["simulation", "count"],
    "simulation_payoffs": ["simulation", "count", "payoff"],
    "simulation_batches": ["simulation", "batch", "count"],
}


def raw_tables(
    setup: Setup, played: Tables, seed: int, ramp: Ramp, totals: Totals
) -> dict[str, pl.DataFrame]:
    """The tables that `sql/models/simulation` starts from."""
    facts = {
        "game": str(setup.rules),
        "seed": seed,
        "cut_card": None if setup.cut_card == CSM else setup.cut_card,
        "seats": setup.seats,
        "seat": setup.seat,
        "system": setup.system and setup.system.name,
        "count_kind": setup.system and setup.system.count_kind,
        "indices": len(setup.indices),
        "insurance": setup.insurance,
        "deck_estimation": setup.deck_estimation,
        "rounding": setup.rounding,
    }
    batches, cells, rounds = totals.rows()
    rows, columns = np.divmod(cells, len(played.payoffs))
    tables = {
        "simulation_setups": pl.DataFrame(
            [facts],
            schema_overrides={"cut_card": pl.Int64, "system": pl.String, "count_kind": pl.String},
        ),
        "simulation_ramps": pl.DataFrame({"from_count": list(ramp), "bet": list(ramp.values())}),
        "simulation_tallies": pl.DataFrame(
            {
                "batch": batches,
                "count": rows + played.counts[0],
                "payoff": played.payoffs[columns],
                "rounds": rounds,
            }
        ),
    }
    key = setup.digest(facts["system"], seed, totals.rounds, list(ramp.items()))
    return {
        name: table.select(pl.lit(key[:12]).alias("simulation"), pl.all())
        for name, table in tables.items()
    }


@shown_by("rounds", "ev", "standard_error", "win_per_round", "sd", game="_game")
@dataclass(frozen=True, eq=False)
class Simulation:
    """A simulation's figures. Each `_error` is a standard error, and NaN where there is none."""

    #: Rounds dealt, with those sat out, and rounds with a bet.
    rounds: int
    rounds_played: int
    #: The mean first bet of the rounds played.
    average_bet: float
    #: The total won over the total of first bets.
    ev: float
    standard_error: float
    #: The mean and standard deviation of a dealt round, in the ramp's units.
    win_per_round: float
    win_per_round_error: float
    sd: float
    sd_error: float
    #: The shares of played rounds that ended ahead, level and behind.
    win: float
    win_error: float
    push: float
    push_error: float
    lose: float
    lose_error: float
    #: The SQL tables, by name.
    tables: Mapping[str, pl.DataFrame] = field(repr=False)

    @classmethod
    def of(cls, raw: Mapping[str, pl.DataFrame]) -> "Simulation":
        models = Models(raw)
        tables = {name: pl.DataFrame(models.table(name)).sort(by) for name, by in TABLES.items()}
        figures: dict[str, Any] = {
            name: math.nan if value is None else value
            for name, value in tables["simulations"].row(0, named=True).items()
            if name in cls.__annotations__
        }
        return cls(**figures, tables=tables)

    @property
    def summary(self) -> dict[str, Any]:
        """What was played and what came of it: the row of the `simulations` table."""
        return self.tables["simulations"].row(0, named=True)

    @property
    def _game(self) -> str:
        return str(self.summary["game"])

    @property
    def counts(self) -> pl.DataFrame:
        """By `count`: `rounds`, `frequency`, `bet`, and per unit `ev`, `standard_error`, `sd`."""
        return self.tables["simulation_counts"].drop("simulation")

    @property
    def payoffs(self) -> pl.DataFrame:
        """The `rounds` by `count` and `payoff`, which is per unit of first bet, with insurance."""
        return self.tables["simulation_payoffs"].drop("simulation")

    @property
    def batches(self) -> pl.DataFrame:
        """By independent `batch` of whole shoes and `count`, at a bet of 1 whatever the ramp.

        The columns are `rounds`, `wins`, `pushes`, `losses`, `total_payoff` and
        `total_squared_payoff`. They give any ramp's result and its sampling error.
        """
        return self.tables["simulation_batches"].drop("simulation")

    def write(self, folder: str | PathLike[str]) -> None:
        """Write the tables in this folder, as `upcard.duckdb` and as Parquet under `data`."""
        write_tables(self.tables, self.summary["simulation"], Path(folder))
