"""The table of rules. Parsing, printing, the grid, SQL and the site all take their rules from here.

What a rule means is in `rule_book`.
"""

from dataclasses import dataclass, fields
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from upcard.game.notation import ODDS, Notation, Token, Written, rule
from upcard.support.errors import UpcardError
from upcard.support.languages import message

YES, NO, NONE = message("Yes"), message("No"), message("None")
_DECKS = message("%(number)s decks")


def _variant_switch(token: str, words: str, column: str) -> Any:
    """A rule beyond plain blackjack that one token turns on."""
    switch = Token(token, True, words, YES, is_variant=True)
    return rule(False, switch, title=words, lists=f"{token}  {_in_passing(words)}", column=column)


def _variant_payout(token: str, words: str, column: str) -> Any:
    """A hand that is paid at odds of its own."""
    payout = Token(f"{token}={{}}", ODDS, words, is_variant=True)
    summary = f"{token}=a:b  {_in_passing(words % {'number': 'a:b'})}"
    return rule(None, payout, title=token, lists=summary, column=column)


def _in_passing(words: str) -> str:
    return words[0].lower() + words[1:]


@dataclass(frozen=True, kw_only=True)
class Rules(Written):
    """The rules of one game. `str(rules)` is its canonical form, the `game` key in SQL."""

    decks: int | None = rule(
        6,
        Token("INF", None, message("Infinite shoe"), "∞", also=("INFINITE",)),
        Token("1D", 1, message("One deck"), also=("SD",)),
        Token("{}D", range(1, 101), _DECKS, also=("{}[- ]?DECKS?",)),
        Token("2D", 2, _DECKS, also=("DD",)),
        title=message("Number of decks"),
        lists="1D…100D, INF  decks; INF draws with replacement",
        column="Decks in the shoe; null for the infinite shoe.",
    )
    dealer_stands_on: int = rule(
        17,
        Token(
            "S{}",
            range(12, 20),
            message("Dealer stands on soft %(number)s"),
            message("Stands on soft %(number)s"),
            implies={"dealer_hits_soft": False},
        ),
        Token(
            "H{}",
            range(12, 20),
            message("Dealer hits soft %(number)s"),
            message("Hits soft %(number)s"),
            implies={"dealer_hits_soft": True},
        ),
        axis="dealer",
        title=message("The dealer"),
        lists="S17, H17  dealer stands on 17, or hits it when soft; any total from 12 to 19",
        column="The total that the dealer stands on.",
    )
    dealer_hits_soft: bool = rule(
        False, column="Whether the dealer hits that total when it is soft."
    )
    double_on: Literal["DA2", "D9", "D10", "D11", "ND", "DAN"] = rule(
        "DA2",
        Token("DA2", "DA2", message("Double on any two cards"), message("Any two"), ("DOA",)),
        Token("D9", "D9", message("Double on hard 9 to 11 only"), "9–11", ("D9-11", "DO9")),
        Token("D10", "D10", message("Double on hard 10 or 11 only"), "10–11", ("D10-11", "DO10")),
        Token("D11", "D11", message("Double on hard 11 only"), "11", ("DO11",)),
        Token("ND", "ND", message("No doubling"), NONE),
        Token(
            "DAN", "DAN", message("Double on any number of cards"), message("Any"), is_variant=True
        ),
        title=message("Doubling allowed on"),
        lists="DA2, D9, D10, D11, ND, DAN  double on any two cards; hard 9-11; hard 10-11; hard 11;"
        " never; any number of cards",
        column="Which hands may double, as a token such as DA2 or D10.",
    )
    double_after_split: bool = rule(
        True,
        Token("DAS", True, message("Double after a split"), YES, ("DS",)),
        Token("NDAS", False, message("No double after a split"), NO, ("NODAS",)),
        title=message("Double after a split"),
        lists="DAS, NDAS  double after a split, or not",
        column="Whether split hands other than aces may double.",
    )
    max_hands: int = rule(
        4,
        Token("SP1", 1, message("No splitting")),
        Token("SP{}", range(1, 5), message("Split to %(number)s hands")),
        Token("SPL{}", range(1, 5), also=("RS ?= ?{}",), offset=1),
        title=message("Hands after splits"),
        lists="SP1…SP4  most hands after splitting",
        column="The most hands after splitting; 1 is no splitting.",
    )
    resplit_aces: bool = rule(
        False,
        Token("RSA", True, message("Aces may be resplit"), YES),
        Token("NRSA", False, message("Aces may not be resplit"), NO, ("NORSA",)),
        title=message("Resplit aces"),
        lists="RSA, NRSA  resplit aces, or not",
        column="Whether aces may be resplit.",
    )
    hit_split_aces: bool = rule(
        False,
        Token("HSA", True, message("Split aces may be hit"), YES),
        Token("NHSA", False, message("Split aces get one card"), NO, ("NOHSA",)),
        title=message("Hit split aces"),
        lists="HSA, NHSA  hit split aces, or not",
        column="Whether split aces may be hit.",
    )
    peek: bool = rule(
        True,
        Token(
            "PEEK",
            True,
            message("A dealer natural takes the first bet only"),
            message("The first bet"),
            ("OBO", "AHC"),
        ),
        Token(
            "ENHC",
            False,
            message("A dealer natural takes doubles and splits too"),
            message("All bets (no peek)"),
        ),
        title=message("A dealer blackjack takes"),
        lists="PEEK, ENHC  a dealer natural takes the first bet only; or doubles and splits too",
        column="True if a dealer natural takes the first bet only (PEEK); false if doubles and"
        " splits too (ENHC).",
    )
    surrender: Literal["NS", "LS", "ES", "ES10"] = rule(
        "NS",
        Token("NS", "NS", message("No surrender"), NONE, ("NLS", "NOSURR")),
        Token("LS", "LS", message("Late surrender"), message("Late"), ("LSR",)),
        Token("ES", "ES", message("Early surrender"), message("Early"), ("ESR",)),
        Token(
            "ES10",
            "ES10",
            message("Early surrender, but not against an ace"),
            message("Early, not ace"),
        ),
        title=message("Surrender"),
        lists="NS, LS, ES, ES10  no surrender; late; early; early except against an ace",
        column="The surrender rule, as a token such as NS or LS.",
    )
    natural_pays: Fraction = rule(
        Fraction(3, 2),
        Token("{}", ODDS, message("A natural pays %(number)s")),
        title=message("Blackjack pays"),
        lists="3:2, 6:5, any a:b  what a natural pays",
        column="What a natural wins per unit bet.",
    )
    charlie_cards: int | None = rule(
        None,
        Token("{}CC", range(3, 11), message("%(number)s cards unbusted win")),
        title=message("Cards for a Charlie"),
        lists="3CC…10CC  that many cards unbusted win",
        column="The number of cards that win unbusted; null without a Charlie rule.",
    )
    five_card_rule: bool = rule(
        False,
        Token(
            "FIVE", True, message("Five cards unbusted beat everything, for player and dealer"), YES
        ),
        title=message("Five cards beat all"),
        lists="FIVE  five cards unbusted beat everything, for player and dealer",
        column="Whether five cards unbusted beat everything, for player and dealer.",
    )
    push_22: bool = _variant_switch(
        "P22", message("A dealer's 22 pushes"), "Whether a dealer's 22 pushes standing hands."
    )
    pays_777: Fraction | None = _variant_payout(
        "777", message("7-7-7 pays %(number)s"), "What a winning 7-7-7 pays; null for no bonus."
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "_chosen", NOTATION.choices(vars(self)))
        for each, token, _ in self._chosen:
            value = getattr(self, each.name)
            if token.value is ODDS and type(value) is not Fraction:
                object.__setattr__(self, each.name, Fraction(str(value)))
        if self.five_card_rule and self.charlie_cards:
            raise UpcardError(
                f"FIVE and {self.charlie_cards}CC contradict each other: both say what a long"
                " hand wins. Keep one."
            )

    @classmethod
    def parse(cls, game: "str | Rules") -> "Rules":
        """Read a rule string such as `6D H17 LS`. Rules that it leaves out take their defaults."""
        return game if isinstance(game, Rules) else cls(**NOTATION.parse(game))

    @property
    def winning_cards(self) -> int | None:
        """The number of cards that wins by itself, in a game where card count matters."""
        return 5 if self.five_card_rule else self.charlie_cards

    @property
    def tokens(self) -> dict[str, str]:
        """The canonical tokens in their order, by the rule that each one sets."""
        return {each.axis: text for each, _, text in self._chosen}

    @property
    def is_variant(self) -> bool:
        """Whether any rule takes the game beyond plain blackjack."""
        return any(token.is_variant for _, token, _ in self._chosen)

    def __str__(self) -> str:
        return " ".join(self.tokens.values())

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **vars(self)), ()


NOTATION = Notation(fields(Rules))


def rule_columns(with_variants: bool = True) -> list[tuple[str, str, str]]:
    """The name, SQL type and comment of each field, or of those that plain blackjack can set."""
    kinds = {"bool": "BOOLEAN", "int": "INTEGER", "Fraction": "DOUBLE"}
    plain = {
        name
        for each in NOTATION.rules
        for token in each.tokens
        for name, value in {each.name: token.value, **token.implies}.items()
        if not token.is_variant and (name == each.name or value != getattr(Rules, name))
    }
    return [
        (
            each.name,
            next((kind for word, kind in kinds.items() if word in str(each.type)), "VARCHAR"),
            each.metadata["column"],
        )
        for each in fields(Rules)
        if with_variants or each.name in plain
    ]
