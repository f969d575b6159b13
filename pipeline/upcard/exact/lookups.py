"""The raw tables that name things: games, hands, rows of the chart and terms of a split."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa

from upcard.engine.hands import hands_in, nodes_of
from upcard.engine.splits import MOST_HANDS, TERMS, split_weights
from upcard.exact.raw import gathered
from upcard.game.cards import hand_name, hand_total, is_soft
from upcard.game.chart_rows import ChartRow, Layout, rows_of
from upcard.game.game import Game
from upcard.game.phases import DEALT
from upcard.game.rules import rule_columns

_ARROW_TYPES: dict[str, pa.DataType] = {
    "BOOLEAN": pa.bool_(),
    "INTEGER": pa.int32(),
    "DOUBLE": pa.float64(),
    "VARCHAR": pa.string(),
}


def rule_sets(games: Sequence[Game]) -> pa.Table:
    columns = {"game_id": pa.array(range(len(games))), "game": [str(game.rules) for game in games]}
    columns["name"] = [game.rules.name for game in games]
    columns["family"] = [game.rules.family for game in games]
    columns["fee"] = [game.fee for game in games]
    for name, kind, _ in rule_columns():
        values = [getattr(game.rules, name) for game in games]
        values = [each and float(each) for each in values] if kind == "DOUBLE" else values
        columns[name] = pa.array(values, _ARROW_TYPES[kind])
    return pa.table(columns)


@cache
def hand_names(layout: Layout) -> pa.Table:
    classes, rows = layout.hands, []
    for (cards, suit), hand_id in nodes_of(classes).items():
        hand_class = classes.members[classes.of(cards, suit)]
        row = _basic(rows_of(DEALT, hand_class, classes)[1])
        facts = hand_total(cards), is_soft(cards), len(cards)
        rows.append((hand_id, hand_name(cards, suit), row.name, *facts))
    names = "hand_id", "hand", "chart_row", "total", "is_soft", "cards"
    return pa.table(dict(zip(names, zip(*rows, strict=True), strict=True)))


def _basic(row: ChartRow) -> ChartRow:
    return row.lineage[-1]


def dealt_hands(game: Game) -> pa.Table:
    hands = hands_in(game.hands, game.shoe, game.is_infinite)
    classes = hands.hand_class[hands.opening]
    first_phase = next(iter(game.hand_rules.values())).first_phase[classes]
    rows = game.layout.first_row[first_phase, classes]
    return gathered([{"hand_id": hands.opening, "row_id": rows, "pair": game.hands.pair[classes]}])


def hand_draws(game: Game) -> pa.Table:
    hands = hands_in(game.hands, game.shoe, game.is_infinite)
    hand = np.repeat(range(len(hands.key)), np.diff(hands.first_draw))
    return pa.table(
        {
            "hand_id": hand,
            "card": hands.draw_rank + 1,
            "held": hands.counts[hand, hands.draw_rank],
            "drawn_id": hands.drawn,
            "share": hands.draw_share,
        }
    )


@cache
def chart_rows(layout: Layout) -> pa.Table:
    return gathered(
        {"row_id": row_id, "chart_row": row.name, "min_cards": row.min_cards}
        for row, row_id in layout.numbers.items()
    )


@cache
def row_kin(layout: Layout) -> pa.Table:
    lineages = {row: row.lineage for row in layout.rows}
    return gathered(
        {
            "row_id": row_id,
            "kin_id": layout.numbers[kin],
            "is_ancestor": kin in lineages[row],
            "place": place,
        }
        for row, row_id in layout.numbers.items()
        for place, kin in enumerate(
            lineages[row] + [other for other, lineage in lineages.items() if row in lineage[1:]]
        )
    )


@cache
def weights() -> pa.Table:
    hand, kind, extra = np.indices(TERMS).reshape(3, -1)
    return gathered(
        {
            "max_hands": max_hands,
            "is_first": hand == 0,
            "draws_pair_card": kind == 1,
            "extra": extra,
            "weight": split_weights(max_hands).ravel(),
        }
        for max_hands in range(2, MOST_HANDS + 1)
    )
