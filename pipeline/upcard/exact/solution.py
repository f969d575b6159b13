"""`upcard.solve`: one game, worked out as far as it is asked about."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.engine.hands import hand_index
from upcard.exact.pricing import ChartPrice
from upcard.exact.solver import Solver
from upcard.game.cards import ACE, hand_name, parse_card, parse_cards
from upcard.game.charts import ACTIONS, Chart
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe, full_shoe, parse_shoe, remove
from upcard.support.errors import UpcardError

if TYPE_CHECKING:
    import polars as pl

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
        self._solver = Solver([rules], [shoe])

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
        return self._solver.evs()[0]

    @cached_property
    def ev_chart(self) -> float:
        """The value of a round, playing `chart`."""
        return self.price(self.chart).ev_chart

    @property
    def chart(self) -> Chart:
        """The strategy chart. It is a fresh copy, free to edit and give to `price`."""
        sql = "select chart_row, min_cards, upcard, code from play_charts"
        return Chart.from_cells(self._solver.rows(sql))

    @cached_property
    def hand_values(self) -> "pl.DataFrame":
        """Every hand against every upcard, as in the `hand_values` table."""
        return self._solver.frame("select * from hand_values order by cards, total, hand, upcard")

    @cached_property
    def chart_values(self) -> "pl.DataFrame":
        """Every action in every chart cell, as in the `chart_values` table."""
        return self._solver.frame("select * from chart_values order by all")

    @cached_property
    def dealer_outcomes(self) -> "pl.DataFrame":
        """How the dealer ends under each upcard, as in the `dealer_outcomes` table."""
        return self._solver.frame("select * from dealer_outcomes order by all")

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
        _check_playable(held, self.rules, after_split)
        shoe = self.shoe or (full_shoe(self.rules.decks) if self.rules.decks else None)
        if shoe:
            remove(shoe, (*held, up, *gone))
        rules = _rules_after_split(self.rules, held[0]) if after_split else self.rules
        solver = self._solver
        if rules != self.rules or (shoe and gone):
            solver = Solver([rules], [shoe and remove(shoe, gone)])
        [(plain_stand, *evs)] = solver.rows(
            "select ev_plain_stand, ev_stand, ev_hit, ev_double, ev_split, ev_surrender"
            f" from action_values where hand_id = {hand_index(held):d} and upcard = {up:d}"
        )
        if plain_stand is None:
            raise UpcardError(
                "With these cards gone the dealer is sure to have a natural, so the hand is never"
                " played. Check the cards and the shoe."
            )
        values = {action: ev for action, ev in zip(ACTIONS, evs, strict=True) if ev is not None}
        if after_split:
            values["stand"] = plain_stand
            if held[0] == ACE and not rules.hit_split_aces:
                values.pop("hit", None)
        return values


def _rules_after_split(rules: Rules, pair: int) -> Rules:
    """The rules under which a fresh hand has the options of a split one."""
    is_ace = pair == ACE
    return replace(
        rules,
        surrender="NS",
        double_on=rules.double_on if rules.double_after_split and not is_ace else "ND",
        max_hands=1 if is_ace and not rules.resplit_aces else rules.max_hands - 1,
    )


def _check_playable(cards: tuple[int, ...], rules: Rules, after_split: bool) -> None:
    if len(cards) < 2:
        raise UpcardError("A hand has at least two cards. List them all, as in T,6.")
    if sum(cards) > 21:
        raise UpcardError(
            f"The hand is bust at {sum(cards)}, so there is nothing to decide."
            " Give a hand of 21 or less."
        )
    if rules.winning_cards and len(cards) > rules.winning_cards:
        raise UpcardError(
            f"{hand_name(cards)} had already won at {rules.winning_cards} cards."
            " Give a shorter hand."
        )
    if after_split and rules.max_hands == 1:
        raise UpcardError(
            "SP1 allows no splitting, so no hand comes after a split. Use SP2 to SP4."
        )
    if after_split and cards[0] == ACE and len(cards) > 2 and not rules.hit_split_aces:
        raise UpcardError(
            "A split ace gets one card only. Add HSA, or list the card that was split first."
        )
