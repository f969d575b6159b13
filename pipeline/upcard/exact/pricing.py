"""The exact value of someone's own chart, and what each of its mistakes costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from upcard.engine.kernel import TIE
from upcard.exact.solver import Solver
from upcard.game.cards import UPCARDS
from upcard.game.charts import Chart, Difference, row_label
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe
from upcard.support.display import card_label


class Mistake(NamedTuple):
    """A cell where a chart loses to the computed one."""

    chart_row: str
    min_cards: int
    upcard: int
    code: str
    right_code: str
    #: First bets lost in 100 rounds by a player who makes this mistake and no other.
    cost_per_100_rounds: float


@dataclass(frozen=True)
class ChartPrice:
    """What a chart is worth in a game."""

    rules: Rules
    shoe: Shoe | None
    chart: Chart
    right_chart: Chart

    @cached_property
    def ev_chart(self) -> float:
        """The value of a round played by the chart."""
        return Solver([self.rules], [self.shoe], charts=[self.chart]).evs()[0]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The cells that cost something, costliest first."""
        right = self.right_chart.with_rows_of(self.chart)
        differences = self.chart.differences(right)
        # Upcards do not affect each other, so one trial chart carries a mistake for each.
        columns = [[cell for cell in differences if cell.upcard == upcard] for upcard in UPCARDS]
        trials = [list(filter(None, trial)) for trial in zip_longest(*columns)]
        charts = [right, *(_with_mistakes(right, trial) for trial in trials)]
        solver = Solver([self.rules] * len(charts), [self.shoe] * len(charts), charts=charts)
        shares: Mapping[tuple[int, int], float] = {
            (trial, upcard): share
            for trial, upcard, share in solver.rows(
                "select game_id, upcard, share from round_values"
            )
        }
        mistakes = [
            Mistake._make((*cell, 100 * cost))
            for number, trial in enumerate(trials, start=1)
            for cell in trial
            if (cost := shares.get((0, cell.upcard), 0) - shares.get((number, cell.upcard), 0))
            > TIE
        ]
        return sorted(mistakes, key=lambda mistake: -round(mistake.cost_per_100_rounds, 10))


def _with_mistakes(right: Chart, cells: list[Difference]) -> Chart:
    chart = Chart(right)
    for cell in cells:
        chart[row_label(cell.chart_row, cell.min_cards)][card_label(cell.upcard)] = cell.code
    return chart
