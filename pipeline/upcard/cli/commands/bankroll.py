"""How much to bet, and what it will cost."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from upcard.cli.app import Format, FormatOption, GameArgument, app
from upcard.cli.output import emit, progress, warn
from upcard.errors import UpcardError

if TYPE_CHECKING:
    from upcard.bankroll.games import Game
    from upcard.bankroll.views import Parts


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


OptionalGame = Annotated[
    str | None,
    typer.Argument(metavar="[GAME]", help='The rules, such as "6D H17 LS".', show_default=False),
]
Win = Annotated[str | None, _option("P", "The chance of winning a simple bet: 0.51, 51%, 18/38.")]
Odds = Annotated[str | None, _option("B", "What that bet pays: 2, 3:2. Evens unless given.")]
PayoffList = Annotated[
    str | None, _option("LIST", "Any bet's payoffs and their chances: '1.5=5%,1=40%,-1=55%'.")
]
Sample = Annotated[str, _option("N", "Rounds to simulate for the spread of a game's payoffs.")]
Seed = Annotated[int, _option("S", "The seed of the simulation.")]
Multiplier = Annotated[str, _option("K", "The share of the Kelly stake: 0.5 is half Kelly.")]
Pace = Annotated[str, _option("N", "Rounds an hour.")]
FlatBet = Annotated[str, _option("AMOUNT", "The first bet of every round.")]
Bankroll = Annotated[str, _option("AMOUNT", "The money set aside for play: 10,000 or 10k.")]
OptionalBankroll = Annotated[str | None, _option("AMOUNT", "The money set aside: 10,000 or 10k.")]
MinBet = Annotated[str, _option("AMOUNT", "The smallest bet.")]
MaxBet = Annotated[str, _option("AMOUNT", "The largest bet.")]


@app.command()
def kelly(
    game: OptionalGame = None,
    win: Win = None,
    odds: Odds = None,
    payoffs: PayoffList = None,
    bankroll: OptionalBankroll = None,
    multiplier: Multiplier = "1",
    sample: Sample = "10m",
    seed: Seed = 1,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Find the stake that grows a bankroll fastest, for a simple bet or a game.

    Example: upcard kelly --win 51% --bankroll 1,000 --multiplier 0.5
    """
    from upcard.bankroll import records, views
    from upcard.bankroll.kelly import kelly

    result = kelly(
        _game_or_payoffs(game, payoffs),
        win=win,
        odds=odds,
        bankroll=1 if bankroll is None else bankroll,
        multiplier=multiplier,
        sample=sample,
        seed=seed,
    )
    found = records.record(result)
    _emit(output_format, found, views.kelly_view(found, has_bankroll=bankroll is not None))


@app.command()
def ruin(
    game: OptionalGame = None,
    win: Win = None,
    odds: Odds = None,
    payoffs: PayoffList = None,
    ev: Annotated[str | None, _option("E", "The mean win a round, per unit of --bet.")] = None,
    sd: Annotated[str | None, _option("S", "The standard deviation of that win.")] = None,
    bet: FlatBet = "1",
    bankroll: OptionalBankroll = None,
    risk: Annotated[str | None, _option("P", "Find the bankroll for this risk of ruin.")] = None,
    rounds: Annotated[str | None, _option("N", "Stop after this many rounds.")] = None,
    goal: Annotated[str | None, _option("AMOUNT", "Stop when the bankroll reaches this.")] = None,
    sample: Sample = "10m",
    seed: Seed = 1,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Find the risk of losing a bankroll, how long it lasts, or the bankroll for a risk.

    Example: upcard ruin --ev 0.01 --sd 1.15 --bankroll 200 --rounds 10k --goal 400
    """
    from upcard.bankroll import records, views
    from upcard.bankroll.ruin import ruin

    result = ruin(
        _game_or_payoffs(game, payoffs),
        win=win,
        odds=odds,
        ev=ev,
        sd=sd,
        bet=bet,
        bankroll=bankroll,
        risk=risk,
        rounds=rounds,
        goal=goal,
        sample=sample,
        seed=seed,
    )
    found = records.record(result)
    _emit(output_format, found, views.ruin_view(found))


@app.command()
def plan(
    game: GameArgument,
    bankroll: Bankroll,
    min_bet: MinBet,
    max_bet: MaxBet,
    system: Annotated[str, _option("NAME", "A counting system, or ten tags, ace first.")] = "hi-lo",
    penetration: Annotated[str, _option("DEPTH", "75%, 4.5/6, a number of cards, or csm.")] = "75%",
    indices: Annotated[bool, typer.Option(help="Play and insure by the computed indices.")] = True,
    sit_out: Annotated[
        bool, typer.Option("--sit-out", help="Bet nothing at counts not worth the minimum.")
    ] = False,
    multiplier: Multiplier = "1",
    chip: Annotated[
        str | None, _option("AMOUNT", "Round bets to this. By default it suits the minimum.")
    ] = None,
    pace: Pace = "100",
    rounds: Annotated[str, _option("N", "Rounds to simulate.")] = "100m",
    seed: Seed = 1,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Check the ramp by playing it with another seed.")
    ] = False,
    cache: Annotated[bool, typer.Option(help="Keep the simulation, and reuse a kept one.")] = True,
    cache_dir: Annotated[
        Path | None, _option("DIR", "Where to keep it, instead of UPCARD_CACHE_DIR or your cache.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Find a card counter's best bet at each count, and what those bets win and risk.

    Example: upcard plan "6D S17 LS" --penetration 75% --bankroll 20k --min-bet 10 --max-bet 300
    """
    from upcard.bankroll.plan import plan
    from upcard.bankroll.plan_view import plan_record, plan_view

    result = plan(
        game,
        bankroll=bankroll,
        min_bet=min_bet,
        max_bet=max_bet,
        system=system,
        penetration=penetration,
        indices=indices,
        sit_out=sit_out,
        multiplier=multiplier,
        chip=chip,
        pace=pace,
        rounds=rounds,
        seed=seed,
        confirm=confirm,
        cache=cache,
        cache_dir=cache_dir,
        progress=progress,
        warn=warn,
    )
    found = plan_record(result)
    _emit(output_format, found, plan_view(found), csv_rows="bets")


@app.command()
def cost(
    game: OptionalGame = None,
    win: Win = None,
    odds: Odds = None,
    payoffs: PayoffList = None,
    bet: FlatBet = "10",
    pace: Pace = "60",
    hours: Annotated[str, _option("H", "The length of an evening.")] = "4",
    bankroll: Annotated[
        str | None, _option("AMOUNT", "The money that risk is felt against. 100 bets unless given.")
    ] = None,
    risk_aversion: Annotated[str, _option("R", "0 ignores risk; 1 is a Kelly bettor's.")] = "1",
    sample: Sample = "10m",
    seed: Seed = 1,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show what flat bets lose by the hour, and how an evening may end.

    Example: upcard cost "6D H17 6:5" --bet 25 --pace 80 --hours 3
    """
    from upcard.bankroll import records, views
    from upcard.bankroll.cost import cost

    result = cost(
        _game_or_payoffs(game, payoffs),
        win=win,
        odds=odds,
        bet=bet,
        pace=pace,
        hours=hours,
        bankroll=bankroll,
        risk_aversion=risk_aversion,
        sample=sample,
        seed=seed,
    )
    found = records.record(result)
    _emit(output_format, found, views.cost_view(found))


@app.command()
def progressions(
    game: OptionalGame = None,
    win: Win = None,
    odds: Odds = None,
    payoffs: PayoffList = None,
    bankroll: Bankroll = "1,000",
    min_bet: MinBet = "10",
    max_bet: MaxBet = "500",
    rounds: Annotated[str, _option("N", "The most rounds in a session.")] = "240",
    sessions: Annotated[str, _option("N", "Sessions to simulate for each progression.")] = "100k",
    sample: Sample = "10m",
    seed: Seed = 1,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Compare flat bets, Martingale, Paroli, d'Alembert and Fibonacci.

    Example: upcard progressions "6D H17" --bankroll 1,000 --min-bet 10 --max-bet 500
    """
    from upcard.bankroll import records, views
    from upcard.bankroll.progressions import progressions

    result = progressions(
        _game_or_payoffs(game, payoffs),
        win=win,
        odds=odds,
        bankroll=bankroll,
        min_bet=min_bet,
        max_bet=max_bet,
        rounds=rounds,
        sessions=sessions,
        sample=sample,
        seed=seed,
    )
    found = records.record(result)
    _emit(output_format, found, views.progressions_view(found), csv_rows="progressions")


def _game_or_payoffs(game: str | None, payoffs: str | None) -> "Game | None":
    from upcard.bankroll.payoffs import Payoffs

    if game is not None and payoffs is not None:
        raise UpcardError("A game has its own payoffs. Give either the game or --payoffs.")
    return game if payoffs is None else Payoffs.of(payoffs)


def _emit(output_format: Format, found: dict[str, Any], parts: "Parts", csv_rows: str = "") -> None:
    """CSV holds every column of the list under `csv_rows`, or else the result as one row."""
    from upcard.display import Column, Table

    if output_format is Format.CSV:
        rows = found.get(csv_rows)
        parts = [Table([Column(key, key) for key in rows[0]], rows)] if rows else []
    emit(output_format, found, *parts)
