"""How much to bet: `upcard kelly`, `ruin` and `plan`."""

from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.app import Format, FormatOption, GameArgument, app
from upcard.cli.output import progress, warn
from upcard.cli.wagers import (
    PANEL,
    Bankroll,
    Computed,
    FlatBet,
    MaxBet,
    MinBet,
    Multiplier,
    Odds,
    OptionalBankroll,
    OptionalGame,
    Pace,
    PayoffList,
    Sample,
    Seed,
    Win,
    emit_record,
    game_or_payoffs,
    option,
)


@app.command(rich_help_panel=PANEL)
def kelly(
    game: OptionalGame = None,
    win: Win = None,
    odds: Odds = None,
    payoffs: PayoffList = None,
    bankroll: OptionalBankroll = None,
    multiplier: Multiplier = "1",
    sample: Sample = "10m",
    seed: Seed = 1,
    computed: Computed = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Find the stake that grows a bankroll fastest, for a simple bet or a game.

    Example: upcard kelly --win 51% --bankroll 1,000 --multiplier 0.5
    """
    from upcard.bankroll import records, views
    from upcard.bankroll.kelly import kelly

    result = kelly(
        game_or_payoffs(game, payoffs),
        win=win,
        odds=odds,
        bankroll=1 if bankroll is None else bankroll,
        multiplier=multiplier,
        sample=sample,
        seed=seed,
        computed=computed,
    )
    found = records.record(result)
    emit_record(output_format, found, views.kelly_view(found, has_bankroll=bankroll is not None))


@app.command(rich_help_panel=PANEL)
def ruin(
    game: OptionalGame = None,
    win: Win = None,
    odds: Odds = None,
    payoffs: PayoffList = None,
    ev: Annotated[str | None, option("E", "The mean win a round, per unit of --bet.")] = None,
    sd: Annotated[str | None, option("S", "The standard deviation of that win.")] = None,
    bet: FlatBet = "1",
    bankroll: OptionalBankroll = None,
    risk: Annotated[str | None, option("P", "Find the bankroll for this risk of ruin.")] = None,
    rounds: Annotated[str | None, option("N", "Stop after this many rounds.")] = None,
    goal: Annotated[str | None, option("AMOUNT", "Stop when the bankroll reaches this.")] = None,
    sample: Sample = "10m",
    seed: Seed = 1,
    computed: Computed = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Find the risk of losing a bankroll, how long it lasts, or the bankroll for a risk.

    Example: upcard ruin --ev 0.01 --sd 1.15 --bankroll 200 --rounds 10k --goal 400
    """
    from upcard.bankroll import records, views
    from upcard.bankroll.ruin import ruin

    result = ruin(
        game_or_payoffs(game, payoffs),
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
        computed=computed,
    )
    found = records.record(result)
    emit_record(output_format, found, views.ruin_view(found))


@app.command(rich_help_panel=PANEL)
def plan(
    game: GameArgument,
    bankroll: Bankroll,
    min_bet: MinBet,
    max_bet: MaxBet,
    system: Annotated[str, option("NAME", "A counting system, or ten tags, ace first.")] = "hi-lo",
    penetration: Annotated[str, option("DEPTH", "75%, 4.5/6, a number of cards, or csm.")] = "75%",
    indices: Annotated[bool, typer.Option(help="Play and insure by the computed indices.")] = True,
    sit_out: Annotated[
        bool, typer.Option("--sit-out", help="Bet nothing at counts not worth the minimum.")
    ] = False,
    multiplier: Multiplier = "1",
    chip: Annotated[
        str | None, option("AMOUNT", "Round bets to this. By default it suits the minimum.")
    ] = None,
    pace: Pace = "100",
    rounds: Annotated[str, option("N", "Rounds to simulate.")] = "100m",
    seed: Seed = 1,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Check the ramp by playing it with another seed.")
    ] = False,
    cache: Annotated[bool, typer.Option(help="Keep the simulation, and reuse a kept one.")] = True,
    cache_dir: Annotated[
        Path | None, option("DIR", "Where to keep it, instead of UPCARD_CACHE_DIR or your cache.")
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
    parts = plan_view(found, result.counter.system.deck_note)
    emit_record(output_format, found, parts, csv_rows="bets")
