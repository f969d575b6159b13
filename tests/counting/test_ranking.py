from dataclasses import replace

import pytest

from upcard.counting import analysis
from upcard.counting.analysis import count
from upcard.counting.ranking import ranked_indices, top_of
from upcard.counting.simulating import simulate
from upcard.game.indices import Index
from upcard.game.penetration import CSM

SPREAD = {1: 1, 2: 4, 3: 8, 4: 12}


def ranked(bets, game="6D S17", system="hi-lo", **options):
    counting = count(game, system)
    return ranked_indices(counting.rules, counting.system, counting.cut_card, bets, **options)


def cells(indices):
    return [(index.chart_row, index.upcard) for index in indices]


@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_flat_bets_give_the_ranking_of_count(system):
    flat, computed = ranked({0: 5}, system=system), count("6D S17", system).all_indices
    assert cells(flat) == cells(computed)
    assert [each.gain / 5 for each in flat] == pytest.approx([each.gain for each in computed])


def test_a_spread_puts_insurance_first_and_negative_indices_later():
    spread, flat = cells(ranked(SPREAD)), cells(ranked({0: 1}))
    assert spread[:2] == [("insurance", 1), ("hard 16", 10)]
    assert spread.index(("hard 13", 2)) > flat.index(("hard 13", 2))


def test_the_bet_goes_by_the_count_before_the_deal():
    """Two tens lower the count, and 5,3 against a 6 raises it."""
    plays = [Index("pair 10", 6, "split", "stand", 5), Index("hard 8", 6, "double", "hit", 5)]
    doubling, splitting = sorted(ranked({4: 1, 5: 0}, indices=plays), key=lambda x: x.chart_row)
    assert doubling.gain > 5e-7
    assert splitting.gain == pytest.approx(0, abs=1e-12)


def test_own_indices_gain_less_than_the_best_or_lose():
    best = Index("hard 16", 10, "stand", "hit", 0)
    late, backwards = replace(best, index=3), replace(best, action="hit", instead_of="stand")
    not_offered = Index("hard 15", 10, "surrender", "hit", 0)
    found = ranked(SPREAD, indices=[backwards, not_offered, late, best])
    assert [replace(each, gain=None) for each in found] == [best, late, not_offered, backwards]
    assert found[0] == ranked(SPREAD)[1]
    assert found[1].gain > found[2].gain == 0 > found[3].gain
    assert ranked(SPREAD, indices=[]) == ()


def test_the_top_keeps_its_share():
    plays = [
        Index("hard 12", up, "stand", "hit", 0, gain) for up, gain in ((2, 3), (3, 1), (4, -1))
    ]
    assert top_of(plays, 1) == ((plays[0],), 0.75)
    assert top_of(plays, 99) == top_of(plays, None) == (tuple(plays), 1)
    assert top_of(plays, 0) == ((), 0)
    assert top_of([], 3) == ((), None)


def test_other_bets_reuse_what_was_kept(tmp_path, monkeypatch):
    counting, expected = count("6D S17"), ranked(SPREAD)
    fresh = counting.rules, counting.system, CSM
    ranked_indices(*fresh, {0: 1}, folder=tmp_path)
    monkeypatch.delattr(analysis, "count")
    assert ranked_indices(*fresh, SPREAD, folder=tmp_path) == expected


def test_the_gains_are_what_the_simulator_wins_under_the_ramp():
    game, bets = "1D S17", {0: 0, 1: 1, 3: 4}
    top, _ = top_of(ranked(bets, game), 6)
    indexed, plain = (
        simulate(game, rounds=10_000_000, system="hi-lo", indices=indices, ramp=bets)
        for indices in (top, "none")
    )
    error = (indexed.win_per_round_error**2 + plain.win_per_round_error**2) ** 0.5
    gain = sum(index.gain for index in top)
    assert gain > 8 * error
    assert indexed.win_per_round - plain.win_per_round == pytest.approx(gain, abs=4 * error)
