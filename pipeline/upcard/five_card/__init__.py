"""The five-card game, solved by the method of the paper that describes it."""

from upcard.five_card.results import RoundResults, round_results
from upcard.five_card.variants import PAPER_GAME

__all__ = ["PAPER_GAME", "RoundResults", "round_results"]
