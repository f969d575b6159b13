"""Joining the kernel to the SQL models, for any number of games at once."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from upcard.engine.hands import all_hands
from upcard.engine.kernel import Flags
from upcard.exact import raw
from upcard.exact.enumeration import (
    Enumeration,
    Outcomes,
    SplitDepth,
    enumerate_outcomes,
    reach_chances,
)
from upcard.game.cards import CARDS
from upcard.game.charts import MAX_CARDS, ROWS, Chart
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe, check_lasts
from upcard.support.threads import cores, side_by_side
from upcard.tables.models import Models, Source

#: The sources that the kernel fills, which a build stores as Parquet.
RAW_TABLES = ("rule_sets", "dealer_hands", "player_hands", "opening_hands", "split_hands")
#: Shoes in memory over all threads: enough to spread the cost of the SQL, at about 2 MB each.
SHOES_AT_ONCE = 100


class _Plan(NamedTuple):
    """What to enumerate, and which games it serves."""

    rule_sets: pa.Table
    enumerations: Sequence[Enumeration]
    depth: SplitDepth
    workers: int | None


class Solver(Models):
    """The tables of `sql/models/exact` for some games. A game's `game_id` is its position.

    Games that differ only in the player's options share one enumeration. Given `charts`, one
    for each game, the player follows them instead of playing best. `sources` adds tables for
    other models to read, or replaces the raw ones.
    """

    def __init__(
        self,
        games: Sequence[Rules],
        shoes: Sequence[Shoe | None] | None = None,
        *,
        charts: Sequence[Chart] | None = None,
        workers: int | None = None,
        sources: Mapping[str, Source] | None = None,
    ) -> None:
        kinds = []
        for game_id, (game, shoe) in enumerate(
            zip(games, shoes or [None] * len(games), strict=True)
        ):
            if shoe:
                check_lasts(shoe, game)
            kinds.append((Enumeration.of(game, shoe), game_id if charts else None))
        distinct = {kind: index for index, kind in enumerate(dict.fromkeys(kinds))}
        plays = _first_alike(zip(kinds, map(_play, games), strict=True))
        plan = _Plan(
            raw.rule_sets(games, plays, [distinct[kind] for kind in kinds]),
            [enumeration for enumeration, _ in distinct],
            SplitDepth.of(games),
            workers,
        )
        self._followed_cells = _cells(charts or ())
        super().__init__({**_sources(plan, self._followed_cells), **(sources or {})})
        self._plan = plan
        self._on_chart: Models | None = None

    def evs(self) -> list[float]:
        """Each game's value of a round."""
        # Summing in upcard order keeps the last bits the same in any batch.
        sql = (
            "select sum(share order by upcard) from round_values group by game_id order by game_id"
        )
        return [ev for (ev,) in self.rows(sql)]

    def chart_hits(self) -> Flags:
        """[game, upcard, hand]: whether the row of the hand's total hits, in the charts given."""
        return _chart_hits(self._plan, self._followed_cells)

    def _source(self, name: str) -> Source | None:
        """Add the sources that depend on decisions made in SQL."""
        if name == "chart_round_values":
            return self._following_own_charts().table("round_values")
        if name == "chart_openings":
            return self._following_own_charts().table("opening_values")
        if name == "reached_hands":
            return self._reached_hands()
        return super()._source(name)

    def _following_own_charts(self) -> Models:
        """The same models again, with the computed charts in place of best play."""
        if self._on_chart is None:
            self._on_chart = Models(_sources(self._plan, self.table("play_charts")))
        return self._on_chart

    def _reached_hands(self) -> pa.Table:
        """How often each game's best play comes to hold each hand, without splitting."""
        enumerated = self._plan.rule_sets["enumeration"].to_numpy()
        hits = np.zeros((len(enumerated), len(CARDS), len(all_hands().total)), np.bool_)
        hit = self.query(
            "select game_id, upcard - 1, hand_id from action_values where best = 'hit'"
        )
        hits[tuple(column.to_numpy() for column in hit.columns)] = True
        chances = np.array(
            [
                reach_chances(self._plan.enumerations[enumeration], game_hits)
                for enumeration, game_hits in zip(enumerated, hits, strict=True)
            ]
        )
        game_id, rank, hand_id = np.indices(hits.shape, np.int32).reshape(3, -1)
        return pa.table(
            {
                "game_id": game_id,
                "upcard": rank + 1,
                "hand_id": hand_id,
                "probability": chances.ravel(),
            }
        )


def shoe_evs(rules: Rules, shoes: Sequence[Shoe], workers: int | None = None) -> list[float]:
    """Each shoe's value of a round under best play."""
    threads = workers or cores()
    size = max(1, min(SHOES_AT_ONCE, len(shoes)) // threads)

    def solve(start: int) -> list[float]:
        batch = shoes[start : start + size]
        return Solver([rules] * len(batch), batch, workers=1).evs()

    return [ev for evs in side_by_side(solve, range(0, len(shoes), size), threads) for ev in evs]


def _play(game: Rules) -> Rules:
    """The rules less what changes no decision: the payout, and resplitting where there is none."""
    resplit_aces = game.resplit_aces and game.max_hands > 2
    return replace(game, natural_pays=Fraction(1), resplit_aces=resplit_aces)


def _first_alike(keys: Iterable[Hashable]) -> list[int]:
    first: dict[Hashable, int] = {}
    return [first.setdefault(key, index) for index, key in enumerate(keys)]


def _cells(charts: Sequence[Chart]) -> pa.Table:
    cells = [
        {"play_id": play_id, **cell._asdict()}
        for play_id, chart in enumerate(charts)
        for cell in chart.cells()
    ]
    return pa.Table.from_pylist(cells, raw.CELL_SCHEMA)


def _sources(plan: _Plan, followed_cells: pa.Table) -> dict[str, Source]:
    """The raw tables, each made when a model first reads it."""
    kinds = plan.enumerations

    @cache
    def outcomes() -> Outcomes:
        hits = _chart_hits(plan, followed_cells) if followed_cells.num_rows else None
        return enumerate_outcomes(kinds, plan.depth, hits, plan.workers)

    return {
        "rule_sets": plan.rule_sets,
        "followed_cells": followed_cells,
        "enumerations": partial(raw.enumerations, kinds),
        "hand_names": raw.hand_names,
        "chart_rows": raw.chart_rows,
        "split_weights": partial(raw.weights, plan.depth),
        "dealer_hands": partial(raw.dealer_hands, kinds),
        "player_hands": lambda: raw.player_hands(kinds, outcomes(), opening=False),
        "opening_hands": lambda: raw.player_hands(kinds, outcomes(), opening=True),
        "split_hands": lambda: raw.split_hands(outcomes()),
    }


def _chart_hits(plan: _Plan, cells: pa.Table) -> Flags:
    """[enumeration, upcard, hand]: whether the chart hits.

    Charts of one enumeration agree on hit and stand, so the first speaks for all.
    """
    models = Models({"rule_sets": plan.rule_sets, "cells": cells})
    by_cards = np.zeros((len(plan.enumerations), len(CARDS), len(ROWS), MAX_CARDS + 1), np.bool_)
    for enumeration, upcard, chart_row, min_cards, hits in models.rows(
        """
        select enumeration, upcard, chart_row, min_cards, code_hits(code) from cells
        join (select enumeration, min(play_id) as play_id from rule_sets group by all)
        using (play_id)
        order by min_cards
        """
    ):
        by_cards[enumeration, upcard - 1, ROWS.index(chart_row), min_cards:] = hits
    return by_cards[:, :, raw.total_rows(), all_hands().cards]
