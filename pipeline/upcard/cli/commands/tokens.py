"""The rules notation, for look-up."""

from upcard.cli.app import Format, FormatOption, app
from upcard.cli.output import emit
from upcard.game.rules import Rules
from upcard.support.display import Column, Table

_TOKENS = {
    "1D…100D, INF": "decks; INF draws with replacement",
    "S17, H17": "dealer stands on 17, or hits it when soft; any total from 12 to 19",
    "DA2, D9, D10, D11, ND": "double on any two cards; hard 9-11; hard 10-11; hard 11; never",
    "DAS, NDAS": "double after a split, or not",
    "SP1…SP4": "most hands after splitting",
    "RSA, NRSA": "resplit aces, or not",
    "HSA, NHSA": "hit split aces, or not",
    "PEEK, ENHC": "a dealer natural takes the first bet only; or doubles and splits too",
    "NS, LS, ES, ES10": "no surrender; late; early; early except against an ace",
    "3:2, 6:5, any a:b": "what a natural pays",
    "3CC…10CC": "that many cards unbusted win",
    "FIVE": "five cards unbusted beat everything, for player and dealer",
}


@app.command(rich_help_panel="One game, exactly")
def rules(output_format: FormatOption = Format.TABLE) -> None:
    """List the tokens that a GAME is written in.

    Example: upcard rules
    """
    rows = [{"tokens": tokens, "meaning": meaning} for tokens, meaning in _TOKENS.items()]
    columns = [Column("tokens", "Tokens"), Column("meaning", "Meaning")]
    emit(output_format, rows, Table(columns, rows, note=f"The defaults are {Rules()}."))
