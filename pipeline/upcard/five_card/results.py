"""How a round of the paper's game ends under best play."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from upcard.five_card.sequences import RANKS
from upcard.five_card.study import study
from upcard.rules import check_rule

#: Standing on four cards against the dealer's five is the longest round.
DEALS = RANKS**9


class RoundResults(NamedTuple):
    """The exact chance of each result. They sum to 1: `win` leaves out wins with a natural."""

    win: Fraction
    win_with_natural: Fraction
    push: Fraction
    lose: Fraction

    def payoffs(self, natural_pays: float | Fraction = 1) -> dict[float, float]:
        """The chance of each gain on a bet of 1. Paying a natural more changes no decision."""
        chances: dict[float, Fraction] = {}
        for gain, chance in zip((1.0, float(natural_pays), 0.0, -1.0), self, strict=True):
            chances[gain] = chances.get(gain, 0) + chance
        return {gain: float(chance) for gain, chance in sorted(chances.items())}


@cache
def round_results(dealer_stands_on: int = 17) -> RoundResults:
    """The chances of each result when the player makes the best reply to this dealer."""
    check_rule("dealer_stands_on", dealer_stands_on)
    [chances] = study().rows(
        "select win, win_with_natural, push, lose from five_card_edges where dealer = $dealer",
        dealer=f"S{dealer_stands_on}",
    )
    win, natural, push, lose = (Fraction(round(chance * DEALS), DEALS) for chance in chances)
    return RoundResults(win - natural, natural, push, lose)
