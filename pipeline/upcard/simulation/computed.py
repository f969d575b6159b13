"""The chart and the indices that the exact engine computes. They take seconds, so they are kept."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from upcard.atomic import replacing
from upcard.build.fingerprints import fingerprint, of_folder
from upcard.charts import Chart
from upcard.errors import UpcardError
from upcard.indices import Index
from upcard.resources import PACKAGE, SQL
from upcard.rules import Rules
from upcard.systems import System

FORMAT_VERSION = 1

Kept = TypeVar("Kept")


def computed_chart(rules: Rules, folder: Path | None) -> Chart:
    def compute() -> Chart:
        from upcard.counting.solvers import chart_of

        return chart_of(rules)

    return _kept(folder, ("chart", rules), compute, Chart)


def computed_indices(
    rules: Rules, system: System, cut_card: int, folder: Path | None
) -> tuple[Index, ...]:
    """The indices of `upcard count` at this cut card, or at its default for a fresh shoe."""

    def compute() -> list[tuple[Any, ...]]:
        from upcard.counting.analysis import count
        from upcard.counting.frequencies import SHORTEST_ROUND

        depth = {"penetration": cut_card} if cut_card > SHORTEST_ROUND else {}
        return [astuple(index) for index in count(rules, system, **depth).all_indices]

    key = ("indices", rules, system.tags, cut_card)
    return _kept(folder, key, compute, lambda rows: tuple(Index(*row) for row in rows))


@cache
def _code() -> str:
    return fingerprint(of_folder(PACKAGE), of_folder(SQL))


def _kept(
    folder: Path | None, key: object, compute: Callable[[], Any], read: Callable[[Any], Kept]
) -> Kept:
    """Read what this code stored under the key, or compute it. A bad file only costs time."""
    if folder is None:
        return read(compute())
    name = fingerprint(key, _code())
    path = folder / f"strategies-v{FORMAT_VERSION}" / f"{name}.json"
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(path.read_bytes())
        if stored["checksum"] == fingerprint(json.dumps(stored["value"])):
            return read(stored["value"])
    value = compute()
    with suppress(OSError, UpcardError), replacing(path) as scratch:
        scratch.write_text(json.dumps({"checksum": fingerprint(json.dumps(value)), "value": value}))
    return read(value)
