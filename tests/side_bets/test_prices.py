import math
from pathlib import Path

import pytest

import upcard
from references import reference_rows

OWN = Path(__file__).with_name("own.toml")


@pytest.mark.parametrize("row", reference_rows("side_bets.csv"), ids=lambda row: row["bet"])
def test_the_reference(row):
    result = upcard.side_bet(row["bet"], row["game"], pays=row["pays"])
    assert result.ev == pytest.approx(float(row["ev"]), abs=1e-12)
    assert math.fsum(line["return"] for line in result.lines) == pytest.approx(result.ev, abs=1e-14)


@pytest.mark.parametrize(
    ("name", "ev"), [("super-sevens", -0.114000303192), ("kings-bounty", -0.231637171004)]
)
def test_bets_of_ones_own(name, ev):
    assert upcard.side_bet(name, "6D", file=OWN).ev == pytest.approx(ev, abs=1e-12)


def combinations(name, game):
    return [line["combinations"] for line in upcard.side_bet(name, game, file=OWN).lines]


def test_one_deck_gives_the_hands_of_three_card_poker():
    assert combinations("21+3", "1D") == [0, 48, 52, 720, 1096, math.comb(52, 3) - 1916]


def test_no_straight_runs_through_a_missing_ten():
    runs = 12 - 3
    assert combinations("21+3", "1D 48CARD")[1:4] == [runs * 4, 12 * 4, runs * 60]


def test_combinations_keep_apart_only_what_the_bet_does():
    assert sum(combinations("match-the-dealer", "2D")) == math.comb(104, 2) * 102
    assert sum(combinations("lucky-ladies", "100D")) == math.comb(5200, 2) * math.comb(5198, 2)
    assert combinations("buster", "6D") == [None] * 7


def test_the_infinite_shoe():
    result = upcard.side_bet("perfect-pairs", "INF", seen="Qh,Qh")
    assert [line["combinations"] for line in result.lines] == [52, 52, 104, 52 * 48]
    assert result.ev == pytest.approx((25 + 12 + 2 * 6 - 48) / 52, abs=1e-14)
    assert result.removal_effects == (0,) * 10
    top = upcard.side_bet("lucky-ladies", "INF").lines[0]
    assert top["probability"] == pytest.approx(2 * 4 * 16 / 52**4, rel=1e-13)


@pytest.mark.parametrize("game", ["INF H17", "1D S17", "2D S16", "2D FIVE"])
def test_the_dealer_busts_as_often_as_in_the_main_game(game):
    outcomes = upcard.solve(game).dealer_outcomes.filter(outcome="bust")
    busts = sum(
        (4 if row["upcard"] == 10 else 1) / 13 * row["probability"] for row in outcomes.to_dicts()
    )
    assert upcard.side_bet("buster", game).hit_frequency == pytest.approx(busts, abs=1e-12)


def test_cards_and_pays_as_people_type_them():
    plain = upcard.side_bet("royal-match", "2D", pays=[25, 2.5], seen=["Qh", "Th", "As"])
    assert upcard.side_bet("Royal Match", "2D", pays="25 to 1, 5:2", seen="qH 10♥a♠️") == plain


def test_a_result_shows_itself_in_a_line():
    assert repr(upcard.side_bet("perfect-pairs", "8D")).endswith("hit_frequency=0.0746988>")
