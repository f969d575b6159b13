"""`upcard simulate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.app import Format, FormatOption, GameArgument, app
from upcard.cli.output import emit, progress, warn
from upcard.support.display import Column, Table, facts
from upcard.support.user_cache import cache_folder

if TYPE_CHECKING:
    from upcard.game.rules import Rules
    from upcard.game.systems import System
    from upcard.simulation.results import Simulation

#: With fewer batches of shoes than this, a standard error is itself a rough guess.
ENOUGH_BATCHES = 32
#: The terminal leaves out counts rarer than this.
RARE = 0.001

TABLE, COUNTING, RUNNING = "The table", "Counting and betting", "Running"


@app.command(rich_help_panel="Counting and simulation")
def simulate(
    game: GameArgument,
    rounds: Annotated[str, typer.Option(metavar="N", help="Such as 1000000 or 200M.")] = "10M",
    seed: Annotated[int, typer.Option(metavar="S", help="One seed gives one result.")] = 1,
    penetration: Annotated[
        str,
        typer.Option(
            metavar="CUT",
            help="75%, 4.5/6, a number of cards, or csm for a fresh shoe each round.",
            rich_help_panel=TABLE,
        ),
    ] = "75%",
    seats: Annotated[
        int, typer.Option(metavar="N", help="Seats in play, up to 7.", rich_help_panel=TABLE)
    ] = 1,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="Your seat; by default the last.", rich_help_panel=TABLE),
    ] = None,
    chart: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="In place of the computed chart. Repeat it for parts.",
            rich_help_panel=TABLE,
        ),
    ] = None,
    system: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A counting system such as hi-lo, or ten tags, ace first.",
            rich_help_panel=COUNTING,
        ),
    ] = None,
    indices: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A file of indices, or none. By default they are computed.",
            rich_help_panel=COUNTING,
        ),
    ] = None,
    ramp: Annotated[
        str | None,
        typer.Option(
            metavar="STEPS",
            help="The bet from each count up, such as 0:1,2:4,4:8. A bet of 0 sits out.",
            rich_help_panel=COUNTING,
        ),
    ] = None,
    insurance: Annotated[
        str, typer.Option(metavar="WHEN", help="index, always or never.", rich_help_panel=COUNTING)
    ] = "index",
    deck_estimation: Annotated[
        str,
        typer.Option(
            metavar="STEP",
            help="Round the decks left to a full, half or quarter deck, or be exact.",
            rich_help_panel=COUNTING,
        ),
    ] = "exact",
    rounding: Annotated[
        str,
        typer.Option(
            metavar="HOW", help="floor, truncate or round the count.", rich_help_panel=COUNTING
        ),
    ] = "floor",
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Threads; by default one a core.", rich_help_panel=RUNNING),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=RUNNING),
    ] = None,
    cache_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Keeps computed strategies and unfinished runs; by default your cache folder.",
            rich_help_panel=RUNNING,
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the tables here, for SQL.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Deal shuffled shoes, and report what a way of playing wins.

    After Ctrl-C, the same command goes on from where it stopped.

    Example: upcard simulate "6D H17" --rounds 100M --system hi-lo --ramp 0:1,2:4,4:8
    """
    from upcard.counting import simulating
    from upcard.game.rule_book import deck, offers_insurance
    from upcard.game.rules import Rules
    from upcard.game.systems import parse_system
    from upcard.simulation import export

    total = simulating.parse_rounds(rounds)
    if out:
        export.check_folder(out)
    with progress("Rounds", total) as advance:
        simulation = simulating.simulate(
            game,
            rounds=total,
            seed=seed,
            penetration=penetration,
            system=system,
            indices=indices,
            chart=chart or None,
            seats=seats,
            seat=seat,
            ramp=ramp,
            insurance=insurance,
            deck_estimation=deck_estimation,
            rounding=rounding,
            workers=workers,
            scheduler=scheduler,
            cache_dir=cache_folder(cache_dir),
            advance=advance,
            note=warn,
        )
    rules = Rules.parse(simulation.summary["game"])
    if simulation.summary["insurance"] == "always" and not offers_insurance(rules):
        warn("This game offers no insurance, so none was taken.")
    if not simulation.rounds_played:
        warn("The ramp sat out every round, so there is no ev.")
    elif simulation.summary["batches"] < ENOUGH_BATCHES:
        warn("Too few shoes were played for a trustworthy standard error. Play more rounds.")
    result = simulation.summary | {
        "deck_size": sum(deck(rules)),
        "counts": simulation.counts.to_dicts(),
        "payoffs": simulation.payoffs.to_dicts(),
    }
    parts = [_summary(simulation, rules)]
    if system and output_format is not Format.CSV:
        parts.append(_by_count(simulation, parse_system(system).for_game(rules)))
    emit(output_format, result, *parts)
    if out:
        simulation.write(out)


def _summary(simulation: "Simulation", rules: "Rules") -> Table:
    from upcard.game.rule_book import bet_note

    row = simulation.summary

    def figure(key: str, style: str, error: str = "") -> str:
        error = error or f"{key}_error"
        text = Column(key, "", style, error).text(row)
        return f"{text} ± ?" if text and row[error] is None else text or "none"

    values = {"Rounds": f"{simulation.rounds:,}"}
    if simulation.rounds_played != simulation.rounds:
        values["Rounds played"] = f"{simulation.rounds_played:,}"
    values["Player's ev"] = figure("ev", "+.4%", "standard_error")
    if row["average_bet"] not in (1, None):
        values["Average bet"] = f"{simulation.average_bet:,.3f}"
        values["Win per round"] = figure("win_per_round", "+,.6f")
    values["Standard deviation"] = figure("sd", ",.4f")
    values |= {name.capitalize(): figure(name, ".3%") for name in ("win", "push", "lose")}
    shuffle = f"Cut card at {row['cut_card']:,}" if row["cut_card"] else "A fresh shoe each round"
    note = (
        f"Simulated, ± one standard error. {shuffle}, seat {row['seat']} of {row['seats']},"
        f" seed {row['seed']}. The ev is the total won over the total of first bets."
        f"{bet_note(rules)}"
    )
    return facts(row["game"], values, note)


def _by_count(simulation: "Simulation", system: "System") -> Table:
    row = simulation.summary
    columns = [
        Column("count", "Count", "+d"),
        Column("frequency", "Rounds", ".2%"),
        Column("bet", "Bet", ",g"),
        Column("ev", "Player's ev", "+.2%", "standard_error"),
    ]
    counts = [
        count
        for count in simulation.counts.to_dicts()
        if count["frequency"] >= RARE and count["standard_error"] is not None
    ]
    note = (
        f"The {row['count_kind']} count before the deal (rounding: {row['rounding']}; deck"
        f" estimation: {row['deck_estimation']}). Indices played: {row['indices']}. Counts in"
        f" under {RARE:.1%} of rounds are left out; --format json and --out have them all."
        f"{system.deck_note}"
    )
    return Table(columns, counts, f"By count: {row['system']}", note)
