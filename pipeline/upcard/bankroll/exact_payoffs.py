"""The exact payoffs of a game with no doubling and no splitting.

The chance of a payoff is the value of a game that pays 1 for it and nothing for any other, played
by the same chart.
"""

from copy import copy

import numpy as np

from upcard.bankroll.payoffs import Payoffs, Source
from upcard.exact.rounds import round_value
from upcard.exact.solution import solve
from upcard.game.game import Game, Terms
from upcard.game.phases import Action
from upcard.game.rules import Rules

RAISING = 1 << Action.DOUBLE | 1 << Action.SPLIT


def has_one_bet(rules: Rules) -> bool:
    """Whether no round ever stakes more than one hand's first bet."""
    game = Game(rules)
    raises = any((terms.arrays.legal & RAISING).any() for terms in game.terms.values())
    return game.spots == 1 and not raises


def exact_payoffs(rules: Rules) -> Payoffs:
    game, chart = Game(rules), solve(rules).chart
    arrays = next(iter(game.terms.values())).arrays
    values = np.unique(arrays.payoff[game.phases.doubles[:, 0] == 0])
    chances = np.array([round_value(_paying_for(game, value), chart) for value in values])
    # Sums of signed terms leave dust on a payoff that cannot come.
    can_come = chances > 1e-15
    return Payoffs.weighted(values[can_come], chances[can_come], Source(str(rules)))


def _paying_for(game: Game, payoff: float) -> Game:
    def paying(terms: Terms) -> Terms:
        terms, arrays = copy(terms), terms.arrays
        terms.arrays = arrays._replace(
            payoff=1.0 * (arrays.payoff == payoff), on_natural=1.0 * (arrays.on_natural == payoff)
        )
        return terms

    game = copy(game)
    game.terms = {heading: paying(terms) for heading, terms in game.terms.items()}
    return game
