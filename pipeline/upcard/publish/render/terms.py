"""The field's words, for showing the names that tables store."""

import re
from collections.abc import Callable

from upcard.game.rules import Rules
from upcard.publish.render.text import Prose
from upcard.support.languages import message

Translate = Callable[[str], Prose]

_WORDS = {
    "stand": message("stand"),
    "hit": message("hit"),
    "double": message("double"),
    "split": message("split"),
    "surrender": message("surrender"),
    "insurance": message("insurance"),
    "insure": message("insure"),
    "decline": message("decline"),
    "natural": message("natural"),
    "bust": message("bust"),
    "five": message("five cards"),
    "any": message("any"),
}
_ROWS = {
    "hard": message("hard %(total)s"),
    "soft": message("soft %(total)s"),
    "pair": message("pair %(total)s"),
}
CODE_MEANINGS = {
    "H": message("Hit"),
    "S": message("Stand"),
    "P": message("Split"),
    "Dh": message("Double, or else hit"),
    "Ds": message("Double, or else stand"),
    "Rh": message("Surrender, or else hit"),
    "Rs": message("Surrender, or else stand"),
    "Rp": message("Surrender, or else split"),
}
#: How a table's figures were got.
BASES = {
    "exact": message("Exact."),
    "simulated": message("Simulated, ± one standard error."),
    "mixed": message("Exact, except that figures with ± are simulated, ± one standard error."),
    "approximate": message("An approximation by formula, not simulated."),
    "printed": message("Printed figures beside exact ones."),
}
_TOKENS = {
    "INF": message("Infinite shoe"),
    "1D": message("One deck"),
    "DA2": message("Double on any two cards"),
    "D9": message("Double on hard 9 to 11 only"),
    "D10": message("Double on hard 10 or 11 only"),
    "D11": message("Double on hard 11 only"),
    "ND": message("No doubling"),
    "DAS": message("Double after a split"),
    "NDAS": message("No double after a split"),
    "SP1": message("No splitting"),
    "RSA": message("Aces may be resplit"),
    "NRSA": message("Aces may not be resplit"),
    "HSA": message("Split aces may be hit"),
    "NHSA": message("Split aces get one card"),
    "PEEK": message("A dealer natural takes the first bet only"),
    "ENHC": message("A dealer natural takes doubles and splits too"),
    "NS": message("No surrender"),
    "LS": message("Late surrender"),
    "ES": message("Early surrender"),
    "ES10": message("Early surrender, but not against an ace"),
    "FIVE": message("Five cards unbusted beat everything, for player and dealer"),
}
_NUMBERED_TOKENS = {
    r"(\d+)D": message("%(number)s decks"),
    r"S(\d+)": message("Dealer stands on soft %(number)s"),
    r"H(\d+)": message("Dealer hits soft %(number)s"),
    r"SP(\d+)": message("Split to %(number)s hands"),
    r"(\d+:\d+)": message("A natural pays %(number)s"),
    r"(\d+)CC": message("%(number)s cards unbusted win"),
}


def term(translate: Translate, name: object) -> str:
    """An action, a dealer outcome or a chart row, in the reader's language."""
    if name in _WORDS:
        return translate(_WORDS[str(name)]).plain
    if row := re.fullmatch(r"(hard|soft|pair) (\w+)(?: \((\d+)\+ cards\))?", str(name)):
        label = translate(_ROWS[row[1]]) % {"total": row[2]}
        if row[3]:
            label = translate(message("%(row)s (%(cards)s+ cards)")) % {
                "row": label,
                "cards": row[3],
            }
        return label.plain
    return str(name)


def token_in_words(translate: Translate, token: str) -> str:
    """What a canonical token means."""
    if token in _TOKENS:
        return translate(_TOKENS[token]).plain
    for pattern, meaning in _NUMBERED_TOKENS.items():
        if match := re.fullmatch(pattern, token):
            return (translate(meaning) % {"number": match[1]}).plain
    return translate(message("No such rule")).plain


def conditioning(translate: Translate, game: str | Rules) -> str:
    """What a game's action values are conditioned on."""
    if Rules.parse(game).peek:
        return translate(message("Given that the dealer has no natural.")).plain
    return translate(message("Unconditional: losses to a dealer natural are included.")).plain
