"""`upcard.solve`: one game, worked out as far as it is asked about."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.exact.hand import action_values
from upcard.exact.pricing import ChartPrice
from upcard.exact.rounds import round_value
from upcard.game.cards import parse_card, parse_cards
from upcard.game.charts import Chart
from upcard.game.game import Game
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe, parse_shoe, remove
from upcard.game.short_shoes import check_lasts

if TYPE_CHECKING:
    import polars as pl

    from upcard.exact.solver import Solver

Cards = str | Iterable[int | str]


def solve(rules: str | Rules = "", shoe: str | Iterable[int] | None = None) -> "Solution":
    """Solve a game exactly. `shoe` is ten counts, ace first, that replace the decks.

    >>> solve("6D H17 LS").hand([10, 6], 10)["surrender"]
    -0.5
    """
    return Solution(Rules.parse(rules), None if shoe is None else parse_shoe(shoe))


class Solution:
    """A solved game. Each result is computed when first read, and kept.

    Values are expected gains per unit of first bet. Under PEEK an action's value is given that
    the dealer has no natural; under ENHC it is unconditional.
    """

    def __init__(self, rules: Rules, shoe: Shoe | None = None) -> None:
        self.rules = rules
        self.shoe = shoe
        self._game = Game(rules, shoe)
        if shoe:
            check_lasts(self._game)

    def __repr__(self) -> str:
        shoe = f", shoe={list(self.shoe)}" if self.shoe else ""
        return f"upcard.solve({self.game!r}{shoe})"

    def __reduce__(self) -> tuple[type["Solution"], tuple[Rules, Shoe | None]]:
        return Solution, (self.rules, self.shoe)

    @property
    def game(self) -> str:
        """The canonical rule string."""
        return str(self.rules)

    @cached_property
    def ev(self) -> float:
        """The value of a round, playing each exact hand best."""
        return round_value(self._game)

    @cached_property
    def ev_chart(self) -> float:
        """The value of a round, playing `chart`."""
        return round_value(self._game, self.chart)

    @property
    def chart(self) -> Chart:
        """The strategy chart. It is a fresh copy, free to edit and give to `price`."""
        sql = "select chart_row, min_cards, dealer, code from charts"
        return Chart.from_cells(self._solver.rows(sql))

    @cached_property
    def hand_values(self) -> "pl.DataFrame":
        """Every hand against every upcard, as in the `hand_values` table."""
        return self._frame("hand_values", "cards, total, hand, upcard, dealer")

    @cached_property
    def chart_values(self) -> "pl.DataFrame":
        """Every action in every chart cell, as in the `chart_values` table."""
        return self._frame("chart_values", "all")

    @cached_property
    def dealer_outcomes(self) -> "pl.DataFrame":
        """How the dealer ends under each upcard, as in the `dealer_outcomes` table."""
        return self._frame("dealer_outcomes", "all")

    def price(self, chart: Mapping[str, Mapping[str, str]] | str | PathLike[str]) -> ChartPrice:
        """The value and the mistakes of a chart, or of a chart file."""
        if not isinstance(chart, Mapping):
            from upcard.files.chart_file import read_chart

            chart = read_chart(Path(chart), self.rules)
        return ChartPrice(self.rules, self.shoe, Chart(chart), self.chart)

    def hand(
        self, cards: Cards, upcard: int | str, *, seen: Cards = (), after_split: bool = False
    ) -> dict[str, float]:
        """The value of each legal action with these cards.

        `seen` are other cards known to be out of the shoe. With `after_split` the first card is
        the one that was split; the cards of the other split hands belong in `seen`.
        """
        held, up, gone = parse_cards(cards), parse_card(upcard), parse_cards(seen)
        game = self._game
        if not game.is_infinite:
            remove(game.shoe, (*held, up, *gone))
            if gone:
                game = Game(self.rules, remove(game.shoe, gone))
                check_lasts(game)
        return action_values(game, held, (up,), after_split)

    @cached_property
    def _solver(self) -> "Solver":
        from upcard.exact.solver import Solver

        return Solver([self._game])

    def _frame(self, name: str, order: str) -> "pl.DataFrame":
        from upcard.tables.catalog import published

        table = published(name, self.rules.is_variant)
        return self._solver.frame(f"{table.select_from(name)} order by {order}")
