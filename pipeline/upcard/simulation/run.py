"""Running a simulation."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from upcard.game.ramps import FLAT
from upcard.simulation.checkpoints import Checkpoint
from upcard.simulation.lookup_tables import LookupTables
from upcard.simulation.options import Run
from upcard.simulation.results import Betting, Simulation, batches_of, raw_tables
from upcard.simulation.setup import Setup
from upcard.simulation.shards import Totals, play_shard, shards_of
from upcard.support.cluster import run_shards
from upcard.support.notes import note
from upcard.support.progress import progress

if TYPE_CHECKING:
    import polars as pl


def play(setup: Setup, run: Run, betting: Betting) -> Simulation:
    with _played(setup, run) as (tables, totals):
        return Simulation.of(setup, raw_tables(setup, tables, run.seed, betting, totals))


def batches_by_cut(setup: Setup, run: Run, batches: int) -> "dict[int, pl.DataFrame]":
    """A simulation's `batches`, joined into so many, for each of `setup.cuts` from one run."""
    with _played(setup, run) as (tables, totals):
        totals = totals.in_batches(batches)
        return {
            cut: batches_of(
                raw_tables(setup, tables, run.seed, Betting(FLAT), totals.up_to(cut, tables))
            )
            for cut in setup.cuts
        }


@contextmanager
def _played(setup: Setup, run: Run) -> Iterator[tuple[LookupTables, Totals]]:
    """Play every shard that is not yet in the cache. They stay there until their sum is used."""
    tables, rounds, seed, cache = LookupTables.of(setup), run.rounds, run.seed, run.folder
    saved = Checkpoint(cache, setup, setup.digest(rounds, seed), tables) if cache else None
    totals = saved.load() if saved else Totals()
    shards = shards_of(tables, rounds, seed, first=totals.shards)
    try:
        results = run_shards(play_shard, shards, workers=run.workers, scheduler=run.scheduler)
        with closing(results) as done, progress("Rounds", rounds) as advance:
            advance(totals.rounds)
            for shard in done:
                totals += shard
                advance(shard.rounds)
                if saved:
                    saved.save_if_due(totals)
        yield tables, totals
    except BaseException:
        if saved and saved.save(totals):
            note(f"Stopped after {totals.rounds:,} rounds. Run the same again to go on from there.")
        raise
    if saved:
        saved.remove()
