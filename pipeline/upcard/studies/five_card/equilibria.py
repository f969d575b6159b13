"""Equilibria of the zero-sum games between the player's strategy and the dealer's threshold."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import linprog

Matrix = NDArray[np.float64]

#: All that the player knows when choosing.
HAND = ["upcard", "total", "is_soft", "cards"]
#: Less than this is the solver's rounding, and no chance at all.
NEVER = 1e-12


class Equilibrium(NamedTuple):
    #: The chance that the player makes each move.
    player: Matrix
    #: The chance that the house takes each dealer.
    house: Matrix
    ev: float


def maximin(gains: Matrix, flows: Matrix, dealt: Matrix) -> Equilibrium:
    """The chances of the player's moves (rows) whose worst dealer (column) pays most.

    The linear program maximises v, where the chances earn at least v in every column, and
    `flows @ chances == dealt`. Its dual gives each column's price, which is the house's mixture.
    """
    moves, dealers = gains.shape
    solution = linprog(
        c=[*np.zeros(moves), -1],
        # Sums differ in their last bits between runs, which must not steer the solver.
        A_ub=np.column_stack([-gains.T.round(14), np.ones(dealers)]),
        b_ub=np.zeros(dealers),
        A_eq=np.column_stack([flows, np.zeros(len(flows))]),
        b_eq=dealt,
        bounds=[*[(0, None)] * moves, (None, None)],
    )
    if solution.x is None:
        raise ArithmeticError(f"A game was left unsolved: {solution.message}")
    return Equilibrium(abs(solution.x[:-1]), abs(solution.ineqlin.marginals), float(solution.x[-1]))


def solve_matrix(payoffs: Matrix) -> Equilibrium:
    """A game in which the player makes one move, the choice of a row."""
    return maximin(payoffs, np.ones((1, len(payoffs))), np.ones(1))


def matrix_solutions(contests: pl.DataFrame) -> pl.DataFrame:
    """Both sides' optimal mixes in each game of the table `five_card_contests`."""
    solutions = []
    cells = contests.sort("contest", "reply_to", "dealer")
    for game in cells.partition_by("contest"):
        dealers = game.select("contest", "dealer").unique(maintain_order=True)
        player, house, ev = solve_matrix(game["ev"].to_numpy().reshape(len(dealers), -1))
        solutions.append(dealers.with_columns(player_share=player, dealer_share=house, ev=ev))
    return pl.concat(solutions)


def solve_round(
    moves: pl.DataFrame, gains: Matrix, draws: pl.DataFrame, deals: pl.DataFrame
) -> Equilibrium:
    """A game in which the player may take any action with any hand.

    Each hand is played as often as it is dealt or drawn to: that is one equation a hand.
    """
    hands = moves.select(HAND).unique(maintain_order=True).with_row_index("hand")
    numbered = moves.with_row_index("move")
    played = numbered.join(hands, on=HAND).select("hand", "move", flow=1.0)
    drawn_to = (
        numbered.filter(action="hit")
        .join(draws, on=HAND[1:])
        .with_columns(total="next_total", is_soft="next_is_soft", cards=pl.col("cards") + 1)
        .join(hands, on=HAND)
        .select("hand", "move", flow=-pl.col("probability"))
    )
    hand, move, flow = pl.concat([played, drawn_to]).sort("hand", "move", "flow")
    flows = np.zeros((len(hands), len(moves)))
    np.add.at(flows, (hand.to_numpy(), move.to_numpy()), flow.to_numpy())
    dealt = hands.join(deals, on=HAND, how="left").sort("hand")["probability"].fill_null(0)
    return maximin(gains, flows, dealt.to_numpy())


def round_solutions(
    gains: pl.DataFrame, draws: pl.DataFrame, deals: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each contest's mixture of dealers, and the player's play of each hand that it reaches.

    `gains` has the rows of `five_card_moves` for each contest's rules and dealers.
    """
    mixtures, plays = [], []
    for game in gains.sort("contest", *HAND, "action", "dealer").partition_by("contest"):
        dealers = game.select("contest", "dealer").unique(maintain_order=True)
        moves = game.select("contest", *HAND, "action").unique(maintain_order=True)
        by_dealer = game["gain"].to_numpy().reshape(len(moves), len(dealers))
        player, house, ev = solve_round(moves, by_dealer, draws, deals)
        mixtures.append(dealers.with_columns(dealer_share=house, ev=ev))
        plays.append(moves.with_columns(share=player).filter(pl.col("share") > NEVER))
    share = pl.col("share") / pl.sum("share").over("contest", *HAND)
    return pl.concat(mixtures), pl.concat(plays).with_columns(share)
