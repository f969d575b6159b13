"""The general engine under FIVE, against the paper's method and with the added rules."""

import polars as pl
import pytest

import upcard
from upcard.studies.five_card.variants import ADDED_RULES, paper_game


@pytest.mark.parametrize("dealer", [*(f"S{total}" for total in range(12, 20)), "H17"])
def test_the_engine_agrees_with_the_papers_method(table, dealer):
    game = upcard.solve(paper_game(dealer))
    assert game.ev == pytest.approx(table("edges").filter(dealer=dealer)["ev"].item(), abs=1e-12)
    keys = ["upcard", "total", "is_soft", "cards"]
    method = table("values").filter(dealer=dealer)
    both = method.join(game.hand_values, keys, suffix="_engine")
    assert both.n_unique(keys) == method.height == 740
    for action in ("ev_stand", "ev_hit"):
        assert (both[action] - both[f"{action}_engine"]).abs().max() < 1e-12
    assert both.filter(pl.col("ev_hit_engine").is_null())["total"].min() == 21
    assert list(both["best"]) == list(both["best_engine"])


@pytest.mark.parametrize(
    ("added", "evs"),
    [
        ("DA2", (-0.028439, -0.009705)),
        ("ES10", (-0.035791, -0.013405)),
        ("2:1", (0.005735, 0.029279)),
        ("DA2 ES10 2:1", (0.018366, 0.036550)),
    ],
)
def test_the_added_rules(table, added, evs):
    for dealer, ev, without in zip(("S17", "S16"), evs, (-0.038430, -0.015191), strict=True):
        row = table("rule_effects").filter(game=str(paper_game(dealer, added)))
        assert row["ev"].item() == pytest.approx(ev, abs=5e-7)
        assert row["effect"].item() == pytest.approx(ev - without, abs=1e-6)


def test_every_set_of_added_rules_is_priced_and_splitting_helps(table):
    effects = table("rule_effects")
    assert effects.height == 2 * 2 ** len(ADDED_RULES)
    assert effects.filter(splits=True, rules_added=1)["effect"].min() > 0


def test_the_engine_agrees_with_the_matrix_under_added_rules(table):
    for dealer in ("S16", "S17"):
        reply = table("replies").filter(rules="added", reply_to=dealer, dealer=dealer)
        engine = table("rule_effects").filter(game=str(paper_game(dealer, "DA2 ES10 2:1")))
        assert reply["ev"].item() == pytest.approx(engine["ev"].item(), abs=1e-12)


def test_insurance_loses_a_thirteenth(table):
    assert table("insurance").row(0) == pytest.approx((4 / 13, -1 / 13), abs=1e-15)


def test_more_decks_come_closer_to_the_infinite_shoe(table):
    shoes = table("shoes").filter(dealer="S17").sort("decks", nulls_last=True)
    assert list(shoes["decks"]) == [1, 2, 4, 6, 8, None]
    distances = list(shoes["difference"].abs())
    assert distances == sorted(distances, reverse=True)
    assert distances[-1] < 1e-12 < distances[-2]


@pytest.mark.parametrize("name", ["chart", "edge"])
def test_the_commands_take_the_papers_game(command, name):
    result = command(name, paper_game("S16"), "--format", "json").json()
    assert result["ev"] == pytest.approx(-161089933 / 13**9, abs=1e-12)


def test_four_soft_cards_hit_even_at_21(command):
    hand = command("hand", "2D S14 ENHC FIVE", "--cards", "A532", "--up", "T", "--format", "json")
    assert hand.json()["best"] == "hit"
    assert hand.json()["values"]["hit"] == pytest.approx(1, abs=1e-12)
