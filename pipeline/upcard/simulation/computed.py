"""The chart and the indices that the exact engine computes. They take seconds, so they are kept."""

from dataclasses import astuple
from pathlib import Path
from typing import Any

from upcard.charts import Chart
from upcard.indices import Index
from upcard.rules import Rules
from upcard.systems import System
from upcard.user_cache import kept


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
