"""Whole runs: their statistics, and what may and may not change them."""

import math
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from polars.testing import assert_frame_equal

from simulation.stacking import CHART, HI_LO
from upcard import Rules
from upcard.counting.simulating import simulate
from upcard.game.indices import Index
from upcard.simulation import shards
from upcard.simulation.checkpoints import Checkpoint
from upcard.simulation.lookup_tables import LookupTables
from upcard.simulation.results import Betting, raw_tables
from upcard.simulation.setup import Setup
from upcard.warehouse.models import Models
from watching import watched

COUNTER = {"chart": CHART, "system": "hi-lo", "indices": [Index("hard 16", 10, "stand", "hit", 0)]}
RAMP = {-2: 0.0, -1: 1.0, 2: 4.1, 4: 8.0}


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_ROUNDS", 1000)


def run(**options):
    return simulate("2D 6:5", **{"rounds": 300_001, "ramp": RAMP} | COUNTER | options)


def assert_same(first, second):
    for name, table in first.tables.items():
        assert_frame_equal(table, second.tables[name], check_exact=True)


def test_one_seed_gives_one_result_on_any_workers():
    alone = run(workers=1)
    assert_same(alone, run(workers=5))
    assert alone.rounds == 300_001
    assert alone.ev != run(seed=2).ev


def test_the_figures_follow_from_the_payoffs_and_the_ramp():
    result = run()
    count, payoff, rounds = result.payoffs.to_numpy().T
    bet = np.select([count >= 4, count >= 2, count >= -1], [8, 4.1, 1], 0)
    mean = np.average(bet * payoff, weights=rounds)
    assert result.rounds_played == rounds[bet > 0].sum() < result.rounds
    assert result.win_per_round == pytest.approx(mean)
    assert result.ev == pytest.approx(mean / np.average(bet, weights=rounds))
    assert result.sd**2 == pytest.approx(np.average((bet * payoff - mean) ** 2, weights=rounds))
    for share, sign in ((result.win, 1), (result.push, 0), (result.lose, -1)):
        assert share == pytest.approx(
            np.average(np.sign(payoff) == sign, weights=rounds * (bet > 0))
        )
    assert 1.2 in payoff


def test_the_batches_give_any_ramps_error_without_playing_again():
    ramped, flat = run(), run(ramp=None)
    assert_frame_equal(ramped.batches, flat.batches)
    totals = (
        flat.batches.join(ramped.counts.select("count", "bet"), on="count")
        .group_by("batch")
        .agg(won=pl.col("bet").dot("total_payoff"), staked=pl.col("bet").dot("rounds"))
    )
    residuals = totals["won"] - ramped.ev * totals["staked"]
    assert len(totals) == shards.BATCHES
    error = residuals.std() * math.sqrt(len(totals)) / totals["staked"].sum()
    assert ramped.standard_error == pytest.approx(error)


@pytest.mark.parametrize("seating", [{}, {"spots": {0: 1, 2: 2}, "enter": 1, "leave": -3}])
def test_standard_errors_are_the_scatter_between_seeds(seating):
    setup = Setup(rules=Rules(decks=2), chart=CHART, cut_card=78, system=HI_LO, **seating)
    game = LookupTables.of(setup)
    played = [shards.play_shard(shards.Shard(game, seed, 0, 10_000, 40)) for seed in range(100)]
    raw = [raw_tables(setup, game, seed, Betting(RAMP), each) for seed, each in enumerate(played)]
    models = Models({name: pa.concat_tables(each[name] for each in raw) for name in raw[0]})
    runs = models.frame("select * from simulations")
    names = (
        "ev",
        "sd",
        "win",
        "average_bet",
        "played",
        "win_per_round_played",
        "variance",
        "covariance",
    )
    for figure in names if seating else names[:-1]:
        error = "standard_error" if figure == "ev" else f"{figure}_error"
        # The scatter of 100 runs is itself uncertain by 7%.
        assert runs[error].mean() == pytest.approx(runs[figure].std(), rel=0.21)


def test_one_shoe_has_no_standard_error():
    assert math.isnan(run(rounds=1).standard_error)


def test_a_ramp_that_sits_out_every_round_has_no_ev():
    result = run(rounds=100, ramp={0: 0, 500: 1})
    assert (result.rounds_played, result.win_per_round) == (0, 0)
    assert math.isnan(result.ev)


def interrupt(folder, after, **options):
    done = []

    def advance(rounds):
        done.append(rounds)
        if sum(done) >= after:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt), watched(advance):
        run(cache_dir=folder, **options)
    return sum(done)


def test_an_interrupted_run_resumes_from_its_finished_shards(tmp_path):
    finished = interrupt(tmp_path, 100_000)
    steps = []
    with watched(steps.append):
        resumed = run(cache_dir=tmp_path, workers=3)
    assert_same(resumed, run())
    assert (steps[0], sum(steps)) == (finished, 300_001)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("version", "options", "won"), [(1, {}, -123.2), (2, {"spots": "0:1,2:2", "enter": 1}, -66)]
)
def test_stored_shards_resume_with_just_those_that_they_lack(tmp_path, version, options, won):
    """Each file has the first two shards of eight, which fill the first 64 batches."""
    [stored] = Path(__file__).with_name("stored").glob(f"simulation-v{version}-*")
    shutil.copy(stored, tmp_path)
    steps, is_stored = [], pl.col("batch") < 64
    with watched(steps.append):
        resumed = run(rounds=8000, cache_dir=tmp_path, **options).batches
    assert steps == [2000, *[1000] * 6]
    kept = resumed.filter(is_stored)
    assert (kept["rounds"].sum(), kept["total_payoff"].sum()) == (2000, pytest.approx(won))
    afresh = run(rounds=8000, **options).batches
    assert_frame_equal(resumed.filter(~is_stored), afresh.filter(~is_stored))


@pytest.mark.parametrize("change", [{"seed": 2}, {"rounds": 9000}, {"indices": "none"}])
def test_another_run_does_not_take_up_a_checkpoint(tmp_path, change):
    interrupt(tmp_path, 2000, rounds=8000)
    steps = []
    with watched(steps.append):
        run(**{"rounds": 8000} | change, cache_dir=tmp_path)
    assert steps[0] == 0
    assert len(list(tmp_path.iterdir())) == 1


def test_a_damaged_checkpoint_is_set_aside(tmp_path, notes):
    interrupt(tmp_path, 2000, rounds=8000)
    [saved] = tmp_path.iterdir()
    saved.write_bytes(saved.read_bytes()[:200])
    assert_same(run(rounds=8000, cache_dir=tmp_path), run(rounds=8000))
    assert any("damaged" in note for note in notes)


def test_no_flipped_bit_in_a_checkpoint_is_believed(tmp_path, monkeypatch):
    loaders, load = [], Checkpoint.load
    monkeypatch.setattr(Checkpoint, "load", lambda self: loaders.append(self) or load(self))
    monkeypatch.setattr(shards, "BATCHES", 1)
    interrupt(tmp_path, 1000, rounds=8000, system=None, indices=False, ramp=None)
    [checkpoint] = loaders
    whole, right = checkpoint.path.read_bytes(), load(checkpoint)
    assert right.shards
    for at in range(len(whole)):
        damaged = bytearray(whole)
        damaged[at] ^= 1 << at % 8
        checkpoint.path.write_bytes(damaged)
        found = load(checkpoint)
        if found.shards:
            assert (found.shards, found.rows().tolist()) == (right.shards, right.rows().tolist())


def test_memory_does_not_grow_with_the_rounds():
    tally = np.array([[3, 8], [1, 2]])
    totals = sum((shards.Totals(1, 3, {0: tally}) for _ in range(100)), shards.Totals())
    assert totals.rows().tolist() == [[0, 0], [3, 8], [100, 200]]
