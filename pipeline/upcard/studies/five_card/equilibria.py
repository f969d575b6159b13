"""Equilibria of the zero-sum games between the player's strategy and the dealer's threshold."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import linprog

Matrix = NDArray[np.float64]


def maximin(payoffs: Matrix) -> tuple[Matrix, float]:
    """The mix of rows whose worst column pays most, and that payoff.

    The linear program maximises v, where the mix sums to 1 and earns at least v in every column.
    """
    rows, columns = payoffs.shape
    solution = linprog(
        c=[*np.zeros(rows), -1],
        A_ub=np.column_stack([-payoffs.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[*np.ones(rows), 0]],
        b_eq=[1],
        bounds=[*[(0, None)] * rows, (None, None)],
    )
    if solution.x is None:
        raise ArithmeticError(f"A matrix game was left unsolved: {solution.message}")
    return solution.x[:rows], float(solution.x[rows])


def equilibria(contests: pl.DataFrame) -> pl.DataFrame:
    """Both sides' optimal mixes in each game of the table `five_card_contests`."""
    rows = []
    # Sums differ in their last bits between runs, which must not steer the solver.
    cells = contests.with_columns(pl.col("ev").round(14)).sort("contest", "reply_to", "dealer")
    for (contest,), game in cells.group_by("contest", maintain_order=True):
        dealers = game["dealer"].unique(maintain_order=True)
        payoffs = game["ev"].to_numpy().reshape(len(dealers), len(dealers))
        player_mix, ev = maximin(payoffs)
        dealer_mix, _ = maximin(-payoffs.T)
        rows += [
            (contest, dealer, abs(player_share), abs(dealer_share), ev)
            for dealer, player_share, dealer_share in zip(
                dealers, player_mix, dealer_mix, strict=True
            )
        ]
    columns = ["contest", "dealer", "player_share", "dealer_share", "ev"]
    return pl.DataFrame(rows, columns, orient="row")
