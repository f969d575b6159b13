"""Running the engine for many games at once, so that they share all that they agree on.

The work goes by columns of the chart. Within one, games with the same terms are one *case*. Cases
that play unsplit hands alike share a *play*, and those whose split hands do alike share a *split*.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Sized
from typing import NamedTuple

import numpy as np

from upcard.engine.hands import Floats
from upcard.engine.play import Play, Policy
from upcard.engine.table import Table
from upcard.exact.rounds import Openings, policy_of, split_policy, tables_of
from upcard.game.dealer import Heading
from upcard.game.game import Game, Terms
from upcard.support.threads import side_by_side

#: By play: the code of each row of the layout.
Codes = Mapping[int, Sequence[str]]


class Played(NamedTuple):
    """A play. Its lists are by table."""

    play_id: int
    terms: Terms
    chart: Policy | None
    openings: list[Openings]
    #: As `Table.sum_cells` gives them, over all tables. None if a chart is followed.
    cell_sums: Floats | None


class Case(NamedTuple):
    case_id: int
    terms: Terms
    played: Played
    split_id: int
    game_ids: list[int]


class Column:
    """One column of the chart, for games with one shoe and one dealer.

    Whatever it numbers gets every `stride`th number from its own, so that no two columns clash.
    """

    def __init__(
        self, number: int, stride: int, heading: Heading, games: Mapping[int, Game], codes: Codes
    ) -> None:
        self.number, self.heading, self.games = number, heading, games
        self.game = next(iter(games.values()))
        self._stride, self._codes = stride, codes
        self.plays: dict[bytes, Played] = {}
        #: By split: the terms at each table.
        self.splits: dict[int, list[Floats]] = {}
        self.cases: list[Case] = []
        self.tables = tables_of(self.game, heading)
        self.start_ids = [self._id(range(place)) for place in range(len(self.tables))]
        self._solve()
        for table in self.tables:
            table.clear()

    def _id(self, earlier: Sized) -> int:
        return len(earlier) * self._stride + self.number

    def _solve(self) -> None:
        alike = defaultdict(list)
        for game_id, game in self.games.items():
            alike[game.terms[self.heading].keys].append(game_id)
        most_hands = np.max([limits for _, _, limits in alike], axis=0).tolist()
        hand_values: dict[bytes, list[Play]] = {}
        by_keys: dict[tuple[bytes, bytes], int] = {}
        by_policy: dict[tuple[bytes, ...], int] = {}
        for (unsplit, split, _), game_ids in alike.items():
            terms = self.games[game_ids[0]].terms[self.heading]
            if unsplit not in self.plays:
                self.plays[unsplit], hand_values[unsplit] = self._play(terms)
            played = self.plays[unsplit]
            if (unsplit, split) not in by_keys:
                chart = self._chart(played.play_id, terms)
                at_tables = zip(self.tables, hand_values[unsplit], strict=True)
                policies = [split_policy(table, terms, play, chart) for table, play in at_tables]
                key = split, *(policy[terms.phases.split].tobytes() for policy in policies)
                if key not in by_policy:
                    by_policy[key] = self._id(self.splits)
                    self.splits[by_policy[key]] = [
                        table.split_terms(terms, policy, most_hands)
                        for table, policy in zip(self.tables, policies, strict=True)
                    ]
                by_keys[unsplit, split] = by_policy[key]
            self.cases.append(
                Case(self._id(self.cases), terms, played, by_keys[unsplit, split], game_ids)
            )

    def _chart(self, play_id: int, terms: Terms) -> Policy | None:
        return policy_of(self._codes[play_id], terms, self.game.layout) if self._codes else None

    def _play(self, terms: Terms) -> tuple[Played, list[Play]]:
        play_id, layout = self._id(self.plays), self.game.layout
        chart = self._chart(play_id, terms)
        plays = [table.play(terms, terms.phases.unsplit, chart) for table in self.tables]
        openings, sums = [], None if self._codes else np.zeros((2, len(layout.rows), 7))
        for table, play in zip(self.tables, plays, strict=True):
            openings.append(Openings.of(table, terms, play))
            if sums is not None:
                table.sum_cells(terms, layout, play, sums)
        return Played(play_id, terms, chart, openings, sums), plays

    def openings(self, case: Case) -> Iterator[tuple[Table, Openings]]:
        """A case's two-card hands at each table, with their splits."""
        at_tables = zip(self.tables, case.played.openings, self.splits[case.split_id], strict=True)
        for table, unsplit, split_terms in at_tables:
            yield table, unsplit.with_splits(table, case.terms, split_terms)


def stage_of(game: Game) -> tuple[object, ...]:
    """Games that agree on this share the dealer's stage."""
    return game.shoe, game.is_infinite, game.dealer, game.busts


def enumerate_columns(games: Sequence[Game], codes: Codes, workers: int) -> list[Column]:
    """Best play, or given the `codes` of each play, that of a chart."""
    stages: dict[object, dict[int, Game]] = defaultdict(dict)
    for game_id, game in enumerate(games):
        stages[stage_of(game)][game_id] = game
    tasks = [(heading, alike) for alike in stages.values() for heading in games[0].columns]

    def column(number: int) -> Column:
        return Column(number, len(tasks), *tasks[number], codes)

    return list(side_by_side(column, range(len(tasks)), workers))
