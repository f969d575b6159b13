"""The five-card game, solved by the method of the paper that describes it."""

from upcard.five_card.results import PAPER_GAME, RoundResults, round_results

__all__ = ["PAPER_GAME", "RoundResults", "round_results"]
