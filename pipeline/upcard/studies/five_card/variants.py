"""The paper's game in the general engine: with real shoes, and with the rules that it adds."""

from dataclasses import replace
from itertools import combinations

from upcard.game.rules import NOTATION, Rules

PAPER_GAME = "INF S17 ND SP1 ENHC NS 1:1 FIVE"
#: Doubling, surrender, splitting and the natural's payout, as the paper's glossary defines them.
#: It is silent on doubling after a split and on resplitting aces, so neither is allowed.
ADDED_RULES = ("DA2", "ES10", "SP3 NDAS NRSA NHSA", "2:1")
DECKS = (1, 2, 4, 6, 8)


def paper_game(*changes: str) -> Rules:
    """The paper's game with some tokens changed."""
    return replace(Rules.parse(PAPER_GAME), **NOTATION.parse(" ".join(changes)))


def variants() -> list[Rules]:
    """Every threshold; and for 16 and 17, real shoes and every set of added rules."""
    changes = [(f"{decks}D",) for decks in DECKS] + [
        added
        for count in range(1, len(ADDED_RULES) + 1)
        for added in combinations(ADDED_RULES, count)
    ]
    return [
        *(paper_game(f"S{total}") for total in range(12, 20)),
        *(paper_game(dealer, *change) for dealer in ("S17", "S16") for change in changes),
    ]
