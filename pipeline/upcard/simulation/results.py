"""What a simulation came to. The tallies go to SQL, which works out every figure."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from upcard.game import rule_book
from upcard.game.penetration import CSM
from upcard.game.ramps import Ramp, at_counts
from upcard.simulation.export import write_tables
from upcard.simulation.lookup_tables import LookupTables, Part
from upcard.simulation.options import settings_of
from upcard.simulation.setup import Setup
from upcard.simulation.shards import Totals
from upcard.support.estimate import Estimate, Estimated, error_key, estimates, negated
from upcard.support.reprs import shown_by
from upcard.warehouse.models import Models

if TYPE_CHECKING:
    import polars as pl

#: The tables of a result, and the columns that order each.
TABLES = {
    "simulations": "simulation",
    "simulation_counts": "count",
    "simulation_payoffs": "count, payoff",
    "simulation_batches": "batch, count",
}
_NULLABLE = {
    **dict.fromkeys(("cut_card", "enter", "leave"), pa.int64()),
    **dict.fromkeys(("system", "count_kind", "penetration"), pa.string()),
    **dict.fromkeys(("gain_kept", "initial_running_count"), pa.float64()),
}


@dataclass(frozen=True)
class Betting:
    """What a run is summed up by. None of it changes a card."""

    ramp: Ramp
    #: Rounds an hour, played or not.
    pace: float = 100.0
    #: Where only the top indices are played: their share of what all would gain.
    gain_kept: float | None = None


def raw_tables(
    setup: Setup, played: LookupTables, seed: int, betting: Betting, totals: Totals
) -> dict[str, pa.Table]:
    """The tables that `sql/models/simulation` starts from."""
    facts = {
        "game": str(setup.rules),
        "seed": seed,
        "cut_card": None if setup.cut_card == CSM else setup.cut_card,
        "system": setup.system and setup.system.name,
        "count_kind": setup.system and setup.system.count_kind,
        "initial_running_count": setup.initial_running_count,
        "indices": len(setup.indices),
        **settings_of(setup, setup),
        "pace": betting.pace,
        "gain_kept": betting.gain_kept,
    }
    batches, cells, rounds = totals.rows()
    parts, rows, columns = np.unravel_index(
        cells, (len(Part), len(played.counts), len(played.payoffs))
    )
    ramp, spots = betting.ramp, np.array(at_counts(setup.spots, played.counts))
    per_spot = played.payoffs[columns] / np.where(parts == Part.ROUNDS, spots[rows], 1)
    payoffs = np.ma.array(per_spot - rule_book.fee(setup.rules), mask=parts == Part.WATCHED_ROUNDS)
    tallies = {"batch": batches, "count": rows + played.counts[0], "payoff": payoffs}

    def of_parts(times: str, *wanted: Part) -> pa.Table:
        is_wanted, columns = np.isin(parts, wanted), tallies | {times: rounds}
        return pa.table({name: each[is_wanted] for name, each in columns.items()})

    typed = {name: pa.array([fact], _NULLABLE.get(name)) for name, fact in facts.items()}
    tables = {
        "simulation_setups": pa.table(typed),
        "simulation_ramps": pa.table({"from_count": list(ramp), "bet": list(ramp.values())}),
        "simulation_spots": pa.table({"count": list(played.counts), "spots": spots}),
        "simulation_tallies": of_parts("rounds", Part.ROUNDS, Part.WATCHED_ROUNDS),
        "simulation_spot_tallies": of_parts("hands", Part.SPOTS),
    }
    key = setup.digest(facts["system"], seed, totals.rounds, list(ramp.items()))[:12]
    return {
        name: table.add_column(0, "simulation", pa.repeat(key, len(table)))
        for name, table in tables.items()
    }


def batches_of(raw: Mapping[str, pa.Table]) -> "pl.DataFrame":
    """`Simulation.batches`, without the work of the other tables."""
    return Models(raw).frame(_in_order("simulation_batches"))


def _in_order(name: str) -> str:
    return f"from {name} order by {TABLES[name]}"


@shown_by("rounds", "ev", "win_per_round", "sd", game="setup.rules.name")
@dataclass(frozen=True, eq=False)
class Simulation(Estimated):
    """A simulation's figures. One that the rounds played do not define is NaN."""

    #: Rounds dealt, with those watched or sat out, and rounds with a bet.
    rounds: int
    rounds_played: int
    #: The mean first bet of the rounds played, on all spots together.
    average_bet: Estimate
    #: The total won over the total of first bets.
    ev: Estimate
    #: The mean and standard deviation of a dealt round, in the ramp's units.
    win_per_round: Estimate
    sd: Estimate
    #: The shares of played rounds that ended ahead, level and behind.
    win: Estimate
    push: Estimate
    lose: Estimate
    #: The share of rounds played, and the mean and standard deviation of one of those.
    played: Estimate
    win_per_round_played: Estimate
    sd_per_round_played: Estimate
    #: The same for an hour of rounds, played or not.
    win_per_hour: Estimate
    sd_per_hour: Estimate
    #: For bets of one unit: the variance of a spot, and the covariance of two in one round.
    variance: Estimate
    covariance: Estimate
    setup: Setup = field(repr=False)
    #: A command prints from these, and so never waits for Polars to load.
    arrow_tables: Mapping[str, pa.Table] = field(repr=False)

    @classmethod
    def of(cls, setup: Setup, raw: Mapping[str, pa.Table]) -> "Simulation":
        with Models(raw) as models:
            tables = {name: models.query(_in_order(name)) for name in TABLES}
        [summary] = tables["simulations"].to_pylist()
        row = {name: math.nan if value is None else value for name, value in summary.items()}
        row["ev_error"] = row["standard_error"]
        values = {name: row[name] for name in cls.__annotations__ if name in row}
        errors = {name: row.get(error_key(name)) for name in values}
        return cls(**estimates(values, errors), setup=setup, arrow_tables=tables)

    @cached_property
    def tables(self) -> "Mapping[str, pl.DataFrame]":
        """The SQL tables, by name."""
        import polars as pl

        return {name: pl.DataFrame(table) for name, table in self.arrow_tables.items()}

    @property
    def standard_error(self) -> float:
        return self.ev.standard_error

    @property
    def house_edge(self) -> float:
        return negated(self.ev)

    def __getattr__(self, name: str) -> float:
        """`sd_error` is `sd.standard_error`, and so on."""
        figure = vars(self).get(name.removesuffix("_error"))
        if not isinstance(figure, Estimate):
            raise AttributeError(name)
        return figure.standard_error

    @property
    def summary(self) -> dict[str, Any]:
        """What was played and what came of it: the row of the `simulations` table."""
        return self.arrow_tables["simulations"].to_pylist()[0]

    @property
    def counts(self) -> "pl.DataFrame":
        """By `count`: `rounds`, `frequency`, `bet`, and per unit `ev`, `standard_error`, `sd`."""
        return self.tables["simulation_counts"].drop("simulation")

    @property
    def payoffs(self) -> "pl.DataFrame":
        """The `rounds` by `count` and `payoff`, which is per unit of first bet, with insurance."""
        return self.tables["simulation_payoffs"].drop("simulation")

    @property
    def batches(self) -> "pl.DataFrame":
        """By independent `batch` of whole shoes and `count`, at a bet of 1 whatever the ramp.

        The columns are `rounds`, those `watched`, `spots`, `wins`, `pushes`, `losses`,
        `total_payoff`, `total_squared_payoff` and `total_spot_squares`. They give any ramp's
        result and its sampling error.
        """
        return self.tables["simulation_batches"].drop("simulation")

    def write(self, folder: str | PathLike[str]) -> None:
        """Write the tables in this folder, as `upcard.duckdb` and as Parquet under `data`."""
        write_tables(self.arrow_tables, self.summary["simulation"], Path(folder))
