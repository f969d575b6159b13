"""The tables of the book's game: one deck, and the dealer stands on soft 17."""

import polars as pl
import pytest

import upcard
from references import reference_rows
from upcard.studies.thorp.book import BOOK_GAME


@pytest.mark.parametrize(
    ("measure", "subject", "upcard", "printed", "exact", "cause"),
    [
        ("dealer", "17", 6, 0.1670, 0.166948, "rounding"),
        ("dealer", "18", 6, 0.1065, 0.106454, "agrees"),
        ("dealer", "20", 6, 0.1007, 0.100705, "agrees"),
        ("dealer", "21", 6, 0.0979, 0.097878, "agrees"),
        ("dealer", "bust", 6, 0.4208, 0.420823, "agrees"),
        ("standing", "19", 6, 0.496, 0.495641, "agrees"),
        ("two cards", "hard 12", 2, 0.038, 0.040602, "shortcuts"),
        ("hand", "T6", 10, 0.038, 0.036023, "shortcuts"),
        ("hand", "97", 10, 0.008, 0.006025, "shortcuts"),
        ("hand", "88", 10, 0.009, 0.006536, "shortcuts"),
        ("two cards", "hard 16", 10, 0.029, 0.028012, "shortcuts"),
        ("two cards, no pairs", "hard 16", 10, 0.032, 0.029707, "shortcuts"),
        ("hand", "4444", 10, -0.06382, -0.063825, "rounding"),
        ("hand", "A7", 1, -0.001, -0.007371, "unknown"),
        ("hit", "44", 10, -0.241, -0.241025, "agrees"),
        ("double", "44", 10, -0.739, -0.738996, "agrees"),
        ("split once", "44", 10, -0.552, -0.558810, "unknown"),
    ],
)
def test_printed_beside_exact(table, measure, subject, upcard, printed, exact, cause):
    figure = table("comparison").filter(measure=measure, subject=subject, upcard=upcard)
    assert figure.select("printed", "cause").rows() == [(printed, cause)]
    assert figure["exact"].item() == pytest.approx(exact, abs=5e-7)


def test_every_printed_figure_has_the_right_sign(table):
    figures = table("comparison")
    assert (figures["printed"] * figures["exact"]).min() > 0


def test_the_overall_row_weighs_the_upcards(table):
    naturals = table("dealer").filter(pl.col("upcard").is_null(), outcome="natural")
    assert naturals["probability"].item() == pytest.approx(2 * 4 * 16 / (52 * 51), abs=1e-15)


def test_sixteen_against_a_ten_hits_with_two_cards_and_stands_with_more(table):
    numbers = table("standing_numbers").filter(upcard=10).sort("hands")
    assert numbers.select("hands", "hard", "soft", "printed_hard", "printed_soft").rows() == [
        ("three or more cards", 16, 19, 16, 19),
        ("two cards", 17, 19, 16, 19),
    ]


def test_every_composition_of_sixteen_is_listed(table):
    def ways(points, largest, copies):
        """The hands of these points from one deck, with no card above `largest`."""
        if points == 0 or largest == 0:
            return int(points == 0)
        most = min(copies, points // largest)
        return sum(ways(points - count * largest, largest - 1, copies) for count in range(most + 1))

    sixteens = table("sixteens")
    assert sixteens.height == sixteens["hand"].n_unique() == ways(16, 10, 4)
    assert sixteens["share"].sum() == pytest.approx(1)
    hand = sixteens.filter(hand="T42")
    assert hand["better"].item() == "stand"
    assert hand["hit_minus_stand"].item() == pytest.approx(-0.004279, abs=5e-7)


def test_exceptions_gain_little(table):
    gains = table("exceptions").row(0, named=True)
    game = upcard.solve(BOOK_GAME)
    assert gains["gain_on_all_hands"] == pytest.approx(game.ev - game.ev_chart, abs=1e-12)
    assert 0 < gains["gain_on_sixteens"] < gains["gain_on_all_hands"] < 0.0005


def test_the_triangles_mark_the_best_option(table):
    best = table("triangles").filter(is_best=True)
    assert best.filter(hand="77", upcard=10)["action"].item() == "stand"
    assert best.filter(hand="88", upcard=10)["action"].item() == "split"
    assert best.filter(hand="65", upcard=1)["action"].item() == "double"


def test_a_split_has_its_value_with_and_without_resplits(table):
    fours = table("triangles").filter(hand="44", upcard=10)
    assert fours.drop_nulls().select("action", "ev", "ev_split_once").rows() == [
        ("split", pytest.approx(-0.586732, abs=5e-7), pytest.approx(-0.558810, abs=5e-7))
    ]


def test_each_footnote_to_table_4a_has_hands_that_call_for_it(table):
    def hands(**where):
        return set(table("footnotes").filter(**where)["hand"])

    assert hands(footnote=2, standing_number=17, cards=2) == {"T6", "97", "88"}
    assert hands(footnote=2) == set(table("sixteens").filter(better="hit")["hand"])
    assert hands(footnote=3, standing_number=18) == {"AA33", "A322", "AAA32", "AA222"}
    assert hands(footnote=4, standing_number=14) == {"77"}


def test_altered_decks_agree_with_the_reference(table):
    reference = {
        row["shoe"].replace(" ", ","): float(row["ev"])
        for row in reference_rows("games.csv")
        if row["game"] == str(BOOK_GAME)
    }
    decks = table("decks")
    assert decks.height == 9 + 37
    for card, per_deck, shoe in [(5, 0, "4,4,4,4,0,4,4,4,4,16"), (10, 16, "")]:
        ev = decks.filter(card=card, per_deck=per_deck)["ev"].item()
        assert ev == pytest.approx(reference[shoe], abs=1e-12)


def test_the_ten_count(table):
    ratios = table("decks").filter(pl.col("per_deck").is_in([0, 16]), pl.col("card") >= 9)
    assert list(ratios.sort("card", "per_deck")["others_per_ten"]) == [2, None, 36 / 16]


@pytest.mark.parametrize("rule", ["H17", "NDAS", "ES", "6:5", "INF", "5CC", "FIVE"])
def test_a_rule_change_is_that_game_solved_alone(table, rule):
    change = table("rules").filter(new_rule=rule)
    ev = upcard.solve(rule if rule == "INF" else f"1D {rule}").ev
    assert change["ev"].item() == pytest.approx(ev, abs=1e-12)
    assert change["effect"].item() == pytest.approx(ev - upcard.solve("1D").ev, abs=1e-12)
