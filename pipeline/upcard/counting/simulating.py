"""`upcard.simulate`: what someone asks for, checked and handed to the simulator."""

from collections.abc import Callable, Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path

from upcard.counting.strategies import (
    ChartSource,
    IndexSource,
    chart_from,
    computes_indices,
    indices_from,
)
from upcard.exact.rounds import switching_values
from upcard.files.opening import Note, ignore
from upcard.game.as_typed import USUAL_PENETRATION, dealt_game
from upcard.game.charts import check_columns
from upcard.game.game import Game
from upcard.game.indices import INSURANCE
from upcard.game.penetration import cut_card
from upcard.game.rule_book import offers_insurance
from upcard.game.rules import Rules
from upcard.game.systems import System, parse_system
from upcard.simulation.ramps import parse_ramp
from upcard.simulation.results import Simulation
from upcard.simulation.run import run
from upcard.simulation.setup import DECK_ESTIMATIONS, INSURANCES, MAX_SEATS, ROUNDINGS, Setup
from upcard.support.amounts import checked_seed, whole
from upcard.support.cluster import check_ready
from upcard.support.errors import UpcardError, quoted
from upcard.support.text import plain
from upcard.support.threads import check_polars_can_run

MAX_ROUNDS = 10**13


def parse_rounds(rounds: float | str) -> int:
    """Read a number of rounds, such as `1,000,000`, `1e6` or `200M`."""
    return whole(rounds, "The number of rounds", 1, MAX_ROUNDS)


def simulate(
    rules: Rules | str,
    *,
    rounds: int | str,
    seed: int = 1,
    penetration: str | float = USUAL_PENETRATION,
    system: System | str | Iterable[float] | None = None,
    indices: IndexSource = None,
    chart: ChartSource = None,
    seats: int = 1,
    seat: int | None = None,
    ramp: Mapping[int, float] | str | None = None,
    insurance: str = "index",
    deck_estimation: str = "exact",
    rounding: str = "floor",
    workers: int | None = None,
    scheduler: str | None = None,
    cache_dir: str | PathLike[str] | None = None,
    advance: Callable[[int], None] | None = None,
    note: Note = ignore,
) -> Simulation:
    """Deal this many rounds from shuffled shoes. One seed deals the same cards on any workers.

    Args:
        penetration: `75%`, `4.5/6`, a number of cards, or `csm` for a fresh shoe each round.
            The rule string may give it instead.
        system: A counting system's name, or ten tags.
        indices: `Index` objects, a file of them, or `none`. By default the system's are computed.
        chart: A `Chart`, a chart file or a list of its parts. By default the rules' is computed.
        seats: The seats in play. The others follow the chart alone.
        seat: The player's seat, by default the last to play.
        ramp: The bet from each count up, where 0 sits out. By default every bet is 1.
        insurance: `index`, `always` or `never`.
        deck_estimation: Round the decks left to a `full`, `half` or `quarter` deck, or be `exact`.
        rounding: `floor`, `truncate` or `round` the count.
        scheduler: The address of a Dask scheduler to run on.
        cache_dir: A folder that keeps computed charts and indices, and an unfinished run, which
            the same call then resumes.
        advance: Called with the number of rounds just finished.
        note: Called with anything that was assumed.
    """
    rules, penetration = dealt_game(rules, penetration)
    rounds = parse_rounds(rounds)
    seed = checked_seed(seed)
    seats = whole(seats, "The number of seats", 1, MAX_SEATS)
    system = None if system is None else parse_system(system).for_game(rules)
    bets = parse_ramp(ramp)
    if system and not rules.decks:
        raise UpcardError("An infinite shoe never changes, so it has no count. Name some decks.")
    if not system and len(bets) > 1:
        raise UpcardError("A ramp bets by the count, so it needs a counting system, such as hi-lo.")
    cut, cache = cut_card(penetration, rules), Path(cache_dir) if cache_dir else None
    check_polars_can_run()
    check_ready(workers, scheduler)
    played = chart_from(chart, rules, cache, note)
    setup = Setup(
        rules=rules,
        cut_card=cut,
        seats=seats,
        seat=seats if seat is None else whole(seat, "The player's seat", 1, seats),
        system=system,
        insurance=one_of("Insurance", insurance, INSURANCES),
        deck_estimation=one_of("Deck estimation", deck_estimation, DECK_ESTIMATIONS),
        rounding=one_of("Rounding", rounding, ROUNDINGS),
        chart=check_columns(played, rules),
        switching=switching_values(Game(rules)),
        indices=indices_from(indices, rules, system, played, cut, cache, note),
    )
    is_own = setup.indices and not computes_indices(indices)
    insures = any(index.chart_row == INSURANCE for index in setup.indices)
    if is_own and setup.insurance == "index" and not insures and offers_insurance(rules):
        note("The indices have none for insurance, so it is never taken.")
    return run(setup, rounds, seed, bets, workers, scheduler, cache, advance, note)


def one_of(what: str, choice: str, choices: Collection[str]) -> str:
    if (word := plain(str(choice)).casefold()) not in choices:
        raise UpcardError(f"{what} must be one of {', '.join(choices)}, not {quoted(choice)}.")
    return word
