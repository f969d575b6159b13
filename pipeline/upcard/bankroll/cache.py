"""Simulations kept on disk, so that a new bankroll or new limits need no new one."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from upcard.atomic import replacing
from upcard.bankroll.tally import Tally
from upcard.errors import UpcardError
from upcard.resources import PACKAGE, SQL

FORMAT_VERSION = 1
_SUMS = ("rounds", "won", "won_squared")


def cached(
    folder: Path | None,
    inputs: Mapping[str, Any],
    simulate: Callable[[], Tally],
    warn: Callable[[str], None],
) -> tuple[Tally, bool]:
    """The tally for these inputs, and whether it was reused. A bad cache only costs time."""
    if folder is None:
        return simulate(), False
    key = _digest({"inputs": inputs, "code": _code_digest()})
    path = folder / f"plans-v{FORMAT_VERSION}" / f"{key[:32]}.json"
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        stored = json.loads(path.read_bytes())
        if stored["checksum"] == _digest([key, stored["tally"]]):
            sums = (np.array(stored["tally"][name], dtype=np.float64) for name in _SUMS)
            return Tally(np.array(stored["tally"]["counts"]), *sums), True
    tally = simulate()
    lists = {name: getattr(tally, name).tolist() for name in ("counts", *_SUMS)}
    stored = {"format_version": FORMAT_VERSION, "checksum": _digest([key, lists]), "tally": lists}
    try:
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(stored))
    except (OSError, UpcardError):
        warn(
            f"The simulation could not be kept in {folder}, so the next plan will repeat it."
            " Name another folder with --cache-dir or UPCARD_CACHE_DIR."
        )
    return tally, False


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@cache
def _code_digest() -> str:
    """Any change to the code or the SQL may change a chart, an index or a deal."""
    digest = hashlib.sha256()
    for path in (*sorted(PACKAGE.rglob("*.py")), *sorted(SQL.rglob("*.sql"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()
