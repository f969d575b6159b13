"""The best bet at each count, and what a ramp of bets earns and risks."""

import math
from dataclasses import dataclass

import numpy as np

from upcard.bankroll.diffusion import Diffusion
from upcard.bankroll.exponents import Floats
from upcard.bankroll.tally import Tally, jackknife_error

CHIPS = (0.25, 0.5, 1, 5, 25, 100, 500, 1000, 5000)


@dataclass(frozen=True)
class Stakes:
    """The player's money, and the table's limits."""

    bankroll: float
    min_bet: float
    max_bet: float
    chip: float
    #: The share of the Kelly stake to bet.
    multiplier: float
    sit_out: bool
    pace: float

    @property
    def risk_tolerance(self) -> float:
        return self.multiplier * self.bankroll


@dataclass(frozen=True)
class Performance:
    """What one ramp earns and risks. Rounds sat out count as rounds."""

    average_bet: float
    #: The share of rounds that get a bet.
    played: float
    win_per_round: float
    sd_per_round: float
    win_per_hour: float
    sd_per_hour: float
    #: The rounds after which the expected win is one standard deviation; infinite with no win.
    n0: float
    score: float
    #: The sure win a round that the player values as much as playing.
    certainty_equivalent: float
    #: The lifetime risk with these bets never resized.
    ruin: float
    #: By the name of the figure.
    standard_errors: dict[str, float]


def usual_chip(min_bet: float) -> float:
    """The largest casino chip that makes up the minimum, or else the minimum itself."""
    return float(max((chip for chip in CHIPS if min_bet % chip == 0), default=min_bet))


def ideal_bets(tally: Tally, stakes: Stakes) -> Floats:
    """The bets within the limits that maximise the certainty equivalent."""
    return _within_limits(_kelly_bets(tally, stakes), tally, stakes)


def chip_bets(tally: Tally, stakes: Stakes) -> Floats:
    """The same in whole chips. A limit that is no multiple of the chip may be bet as it is."""
    wanted = np.clip(_kelly_bets(tally, stakes), stakes.min_bet, stakes.max_bet)
    lower, upper = (
        np.clip(np.round(whole(wanted / stakes.chip) * stakes.chip, 9), *_limits(stakes))
        for whole in (np.floor, np.ceil)
    )
    return _within_limits(np.where(wanted - lower <= upper - wanted, lower, upper), tally, stakes)


def boldest_bets(tally: Tally, stakes: Stakes) -> Floats:
    """The bets that win the most whatever the risk: the maximum at every edge."""
    waiting = 0.0 if stakes.sit_out else stakes.min_bet
    return np.where(tally.smoothed_ev > 0, stakes.max_bet, waiting)


def performance(tally: Tally, bets: Floats, stakes: Stakes) -> Performance:
    found = _figures(tally, bets, stakes)
    others = [list(_figures(rest, bets, stakes).values()) for rest in tally.without_each_batch]
    errors = zip(found, map(float, jackknife_error(np.array(others))), strict=True)
    return Performance(
        **found, standard_errors={name: error for name, error in errors if math.isfinite(error)}
    )


def _figures(tally: Tally, bets: Floats, stakes: Stakes) -> dict[str, float]:
    played = float(tally.frequency @ (bets > 0))
    win = float(tally.frequency @ (bets * tally.ev))
    variance = max(float(tally.frequency @ (bets**2 * tally.mean_square)) - win**2, 0)
    sd = math.sqrt(variance)
    n0 = variance / win**2 if win > 0 else math.inf
    return {
        "average_bet": float(tally.frequency @ bets) / played if played else 0.0,
        "played": played,
        "win_per_round": win,
        "sd_per_round": sd,
        "win_per_hour": win * stakes.pace,
        "sd_per_hour": sd * math.sqrt(stakes.pace),
        "n0": n0,
        "score": 1_000_000 / n0 if n0 else math.inf,
        "certainty_equivalent": win - variance / 2 / stakes.risk_tolerance,
        "ruin": Diffusion(win, sd).ruin(stakes.bankroll) if sd else 0.0,
    }


def _limits(stakes: Stakes) -> tuple[float, float]:
    return stakes.min_bet, min(stakes.max_bet, stakes.bankroll)


def _kelly_bets(tally: Tally, stakes: Stakes) -> Floats:
    return stakes.risk_tolerance * tally.smoothed_ev / np.maximum(tally.mean_square, 1e-9)


def _within_limits(bets: Floats, tally: Tally, stakes: Stakes) -> Floats:
    """A bet of more than twice the Kelly stake is worth less than none, so it is sat out."""
    allowed = np.clip(bets, *_limits(stakes))
    return np.where(stakes.sit_out & (allowed / 2 >= _kelly_bets(tally, stakes)), 0.0, allowed)
