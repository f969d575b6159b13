"""Simulations kept on disk, so that a new bankroll or new limits need no new one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from upcard.bankroll.tally import Tally
from upcard.support.user_cache import kept

_SUMS = ("rounds", "won", "won_squared")


def cached(
    folder: Path | None,
    inputs: Mapping[str, Any],
    simulate: Callable[[], Tally],
    warn: Callable[[str], None],
) -> tuple[Tally, bool]:
    """The tally for these inputs, and whether it was reused. A bad cache only costs time."""

    def compute() -> dict[str, Any]:
        tally = simulate()
        return {name: getattr(tally, name).tolist() for name in ("counts", *_SUMS)}

    def read(lists: dict[str, Any]) -> Tally:
        sums = (np.array(lists[name], dtype=np.float64) for name in _SUMS)
        return Tally(np.array(lists["counts"]), *sums)

    warning = (
        f"The simulation could not be kept in {folder}, so the next plan will repeat it."
        " Name another folder with --cache-dir or UPCARD_CACHE_DIR."
    )
    return kept(folder, "plans", inputs, compute, read, lambda: warn(warning))
