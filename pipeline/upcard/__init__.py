"""Exact blackjack strategy for any rules.

The names in `__all__` are the public interface; every module beneath is private. They load on
first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from upcard.bankroll.cost import Cost, cost
    from upcard.bankroll.games import game_payoffs
    from upcard.bankroll.kelly import Kelly, kelly
    from upcard.bankroll.payoffs import Payoffs
    from upcard.bankroll.plan import Plan, plan
    from upcard.bankroll.progressions import Progressions, progressions
    from upcard.bankroll.ruin import Ruin, ruin
    from upcard.bulk import solve_shoes
    from upcard.charts import Chart
    from upcard.counting.analysis import Counting, count
    from upcard.errors import UpcardError
    from upcard.exact.solution import Solution, solve
    from upcard.indices import Index
    from upcard.rules import Rules
    from upcard.simulation.results import Simulation
    from upcard.simulation.run import simulate
    from upcard.systems import System

__version__ = "1.0.0"

__all__ = [
    "Chart",
    "Cost",
    "Counting",
    "Index",
    "Kelly",
    "Payoffs",
    "Plan",
    "Progressions",
    "Ruin",
    "Rules",
    "Simulation",
    "Solution",
    "System",
    "UpcardError",
    "cost",
    "count",
    "game_payoffs",
    "kelly",
    "plan",
    "progressions",
    "ruin",
    "simulate",
    "solve",
    "solve_shoes",
]

_HOMES = {
    "Cost": "bankroll.cost",
    "cost": "bankroll.cost",
    "game_payoffs": "bankroll.games",
    "Kelly": "bankroll.kelly",
    "kelly": "bankroll.kelly",
    "Payoffs": "bankroll.payoffs",
    "Plan": "bankroll.plan",
    "plan": "bankroll.plan",
    "Progressions": "bankroll.progressions",
    "progressions": "bankroll.progressions",
    "Ruin": "bankroll.ruin",
    "ruin": "bankroll.ruin",
    "solve_shoes": "bulk",
    "Chart": "charts",
    "Counting": "counting.analysis",
    "count": "counting.analysis",
    "UpcardError": "errors",
    "Solution": "exact.solution",
    "solve": "exact.solution",
    "Index": "indices",
    "Rules": "rules",
    "Simulation": "simulation.results",
    "simulate": "simulation.run",
    "System": "systems",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
    return getattr(import_module(f"upcard.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
