"""Reading a rule string: tokens in any order and letter case, with their common aliases."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from upcard.game.rules import check_rule
from upcard.support.errors import UpcardError, did_you_mean, quoted
from upcard.support.text import plain

Settings = dict[str, Any]

MAX_LENGTH = 1000

_WORDS: dict[str, Settings] = {
    word: {rule: value}
    for rule, value, words in [
        ("decks", None, "INF INFINITE"),
        ("decks", 1, "SD"),
        ("decks", 2, "DD"),
        ("double_on", "DA2", "DA2 DOA"),
        ("double_on", "D9", "D9 D9-11 DO9"),
        ("double_on", "D10", "D10 D10-11 DO10"),
        ("double_on", "D11", "D11 DO11"),
        ("double_on", "ND", "ND"),
        ("double_after_split", True, "DAS DS"),
        ("double_after_split", False, "NDAS NODAS"),
        ("resplit_aces", True, "RSA"),
        ("resplit_aces", False, "NRSA NORSA"),
        ("hit_split_aces", True, "HSA"),
        ("hit_split_aces", False, "NHSA NOHSA"),
        ("peek", True, "PEEK OBO AHC"),
        ("peek", False, "ENHC"),
        ("surrender", "NS", "NS NLS NOSURR"),
        ("surrender", "LS", "LS LSR"),
        ("surrender", "ES", "ES ESR"),
        ("surrender", "ES10", "ES10"),
        ("five_card_rule", True, "FIVE"),
    ]
    for word in words.split()
}

_NUMBER = r"(\d+(?:\.\d+)?)"
_PATTERNS: dict[str, Callable[..., Settings]] = {
    r"(\d+)(?:D|[- ]?DECKS?)": lambda decks: {"decks": int(decks)},
    r"([SH])(\d+)": lambda soft, total: {
        "dealer_stands_on": int(total),
        "dealer_hits_soft": soft == "H",
    },
    r"SP(\d+)": lambda hands: {"max_hands": int(hands)},
    r"(?:SPL|RS ?= ?)(\d+)": lambda splits: {"max_hands": int(splits) + 1},
    rf"{_NUMBER}(?: ?[:/] ?|[- ]?TO[- ]?){_NUMBER}": lambda wins, stake: {
        "natural_pays": Fraction(wins) / Fraction(stake) if Fraction(stake) else 0
    },
    r"(\d+)CC": lambda cards: {"charlie_cards": int(cards)},
}
# A pattern may hold spaces ("6 to 5"), so patterns are tried before the plain word.
_TOKEN = re.compile(rf"(?:{'|'.join(_PATTERNS)})(?![^\s,;])|[^\s,;]+", re.IGNORECASE | re.ASCII)
_SUGGESTIONS = (*_WORDS, "1D", "2D", "6D", "8D", "S17", "H17", "SP2", "SP4", "3:2", "6:5", "5CC")


def parse_tokens(text: str) -> Settings:
    """The fields of `Rules` that a rule string sets."""
    if not isinstance(text, str):
        raise UpcardError(f'A game is a rule string such as "6D H17 LS", not {quoted(text)}.')
    if len(text) > MAX_LENGTH:
        raise UpcardError(f"A rule string may have at most {MAX_LENGTH:,} characters.")
    settings: Settings = {}
    set_by: dict[str, str] = {}
    for token in (match[0] for match in _TOKEN.finditer(plain(text))):
        for rule, value in _read(token).items():
            if settings.setdefault(rule, value) != value:
                raise UpcardError(f"{set_by[rule]} and {token} contradict each other. Keep one.")
            set_by.setdefault(rule, token)
    return settings


def _read(token: str) -> Settings:
    if token.upper() in _WORDS:
        return _WORDS[token.upper()]
    for pattern, read in _PATTERNS.items():
        if match := re.fullmatch(pattern, token.upper(), re.ASCII):
            settings = read(*match.groups())
            try:
                for rule, value in settings.items():
                    check_rule(rule, value)
            except UpcardError as error:
                raise UpcardError(f"Cannot use the rule {quoted(token)}. {error}") from None
            return settings
    raise UpcardError(
        f"Unknown rule {quoted(token)}.{did_you_mean(token, _SUGGESTIONS)}"
        ' A game looks like "6D H17 DAS LS 3:2"; `upcard rules` lists every token.'
    )
