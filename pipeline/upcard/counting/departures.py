"""Finding the count at which each decision turns, and what heeding it earns."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from upcard.counting.frequencies import Frequencies, OnTable
from upcard.engine.hands import Floats
from upcard.engine.play import TIE
from upcard.game.chart_rows import ChartRow, row_label
from upcard.game.charts import CODES, Chart, heading_of, plays_in
from upcard.game.dealer import Heading
from upcard.game.indices import INSURANCE, Index
from upcard.support.display import card_label
from upcard.tables.models import Models

#: A playing index that earns less than this, in bets a round, is not worth a line.
LEAST_GAIN = 1e-7

CountsMet = Callable[[OnTable], Frequencies]


class Departure(NamedTuple):
    """An index, with the facts behind it."""

    play: Index
    #: The true count, of the balanced tags, at which the two actions are worth the same.
    crossover: float
    #: The one of its two actions that the chart takes.
    chart_action: str


class Curve(NamedTuple):
    """One decision across the average shoes, in rising order of true count."""

    chart_row: str
    upcard: Heading
    decision: str
    true_count: Floats
    probability: Floats
    advantage: Floats
    #: What the player does who says no.
    other: list[str]
    on_table: list[OnTable]

    def crossover(self, turn: int) -> float:
        (low, high), (before, after) = self.true_count[turn:][:2], self.advantage[turn:][:2]
        return float(low + (high - low) * before / (before - after))

    def earned(self, met: Frequencies) -> Floats:
        """What saying yes adds to a round's value, at each whole count."""
        probability = np.interp(met.true_count, self.true_count, self.probability)
        return met.total(probability * np.interp(met.true_count, self.true_count, self.advantage))


def find_departures(solver: Models, chart: Chart, counts_met: CountsMet) -> list[Departure]:
    """Every index worth having, from the one that earns most."""
    found = filter(None, (_departure(curve, chart, counts_met) for curve in _curves(solver)))
    return sorted(found, key=lambda departure: -round(departure.play.gain or 0, 13))


def _curves(solver: Models) -> Iterator[Curve]:
    rows = solver.rows(
        """
        select
            chart_row, min_cards, dealer, decision, true_count, probability, advantage, other,
            round(cards_on_table)::integer, tags_on_table, tags_variance
        from counting_curves order by chart_row, min_cards, upcard, dealer, decision, true_count
        """
    )
    for (chart_row, min_cards, dealer, decision), group in groupby(rows, itemgetter(0, 1, 2, 3)):
        points = list(group)
        true_count, probability, advantage = np.array([point[4:7] for point in points]).T
        others = [point[7] for point in points]
        on_table = [OnTable(*point[8:]) for point in points]
        label = row_label(chart_row, min_cards)
        yield Curve(
            label,
            heading_of(dealer),
            decision,
            true_count,
            probability,
            advantage,
            others,
            on_table,
        )


def _departure(curve: Curve, chart: Chart, counts_met: CountsMet) -> Departure | None:
    """The index that earns most, if the decision turns at all."""
    pays = curve.advantage > TIE
    turns: list[int] = np.flatnonzero(pays[1:] != pays[:-1]).tolist()
    if not turns:
        return None
    # The turn nearest to a full shoe is the one that a player meets.
    turn = min(turns, key=lambda turn: abs(curve.crossover(turn)))
    rises = bool(pays[turn + 1])
    yes, no = (turn + 1, turn) if rises else (turn, turn + 1)
    is_insurance = curve.chart_row == INSURANCE
    is_charted = (
        not is_insurance
        and curve.decision
        in CODES[plays_in(chart, ChartRow.parse(curve.chart_row))[card_label(curve.upcard)]]
    )

    met = counts_met(curve.on_table[yes])
    earned = curve.earned(met)
    from_here_up = np.cumsum(earned[::-1])[::-1]
    heeded = from_here_up if rises else earned.sum() - from_here_up
    # Where counts earn alike, since a small shoe skips some, take the nearest to the crossover.
    best = np.flatnonzero(heeded >= heeded.max() - 1e-15)
    gain = float(heeded.max() - earned.sum() * is_charted)
    if best[0] == 0 or gain < (TIE if is_insurance else LEAST_GAIN):
        return None
    crossover, other = curve.crossover(turn), curve.other[no]
    index = min(met.counts()[best].tolist(), key=lambda count: abs(count - crossover))
    action, instead_of = (curve.decision, other) if rises else (other, curve.decision)
    play = Index(curve.chart_row, curve.upcard, action, instead_of, index, gain)
    return Departure(play, crossover, curve.decision if is_charted else other)
