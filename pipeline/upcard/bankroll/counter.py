"""A counter at a table: everything that a plan's simulation depends on."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from upcard.bankroll.tally import Tally
from upcard.counting.strategies import IndexSource, computed_chart, computes_indices, given_indices
from upcard.files.opening import Note, ignore
from upcard.game.as_typed import dealt_game
from upcard.game.indices import Index
from upcard.game.penetration import cut_card
from upcard.game.rules import Rules
from upcard.game.systems import System, parse_system
from upcard.support.errors import UpcardError

if TYPE_CHECKING:
    from upcard.simulation.results import Simulation

#: Given a label and a total, a context whose value is called with each amount finished.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


@dataclass(frozen=True)
class Counter:
    """One player alone at the table, who knows the decks left exactly and floors the count."""

    rules: Rules
    system: System
    penetration: str = field(compare=False)
    cut_card: int
    #: None stands for the computed ones.
    indices: tuple[Index, ...] | None

    @classmethod
    def parse(
        cls,
        game: str | Rules,
        system: System | str | Iterable[float],
        penetration: str | float,
        indices: IndexSource,
        note: Note = ignore,
    ) -> "Counter":
        rules, penetration = dealt_game(game, penetration)
        if not rules.decks:
            raise UpcardError(
                "An infinite shoe has no count to bet by. Name some decks, or use kelly for a"
                " flat stake."
            )
        cut, system = cut_card(penetration, rules), parse_system(system).for_game(rules)
        chart = cache(lambda: computed_chart(rules, None))
        own = (
            None
            if computes_indices(indices)
            else given_indices(indices, rules, system, chart, note)
        )
        return cls(rules, system, str(penetration), cut, own)

    @property
    def uses_indices(self) -> bool:
        return self.indices != ()

    @property
    def key(self) -> dict[str, Any]:
        """The same for any two ways of writing one counter."""
        return {
            "game": str(self.rules),
            "tags": self.system.whole_tags,
            "cut_card": self.cut_card,
            "indices": self.indices,
        }

    def tally(self, rounds: int, seed: int, progress: Progress | None = None) -> Tally:
        return Tally.of(self.simulate(rounds, seed, None, progress).batches)

    def simulate(
        self,
        rounds: int,
        seed: int,
        ramp: Mapping[int, float] | None = None,
        progress: Progress | None = None,
    ) -> "Simulation":
        from upcard.counting.simulating import simulate

        label = "Confirming" if ramp else "Simulating"
        with progress(label, rounds) if progress else nullcontext() as advance:
            return simulate(
                self.rules,
                rounds=rounds,
                seed=seed,
                penetration=self.penetration,
                system=self.system,
                indices=self.indices,
                note=lambda _: None,  # What there was to say was said when they were read.
                ramp=ramp,
                advance=advance,
            )
