"""A simulation boiled down to what sizing a bet needs: each count's edge and variance."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

from upcard.bankroll.exponents import Floats

if TYPE_CHECKING:
    import polars as pl

BATCHES = 64
_COLUMNS = ("rounds", "total_payoff", "total_squared_payoff")

#: The highest and the lowest counts are pooled until each end has this share of the rounds.
TAIL_SHARE = 0.003
#: How far a count's true edge is taken to stray from a smooth curve through all counts.
ROUGHNESS = 0.001


@dataclass(frozen=True, eq=False)
class Tally:
    """Sums over flat-bet rounds. Rows are independent batches, and columns are counts."""

    #: In rising order.
    counts: NDArray[np.int64]
    rounds: Floats
    won: Floats
    won_squared: Floats

    @classmethod
    def of(cls, batches: "pl.DataFrame") -> "Tally":
        """From a simulation's `batches`."""
        counts, columns = np.unique(batches["count"].to_numpy(), return_inverse=True)
        _, rows = np.unique(batches["batch"].to_numpy() % BATCHES, return_inverse=True)
        sums = np.zeros((3, rows.max() + 1, len(counts)))
        for table, name in zip(sums, _COLUMNS, strict=True):
            np.add.at(table, (rows, columns), batches[name].cast(float).to_numpy())
        return cls(counts.astype(np.int64), *sums)

    @property
    def frequency(self) -> Floats:
        return np.asarray(self.rounds.sum(axis=0) / self.rounds.sum())

    @cached_property
    def ev(self) -> Floats:
        return self._mean(self.won)

    @property
    def mean_square(self) -> Floats:
        return self._mean(self.won_squared)

    @cached_property
    def pooled(self) -> "Tally":
        """Rare counts joined to their neighbours. The ends then stand for all that lies beyond."""
        starts, gathered = [0], 0.0
        shares = self.frequency
        for column, share in enumerate(shares[:-1]):
            gathered += share
            least = TAIL_SHARE if len(starts) == 1 else TAIL_SHARE / 10
            if gathered >= least and shares[column + 1 :].sum() >= TAIL_SHARE:
                starts.append(column + 1)
                gathered = 0.0
        counts = self.counts[starts]
        if len(starts) > 1:
            counts[0] = counts[1] - 1
        sums = (np.add.reduceat(values, starts, axis=1) for values in self._sums)
        return Tally(counts, *sums)

    @cached_property
    def smoothed_ev(self) -> Floats:
        """Each count's edge, drawn towards a cubic by as much as it is noisy, and kept in order.

        Bets sized on the raw edges would chase noise, and overstate their own win.
        """
        weights = self.rounds.sum(axis=0)
        noise = (self.mean_square - self.ev**2) / weights
        degree = min(3, len(self.counts) - 1)
        if not degree:
            return self.ev
        curve = np.polynomial.Polynomial.fit(self.counts, self.ev, degree, w=np.sqrt(weights))
        fitted = curve(self.counts)
        shrunk = fitted + (self.ev - fitted) * ROUGHNESS**2 / (ROUGHNESS**2 + noise)
        rises = bool(np.cov(self.counts, self.ev, aweights=weights)[0, 1] >= 0)
        return np.asarray(isotonic_regression(shrunk, weights=weights, increasing=rises).x)

    @cached_property
    def without_each_batch(self) -> list["Tally"]:
        """The samples of the jackknife."""
        others = (values.sum(axis=0) - values[:, None] for values in self._sums)
        return [Tally(self.counts, *sums) for sums in zip(*others, strict=True)]

    @property
    def _sums(self) -> tuple[Floats, Floats, Floats]:
        return self.rounds, self.won, self.won_squared

    def _mean(self, values: Floats) -> Floats:
        return np.asarray(values.sum(axis=0) / np.maximum(self.rounds.sum(axis=0), 1))


def jackknife_error(estimates: Floats) -> Floats:
    """The standard error of a figure, from its values with each batch left out (the rows)."""
    with np.errstate(invalid="ignore", over="ignore"):
        return np.asarray(np.sqrt((len(estimates) - 1) * np.var(estimates, axis=0)))
