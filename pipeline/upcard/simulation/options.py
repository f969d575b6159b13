"""Reading and checking what someone asks the simulator for."""

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path

from upcard.amounts import whole
from upcard.cards import plain
from upcard.charts import Chart
from upcard.errors import UpcardError, quoted
from upcard.files.opening import Note
from upcard.indices import Index
from upcard.rules import Rules
from upcard.simulation.computed import computed_chart, computed_indices
from upcard.systems import System

MAX_ROUNDS = 10**13

ChartSource = Mapping[str, Mapping[str, str]] | str | PathLike[str] | None
IndexSource = Iterable[Index] | str | PathLike[str] | None


def parse_rounds(rounds: float | str) -> int:
    """Read a number of rounds, such as `1,000,000`, `1e6` or `200M`."""
    return whole(rounds, "The number of rounds", 1, MAX_ROUNDS)


def one_of(what: str, choice: str, choices: Collection[str]) -> str:
    if (word := plain(str(choice)).casefold()) not in choices:
        raise UpcardError(f"{what} must be one of {', '.join(choices)}, not {quoted(choice)}.")
    return word


def chart_from(chart: ChartSource, rules: Rules, cache: Path | None, note: Note) -> Chart:
    """The chart given, or in a file, or else the one computed for these rules."""
    if chart is None:
        return computed_chart(rules, cache)
    if isinstance(chart, Mapping):
        return Chart(chart)
    from upcard.files.chart_file import read_chart

    return read_chart(chart, rules, note)


def indices_from(
    indices: IndexSource,
    rules: Rules,
    system: System | None,
    cut_card: int,
    cache: Path | None,
    note: Note,
) -> tuple[Index, ...]:
    """The indices given, or in a file, or none, or else those computed for the system."""
    if indices == "none":
        return ()
    if indices is None or indices == "computed":
        return computed_indices(rules, system, cut_card, cache) if system else ()
    if isinstance(indices, str | PathLike):
        from upcard.simulation.index_file import read_indices

        indices = read_indices(indices, note)
    given = tuple(indices)
    if not all(isinstance(index, Index) for index in given):
        raise UpcardError("Indices must be upcard.Index objects, or the path of a file of them.")
    if given and system is None:
        raise UpcardError("Indices need a counting system. Name the one that they are for.")
    return given
