"""Exact blackjack strategy for any rules.

The names in `__all__` are the public interface; every module beneath is private. They load on
first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from upcard.bulk import solve_shoes
    from upcard.charts import Chart
    from upcard.errors import UpcardError
    from upcard.exact.solution import Solution, solve
    from upcard.rules import Rules

__version__ = "1.0.0"

__all__ = ["Chart", "Rules", "Solution", "UpcardError", "solve", "solve_shoes"]

_HOMES = {
    "Chart": "charts",
    "Rules": "rules",
    "Solution": "exact.solution",
    "UpcardError": "errors",
    "solve": "exact.solution",
    "solve_shoes": "bulk",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
    return getattr(import_module(f"upcard.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
