"""Bet ramps: what to bet at each count."""

import re
from collections.abc import Mapping

from upcard.game.indices import MAX_INDEX
from upcard.support.amounts import LARGEST, SMALLEST, money
from upcard.support.errors import UpcardError, quoted
from upcard.support.text import plain

#: Bets in rising order of count. Each holds up to the next count, and the first holds below too.
Ramp = dict[int, float]

FLAT: Ramp = {0: 1.0}
_EXAMPLE = "0:1,2:4,4:8 bets 1 below a count of 2, then 4, and 8 from a count of 4"


def parse_ramp(ramp: Mapping[int, float] | str | None) -> Ramp:
    """Read bets by count from a mapping, or from text such as `0:1,2:4,4:8`. 0 sits out."""
    if ramp is None:
        return dict(FLAT)
    if isinstance(ramp, str):
        words = re.findall(r"[^\s,;{}]+", re.sub(r"\s*[:=]\s*", ":", plain(ramp)))
        steps = [_step(*word.partition(":")[::2]) for word in words]
    elif isinstance(ramp, Mapping):
        steps = [_step(count, bet) for count, bet in ramp.items()]
    else:
        raise UpcardError(f"A ramp maps counts to bets: {_EXAMPLE}.")
    bets = dict(sorted(steps))
    if len(bets) < len(steps):
        raise UpcardError("The ramp names a count twice. Give each count one bet.")
    if not any(bets.values()):
        raise UpcardError(f"The ramp never bets. Give some count a bet: {_EXAMPLE}.")
    return bets


def _step(count: object, bet: object) -> tuple[int, float]:
    try:
        from_count, amount = float(str(count)), money(str(bet), "A bet")
    except ValueError:
        from_count = amount = float("nan")
    is_count = abs(from_count) <= MAX_INDEX and from_count % 1 == 0
    if not is_count or not (amount == 0 or SMALLEST <= amount <= LARGEST):
        raise UpcardError(
            f"{quoted(f'{count}:{bet}'.rstrip(':'))} is not a step of a ramp. Give a whole count"
            f" and a bet, which is 0 to sit out and at most {LARGEST:,.0f}: {_EXAMPLE}."
        )
    return int(from_count), amount + 0.0
