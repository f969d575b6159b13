"""The kernel's arrays as Arrow tables: the raw input of the SQL models."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from upcard.engine.dealer import walk
from upcard.engine.hands import all_hands, hand_cards
from upcard.engine.kernel import CHANCE, HIT, NATURAL, ONE_CARD, STAND
from upcard.engine.splits import split_weights
from upcard.exact.enumeration import (
    NO_WINNING_CARDS,
    Enumeration,
    Outcomes,
    SplitDepth,
    may_hit,
)
from upcard.game.cards import ACE, CARDS, TEN, UPCARDS, hand_name, hand_total
from upcard.game.charts import HARD_ROWS, ROWS, SOFT_ROWS
from upcard.game.rules import Rules

Integers = NDArray[np.integer[Any]]

RULE_NAMES = tuple(field.name for field in fields(Rules))
_CELL_TYPES: dict[str, pa.DataType] = {
    "play_id": pa.int32(),
    "chart_row": pa.string(),
    "min_cards": pa.int32(),
    "upcard": pa.int32(),
    "code": pa.string(),
}
CELL_SCHEMA = pa.schema(_CELL_TYPES)


def _integers(values: Any) -> "pa.Array[Any]":
    if isinstance(values, np.ndarray):
        # Arrow's own cast would import pyarrow.compute, which is slow to load.
        values = values.astype(np.int32)
    return pa.array(values, pa.int32())


def total_rows() -> Integers:
    """Each hand's position in `ROWS`, by its total."""
    hands = all_hands()
    first_soft = len(HARD_ROWS)
    return np.where(hands.is_soft, hands.total - 12 + first_soft, hands.total - 4)


def _hand_facts(hand: Integers) -> dict[str, Any]:
    """What the cards alone say of these hands."""
    hands = all_hands()
    cards, total = hands.cards[hand], hands.total[hand]
    pairs = np.zeros(len(hands.total), np.int32)
    pairs[hands.opening.diagonal()] = CARDS
    pair, total_row = pairs[hand], total_rows()[hand]
    pair_row = len(HARD_ROWS + SOFT_ROWS) + (pair - 2) % len(CARDS)
    row_names = np.array(ROWS, object)
    return {
        "hand_id": _integers(hand),
        "total_row": pa.array(row_names[total_row], pa.string()),
        "chart_row": pa.array(row_names[np.where(pair, pair_row, total_row)], pa.string()),
        "total": _integers(total),
        "is_soft": hands.is_soft[hand],
        "cards": _integers(cards),
        "pair": pa.array(pair, mask=pair == 0),
        "is_natural": (cards == 2) & (total == 21),
    }


@cache
def hand_names() -> pa.Table:
    """One row per hand: its name, and what the cards alone say of it."""
    names = [hand_name(hand) for hand in hand_cards()]
    return pa.table({**_hand_facts(np.arange(len(names))), "hand": names})


@cache
def chart_rows() -> pa.Table:
    """One row per row of a chart."""
    totals = [(int(row.split()[1]), row in SOFT_ROWS, None) for row in HARD_ROWS + SOFT_ROWS]
    totals += [(hand_total((card, card)), card == ACE, card) for card in UPCARDS]  # type: ignore[misc]
    return pa.table(
        {
            "chart_row": ROWS,
            "total_row": [f"{'soft' if soft else 'hard'} {total}" for total, soft, _ in totals],
            "total": _integers([total for total, _, _ in totals]),
            "is_soft": [soft for _, soft, _ in totals],
            "pair": _integers([pair for _, _, pair in totals]),
        }
    )


def rule_sets(games: Sequence[Rules], plays: Sequence[int], enumerated: Sequence[int]) -> pa.Table:
    """One row per game: its rules as typed columns."""
    columns: dict[str, Any] = {name: [getattr(game, name) for game in games] for name in RULE_NAMES}
    for name in ("decks", "dealer_stands_on", "max_hands", "charlie_cards"):
        columns[name] = _integers(columns[name])
    columns["natural_pays"] = [float(payout) for payout in columns["natural_pays"]]
    return pa.table(
        {
            "game_id": _integers(range(len(games))),
            "play_id": _integers(plays),
            "enumeration": _integers(enumerated),
            "game": [str(game) for game in games],
            **columns,
        }
    )


def enumerations(kinds: Sequence[Enumeration]) -> pa.Table:
    """One row per enumeration."""
    winning = [None if k.winning_cards == NO_WINNING_CARDS else k.winning_cards for k in kinds]
    return pa.table(
        {"enumeration": _integers(range(len(kinds))), "winning_cards": _integers(winning)}
    )


def player_hands(kinds: Sequence[Enumeration], outcomes: Outcomes, opening: bool) -> pa.Table:
    """One row per enumeration, upcard and hand that can be held; or its two-card hands alone."""
    wanted = np.flatnonzero((all_hands().cards == 2) | (not opening))
    enumeration, rank, place = np.nonzero(~np.isnan(outcomes.hands[:, :, STAND, wanted]))
    hand = wanted[place]
    values = np.ascontiguousarray(outcomes.hands[enumeration, rank, :, hand].T)
    barred = ~np.array([may_hit(kind.winning_cards) for kind in kinds])[enumeration, hand]
    columns = {
        "enumeration": _integers(enumeration),
        "upcard": _integers(rank + 1),
        **_hand_facts(hand),
        "probability": values[CHANCE] * outcomes.upcard_chance[enumeration, rank],
        "p_natural": values[NATURAL],
        "stand": values[STAND],
        "hit": pa.array(values[HIT], mask=barred),
    }
    if opening:
        columns["one_card"] = values[ONE_CARD]
        is_natural = hand == all_hands().opening[ACE - 1, TEN - 1]
        columns["p_five"] = pa.array(
            outcomes.five_beats_natural[enumeration, rank], mask=~is_natural
        )
    return pa.table(columns)


def split_hands(outcomes: Outcomes) -> pa.Table:
    """One row per enumeration, upcard, pair, second card and number of extra pair cards gone."""
    possible = outcomes.splits[:, :, CHANCE] > 0
    enumeration, rank, pair, second, extra = np.nonzero(possible)
    named = {
        "probability": CHANCE,
        "p_natural": NATURAL,
        "stand": STAND,
        "play_on": HIT,
        "one_card": ONE_CARD,
    }
    return pa.table(
        {
            "enumeration": _integers(enumeration),
            "upcard": _integers(rank + 1),
            "pair": _integers(pair + 1),
            "second_card": _integers(second + 1),
            "extra": _integers(extra),
            "hand_id": all_hands().opening[pair, second],
            **{name: outcomes.splits[:, :, field][possible] for name, field in named.items()},
        }
    )


@cache
def weights(depth: SplitDepth) -> pa.Table:
    """One row per number of hands and term of the resplit sum."""
    return pa.Table.from_pylist(
        [
            {"max_hands": max_hands, **term._asdict(), "weight": float(weight)}
            for max_hands in range(2, max(depth.max_hands, 2) + 1)
            for term, weight in split_weights(max_hands).items()
        ]
    )


def dealer_hands(kinds: Sequence[Enumeration]) -> pa.Table:
    """One row per enumeration, upcard and multiset of cards that the dealer can end on."""
    return pa.concat_tables(
        _final_hands(index, kind, upcard)
        for index, kind in enumerate(kinds)
        for upcard in CARDS
        if kind.shoe[upcard - 1]
    )


def _final_hands(index: int, kind: Enumeration, upcard: int) -> pa.Table:
    deal = kind.deal(upcard)
    shoe = deal.shoe.tolist()
    rows = []
    for draws, orders in walk(kind.dealer, upcard)[1].items():
        chance = float(orders)
        for place, card in enumerate(draws):
            left = shoe[card - 1] - deal.depletion * draws[:place].count(card)
            chance *= left / max(deal.size - deal.depletion * place, 1)
        if chance > 0:
            cards = (upcard, *draws)
            rows.append((hand_name(cards), hand_total(cards), len(cards), orders, chance))
    hand, total, length, all_orders, probability = zip(*rows, strict=True)
    return pa.table(
        {
            "enumeration": _integers([index] * len(rows)),
            "upcard": _integers([upcard] * len(rows)),
            "hand": hand,
            "total": _integers(total),
            "cards": _integers(length),
            "orders": all_orders,
            "probability": probability,
        }
    )
