"""The engine's own sum of a round, for where planning a query would cost more than the work."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.engine.hands import Floats, hands_in
from upcard.engine.play import SPLIT, STAND, TIE, Play, Policy
from upcard.engine.splits import weights_by_rank
from upcard.engine.table import Table
from upcard.game.cards import CARDS
from upcard.game.chart_rows import Layout
from upcard.game.charts import ACTIONS, CODES, Chart, plays_in
from upcard.game.dealer import Heading
from upcard.game.game import Game, Terms
from upcard.support.display import card_label
from upcard.support.threads import cores, side_by_side

#: [code, choice]: the first and the second action of each code.
_CHOICES = np.array([[ACTIONS.index(each[0]), ACTIONS.index(each[-1])] for each in CODES.values()])
_CODE_NUMBERS = {code: number for number, code in enumerate(CODES)}


class Openings(NamedTuple):
    """The two-card hands at a table, in the order of `Hands.opening`."""

    #: [hand, action]: the value of the whole round. NaN where the action is not legal.
    values: Floats
    #: The chance of a dealer natural, and that of the round being over before the hand is played.
    p_natural: Floats
    p_over: Floats

    @classmethod
    def of(cls, table: Table, terms: Terms, play: Play) -> "Openings":
        """Without splitting."""
        dealt = table.hands.opening
        values = play.values[terms.first_phase[table.hands.hand_class[dealt]], dealt]
        return cls(values, play.natural[dealt], play.natural[dealt] * terms.peeks)

    def with_splits(self, table: Table, terms: Terms, split_terms: Floats) -> "Openings":
        by_rank = (weights_by_rank(terms.most_hands) * np.maximum(split_terms, -1e9)).sum((1, 2, 3))
        low, high = table.hands.opening_ranks
        may_split = (low == high) & (np.array(terms.most_hands)[low] > 1)
        values = self.values.copy()
        values[may_split, SPLIT] = (by_rank[low] - self.p_over)[may_split]
        return self._replace(values=values)

    def actions(self, table: Table, terms: Terms, chart: Policy | None) -> Policy:
        """What each hand does: as the chart says, or else the best, a tie going to the earlier."""
        if chart is not None:
            classes = table.hands.hand_class[table.hands.opening]
            return chart[terms.first_phase[classes], classes]
        so_far = np.fmax.accumulate(self.values, axis=1)
        beats = self.values[:, 1:] > so_far[:, :-1] + TIE
        return (beats * np.arange(1, len(ACTIONS), dtype=np.uint8)).max(axis=1)  # type: ignore[no-any-return]

    def taken(self, table: Table, terms: Terms, chart: Policy | None) -> Floats:
        """The value of what each hand does, and 0 for one that cannot be dealt."""
        taken = self.values[range(len(self.values)), self.actions(table, terms, chart)]
        return np.where(table.opening_chances > 0, taken, 0.0)


def tables_of(game: Game, heading: Heading) -> list[Table]:
    """A table for each start of a column that the shoe can deal."""
    hands = hands_in(game.hands, game.shoe, game.is_infinite)
    tables = (Table(game, hands, start) for start in game.columns[heading])
    return [table for table in tables if table.chance > 0]


def policy_of(codes: Sequence[str], terms: Terms, layout: Layout) -> Policy:
    """[phase, class]: the first legal action that a column's codes, by row, offer a hand."""
    # A hand that has no row gets the last code.
    choices = _CHOICES[[*map(_CODE_NUMBERS.__getitem__, codes), _CODE_NUMBERS["S"]]]
    policy = np.full(terms.arrays.legal.shape, STAND, np.uint8)
    for rows in (layout.total_row, layout.first_row):
        for actions in choices.T[::-1, rows].astype(np.uint8):
            np.copyto(policy, actions, where=terms.arrays.legal >> actions & 1 == 1)
    return policy


def chart_policy(chart: Chart, game: Game, heading: Heading) -> Policy:
    codes = [plays_in(chart, row).get(card_label(heading), "S") for row in game.layout.rows]
    return policy_of(codes, game.terms[heading], game.layout)


def split_policy(table: Table, terms: Terms, play: Play, chart: Policy | None) -> Policy:
    if chart is None:
        return table.split_policy(terms, play)
    return chart.take(table.hands.hand_class, axis=1)


def openings_at(table: Table, terms: Terms, play: Play, chart: Policy | None) -> Openings:
    """The two-card hands, with only those splits worked out that may be taken."""
    unsplit = Openings.of(table, terms, play)
    low, high = table.hands.opening_ranks
    if chart is None:
        needed = np.fmax.reduce(unsplit.values, axis=1) + unsplit.p_over
    else:
        needed = np.where(unsplit.actions(table, terms, chart) == SPLIT, -np.inf, np.inf)
    bars = np.full(len(CARDS), np.inf)
    np.fmin.at(bars, low[low == high], needed[low == high])
    policy = split_policy(table, terms, play, chart)
    return unsplit.with_splits(
        table, terms, table.split_terms(terms, policy, terms.most_hands, bars)
    )


def column_share(game: Game, heading: Heading, chart: Chart | None = None) -> float:
    """What the rounds of one column add to the game's value, under best play or by a chart."""
    terms, policy = game.terms[heading], chart_policy(chart, game, heading) if chart else None
    share = 0.0
    for table in tables_of(game, heading):
        play = table.play(terms, game.phases.unsplit, policy)
        taken = openings_at(table, terms, play, policy).taken(table, terms, policy)
        share += math.fsum(table.opening_chances * taken)
    return share


def round_value(game: Game, chart: Chart | None = None, workers: int | None = None) -> float:
    """The value of a round. Each column is solved on a thread of its own."""
    # The ace takes longest and comes first, so the threads finish together.
    headings = list(game.columns)[::-1]
    shares = side_by_side(
        lambda each: column_share(game, each, chart), headings, workers or cores()
    )
    return math.fsum(shares)


def round_values(
    games: Sequence[Game], chart: Chart | None = None, workers: int | None = None
) -> list[float]:
    """The same for many games, each on a thread of its own."""
    return list(side_by_side(lambda game: round_value(game, chart, 1), games, workers or cores()))
