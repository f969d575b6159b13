"""Any game can ask for the tables."""

import polars as pl
import pytest

from upcard.exact.rounds import round_value
from upcard.game.game import Game
from upcard.game.rules import Rules
from upcard.studies.thorp.study import study
from upcard.studies.thorp.variations import altered_shoe, neighbours

GAMES = [
    Rules.parse(game)
    for game in ("INF", "INF S16 ND SP1 ENHC 1:1 FIVE", "2D H17 ENHC ES10", "6D LS 5CC", "1D 3CC")
]


@pytest.fixture(scope="module")
def models():
    return study(GAMES)


def test_each_row_of_table_1_sums_to_one(models):
    sums = models.rows("select sum(probability) from thorp_dealer group by game, upcard")
    assert [total for (total,) in sums] == pytest.approx([1] * 11 * len(GAMES), abs=1e-12)


def test_table_3_is_the_true_value_of_standing_where_no_card_is_missed(models):
    [(cells, worst)] = models.rows(
        "select count(distinct (game, upcard, total)), max(abs(ev - ev_stand)) from thorp_standing"
        " join hand_values using (game, upcard, total) where game like 'INF%' and cards = 3"
    )
    assert cells == 10 * (6 + 7)
    assert worst < 1e-12


def test_each_triangle_has_55_hands_with_one_best_option_each(models):
    hands = models.frame(
        "select count(*) filter (is_best) as marked, max(ev) - max(ev) filter (is_best) as missed"
        " from thorp_triangles group by game, upcard, hand"
    )
    assert hands.height == len(GAMES) * 10 * 55
    assert set(hands["marked"]) == {1}
    assert hands["missed"].max() < 1e-12


def test_one_split_differs_only_where_a_pair_may_be_resplit(models):
    splits = models.frame("select * from thorp_triangles where action = 'split'")
    gap = (pl.col("ev") - pl.col("ev_split_once")).abs()
    assert splits["ev_split_once"].null_count() == 0
    assert splits.filter(hand="AA").select(gap.max()).item() < 1e-12
    assert splits.filter(hand="TT").select(gap.min()).item() > 1e-6


def test_the_upcards_add_up_to_the_game(models):
    edges = dict(models.rows("select game, ev from thorp_edges where upcard is null"))
    assert [edges[str(game)] for game in GAMES] == pytest.approx(
        [round_value(Game(game)) for game in GAMES], abs=1e-12
    )


def test_standing_numbers_of_the_infinite_shoe(models):
    numbers = models.frame("select * from thorp_standing_numbers order by upcard")
    for numbers_for_hands in numbers.filter(game=str(GAMES[0])).partition_by("hands"):
        assert list(numbers_for_hands["hard"]) == [17, 13, 13, 12, 12, 12, 17, 17, 17, 17]
        assert list(numbers_for_hands["soft"]) == [19, 18, 18, 18, 18, 18, 18, 18, 19, 19]


def test_printed_figures_belong_to_the_books_game_alone(models):
    assert models.table("thorp_comparison").num_rows == 0
    assert models.table("thorp_footnotes").num_rows == 0
    numbers = models.frame("select * from thorp_standing_numbers")
    assert numbers.filter(pl.col("printed_hard").is_not_null()).is_empty()


def test_an_infinite_shoe_with_sixteen_tens_a_deck_is_unaltered():
    ev = round_value(Game(GAMES[0], altered_shoe(GAMES[0], 10, 16)))
    assert ev == pytest.approx(round_value(Game(GAMES[0])), abs=1e-14)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_neighbour_differs_in_one_rule(game):
    changed = list(neighbours(game))
    assert len(changed) == len(set(changed)) >= 27
    for other in changed:
        assert len({*game.tokens.values()} ^ {*other.tokens.values()}) in (1, 2)
