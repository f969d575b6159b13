"""Solving a game in the shoes that counting compares."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import cast

import numpy as np

from upcard.counting.average_shoes import average_shoe
from upcard.counting.curves import Curve, curves_of
from upcard.counting.decisions import insurance_decisions, playing_decisions
from upcard.engine.hands import Floats
from upcard.exact.best_chart import usual_chart
from upcard.exact.insurance import insurance_gain
from upcard.exact.rounds import values_by_shoe
from upcard.game.charts import Chart
from upcard.game.game import Game
from upcard.game.rule_book import with_usual_splits
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe
from upcard.game.systems import System
from upcard.support.errors import UpcardError


def decks_of(rules: Rules) -> int:
    if rules.decks is None:
        raise UpcardError(
            "INF puts every card back, so there is nothing to count."
            " Give a number of decks, such as 6D."
        )
    return rules.decks


@lru_cache(maxsize=32)
def chart_of(rules: Rules) -> Chart:
    """The chart of the full shoe. All who ask share it, so none may change it."""
    return usual_chart(with_usual_splits(rules)).chart()


class AverageShoes:
    """A game in the average shoe at each of some true counts. Results are computed when read."""

    def __init__(self, rules: Rules, system: System, true_counts: Sequence[float]) -> None:
        self._rules, self._system, self.true_counts = rules, system, np.array(true_counts)
        # These hold parts of cards, which the kernels take since they work in floats.
        shoes = (cast(Shoe, average_shoe(system, decks_of(rules), each)) for each in true_counts)
        self._games = [Game(rules, shoe) for shoe in shoes]

    @cached_property
    def curves(self) -> list[Curve]:
        playing = playing_decisions(self._games, chart_of(self._rules))
        shoes = dict(zip(self.true_counts, (game.shoe for game in self._games), strict=True))
        full_shoe = Game(self._rules).shoe
        return [
            curve
            for decisions in (*insurance_decisions(self._games), *playing)
            for curve in curves_of(decisions, self._system, shoes, full_shoe)
        ]

    @cached_property
    def evs(self) -> Floats:
        """The value of a round under best play, with insurance where it pays."""
        if self._games[0].holes:
            return np.asarray(self._played[0] + [*map(insurance_gain, self._games)])
        insurance = sum(
            np.sum(each.probability * np.maximum(each.advantage, 0), axis=1)
            for each in insurance_decisions(self._games)
        )
        return np.asarray(self._played[0] + insurance)

    @property
    def chart_evs(self) -> Floats:
        """The value of a round to a player who keeps to the full shoe's chart."""
        return np.asarray(self._played[1])

    @cached_property
    def _played(self) -> Floats:
        return values_by_shoe(self._games, [None, chart_of(self._rules)])
