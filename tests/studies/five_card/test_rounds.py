import numpy as np
import polars as pl
import pytest

from upcard.studies.five_card import rounds


@pytest.mark.parametrize(
    ("cards", "strength"),
    [
        ((1, 10, 5, 5, 5), rounds.NATURAL),
        ((1, 6, 9, 9, 9), 17),
        ((1, 5, 10, 5, 9), 21),
        ((10, 6, 6, 1, 1), rounds.BUST),
        ((2, 2, 2, 2, 2), rounds.FIVE_CARDS),
        ((4, 4, 4, 4, 6), rounds.BUST),
    ],
)
def test_a_dealers_hand(cards, strength):
    hands = np.array(cards, np.int8).reshape(5, 1)
    assert rounds.play(hands, hands[0], rounds.dealer_strategy()).item() == strength


def test_the_simulation_agrees_with_the_exact_chances(table):
    final = table("simulation").filter(rounds=rounds.ROUNDS).sort("result")
    assert list(final["result"]) == ["lose", "push", "win"]
    assert final["estimate"].sum() == pytest.approx(1)
    assert list(final["standard_error"]) == pytest.approx([2.50e-4, 1.36e-4, 2.48e-4], abs=1e-6)
    errors = final.select((pl.col("estimate") - pl.col("exact")).abs() / pl.col("standard_error"))
    assert errors.max().item() < 3


def test_the_seed_decides_the_rounds(table):
    first, again, other = (
        rounds.simulated_batches(table("values"), 10_000, seed) for seed in (1, 1, 2)
    )
    assert first.equals(again)
    assert not first.equals(other)
