import pytest

import upcard
from upcard.counting.analysis import count
from upcard.counting.simulating import simulate
from upcard.support.errors import UpcardError

PUBLISHED = {
    ("hard 16", 10, "stand"): 0,
    ("hard 15", 10, "stand"): 4,
    ("hard 16", 9, "stand"): 5,
    ("hard 12", 2, "stand"): 3,
    ("hard 12", 3, "stand"): 2,
    ("hard 12", 4, "stand"): 0,
    ("hard 12", 5, "stand"): -2,
    ("hard 12", 6, "stand"): -1,
    ("hard 13", 2, "stand"): -1,
    ("hard 13", 3, "stand"): -2,
    ("hard 11", 1, "double"): 1,
    ("hard 10", 10, "double"): 4,
    ("hard 10", 1, "double"): 4,
    ("hard 9", 2, "double"): 1,
    ("hard 9", 7, "double"): 3,
    ("pair 10", 5, "split"): 5,
    ("pair 10", 6, "split"): 4,
    ("insurance", 1, "insure"): 3,
}
PUBLISHED_SURRENDERS = {
    ("hard 14", 10, "surrender"): 3,
    ("hard 15", 10, "surrender"): 0,
    ("hard 15", 9, "surrender"): 2,
}


def by_play(counting):
    return {(each.chart_row, each.upcard, each.action): each.index for each in counting.all_indices}


@pytest.mark.parametrize(
    ("game", "published"), [("6D S17", PUBLISHED), ("6D S17 LS", PUBLISHED_SURRENDERS)]
)
def test_hi_lo_is_within_one_of_the_published_list(game, published):
    found = by_play(count(game, "hi-lo"))
    assert {play: found[play] for play in published} == pytest.approx(published, abs=1)


def test_indices_are_ranked_and_settle_each_decision_once():
    counting = count("6D S17 LS")
    gains = [index.gain for index in counting.all_indices]
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] > 0
    assert len({(i.chart_row, i.upcard, i.decision) for i in counting.all_indices}) == len(gains)
    assert len(counting.indices) == len(gains) - 1
    assert count("ls", "Hi-Lo") is counting


def test_the_ten_count_insures_below_a_ratio_of_two():
    counting = count("1D S17", "ten-count")
    assert counting.ratio_indices.filter(action="insure")["ratio"].item() == pytest.approx(2)
    assert counting.insurance_index == 18  # 52/3 is the true count at that ratio.
    edges = counting.ratio_edges
    assert edges.filter(ratio=2.0)["ev_insurance"].item() == 0
    assert edges.filter(ratio=2.25)["ev_chart"].item() == pytest.approx(upcard.solve("1D").ev_chart)
    with pytest.raises(UpcardError, match="ten-count"):
        _ = count("1D S17").ratio_edges


def test_reversed_tags_reverse_the_plays():
    counting = count("6D S17", [1, -1, -1, -1, -1, -1, 0, 0, 0, 1])
    assert by_play(counting)["hard 15", 10, "hit"] == -4
    assert by_play(counting)["insurance", 1, "decline"] == -3
    assert counting.insurance_index is None


def test_indices_follow_the_rules():
    plays = by_play(count("2D H17 D10 SP1 ENHC ES 5CC", "zen"))
    assert {row for row, _, action in plays if action == "double"} == {"hard 10", "hard 11"}
    assert not any(action == "split" for _, _, action in plays)
    assert any("+ cards" in row for row, _, _ in plays)
    assert ("hard 13", 10, "surrender") in plays


@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_edges_by_count_agree_with_the_simulator(system):
    counting = count("6D S17", system)
    simulated = simulate("6D S17", rounds=10_000_000, seed=1, system=system).counts
    both = counting.edges.join(simulated, on="count", suffix="_simulated")
    common = both.filter(both["frequency"] > 0.01)
    assert common["frequency"].sum() > 0.8
    assert ((common["ev"] - common["ev_simulated"]).abs() < 4 * common["standard_error"]).all()
    assert (common["frequency"] - common["frequency_simulated"]).abs().max() < 0.01


def test_the_chart_averages_its_exact_value_over_the_counts():
    edges = count("6D S17").edges
    average = (edges["ev_chart"] * edges["frequency"]).sum()
    assert average == pytest.approx(upcard.solve("6D S17").ev_chart, abs=2e-5)


def test_the_gains_add_up_to_what_the_simulator_wins_by_them():
    counting = count("1D S17", "ten-count")
    indexed, plain = (
        simulate("1D S17", rounds=10_000_000, seed=1, system="ten-count", indices=indices)
        for indices in (counting.all_indices, "none")
    )
    error = (indexed.standard_error**2 + plain.standard_error**2) ** 0.5
    gain = sum(index.gain for index in counting.all_indices)
    assert gain > 8 * error
    assert indexed.ev - plain.ev == pytest.approx(gain, abs=4 * error)
