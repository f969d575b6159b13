"""What the reference files do not cover."""

import math
import subprocess
import sys
from dataclasses import replace
from functools import cache

import polars as pl
import pytest

import upcard
from upcard.engine.hands import hand_cards
from upcard.engine.splits import split_weights
from upcard.exact import grid
from upcard.exact.grid import solve_grid
from upcard.exact.rounds import round_values
from upcard.exact.solver import Solver
from upcard.game.charts import ROWS
from upcard.game.game import Game
from upcard.game.shoes import full_shoe, remove
from upcard.support.errors import BuildError
from upcard.support.threads import side_by_side

solve = cache(upcard.solve)


def exactly(value):
    return pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize(
    ("max_hands", "other_card", "pair_card"),
    [
        (2, [2], [2]),
        (3, [2, 4, -2], [0, 5, -2]),
        (4, [2, 4, 8, -12, 4], [0, 0, 14, -14, 4]),
    ],
)
def test_split_weights(max_hands, other_card, pair_card):
    weights = split_weights(max_hands)
    assert weights.sum(axis=0)[:, : len(other_card)].tolist() == [other_card, pair_card]
    assert not weights[..., len(other_card) :].any()


def test_there_are_3072_hands():
    assert len(set(hand_cards())) == len(hand_cards()) == 3072


def test_the_peek_changes_the_players_draw():
    values = solve("6D S17").hand("A,8", "T")
    assert (round(values["stand"], 6), round(values["double"], 6)) == (0.063321, -0.233592)


def test_a_split_ace_and_ten_is_a_plain_21():
    game = solve("INF")
    values = game.hand("A,T", 6, after_split=True)
    assert values == {"stand": exactly(game.hand("7,7,7", 6)["stand"])}
    assert values["stand"] < 1


def test_aces_that_cannot_be_resplit_hit_as_soft_12():
    values = solve("6D HSA").hand("A,A", 7, after_split=True)
    assert set(values) == {"stand", "hit"}
    assert values["hit"] > values["stand"]


def test_a_wrong_split_is_not_repeated():
    assert round(solve("6D H17").hand("T,T", 6)["split"], 6) == 0.555805


def test_a_split_that_only_surrender_beats_is_repeated():
    """A split hand cannot surrender, so its next pair is split again."""
    split = solve("6D H17 LS").hand("8,8", "A")["split"]
    assert split == exactly(solve("6D H17").hand("8,8", "A")["split"])
    assert split > solve("6D H17 SP2").hand("8,8", "A")["split"]


def test_the_other_pair_card_is_gone_once():
    game = solve("2D H17")
    values = game.hand("5,3", 6, after_split=True)
    assert values.best == "double"
    assert values == game.hand("5,3", 6, after_split=True, seen="5")
    assert values == exactly(game.hand("5,3", 6, seen="5"))
    assert game.hand("5,3", 6, after_split=True, seen="5,5") != values


def test_a_hands_values_and_a_charts_mistakes_make_frames():
    frame = solve("6D H17 LS").hand("T,6", "T").to_frame()
    best = {"action": "surrender", "ev": -0.5, "house_edge": 0.5, "cost": 0}
    assert frame.row(0, named=True) == exactly(best)
    mistakes = solve("6D S17").price("no-soft-doubles").mistakes
    assert mistakes.to_frame().row(0, named=True) == mistakes[0]._asdict()


@pytest.mark.parametrize(
    "asked",
    [
        {"cards": None},
        {"cards": 3.5},
        {"upcard": None},
        {"upcard": ()},
        {"seen": 3.5},
        {"other": object()},
        {"doubled": [1]},
        {"free": "yes?"},
        {"cards": (), "after_split": True},
    ],
)
def test_a_hand_of_the_wrong_type_is_refused(asked):
    with pytest.raises(upcard.UpcardError):
        solve("6D S17").hand(**{"cards": "T,6", "upcard": 9} | asked)


@pytest.mark.parametrize("chart", [None, 5, [None], {"hard 16": 5}, {"hard 16": None}, {1: {}}])
def test_a_chart_of_the_wrong_type_is_refused(chart):
    with pytest.raises(upcard.UpcardError):
        solve("6D S17").price(chart)


def test_a_natural_is_paid_unless_the_dealer_has_one():
    both_naturals = 15 / 49
    assert solve("1D ENHC").hand("A,T", "A") == {"stand": exactly(1.5 * (1 - both_naturals))}
    assert solve("1D 6:5").hand("A,T", "A") == {"stand": exactly(1.2)}
    assert solve("1D ENHC").hand("A,T", 9) == {"stand": exactly(1.5)}


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ("1D LS", -0.5),
        ("1D ES", (15 / 49 - 0.5) / (1 - 15 / 49)),
        ("1D ENHC LS", -0.5 - 15 / 49 / 2),
        ("1D ENHC ES", -0.5),
        ("1D ES10", None),
    ],
)
def test_surrender_is_on_the_footing_of_the_other_actions(rules, value):
    assert solve(rules).hand("T,6", "A").get("surrender") == exactly(value)


def test_seen_cards_leave_the_shoe():
    seen = solve("1D LS").hand("T,6", "T", seen="5,5,K")
    assert seen == exactly(solve("LS", remove(full_shoe(1), [5, 5, 10])).hand("T,6", "T"))
    assert seen["stand"] > seen["hit"]
    assert solve("INF").hand("T,6", "T", seen="5,5,K") == solve("INF").hand("T,6", "T")
    with pytest.raises(upcard.UpcardError, match="holds 4"):
        solve("1D LS").hand("5,6", 5, seen="5,5,5")


@pytest.mark.parametrize(
    ("rules", "cards", "actions"),
    [
        ("1D LS", "8,3", {"stand", "hit", "double"}),
        ("1D LS", "8,8", {"stand", "hit", "double", "split"}),
        ("1D LS", "A,A", {"stand"}),
        ("1D RSA", "A,A", {"stand", "split"}),
        ("1D NDAS SP2", "8,8", {"stand", "hit"}),
    ],
)
def test_actions_after_a_split(rules, cards, actions):
    assert set(solve(rules).hand(cards, 6, after_split=True)) == actions


@pytest.mark.parametrize(
    "shoe",
    [
        (4, 4, 4, 4, 0, 4, 4, 4, 4, 16),
        (0, 0, 0, 0, 0, 0, 0, 0, 0, 40),
        (8, 8, 8, 8, 8, 8, 8, 8, 8, 0),
        # A pair of aces against an ace leaves the dealer sure of a natural.
        (3, 0, 0, 0, 0, 0, 0, 0, 0, 40),
    ],
)
def test_odd_shoes_give_whole_charts_and_finite_values(shoe):
    game = solve("LS", shoe)
    assert tuple(game.chart) == ROWS
    assert -1 < game.ev_chart <= game.ev + 1e-12
    for frame in (game.hand_values, game.chart_values, game.dealer_outcomes):
        numbers = [column for column in frame if column.dtype.is_float()]
        assert frame.height
        assert all(column.is_finite().all() for column in numbers)


def test_a_shoe_of_tens_always_pushes():
    assert solve("LS", (0, 0, 0, 0, 0, 0, 0, 0, 0, 40)).ev == exactly(0)


def test_a_sure_dealer_natural_leaves_nothing_to_play():
    shoe = (3, 0, 0, 0, 0, 0, 0, 0, 0, 40)
    with pytest.raises(upcard.UpcardError, match="sure to have a natural"):
        solve("LS", shoe).hand("A,A", "A")
    assert solve("ENHC", shoe).hand("A,A", "A")["stand"] == exactly(-1)


def test_the_gain_from_few_decks_fades_as_one_over_their_number():
    gain_50, gain_100 = (solve(decks).ev - solve("INF").ev for decks in ("50D", "100D"))
    assert 0 < gain_100 < 1e-4
    assert gain_50 / gain_100 == pytest.approx(2, rel=0.01)


@pytest.mark.parametrize("total", range(12, 20))
def test_every_dealer_total(total):
    """Standing is valued by the kernel, and the dealer's outcomes by a path of their own."""
    game = upcard.solve(f"INF {'SH'[total % 2]}{total} SP1")
    outcomes = game.dealer_outcomes.filter(upcard=2)
    chances = dict(outcomes.select("outcome", "probability").rows())
    totals = {int(outcome): chance for outcome, chance in chances.items() if outcome.isdigit()}
    assert set(totals) == set(range(total, 22))
    assert sum(chances.values()) == exactly(1)
    lead = sum(chance * ((end < 18) - (end > 18)) for end, chance in totals.items())
    assert game.hand("T,8", 2)["stand"] == exactly(chances.get("bust", 0) + lead)


@pytest.mark.parametrize("rules", ["6D 5CC", "INF FIVE ENHC"])
def test_charts_count_cards_where_five_cards_win(rules):
    game = solve(rules)
    assert game.chart["hard 14"]["6"] == "S"
    assert game.chart["hard 14 (4+ cards)"]["6"] == "H"
    assert game.chart["soft 21 (4+ cards)"]["10"] == "H"
    assert not [row for row in game.chart if "(5+" in row]
    assert game.hand("2,2,3,3,4", 6) == {"stand": exactly(1)}
    assert 0 <= game.ev - game.ev_chart + 1e-12 < 1e-3


def test_the_grid_equals_single_solves():
    rules = ["1D", "1D 6:5", "1D SP2", "1D SP2 RSA", "1D D10 NDAS SP3 RSA HSA ENHC ES10", "INF LS"]
    batches = list(solve_grid([upcard.Rules.parse(game) for game in rules], ["games", "charts"]))
    games = {row["game"]: row for batch in batches for row in batch["games"].to_pylist()}
    charts = (batch["charts"].drop_columns("upcard").to_pylist() for batch in batches)
    cells = [tuple(row.values()) for rows in charts for row in rows]
    assert len(games) == len(rules)
    for single in map(solve, rules):
        assert games[single.game]["ev"] == exactly(single.ev)
        assert games[single.game]["ev_chart"] == exactly(single.ev_chart)
        chart = upcard.Chart.from_cells(cell for game, *cell in cells if game == single.game)
        assert chart == single.chart


def test_small_stages_share_a_batch_and_large_ones_are_cut(monkeypatch):
    monkeypatch.setattr(grid, "GAMES_AT_ONCE", 3)
    rules = ["1D", "2D", "3D", "3D LS", "4D", "4D LS", "4D RSA", "4D HSA", "5D"]
    batches = grid._batches(map(upcard.Rules.parse, rules))
    decks = [[game.rules.decks for game in batch] for batch in batches]
    assert decks == [[1, 2], [3, 3], [4, 4, 4], [4, 5]]


@pytest.mark.parametrize("workers", [1, 3])
def test_shoes_in_bulk_equal_single_solves(workers):
    shoes = [remove(full_shoe(1), [card]) for card in (1, 5, 5, 10)]
    evs = round_values([Game(upcard.Rules.parse("H17"), shoe) for shoe in shoes], workers=workers)
    assert evs == exactly([solve("H17", shoe).ev for shoe in shoes])


def test_a_shoe_may_hold_fractions_of_cards():
    rules = replace(upcard.Rules(), max_hands=2)
    shoes = [(24, 24, 24, 24, fives, 24, 24, 24, 24, 96) for fives in (23, 23.5, 24)]
    fewer, between, full = round_values([Game(rules, shoe) for shoe in shoes])
    assert between == pytest.approx((fewer + full) / 2, abs=(fewer - full) / 50)


@pytest.mark.parametrize(
    ("row", "column", "code"),
    [("hard 16", "7", "S"), ("hard 11", "6", "H"), ("pair 8", "10", "S")],
)
def test_a_lone_mistake_costs_the_gap_in_ev_chart(row, column, code):
    game = solve("6D S17")
    chart = game.chart
    chart[row][column] = code
    price = game.price(chart)
    [mistake] = price.mistakes
    assert (mistake.chart_row, mistake.upcard, mistake.code) == (row, int(column), code)
    assert mistake.cost_per_100_rounds / 100 == exactly(game.ev_chart - price.ev_chart)


def test_the_exceptions_explain_the_gap_between_best_play_and_the_chart():
    """Without splits, only an exception that leads to another is left over."""
    solver = Solver([Game(upcard.Rules.parse("1D SP1"))])
    [(gap,)] = solver.rows("select ev - ev_chart from games")
    gains = [gain for (gain,) in solver.rows("select gain_per_round from chart_exceptions")]
    assert min(gains) > 0
    assert math.fsum(gains) == pytest.approx(gap, rel=0.05)


def test_threads_keep_the_order_and_pass_on_errors():
    assert list(side_by_side(abs, range(0, -50, -1), 3)) == list(range(50))
    with pytest.raises(ZeroDivisionError):
        list(side_by_side(lambda number: 1 / number, range(-5, 5), 3))


def test_cached_kernels_answer_without_slow_imports():
    solve("6D S17").hand("T,6", "T")
    script = "import sys, upcard; upcard.solve().hand('T,6', 'T'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "upcard.engine.play" in loaded
    assert not loaded & {"polars", "scipy.linalg", "pyarrow", "duckdb"}


@pytest.mark.parametrize(
    ("table", "column", "check"),
    [
        ("split_terms", "ev", "edges_equal_the_engines"),
        ("opening_hands", "doubled", "edges_equal_the_engines"),
        ("player_hands", "hit", "hit_values_are_means"),
    ],
)
def test_a_check_notices_a_raw_table_that_is_slightly_wrong(table, column, check):
    def save(name, rows):
        frame = pl.DataFrame(rows)
        return frame.with_columns(pl.col(column) + 1e-9) if name == table else frame

    Solver([Game(upcard.Rules.parse("1D 4CC"))]).check(check)
    with pytest.raises(BuildError, match=check.replace("_", " ")):
        Solver([Game(upcard.Rules.parse("1D 4CC"))], save=save).check(check)


@pytest.mark.parametrize("rules", ["1D H17 LS", "2D ENHC NDAS RSA SP3"])
def test_the_tables_value_a_split_as_one_hand_does(rules):
    game = solve(rules)
    pairs = game.hand_values.drop_nulls("ev_split").select("hand", "upcard", "ev_split").rows()
    assert len(pairs) == 100
    for hand, shown, split in pairs:
        assert split == exactly(game.hand(hand, shown)["split"]), (hand, shown)
