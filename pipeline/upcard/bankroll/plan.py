"""A counter's plan: the best bet at each count for one bankroll and one table."""

import math
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from upcard.bankroll.cache import cached
from upcard.bankroll.cost import rounds_per_hour
from upcard.bankroll.counter import Counter, Progress
from upcard.bankroll.ramps import (
    Performance,
    Stakes,
    boldest_bets,
    chip_bets,
    ideal_bets,
    performance,
    usual_chip,
)
from upcard.bankroll.tally import Tally, jackknife_error
from upcard.counting.strategies import IndexSource
from upcard.game.as_typed import USUAL_PENETRATION
from upcard.game.rules import Rules
from upcard.game.systems import System
from upcard.support import amounts
from upcard.support.amounts import Amount, checked_seed, show_money
from upcard.support.errors import UpcardError
from upcard.support.reprs import shown_by
from upcard.support.user_cache import cache_folder

DEFAULT_ROUNDS = 100_000_000
LEAST_ROUNDS, MOST_ROUNDS = 100_000, 10**12
#: The standard errors by which a win must clear zero to be believed.
CONFIDENCE = 2

Verdict = Literal["beatable", "uncertain", "underfunded", "unbeatable"]


@dataclass(frozen=True)
class Bet:
    """One count. The first also stands for all lower counts, and each for those up to the next."""

    count: int
    frequency: float
    #: As simulated, and as smoothed for sizing the bet.
    ev: float
    smoothed_ev: float
    sd: float
    #: Zero is sitting out.
    ideal_bet: float
    bet: float
    standard_errors: dict[str, float]


@dataclass(frozen=True)
class Confirmation:
    """The ramp played on other shoes."""

    seed: int
    win_per_round: float
    #: Its distance from the predicted win, in standard errors of their difference.
    gap: float
    standard_errors: dict[str, float]


@shown_by(
    "verdict",
    "ramp",
    game="counter.rules",
    win_per_hour="rounded.win_per_hour",
    ruin="rounded.ruin",
)
@dataclass(frozen=True)
class Plan:
    """Bets by count, and what they earn and risk."""

    counter: Counter
    stakes: Stakes
    rounds: int
    seed: int
    #: Whether the simulation came from the cache.
    reused: bool
    #: "underfunded" is a game that only bets too large for this bankroll would beat.
    verdict: Verdict
    bets: list[Bet]
    #: The recommended bets, in whole chips, and the ideal ones.
    rounded: Performance
    ideal: Performance
    confirmation: Confirmation | None = None

    @property
    def ramp(self) -> dict[int, float]:
        """The recommended bets, as `simulate` takes them."""
        return _ramp(self.bets)


def plan(
    game: str | Rules,
    *,
    bankroll: Amount,
    min_bet: Amount,
    max_bet: Amount,
    system: System | str | Iterable[float] = "hi-lo",
    penetration: str | float = USUAL_PENETRATION,
    indices: IndexSource = True,
    sit_out: bool = False,
    multiplier: Amount = 1,
    chip: Amount | None = None,
    pace: Amount = 100,
    rounds: Amount = DEFAULT_ROUNDS,
    seed: int = 1,
    confirm: bool = False,
    cache: bool = True,
    cache_dir: Path | str | None = None,
    progress: Progress | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> Plan:
    """Simulate a counter at flat bets, then size a bet for each count.

    The bets are `multiplier` times Kelly, within the limits. With `confirm`, the ramp is then
    played with the next seed. The simulation is kept in `cache_dir`, so that only a new game,
    system, penetration, choice of indices, number of rounds or seed repeats it. `indices` are as in
    `simulate`: computed, `"none"`, a file or `Index` objects.
    """
    sit_out, confirm = amounts.flag(sit_out, "sit_out"), amounts.flag(confirm, "confirm")
    cache = amounts.flag(cache, "cache")
    least, most = amounts.table_limits(min_bet, max_bet)
    stakes = Stakes(
        bankroll=amounts.covering(bankroll, least),
        min_bet=least,
        max_bet=most,
        chip=usual_chip(least) if chip is None else amounts.positive_money(chip, "The chip"),
        multiplier=amounts.between(multiplier, "The multiplier", 0.001, 2),
        sit_out=sit_out,
        pace=rounds_per_hour(pace),
    )
    if stakes.chip > most:
        raise UpcardError(
            f"A chip of {show_money(stakes.chip)} is above the maximum bet. Use a smaller one."
        )
    length, seed = checked_rounds(rounds), checked_seed(seed)
    counter = Counter.parse(game, system, penetration, indices, warn)
    tally, reused = cached(
        cache_folder(cache_dir) if cache else None,
        counter.key | {"rounds": length, "seed": seed},
        lambda: counter.tally(length, seed, progress),
        warn,
    )
    made = size_bets(counter, tally, stakes, seed, reused)
    return confirmed(made, progress) if confirm else made


def checked_rounds(rounds: Amount) -> int:
    return amounts.whole(rounds, "The rounds to simulate", LEAST_ROUNDS, MOST_ROUNDS)


def size_bets(
    counter: Counter, tally: Tally, stakes: Stakes, seed: int, reused: bool = False
) -> Plan:
    """The plan for a finished simulation."""
    tally = tally.pooled
    ideal, in_chips = ideal_bets(tally, stakes), chip_bets(tally, stakes)
    rounded = performance(tally, in_chips, stakes)

    def by_count(tally: Tally) -> dict[str, np.ndarray]:
        return {
            "frequency": tally.frequency,
            "ev": tally.ev,
            "smoothed_ev": tally.smoothed_ev,
            "sd": np.sqrt(np.maximum(tally.mean_square - tally.ev**2, 0)),
            "ideal_bet": ideal_bets(tally, stakes),
        }

    found, others = by_count(tally), list(map(by_count, tally.without_each_batch))
    errors = {name: jackknife_error(np.array([rest[name] for rest in others])) for name in found}
    bets = [
        Bet(
            count=int(count),
            bet=float(in_chips[column]),
            **{name: float(values[column]) for name, values in found.items()},
            standard_errors={name: float(values[column]) for name, values in errors.items()},
        )
        for column, count in enumerate(tally.counts)
    ]
    return Plan(
        counter=counter,
        stakes=stakes,
        rounds=int(tally.rounds.sum()),
        seed=seed,
        reused=reused,
        verdict=_verdict(rounded, performance(tally, boldest_bets(tally, stakes), stakes)),
        bets=bets,
        rounded=rounded,
        ideal=performance(tally, ideal, stakes),
    )


def confirmed(made: Plan, progress: Progress | None = None) -> Plan:
    """The plan with its ramp played out on another seed. A plan that never bets needs no check."""
    if not any(made.ramp.values()):
        return made
    seed = (made.seed + 1) % 2**63
    played = made.counter.simulate(made.rounds, seed, made.ramp, progress)
    win, error = played.win_per_round, played.win_per_round_error
    spread = math.hypot(error, made.rounded.standard_errors["win_per_round"])
    gap = (win - made.rounded.win_per_round) / spread
    return replace(made, confirmation=Confirmation(seed, win, gap, {"win_per_round": error}))


def _ramp(bets: list[Bet]) -> dict[int, float]:
    ramp: dict[int, float] = {}
    for step in bets:
        if not ramp or step.bet != next(reversed(ramp.values())):
            ramp[step.count] = step.bet
    return ramp


def _verdict(recommended: Performance, boldest: Performance) -> Verdict:
    def margin(figures: Performance) -> float:
        return CONFIDENCE * figures.standard_errors.get("win_per_round", math.inf)

    if recommended.win_per_round > margin(recommended):
        return "beatable"
    if recommended.win_per_round <= 0 and boldest.win_per_round > margin(boldest):
        return "underfunded"
    return "unbeatable" if boldest.win_per_round <= -margin(boldest) else "uncertain"
