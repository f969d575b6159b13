"""The paper's method: the dealer's counts, the induction and the edges."""

from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from upcard.studies.five_card.sequences import all_sequences

REFERENCE = Path(__file__).parents[2] / "reference"


def reference_counts(table):
    counts = pl.read_csv(REFERENCE / "five_card_dealer_counts.csv").filter(table=table)
    cells = counts.drop("table").rename({"bj": "natural"}).unpivot(index="upcard")
    return {(upcard, outcome): count for upcard, outcome, count in cells.rows() if count}


def counts_in(frame, column):
    cells = frame.select("upcard", "outcome", column).rows()
    return {(upcard, outcome): count for upcard, outcome, count in cells if count}


def test_every_sequence_is_listed_once():
    sequences = all_sequences()
    assert sequences.height == sequences.n_unique() == 371_293
    assert set(sequences.min().row(0)) == {1}
    assert set(sequences.max().row(0)) == {13}


@pytest.mark.parametrize("stands_on", [16, 17])
def test_dealer_counts(table, stands_on):
    counts = table("dealer_counts").filter(dealer=f"S{stands_on}")
    assert counts_in(counts, "sequences") == reference_counts(f"correct_{stands_on}")


def test_probabilities_are_counts_over_28561(table):
    counts = table("dealer_counts")
    assert set(counts.group_by("dealer", "upcard").agg(pl.sum("sequences"))["sequences"]) == {
        28_561
    }
    assert list(counts["probability"]) == pytest.approx(list(counts["sequences"] / 28_561))


def test_three_slips_give_every_printed_count(table):
    slips = table("slips")
    assert counts_in(slips, "printed") == reference_counts("printed")
    assert counts_in(slips, "with_slips") == reference_counts("printed")
    assert (slips.height, (slips["printed"] != slips["exact"]).sum()) == (80, 38)


def test_the_induction_gives_every_reference_value(table):
    expected = pl.read_csv(REFERENCE / "five_card_values.csv").select(
        pl.format("S{}", "dealer_stands").alias("dealer"),
        "upcard",
        "total",
        pl.col("soft").cast(bool).alias("is_soft"),
        "cards",
        ev_stand="stand",
        ev_hit="hit",
    )
    found = table("values").filter(pl.col("dealer").is_in(["S16", "S17"])).select(expected.columns)
    assert_frame_equal(
        found, expected, check_row_order=False, check_dtypes=False, rel_tol=0, abs_tol=1e-12
    )


@pytest.mark.parametrize(
    ("dealer", "chances", "numerator"),
    [
        ("S17", (0.440378, 0.080814, 0.478808), -407531081),
        ("S16", (0.447564, 0.089682, 0.462754), -161089933),
    ],
)
def test_win_push_and_lose(table, dealer, chances, numerator):
    edge = table("edges").filter(dealer=dealer)
    assert edge.select("win", "push", "lose").row(0) == pytest.approx(chances, abs=5e-7)
    assert edge["ev_numerator"].item() == numerator
    assert edge["ev"].item() == pytest.approx(numerator / 13**9, abs=1e-14)


def test_the_edge_at_every_threshold(table):
    evs = table("edges").filter(pl.col("dealer") != "H17").sort("dealer")["ev"]
    expected = [0.186050, 0.136273, 0.083916, 0.031731, -0.015191, -0.038430, 0.003625, 0.118140]
    assert list(evs) == pytest.approx(expected, abs=5e-7)


def test_two_card_sixteen_stands_against_a_ten_by_a_hair(table):
    hand = table("values").filter(dealer="S17", upcard=10, total=16, is_soft=False, cards=2)
    assert hand["best"].item() == "stand"
    assert (hand["ev_stand"] - hand["ev_hit"]).item() == pytest.approx(0.0000108, abs=5e-8)


def test_the_table_of_ace_hands_is_right(table):
    hands = table("ace_hands")
    assert hands.height == 40
    assert list(hands["printed"]) == list(hands["exact"])
    naturals = hands.filter(hard_total=11, cards=2)["share"].item()
    assert naturals == pytest.approx(17576 / 23137, abs=1e-15)


def test_the_papers_procedure_priced_in_the_true_game(table):
    evs = dict(table("procedure_edges").select("strategy", "ev").rows())
    expected = {"exact": -0.038430, "printed counts": -0.045408, "right counts": -0.046984}
    assert evs == pytest.approx(expected, abs=5e-7)


def test_the_procedure_stands_on_a_four_card_soft_hand_that_cannot_bust(table):
    error = table("procedure_errors").filter(total=19, is_soft=True, cards=4, upcard=6)
    assert error.select("paper", "best").rows() == [("stand", "hit")]
