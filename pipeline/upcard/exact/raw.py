"""The engine's results as Arrow tables: the raw input of the SQL, as in `sql/catalog/raw.toml`."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, wraps
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from upcard.engine.dealer import MAX_DRAWS
from upcard.engine.draws import walk
from upcard.engine.play import ACTIONS, DOUBLE, HIT, STAND, SURRENDER, ZAP
from upcard.engine.splits import TERMS
from upcard.exact.column_rows import legal_in_rows
from upcard.exact.enumeration import SolvedColumn
from upcard.exact.rounds import column_share, positions_of
from upcard.game.cards import CARDS, hand_name
from upcard.game.chart_rows import NO_ROW
from upcard.game.dealer import HIDDEN, Dealer, Upcards
from upcard.game.holes import Likelihood
from upcard.support.display import card_label

#: Some rows, by column. A value that is no array holds for them all, and NaN is null.
Rows = Mapping[str, Any]

_ACTIONS = {"stand": STAND, "hit": HIT, "doubled": DOUBLE, "surrender": SURRENDER, "zap": ZAP}

#: The function that makes each table, by its name.
TABLES: dict[str, Callable[[Sequence[SolvedColumn]], pa.Table]] = {}


def gathered(parts: Iterable[Rows]) -> pa.Table:
    parts = list(parts)
    sizes = [max(map(np.size, part.values()), key=lambda size: size != 1) for part in parts]

    def column(values: list[Any]) -> Any:
        joined = np.concatenate(values) if np.ndim(values[0]) else np.repeat(values, sizes)
        return pa.array(joined, from_pandas=True)

    return pa.table({name: column([part[name] for part in parts]) for name in parts[0]})


def _raw(rows_of: Callable[[SolvedColumn], Iterable[Rows]]) -> None:
    @wraps(rows_of)
    def gather(columns: Sequence[SolvedColumn]) -> pa.Table:
        return gathered(part for column in columns for part in rows_of(column))

    TABLES[rows_of.__name__] = gather


def by_action(values: Any, prefix: str = "") -> Rows:
    return {prefix + name: values[:, action] for name, action in _ACTIONS.items()}


@_raw
def game_cases(column: SolvedColumn) -> Iterator[Rows]:
    sizes = [len(case.game_ids) for case in column.cases]
    yield {
        "game_id": [game_id for case in column.cases for game_id in case.game_ids],
        "column_id": column.number,
        "dealer": card_label(column.heading),
        "case_id": np.repeat([case.case_id for case in column.cases], sizes),
        "play_id": np.repeat([case.played.play_id for case in column.cases], sizes),
    }


@_raw
def case_splits(column: SolvedColumn) -> Iterator[Rows]:
    yield {
        "case_id": np.repeat([case.case_id for case in column.cases], len(CARDS)),
        "play_id": np.repeat([case.played.play_id for case in column.cases], len(CARDS)),
        "split_id": np.ravel([case.split_ids for case in column.cases]),
        "pair": np.tile(CARDS, len(column.cases)),
        "max_hands": np.ravel([case.hand_rules.most_hands for case in column.cases]),
    }


@_raw
def starts(column: SolvedColumn) -> Iterator[Rows]:
    for start_id, position in zip(column.start_ids, column.positions, strict=True):
        yield {
            "start_id": start_id,
            "column_id": column.number,
            "shown": hand_name(position.upcards) or HIDDEN,
            "probability": position.chance,
            "is_peeked": column.cases[0].hand_rules.peeks,
            "depletion": position.deal.depletion,
        }


@_raw
def unseen_cards(column: SolvedColumn) -> Iterator[Rows]:
    for start_id, position in zip(column.start_ids, column.positions, strict=True):
        shown = [*map(position.upcards.count, CARDS)]
        yield {"start_id": start_id, "card": CARDS, "cards": position.deal.shoe, "shown": shown}


@_raw
def dealer_hands(column: SolvedColumn) -> Iterator[Rows]:
    for start_id, position in zip(column.start_ids, column.positions, strict=True):
        shoe, size, depletion, *_ = position.deal
        names, outcomes, orders, counts = _final_hands(
            column.game.dealer, position.upcards, position.hole
        )
        gone = depletion * np.arange(MAX_DRAWS)
        # The ways to draw each number of cards: of each rank, and of any.
        of_rank = np.cumprod(np.insert(np.subtract.outer(shoe, gone), 0, 1, axis=1), axis=1)
        of_any = np.cumprod(np.insert(np.maximum(size - gone, 1), 0, 1))
        ways = orders * of_rank[range(len(CARDS)), counts].prod(axis=1)
        chances = ways / of_any[counts.sum(axis=1)]
        outcomes = np.where(np.isin(outcomes, [*column.game.busts]), "bust", outcomes)
        rows = {"drawn": names, "outcome": outcomes, "probability": chances}
        yield {"start_id": start_id} | {name: each[chances > 0] for name, each in rows.items()}


@cache
def _final_hands(dealer: Dealer, upcards: Upcards, hole: Likelihood) -> list[NDArray[Any]]:
    """The cards that the dealer can draw: their names, outcomes and orders, and counts by rank."""
    hands = (
        (hand_name(draws), outcome, orders, [*map(draws.count, CARDS)])
        for draws, (orders, outcome) in walk(dealer, upcards, hole)[1].items()
    )
    return [*map(np.array, zip(*hands, strict=True))]


@_raw
def opening_hands(column: SolvedColumn) -> Iterator[Rows]:
    for place, position in enumerate(column.positions):
        dealt = np.flatnonzero(position.opening_chances > 0)
        plays = column.plays.values()
        found = [played.openings[place] for played in plays]
        values, p_natural, p_over = (np.array(each) for each in zip(*found, strict=True))
        yield {
            "play_id": np.repeat([played.play_id for played in plays], len(dealt)),
            "start_id": column.start_ids[place],
            "hand_id": np.tile(position.hands.opening[dealt], len(plays)),
            "probability": np.tile(position.opening_chances[dealt], len(plays)),
            "p_natural": p_natural[:, dealt].ravel(),
            "p_over": p_over[:, dealt].ravel(),
            **by_action(np.concatenate(values[:, 0, dealt])),
        }


@_raw
def split_terms(column: SolvedColumn) -> Iterator[Rows]:
    # [split, position, rank, *TERMS]
    split_terms = np.reshape(
        [*column.splits.values()], (len(column.splits), len(column.positions), len(CARDS), *TERMS)
    )
    is_computed = split_terms.any(axis=(3, 4, 5), keepdims=True) & np.ones(TERMS, np.bool_)
    split, place, rank, hand, kind, extra = np.nonzero(is_computed)
    yield {
        "split_id": np.array([*column.splits])[split],
        "start_id": np.array(column.start_ids, np.int64)[place],
        "pair": rank + 1,
        "is_first": hand == 0,
        "draws_pair_card": kind == 1,
        "extra": extra,
        "ev": split_terms[is_computed],
    }


@_raw
def cell_sums(column: SolvedColumn) -> Iterator[Rows]:
    layout = column.game.layout
    for played in column.plays.values():
        every, leading = played.cell_sums
        # Free hands are valued as if unsplit, but have only the options of split hands.
        is_legal = legal_in_rows(played.hand_rules, layout)[:, None] >> np.arange(ACTIONS) & 1
        yield {
            "play_id": played.play_id,
            "row_id": np.arange(len(layout.rows)),
            "weight": every[:, 0],
            "p_over": every[:, 1] * played.hand_rules.peeks,
            "stand": every[:, 2 + STAND],
            "hit": every[:, 2 + HIT],
            "leading_weight": leading[:, 0],
            "leading_p_over": leading[:, 1] * played.hand_rules.peeks,
            **by_action(np.where(is_legal, leading[:, 2:], np.nan), "leading_"),
        }


@_raw
def player_hands(column: SolvedColumn) -> Iterator[Rows]:
    """Only two-card hands are kept of the plays, so these are played again."""
    layout, positions = column.game.layout, positions_of(column.game, column.heading)
    for case in column.cases:
        rules = case.hand_rules
        for start_id, position, (actions, _) in zip(
            column.start_ids, positions, column.best_play(case), strict=True
        ):
            play, dealt = (position.play(rules, rules.phases.unsplit), position.hands.opening)
            first = rules.first_phase[position.hands.hand_class[dealt]]
            play.policy[first, dealt] = actions
            reached = np.zeros(play.policy.shape)
            reached[first, dealt] = position.opening_chances
            position.reach(rules, play.policy, reached)
            is_listed = ~np.isnan(np.fmax(play.values[..., STAND], play.values[..., HIT]))
            is_listed[0, dealt] &= first == 0
            has_row = layout.total_row[rules.phases.unsplit][:, position.hands.hand_class] != NO_ROW
            is_listed[1:] &= has_row[1:] | (position.hands.cards == 2)
            phase, hand = np.nonzero(is_listed)
            hand_class = position.hands.hand_class[hand]
            p_over = play.natural[hand] * rules.peeks
            yield {
                "case_id": case.case_id,
                "start_id": start_id,
                "phase": phase,
                "hand_id": hand,
                "row_id": layout.first_row[phase, hand_class],
                "total_row_id": layout.total_row[phase, hand_class],
                "is_first_bet": (phase == rules.first_phase[hand_class]) | (phase == 0),
                "probability": reached[phase, hand],
                "p_seen": position.hole_chances.take(hand, mode="clip"),
                "p_natural": play.natural[hand],
                "p_over": p_over,
                "ev_over": p_over * rules.arrays.on_natural[phase, hand_class],
                **by_action(play.values[phase, hand]),
            }


@_raw
def engine_shares(column: SolvedColumn) -> Iterator[Rows]:
    chances = [position.opening_chances for position in column.positions]
    shares: dict[int, float] = {}
    for case in column.cases:
        share = math.fsum(map(np.dot, chances, (taken for _, taken in column.best_play(case))))
        shares |= dict.fromkeys(case.game_ids, share)
    if column.game.hands_dealt > 1:
        shares = {at: column_share(game, column.heading) for at, game in column.games.items()}
    if column.positions:
        dealer = card_label(column.heading)
        yield {"game_id": [*shares], "dealer": dealer, "share": [*shares.values()]}
