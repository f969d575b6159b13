"""Keeping a run's finished shards on disk, so that the same run can go on from them."""

import time
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from upcard.files.opening import Note
from upcard.simulation.setup import Setup
from upcard.simulation.shards import Totals
from upcard.support.atomic import replacing
from upcard.support.errors import UpcardError

#: Version 1 holds the shards of `shards_of`, in the cells of `Game.counts` by `PAYOFF_SLOTS`.
FORMAT_VERSION = 1
SAVE_SECONDS = 2.0


class Checkpoint:
    """One run's file in a folder. It is named for all that decides the run."""

    def __init__(self, folder: Path, setup: Setup, rounds: int, seed: int, note: Note) -> None:
        self.path = folder / f"simulation-v{FORMAT_VERSION}-{setup.digest(rounds, seed)[:24]}.npz"
        self._note = note
        self._saved_at = time.monotonic()
        self._is_writable = True

    def load(self) -> Totals:
        try:
            with self.path.open("rb") as file, np.load(file) as saved:
                finished, rows = int(saved["shards"]), saved["rows"]
        except (FileNotFoundError, NotADirectoryError):
            return Totals()
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            self._note(f"{self.path} is damaged, so the run starts again.")
            return Totals()
        tallies = {int(batch): rows[1:, rows[0] == batch] for batch in np.unique(rows[0])}
        totals = Totals(finished, int(rows[2].sum()), tallies)
        self._note(f"Resuming after {totals.rounds:,} rounds.")
        return totals

    def save(self, totals: Totals) -> bool:
        """Save if possible. A folder that takes no file is no reason to end the run."""
        if not (totals.shards and self._is_writable):
            return False
        try:
            with replacing(self.path) as scratch:
                np.savez(scratch, shards=totals.shards, rows=totals.rows())
        except (OSError, UpcardError):
            self._is_writable = False
            self._note(f"Cannot write in {self.path.parent}, so this run could not be resumed.")
        self._saved_at = time.monotonic()
        return self._is_writable

    def save_if_due(self, totals: Totals) -> None:
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self.save(totals)

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
