"""A player at a table: what someone asks for, checked against the game."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from upcard.counting.dealt_systems import dealt_system
from upcard.counting.frequencies import check_countable
from upcard.counting.ranking import ranked_indices, top_of
from upcard.counting.strategies import computed_chart, computed_indices
from upcard.exact.rounds import switching_values
from upcard.game.as_typed import bars_entry, dealt_game
from upcard.game.charts import Chart, check_columns
from upcard.game.game import Game
from upcard.game.indices import INSURANCE, Index
from upcard.game.penetration import cut_card
from upcard.game.ramps import Ramp
from upcard.game.rule_book import offers_insurance
from upcard.game.rules import Rules
from upcard.game.systems import System
from upcard.simulation.options import MAX_SPOTS, Seating, Strategy, Technique, settings_of
from upcard.simulation.setup import Setup
from upcard.simulation.strategy import insures_by_group
from upcard.support.errors import UpcardError
from upcard.support.notes import note


@dataclass(frozen=True, eq=False)
class Player:
    """All that decides how the cards fall. What can be computed is left until `setup`."""

    rules: Rules
    system: System | None
    cut_card: int
    seating: Seating
    technique: Technique
    #: None stands for the computed chart, and for the computed indices.
    chart: Chart | None
    indices: tuple[Index, ...] | None
    #: How many of the indices to play, and once those are chosen, their share of the gain.
    top_indices: int | None
    gain_kept: float | None = None

    @classmethod
    def of(
        cls, game: Rules | str, seating: Seating, strategy: Strategy, folder: Path | None = None
    ) -> Self:
        rules, penetration = dealt_game(game, seating.penetration)
        system = None
        if strategy.system is not None:
            system = dealt_system(strategy.system, rules, strategy.start_count)
        elif strategy.start_count is not None:
            raise UpcardError("A starting count needs a counting system, such as ko.")
        if system and not rules.decks:
            raise UpcardError(
                "An infinite shoe never changes, so it has no count. Name some decks."
            )
        cut, technique = cut_card(penetration, rules), Technique.within(strategy)
        seating = Seating.within(seating, penetration=str(penetration))

        chart = None
        if strategy.chart is not None:
            from upcard.exact.given_charts import given_chart

            chart = given_chart(strategy.chart, rules, lambda: computed_chart(rules, folder))
            chart = check_columns(chart, rules)
        indices: tuple[Index, ...] | None = None if system else ()
        own = strategy.own_indices
        if own is False:
            indices = ()
        elif system and own is not None:
            from upcard.counting.given_indices import given_indices

            system, indices = given_indices(
                own, rules, system, lambda: chart or computed_chart(rules, folder)
            )
        elif own:
            raise UpcardError("Indices need a counting system. Name the one that they are for.")
        elif system and rules.decks:
            check_countable(system, rules.decks)
        if strategy.top_indices is not None and indices == ():
            raise UpcardError(
                "There are no indices to choose the top ones from. Name a counting system, and"
                " leave its indices on."
            )
        _check_seating(seating, technique.first_count(rules, system) if system else None)
        _note_no_insurance(rules, technique, indices or ())
        player = cls(rules, system, cut, seating, technique, chart, indices, strategy.top_indices)
        if player.watches and bars_entry(game):
            raise UpcardError(
                "This table allows no entry in mid-shoe, so it cannot be back-counted. Leave out"
                " --enter."
            )
        return player

    @property
    def watches(self) -> bool:
        """Whether the player starts each shoe standing."""
        if self.system is None or self.seating.enter is None:
            return False
        return self.seating.enter > self.technique.first_count(self.rules, self.system)

    @property
    def key(self) -> dict[str, Any]:
        """The same for any two ways of writing one player."""
        return settings_of(self.seating, self.technique) | {
            "game": str(self.rules),
            "penetration": self.cut_card,
            "system": self.system and self.system.key,
            "indices": self.indices and sorted(repr(replace(i, gain=None)) for i in self.indices),
            "chart": self.chart and sorted(self.chart.cells()),
        }

    def with_top_indices(self, bets: Ramp, folder: Path | None) -> Self:
        """The player who knows only the indices that earn most under these bets."""
        if self.system is None or self.top_indices is None:
            return self
        staked = self.seating.staked(bets)
        ranked = ranked_indices(
            self.rules, self.system, self.cut_card, staked, self.indices, folder
        )
        indices, gain_kept = top_of(ranked, self.top_indices)
        return replace(self, indices=indices, gain_kept=gain_kept)

    def setup(self, folder: Path | None) -> Setup:
        indices = self.indices
        if indices is None and self.system:
            indices = computed_indices(self.rules, self.system, self.cut_card, folder)
        return Setup(
            **vars(self.seating),
            **vars(self.technique),
            rules=self.rules,
            cut_card=self.cut_card,
            system=self.system,
            chart=self.chart or computed_chart(self.rules, folder),
            indices=indices or (),
            switching=switching_values(Game(self.rules)),
        )


def _check_seating(seating: Seating, first_count: int | None) -> None:
    """`first_count` is that of a fresh shoe, or None for a player who does not count."""
    if seating.own_seat > seating.seats:
        raise UpcardError(
            f"The player's seat must be a whole number from 1 to {seating.seats}, not"
            f" {seating.seat}."
        )
    if seating.seats - 1 + seating.most_spots > MAX_SPOTS:
        raise UpcardError(
            f"A table has {MAX_SPOTS} spots, too few for {seating.most_spots} of yours and"
            f" {seating.seats - 1} other players. Lower the seats or the spots."
        )
    if first_count is None:
        if len(seating.spots) > 1 or seating.back_counts:
            raise UpcardError(
                "Spots by count, entering and leaving need a counting system, such as hi-lo."
            )
        return
    seated = first_count if seating.enter is None else seating.enter
    if seating.leave is not None and seating.leave >= seated:
        raise UpcardError(
            f"You would sit down at a count of {seated} and leave at {seating.leave} or less,"
            f" which is at once. Leave at {seated - 1} or less, or enter higher."
        )


def _note_no_insurance(rules: Rules, technique: Technique, own: tuple[Index, ...]) -> None:
    insures = any(index.chart_row == INSURANCE for index in own)
    if not offers_insurance(rules):
        if technique.insurance == "always":
            note("This game offers no insurance, so none is taken.")
    elif insures_by_group(rules, technique.insurance, own):
        note("The indices have none for insurance, so it goes by what is seen of the hole card.")
    elif own and technique.insurance == "index" and not insures:
        note("The indices have none for insurance, so it is never taken.")
