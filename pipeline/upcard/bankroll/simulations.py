"""A counter's simulations, kept so that a new bankroll or new limits need no new one."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from upcard.bankroll.counter import Counter
from upcard.bankroll.tally import Tally
from upcard.files.opening import Note, ignore
from upcard.support import amounts
from upcard.support.errors import UpcardError
from upcard.support.user_cache import kept

if TYPE_CHECKING:
    from upcard.simulation.results import Simulation

LEAST_ROUNDS, MOST_ROUNDS = 100_000, 10**12
#: A back-counter who sits down for fewer rounds than this has too few to size bets by.
LEAST_SEATED = 1000

#: Given a label and a total, a context whose value is called with each amount finished.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def checked_rounds(rounds: amounts.Amount) -> int:
    return amounts.whole(rounds, "The rounds to simulate", LEAST_ROUNDS, MOST_ROUNDS)


def shown(
    progress: Progress | None, label: str, total: int
) -> AbstractContextManager[Callable[[int], None]]:
    return progress(label, total) if progress else nullcontext(lambda _: None)


@dataclass(frozen=True)
class Simulator:
    """How long to simulate, where, and which folder keeps finished and unfinished runs."""

    rounds: int
    seed: int
    folder: Path | None = None
    workers: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None
    warn: Note = ignore
    _known: dict[str, Tally] = field(default_factory=dict, repr=False)

    def tally(self, counter: Counter) -> tuple[Tally, bool]:
        """The counter's tally, and whether it was reused. A bad cache only costs time."""

        def read(lists: dict[str, Any]) -> Tally:
            return Tally(**{name: np.array(values) for name, values in lists.items()})

        def compute() -> dict[str, Any]:
            return {name: values.tolist() for name, values in asdict(self._flat(counter)).items()}

        def unwritable() -> None:
            self.warn(
                f"The simulation could not be kept in {self.folder}, so the next plan will repeat"
                " it. Name another folder with --cache-dir or UPCARD_CACHE_DIR."
            )

        inputs = counter.key | {"rounds": self.rounds, "seed": self.seed}
        key, reused = repr(inputs), True
        if key not in self._known:
            self._known[key], reused = kept(self.folder, "plans", inputs, compute, read, unwritable)
        return self._known[key], reused

    def play(self, counter: Counter, ramp: Mapping[int, float] | None = None) -> "Simulation":
        from upcard.counting.simulating import simulate

        with shown(self.progress, "Confirming" if ramp else "Simulating", self.rounds) as advance:
            return simulate(
                counter.rules,
                rounds=self.rounds,
                seed=self.seed,
                penetration=counter.penetration,
                system=counter.system,
                indices=counter.indices,
                chart=counter.chart,
                **asdict(counter.manner),
                ramp=ramp,
                workers=self.workers,
                scheduler=self.scheduler,
                cache_dir=self.folder,
                advance=advance,
                note=lambda _: None,  # What there was to say was said when the files were read.
            )

    def _flat(self, counter: Counter) -> Tally:
        tally = Tally.of(self.play(counter).batches)
        if tally.rounds.sum() < LEAST_SEATED:
            raise UpcardError(
                f"The count reached {counter.manner.enter} so seldom that only"
                f" {tally.rounds.sum():,.0f} of {self.rounds:,} rounds were played. Enter lower,"
                " deal deeper, or simulate more rounds."
            )
        return tally
