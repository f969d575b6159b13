"""What a counting system is worth in a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from upcard.counting.average_shoes import solved_counts
from upcard.counting.departures import Departure, find_departures
from upcard.counting.frequencies import count_frequencies
from upcard.counting.solvers import chart_of, counts_solver, decks_of
from upcard.indices import INSURANCE, Index
from upcard.rules import Rules
from upcard.systems import System, parse_system

#: The player's first two cards and the upcard, which are counted before any decision.
ON_TABLE = 3


@dataclass(frozen=True)
class Counting:
    """A system in a game. Each figure is computed when first asked for."""

    rules: Rules
    system: System
    cut_card: int

    @property
    def all_indices(self) -> tuple[Index, ...]:
        """The playing indices and the one for insurance, from the one that earns most."""
        return tuple(departure.play for departure in self._departures)

    @property
    def indices(self) -> tuple[Index, ...]:
        """The playing indices, from the one that earns most."""
        return tuple(index for index in self.all_indices if index.chart_row != INSURANCE)

    @cached_property
    def _departures(self) -> list[Departure]:
        decks = decks_of(self.rules)
        met = count_frequencies(self.system, decks, self.cut_card, ON_TABLE)
        solver = counts_solver(self.rules, self.system, solved_counts(self.system, decks).tolist())
        return find_departures(solver, chart_of(self.rules), met)


def count(rules: Rules | str, system: System | str | Iterable[float] = "hi-lo") -> Counting:
    """Analyse a system, given by its name or as ten tags, ace first."""
    rules = Rules.parse(rules)
    return _counting(rules, parse_system(system), 39 * decks_of(rules))


_counting = lru_cache(maxsize=32)(Counting)
