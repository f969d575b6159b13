"""Reading and checking what someone asks the simulator for."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from os import PathLike
from pathlib import Path

from upcard.cards import plain
from upcard.charts import Chart
from upcard.errors import UpcardError, quoted
from upcard.files.opening import Note
from upcard.indices import Index
from upcard.rules import Rules
from upcard.simulation.computed import computed_chart, computed_indices
from upcard.systems import System

MAX_ROUNDS = 10**13
MAX_SEED = 2**63 - 1

ChartSource = Mapping[str, Mapping[str, str]] | str | PathLike[str] | None
IndexSource = Iterable[Index] | str | PathLike[str] | None

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def parse_rounds(rounds: float | str) -> int:
    """Read a number of rounds, such as `1,000,000`, `1e6` or `200M`."""
    text = re.sub(r"[,_ ](?=\d{3}(?!\d))", "", plain(str(rounds)).casefold())
    written = re.fullmatch(r"(\d{1,20}(?:\.\d{1,20})?(?:e\+?\d{1,2})?) ?([kmbg]?)", text)
    number = Decimal(written[1]) * _MULTIPLES[written[2]] if written else 0
    if not 1 <= number <= MAX_ROUNDS or number % 1:
        raise UpcardError(
            f"{quoted(rounds)} is not a number of rounds. Use a whole number from 1 to"
            f" {MAX_ROUNDS:,}, such as 1000000 or 200M."
        )
    return int(number)


def whole_number(what: str, number: object, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,20}", str(number)) or not least <= int(str(number)) <= most:
        raise UpcardError(
            f"{what} must be a whole number from {least} to {most:,}, not {quoted(number)}."
        )
    return int(str(number))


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
