"""How the player goes about a game: the seat, the spots, when to come and go, how to count."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from upcard.game.indices import MAX_INDEX
from upcard.game.rules import Rules
from upcard.game.systems import System
from upcard.simulation.kernels.records import MAX_SPOTS
from upcard.simulation.ramps import Ramp, at_counts, parse_ramp, ramp_text, steps_of
from upcard.support.amounts import whole
from upcard.support.errors import UpcardError, quoted
from upcard.support.text import plain

#: A number of spots, or numbers by count as a ramp gives bets.
Spots = int | str | Mapping[int, int]

#: Each way to estimate the decks left, and the part of a deck that it rounds them to.
DECK_ESTIMATIONS = {"exact": 0.0, "quarter": 0.25, "half": 0.5, "full": 1.0}
INSURANCES = ("index", "always", "never")
#: Far more than a count's floating-point error, and less than the gap between any two counts.
NUDGE = 1e-9
#: What to add before flooring, below zero and from zero. A half rounds up.
ROUNDING_SHIFTS = {
    "floor": (NUDGE, NUDGE),
    "truncate": (1 - NUDGE, NUDGE),
    "round": (0.5 + NUDGE, 0.5 + NUDGE),
}


@dataclass(frozen=True, kw_only=True)
class Manner:
    """All that a player chooses besides the strategy and the size of the bets."""

    #: The players, this one included.
    seats: int = 1
    #: The player's seat, from 1, which is dealt first.
    seat: int = 1
    #: The player's spots from each count up. Each has the whole bet.
    spots: Mapping[int, int] = field(default_factory=lambda: {0: 1}, hash=False)
    #: A back-counter watches until this count or more, and walks off at that one or less.
    enter: int | None = None
    leave: int | None = None
    insurance: str = "index"
    deck_estimation: str = "exact"
    rounding: str = "floor"

    @property
    def most_spots(self) -> int:
        return max(self.spots.values())

    @property
    def spots_text(self) -> str:
        return ramp_text(self.spots) if len(self.spots) > 1 else str(self.most_spots)

    @property
    def back_counts(self) -> bool:
        return (self.enter, self.leave) != (None, None)

    def first_count(self, rules: Rules, system: System) -> int:
        """The count of a fresh shoe."""
        count = system.initial_running_count(rules.decks or 1)
        return math.floor(count + ROUNDING_SHIFTS[self.rounding][count >= 0])

    def in_words(self, rules: Rules, system: System | None) -> str:
        """A few sentences on how the player counts and sits."""
        sentences = []
        if system and system.is_balanced:
            decks = f", with the decks left to the nearest {self.deck_estimation} deck"
            how = {"floor": "floored", "truncate": "truncated", "round": "rounded"}[self.rounding]
            sentences += [f"True counts are {how}{decks * (self.deck_estimation != 'exact')}."]
        elif system:
            start = system.initial_running_count(rules.decks or 1)
            sentences += [f"Start each shoe's running count at {start:g}."]
        if self.seats > 1:
            sentences += [f"You have seat {self.seat} of {self.seats}."]
        if self.most_spots > 1:
            sentences += ["Each of your spots has the whole bet."]
        if self.enter is not None:
            sentences += [f"Watch until the count is {self.enter} or more."]
        if self.leave is not None:
            sentences += [f"Go to a fresh shoe at {self.leave} or less."]
        return " ".join(sentences)

    def stakes(self, bets: Ramp) -> Ramp:
        """What is on the table at each count, but for those too low to sit down at."""
        lowest = self.leave + 1 if self.enter is None and self.leave is not None else self.enter
        counts = sorted({*bets, *self.spots, *([] if lowest is None else [lowest - 1, lowest])})
        spread = zip(counts, at_counts(bets, counts), at_counts(self.spots, counts), strict=True)
        return {
            count: bet * spots * (lowest is None or count >= lowest) for count, bet, spots in spread
        }


def parse_manner(
    rules: Rules,
    system: System | None,
    *,
    seats: int | str = 1,
    seat: int | None = None,
    spots: Spots = 1,
    enter: int | None = None,
    leave: int | None = None,
    insurance: str = "index",
    deck_estimation: str = "exact",
    rounding: str = "floor",
) -> Manner:
    """Check what someone asks for. `upcard.simulate` says what each means."""
    seats = whole(seats, "The number of seats", 1, MAX_SPOTS)
    manner = Manner(
        seats=seats,
        seat=seats if seat is None else whole(seat, "The player's seat", 1, seats),
        spots=_parse_spots(spots),
        enter=_count(enter, "The count to enter at"),
        leave=_count(leave, "The count to leave at"),
        insurance=one_of("Insurance", insurance, INSURANCES),
        deck_estimation=one_of("Deck estimation", deck_estimation, DECK_ESTIMATIONS),
        rounding=one_of("Rounding", rounding, ROUNDING_SHIFTS),
    )
    if seats - 1 + manner.most_spots > MAX_SPOTS:
        raise UpcardError(
            f"A table has {MAX_SPOTS} spots, too few for {manner.most_spots} of yours and"
            f" {seats - 1} other players. Lower the seats or the spots."
        )
    if system is None and (len(manner.spots) > 1 or manner.back_counts):
        raise UpcardError(
            "Spots by count, entering and leaving need a counting system, such as hi-lo."
        )
    if system and manner.leave is not None:
        first = manner.first_count(rules, system)
        seated = first if manner.enter is None else manner.enter
        if manner.leave >= seated:
            raise UpcardError(
                f"You would sit down at a count of {seated} and leave at {manner.leave} or less,"
                f" which is at once. Leave at {seated - 1} or less, or enter higher."
            )
    return manner


def one_of(what: str, choice: str, choices: Collection[str]) -> str:
    if (word := plain(str(choice)).casefold()) not in choices:
        raise UpcardError(f"{what} must be one of {', '.join(choices)}, not {quoted(choice)}.")
    return word


def _count(count: int | None, name: str) -> int | None:
    return None if count is None else whole(count, name, -MAX_INDEX, MAX_INDEX)


def _parse_spots(spots: Spots) -> dict[int, int]:
    try:
        text = plain(str(spots))
        steps = parse_ramp(spots if isinstance(spots, Mapping) else "0:" * text.isdigit() + text)
        numbers = [whole(each, "Spots", 1, MAX_SPOTS) for each in steps.values()]
    except UpcardError:
        raise UpcardError(
            f"The spots are a whole number from 1 to {MAX_SPOTS}, or such numbers by count, not"
            f" {quoted(spots)}: 0:1,2:2 plays one spot, and two from a count of 2."
        ) from None
    return steps_of(steps, numbers) if len(set(numbers)) > 1 else {0: numbers[0]}
