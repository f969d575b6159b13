"""The engine's results as Arrow tables: the raw input of the SQL, as in `sql/catalog/raw.toml`."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any

import numpy as np
import pyarrow as pa

from upcard.engine.draws import walk
from upcard.engine.play import DOUBLE, HIT, STAND, SURRENDER
from upcard.engine.splits import TERMS
from upcard.exact.enumeration import Column
from upcard.exact.rounds import column_share, tables_of
from upcard.game.cards import CARDS, hand_name
from upcard.game.chart_rows import NO_ROW
from upcard.support.display import card_label

#: Some rows, by column. A value that is no array holds for them all, and NaN is null.
Rows = Mapping[str, Any]

_ACTIONS = {"stand": STAND, "hit": HIT, "doubled": DOUBLE, "surrender": SURRENDER}

#: The function that makes each table, by its name.
TABLES: dict[str, Callable[[Sequence[Column]], pa.Table]] = {}


def gathered(parts: Iterable[Rows]) -> pa.Table:
    parts = list(parts)
    sizes = [max(map(np.size, part.values()), key=lambda size: size != 1) for part in parts]

    def column(values: list[Any]) -> Any:
        joined = np.concatenate(values) if np.ndim(values[0]) else np.repeat(values, sizes)
        return pa.array(joined, from_pandas=True)

    return pa.table({name: column([part[name] for part in parts]) for name in parts[0]})


def _raw(rows_of: Callable[[Column], Iterable[Rows]]) -> None:
    @wraps(rows_of)
    def table(columns: Sequence[Column]) -> pa.Table:
        return gathered(part for column in columns for part in rows_of(column))

    TABLES[rows_of.__name__] = table


def _by_action(values: Any, prefix: str = "") -> Rows:
    return {prefix + name: values[:, action] for name, action in _ACTIONS.items()}


@_raw
def game_cases(column: Column) -> Iterator[Rows]:
    sizes = [len(case.game_ids) for case in column.cases]
    yield {
        "game_id": [game_id for case in column.cases for game_id in case.game_ids],
        "column_id": column.number,
        "dealer": card_label(column.heading),
        "case_id": np.repeat([case.case_id for case in column.cases], sizes),
        "play_id": np.repeat([case.played.play_id for case in column.cases], sizes),
    }


@_raw
def case_splits(column: Column) -> Iterator[Rows]:
    yield {
        "case_id": np.repeat([case.case_id for case in column.cases], len(CARDS)),
        "play_id": np.repeat([case.played.play_id for case in column.cases], len(CARDS)),
        "split_id": np.ravel([case.split_ids for case in column.cases]),
        "pair": np.tile(CARDS, len(column.cases)),
        "max_hands": np.ravel([case.terms.most_hands for case in column.cases]),
    }


@_raw
def starts(column: Column) -> Iterator[Rows]:
    for start_id, table in zip(column.start_ids, column.tables, strict=True):
        yield {
            "start_id": start_id,
            "column_id": column.number,
            "shown": hand_name(table.start),
            "probability": table.chance,
            "is_peeked": column.cases[0].terms.peeks,
            "depletion": table.deal.depletion,
        }


@_raw
def unseen_cards(column: Column) -> Iterator[Rows]:
    for start_id, table in zip(column.start_ids, column.tables, strict=True):
        shown = np.bincount(table.start, minlength=len(CARDS) + 1)[1:]
        yield {"start_id": start_id, "card": CARDS, "cards": table.deal.shoe, "shown": shown}


@_raw
def dealer_hands(column: Column) -> Iterator[Rows]:
    for start_id, table in zip(column.start_ids, column.tables, strict=True):
        shoe, size, depletion, *_ = table.deal
        left = shoe.tolist()
        rows = []
        for draws, (orders, outcome) in walk(column.game.dealer, table.start)[1].items():
            chance = orders * math.prod(
                (left[card - 1] - depletion * draws[:place].count(card))
                / max(size - depletion * place, 1)
                for place, card in enumerate(draws)
            )
            if chance > 0:
                rows.append(
                    (hand_name(draws), "bust" if outcome in column.game.busts else outcome, chance)
                )
        yield {"start_id": start_id} | dict(
            zip(("drawn", "outcome", "probability"), zip(*rows, strict=True), strict=True)
        )


@_raw
def opening_hands(column: Column) -> Iterator[Rows]:
    for place, table in enumerate(column.tables):
        dealt = np.flatnonzero(table.opening_chances > 0)
        plays = column.plays.values()
        found = [played.openings[place] for played in plays]
        values, p_natural, p_over = (np.array(each) for each in zip(*found, strict=True))
        yield {
            "play_id": np.repeat([played.play_id for played in plays], len(dealt)),
            "start_id": column.start_ids[place],
            "hand_id": np.tile(table.hands.opening[dealt], len(plays)),
            "probability": np.tile(table.opening_chances[dealt], len(plays)),
            "p_natural": p_natural[:, dealt].ravel(),
            "p_over": p_over[:, dealt].ravel(),
            **_by_action(np.concatenate(values[:, 0, dealt])),
        }


@_raw
def split_terms(column: Column) -> Iterator[Rows]:
    # [split, table, rank, *TERMS]
    terms = np.reshape(
        [*column.splits.values()], (len(column.splits), len(column.tables), len(CARDS), *TERMS)
    )
    is_worked_out = terms.any(axis=(3, 4, 5), keepdims=True) & np.ones(TERMS, np.bool_)
    split, place, rank, hand, kind, extra = np.nonzero(is_worked_out)
    yield {
        "split_id": np.array([*column.splits])[split],
        "start_id": np.array(column.start_ids, np.int64)[place],
        "pair": rank + 1,
        "is_first": hand == 0,
        "draws_pair_card": kind == 1,
        "extra": extra,
        "ev": terms[is_worked_out],
    }


@_raw
def cell_sums(column: Column) -> Iterator[Rows]:
    layout = column.game.layout
    for played in column.plays.values():
        every, leading = played.cell_sums
        unsplit = slice(layout.phases.unsplit.stop)
        legal = np.zeros(len(layout.rows) + 1, np.uint8)
        np.bitwise_or.at(legal, layout.total_row[unsplit], played.terms.arrays.legal[unsplit])
        yield {
            "play_id": played.play_id,
            "row_id": np.arange(len(layout.rows)),
            "may_double": legal[:-1] >> DOUBLE & 1 == 1,
            "may_surrender": legal[:-1] >> SURRENDER & 1 == 1,
            "weight": every[:, 0],
            "p_over": every[:, 1] * played.terms.peeks,
            "stand": every[:, 2 + STAND],
            "hit": every[:, 2 + HIT],
            "leading_weight": leading[:, 0],
            "leading_p_over": leading[:, 1] * played.terms.peeks,
            **_by_action(leading[:, 2:], "leading_"),
        }


@_raw
def player_hands(column: Column) -> Iterator[Rows]:
    """Only two-card hands are kept of the plays, so these are played again."""
    layout, tables = column.game.layout, tables_of(column.game, column.heading)
    for case in column.cases:
        terms = case.terms
        for start_id, table, (actions, _) in zip(
            column.start_ids, tables, column.best_play(case), strict=True
        ):
            play, dealt = table.play(terms, terms.phases.unsplit), table.hands.opening
            first = terms.first_phase[table.hands.hand_class[dealt]]
            play.policy[first, dealt] = actions
            reached = np.zeros(play.policy.shape)
            reached[first, dealt] = table.opening_chances
            table.reach(terms, play.policy, reached)
            is_listed = ~np.isnan(play.values[..., STAND])
            is_listed[0, dealt] &= first == 0
            has_row = layout.total_row[terms.phases.unsplit][:, table.hands.hand_class] != NO_ROW
            is_listed[1:] &= has_row[1:] | (table.hands.cards == 2)
            phase, hand = np.nonzero(is_listed)
            hand_class = table.hands.hand_class[hand]
            p_over = play.natural[hand] * terms.peeks
            yield {
                "case_id": case.case_id,
                "start_id": start_id,
                "phase": phase,
                "hand_id": hand,
                "row_id": layout.first_row[phase, hand_class],
                "total_row_id": layout.total_row[phase, hand_class],
                "is_first_bet": (phase == terms.first_phase[hand_class]) | (phase == 0),
                "probability": reached[phase, hand],
                "p_natural": play.natural[hand],
                "p_over": p_over,
                "ev_over": p_over * terms.arrays.on_natural[phase, hand_class],
                **_by_action(play.values[phase, hand]),
            }


@_raw
def engine_shares(column: Column) -> Iterator[Rows]:
    chances = [table.opening_chances for table in column.tables]
    shares: dict[int, float] = {}
    for case in column.cases:
        share = math.fsum(map(np.dot, chances, (taken for _, taken in column.best_play(case))))
        shares |= dict.fromkeys(case.game_ids, share)
    if column.game.spots > 1:
        shares = {at: column_share(game, column.heading) for at, game in column.games.items()}
    if column.tables:
        dealer = card_label(column.heading)
        yield {"game_id": [*shares], "dealer": dealer, "share": [*shares.values()]}
