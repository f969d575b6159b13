"""Finding the count at which each decision turns, and what heeding it earns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from upcard.cards import card_label
from upcard.charts import CODES, Chart, row_label
from upcard.counting.frequencies import Frequencies
from upcard.exact.kernel import TIE, Floats
from upcard.indices import INSURANCE, Index
from upcard.models import Models

#: A playing index that earns less than this, in bets a round, is not worth a line.
LEAST_GAIN = 1e-7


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
    upcard: int
    decision: str
    true_count: Floats
    probability: Floats
    advantage: Floats
    other: list[str]


def find_departures(solver: Models, chart: Chart, met: Frequencies) -> list[Departure]:
    """Every index worth having, from the one that earns most."""
    found = filter(None, (_departure(curve, chart, met) for curve in _curves(solver)))
    return sorted(found, key=lambda departure: -round(departure.play.gain or 0, 13))


def _curves(solver: Models) -> Iterator[Curve]:
    for chart_row, min_cards, upcard, decision, points in solver.rows(
        """
        select
            chart_row, min_cards, upcard, decision,
            list((true_count, probability, advantage, other) order by true_count)
        from counting_curves group by all order by all
        """
    ):
        true_count, probability, advantage, other = zip(*points, strict=True)
        values = np.array([true_count, probability, advantage])
        label = row_label(chart_row, min_cards)
        yield Curve(label, upcard, decision, values[0], values[1], values[2], list(other))


def _departure(curve: Curve, chart: Chart, met: Frequencies) -> Departure | None:
    """The index that earns most, if the decision turns at all."""
    pays = curve.advantage > TIE
    turns = np.flatnonzero(pays[1:] != pays[:-1])
    if not turns.size:
        return None
    is_insurance = curve.chart_row == INSURANCE
    is_charted = (
        not is_insurance
        and curve.decision in CODES[chart[curve.chart_row][card_label(curve.upcard)]]
    )
    # The turn nearest to a full shoe is the one that a player meets.
    turn = min(turns, key=lambda turn: abs(_crossover(curve, turn)))
    rises = bool(pays[turn + 1])

    earned = met.total(
        np.interp(met.true_count, curve.true_count, curve.probability)
        * np.interp(met.true_count, curve.true_count, curve.advantage)
    )
    from_here_up = np.cumsum(earned[::-1])[::-1]
    heeded = from_here_up if rises else earned.sum() - from_here_up
    best = int(heeded.round(15).argmax())
    gain = float(heeded[best] - earned.sum() * is_charted)
    if best == 0 or gain < (TIE if is_insurance else LEAST_GAIN):
        return None
    other = curve.other[turn if rises else turn + 1]
    action, instead_of = (curve.decision, other) if rises else (other, curve.decision)
    index = Index(curve.chart_row, curve.upcard, action, instead_of, int(met.counts()[best]), gain)
    return Departure(index, _crossover(curve, turn), curve.decision if is_charted else other)


def _crossover(curve: Curve, turn: int) -> float:
    (low, high), (before, after) = curve.true_count[turn:][:2], curve.advantage[turn:][:2]
    return float(low + (high - low) * before / (before - after))
