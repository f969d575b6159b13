"""The chart and the indices to simulate: given, in a file, or computed, and then kept."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from os import PathLike
from pathlib import Path
from typing import Any

from upcard.files.chart_file import ChartFiles, read_chart
from upcard.files.opening import Note
from upcard.game.charts import Chart
from upcard.game.indices import Index
from upcard.game.rules import Rules
from upcard.game.systems import System
from upcard.support.errors import UpcardError
from upcard.support.user_cache import kept

ChartSource = Mapping[str, Mapping[str, str]] | ChartFiles | None
IndexSource = Iterable[Index] | str | PathLike[str] | None


def chart_from(chart: ChartSource, rules: Rules, cache: Path | None, note: Note) -> Chart:
    """The chart given, or in a file, or else the one computed for these rules."""
    if chart is None:
        return computed_chart(rules, cache)
    if isinstance(chart, Mapping):
        return Chart(chart)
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
        from upcard.files.index_file import read_indices

        indices = read_indices(indices, note)
    given = tuple(indices)
    if not all(isinstance(index, Index) for index in given):
        raise UpcardError("Indices must be upcard.Index objects, or the path of a file of them.")
    if given and system is None:
        raise UpcardError("Indices need a counting system. Name the one that they are for.")
    return given


def computed_chart(rules: Rules, folder: Path | None) -> Chart:
    def compute() -> Chart:
        from upcard.counting.solvers import chart_of

        return chart_of(rules)

    return kept(folder, "strategies", ("chart", rules), compute, Chart)[0]


def computed_indices(
    rules: Rules, system: System, cut_card: int, folder: Path | None
) -> tuple[Index, ...]:
    """The indices of `upcard count` at this cut card, or at its default for a fresh shoe."""

    def compute() -> list[tuple[Any, ...]]:
        from upcard.counting.analysis import count
        from upcard.counting.frequencies import SHORTEST_ROUND

        depth = {"penetration": cut_card} if cut_card > SHORTEST_ROUND else {}
        return [astuple(index) for index in count(rules, system, **depth).all_indices]

    def read(rows: list[Any]) -> tuple[Index, ...]:
        return tuple(Index(*row) for row in rows)

    return kept(folder, "strategies", ("indices", rules, system.tags, cut_card), compute, read)[0]
