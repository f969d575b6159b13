import numpy as np
import polars as pl
import pytest

from upcard.studies.five_card.equilibria import maximin


def matrix(table, contest):
    cells = table("contests").filter(contest=contest).sort("reply_to", "dealer")
    return cells["ev"].to_numpy().reshape(cells["dealer"].n_unique(), -1)


def pure_equilibria(table, contest):
    cells = table("contests").filter(contest=contest, is_equilibrium=True)
    return cells.select("reply_to", "dealer").rows()


def test_sixteen_against_seventeen(table):
    expected = np.array([[-0.015191, -0.051492], [-0.034450, -0.038430]])
    assert matrix(table, "16 or 17") == pytest.approx(expected, abs=5e-7)


def test_a_reply_against_its_own_dealer_earns_the_best_edge(table):
    own = table("replies").filter(rules="paper", reply_to=pl.col("dealer")).sort("dealer")
    assert list(own["ev"]) == pytest.approx(list(table("edges").sort("dealer")["ev"]), abs=1e-14)


@pytest.mark.parametrize("contest", ["16 or 17", "12 to 19"])
def test_seventeen_is_the_only_pure_equilibrium(table, contest):
    assert pure_equilibria(table, contest) == [("S17", "S17")]


def test_a_dealer_who_may_hit_soft_seventeen_does(table):
    cell = table("replies").filter(rules="paper", reply_to="S17", dealer="H17")
    assert cell["ev"].item() == pytest.approx(-0.042343, abs=5e-7)
    assert pure_equilibria(table, "12 to 19 or H17") == [("H17", "H17")]


def test_the_added_rules_leave_only_a_mixed_equilibrium(table):
    contest = "16 or 17, added rules"
    assert pure_equilibria(table, contest) == []
    payoffs = matrix(table, contest)
    assert payoffs.diagonal() == pytest.approx([0.036550, 0.018366], abs=5e-7)
    mixes = table("equilibria").filter(contest=contest).sort("dealer")
    assert mixes["player_share"].min() > 0
    assert mixes["dealer_share"].min() > 0
    assert mixes["ev"][0] == pytest.approx(
        np.linalg.det(payoffs) / (payoffs.trace() - payoffs[::-1].trace()), abs=1e-12
    )


def test_neither_side_gains_by_leaving_an_equilibrium(table):
    contests = table("equilibria").sort("dealer").partition_by("contest")
    assert len(contests) == 5
    for mixes in contests:
        payoffs, ev = matrix(table, mixes["contest"][0]), mixes["ev"][0]
        assert (mixes["player_share"].to_numpy() @ payoffs).min() == pytest.approx(ev, abs=1e-12)
        assert (payoffs @ mixes["dealer_share"].to_numpy()).max() == pytest.approx(ev, abs=1e-12)


def test_rock_paper_scissors():
    mix, value = maximin(np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]]))
    assert mix == pytest.approx([1 / 3] * 3)
    assert value == pytest.approx(0)
