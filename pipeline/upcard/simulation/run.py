"""Running a simulation."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from upcard.files.opening import Note
from upcard.simulation.checkpoints import Checkpoint
from upcard.simulation.results import Betting, Simulation, raw_tables
from upcard.simulation.setup import Setup
from upcard.simulation.shards import Totals, play_shard, shards_of
from upcard.simulation.tables import Tables
from upcard.support.cluster import run_shards


def run(
    setup: Setup,
    rounds: int,
    seed: int,
    betting: Betting,
    workers: int | None,
    scheduler: str | None,
    cache: Path | None,
    advance: Callable[[int], None] | None,
    note: Note,
) -> Simulation:
    """Play every shard that is not yet in the cache, and add them all up."""
    tables = Tables.of(setup)
    saved = Checkpoint(cache, setup, setup.digest(rounds, seed), tables, note) if cache else None
    totals, advance = saved.load() if saved else Totals(), advance or (lambda _: None)
    advance(totals.rounds)
    shards = shards_of(tables, rounds, seed, first=totals.shards)
    try:
        with closing(run_shards(play_shard, shards, workers=workers, scheduler=scheduler)) as done:
            for shard in done:
                totals += shard
                advance(shard.rounds)
                if saved:
                    saved.save_if_due(totals)
        simulation = Simulation.of(raw_tables(setup, tables, seed, betting, totals))
    except BaseException:
        if saved and saved.save(totals):
            note(f"Stopped after {totals.rounds:,} rounds. Run the same again to go on from there.")
        raise
    if saved:
        saved.remove()
    return simulation
