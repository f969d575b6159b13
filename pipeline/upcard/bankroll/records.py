"""Results as flat records: the JSON of the commands, and the rows of the tables."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

from upcard.bankroll.cost import PERCENTILES, Cost
from upcard.bankroll.kelly import Kelly, Staking
from upcard.bankroll.payoffs import Payoffs, Source
from upcard.bankroll.ramps import Performance
from upcard.bankroll.ruin import Ruin
from upcard.simulation.ramps import ramp_text

Record = dict[str, Any]

#: The figures whose error is null, rather than absent, when they are exact.
_SAMPLED: dict[type, Iterable[str]] = {
    Staking: ("fraction", "growth", "halving"),
    Kelly: ("fraction", "stake", "growth", "halving", "full_kelly", "zero_growth_fraction"),
    Ruin: ("sd_per_round", "bankroll", "ruin", "success", "mean_rounds", "median_rounds"),
    Performance: ("n0", "bankroll_needed", "variance", "covariance"),
    Cost: (
        *("sd", "ahead", "level", "behind", "certainty_equivalent"),
        *(f"p{percent}" for percent in PERCENTILES),
    ),
}


def error_key(name: str) -> str:
    return f"{name}_error"


def record(result: Any) -> Record:
    """A result's fields, each simulated figure followed by its standard error."""
    values: Record = {}
    for field in fields(result):
        value = getattr(result, field.name)
        if field.name == "payoffs":
            values |= describe(value)
        elif field.name == "percentiles":
            values |= {f"p{percent}": amount for percent, amount in value.items()}
        elif isinstance(value, list):
            values[field.name] = list(map(record, value))
        elif field.name == "figures":
            values |= record(value)
        elif field.name == "ramp":
            values["ramp"] = ramp_text(value)
        elif field.repr and field.name != "standard_errors":
            values[field.name] = record(value) if is_dataclass(value) else value
    errors = getattr(result, "standard_errors", {})
    sampled = {*errors, *_SAMPLED.get(type(result), ())}
    flat: Record = {}
    for name, value in values.items():
        flat |= (
            {name: value, error_key(name): errors.get(name)} if name in sampled else {name: value}
        )
    return flat


def describe(payoffs: Payoffs | None) -> Record:
    """Which bet a result is for, and how its distribution is known."""
    source = payoffs.source if payoffs else Source()
    return {
        "game": source.game,
        "ev": payoffs.ev if payoffs else None,
        "distribution": source.distribution if payoffs else None,
        "error_bound": source.error_bound if payoffs else None,
        "sample": source.sample,
        "seed": source.seed,
    }
