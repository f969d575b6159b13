"""Commands that solve one game on the spot."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import upcard
from upcard.cli.app import Format, FormatOption, GameArgument, ShoeOption, app
from upcard.cli.output import emit, warn
from upcard.game.rules import Rules
from upcard.support.display import Column, Table, facts, show

if TYPE_CHECKING:
    from upcard import Solution
    from upcard.game.rules import Rules

PANEL = "One game, exactly"


@app.command(rich_help_panel=PANEL)
def chart(
    game: GameArgument, shoe: ShoeOption = None, output_format: FormatOption = Format.TABLE
) -> None:
    """Print the strategy chart. As CSV it is a file that `edge --chart` reads.

    Example: upcard chart "6D H17 LS"
    """
    from upcard.cli.chart_output import chart_table, print_chart

    solved = upcard.solve(game, shoe)
    strategy = solved.chart
    if output_format is Format.CSV:
        print(strategy.to_csv(), end="")
        return
    edges = (
        f"House edge {show(-solved.ev_chart, '.4%')} by this chart,"
        f" {show(-solved.ev, '.4%')} by best play. Exact."
    )
    if output_format is Format.TABLE:
        print_chart(strategy, title_of(solved), edges)
        return
    result = {**identity(solved), "ev": solved.ev, "ev_chart": solved.ev_chart, "chart": strategy}
    emit(output_format, result, chart_table(strategy, title_of(solved)), edges)


@app.command(rich_help_panel=PANEL)
def edge(
    game: GameArgument,
    shoe: ShoeOption = None,
    chart: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Your own chart to price, as CSV or .xlsx. Repeat it for parts."
        ),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Give the house edge; with --chart, that of your own chart, and its mistakes.

    Example: upcard edge "1D S17" --shoe 4,4,4,4,0,4,4,4,4,16
    """
    from upcard.files.chart_file import read_chart

    own = read_chart(chart, Rules.parse(game), note=warn) if chart else None
    solved = upcard.solve(game, shoe)
    plays = {"Best play": solved.ev, "The computed chart": solved.ev_chart}
    result = {**identity(solved), "ev": solved.ev, "ev_chart": solved.ev_chart}
    if own is None:
        emit(output_format, result, _edges(plays, solved))
        return
    price = solved.price(own)
    mistakes = [mistake._asdict() for mistake in price.mistakes]
    result |= {
        "ev_chart": price.ev_chart,
        "ev_computed_chart": solved.ev_chart,
        "mistakes": mistakes,
    }
    listed = _cells(
        mistakes,
        Column("code", "Yours"),
        Column("right_code", "Right"),
        Column("cost_per_100_rounds", "Cost per 100 rounds", ".5f"),
        title="Mistakes, costliest first",
        note="Each cost is in first bets, for a player who makes that mistake and no other.",
    )
    if output_format is Format.CSV:
        emit(output_format, result, listed)
        return
    edges = _edges({**plays, "Your chart": price.ev_chart}, solved)
    emit(output_format, result, edges, listed if mistakes else "Your chart has no mistakes.")


@app.command(rich_help_panel=PANEL)
def compare(
    game: GameArgument,
    other: Annotated[str, typer.Argument(metavar="GAME", help="The game to compare it with.")],
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show how the edge and the chart change from one game to another.

    Example: upcard compare "6D S17" "6D H17 LS"
    """
    first, second = upcard.solve(game), upcard.solve(other)
    changes = [
        change._asdict()
        for change in first.chart.differences(second.chart, first.rules, second.rules)
    ]
    gain, chart_gain = second.ev - first.ev, second.ev_chart - first.ev_chart
    result = {
        "games": [{"game": s.game, "ev": s.ev, "ev_chart": s.ev_chart} for s in (first, second)],
        "ev_difference": gain,
        "ev_chart_difference": chart_gain,
        "changes": changes,
    }

    def edges(ev_chart: float, ev: float, style: str = ".4%") -> str:
        return f"{show(-ev_chart, style)} by the chart, {show(-ev, style)} by best play"

    summary = facts(
        "House edge, exact",
        {
            "First": f"{first.game}",
            "": edges(first.ev_chart, first.ev),
            "Second": f"{second.game}",
            " ": edges(second.ev_chart, second.ev),
            "Change": edges(chart_gain, gain, "+.4%"),
        },
    )
    listed = _cells(
        changes, Column("code", "First"), Column("other_code", "Second"), title="Cells that change"
    )
    has_list = changes or output_format is Format.CSV
    is_alike = first.chart.columns == second.chart.columns
    instead = "The charts are the same." if is_alike else "The charts have different columns."
    emit(output_format, result, summary, listed if has_list else instead)


def identity(solved: "Solution") -> dict[str, Any]:
    return {"game": solved.game, **({"shoe": solved.shoe} if solved.shoe else {})}


def title_of(solved: "Solution") -> str:
    return solved.game + (f", shoe {','.join(map(str, solved.shoe))}" if solved.shoe else "")


def _edges(plays: dict[str, float], solved: "Solution") -> Table:
    return Table(
        [
            Column("strategy", "Strategy"),
            Column("ev", "ev", "+.12f"),
            Column("house_edge", "House edge", ".4%"),
            Column("return_to_player", "Return to player", ".4%"),
        ],
        [
            {"strategy": name, "ev": ev, "house_edge": -ev, "return_to_player": 1 + ev}
            for name, ev in plays.items()
        ],
        title_of(solved),
        "Exact, per unit of first bet, dealer naturals included."
        + assumed(solved.rules, has_shoe=bool(solved.shoe)),
    )


def _cells(cells: list[dict[str, Any]], *columns: Column, title: str, note: str = "") -> Table:
    from upcard.game.chart_rows import row_label

    rows = [{**cell, "hand": row_label(cell["chart_row"], cell["min_cards"])} for cell in cells]
    where = (Column("hand", "Hand"), Column("upcard", "Upcard", "card"))
    return Table([*where, *columns], rows, title, note)


def assumed(rules: "Rules", has_shoe: bool) -> str:
    """Sentences to add to a note on a game's ev."""
    from upcard.game.game import Game

    game = Game(rules)
    notes = {
        " Each rank is taken as spread evenly over the suits.": has_shoe
        and game.hands.detail.suited,
        " A round is two hands, and this is half its total.": game.spots > 1,
    }
    return "".join(note for note, applies in notes.items() if applies)
