"""The rules of a game, and the tokens that write them down."""

from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, Literal, get_args

from upcard.support.errors import UpcardError, quoted

Doubling = Literal["DA2", "D9", "D10", "D11", "ND"]
Surrender = Literal["NS", "LS", "ES", "ES10"]

#: The least and the most that each numeric rule may be, and what it counts.
LIMITS = {
    "decks": (1, 100, "the number of decks"),
    "dealer_stands_on": (12, 19, "the dealer's standing total"),
    "max_hands": (1, 4, "the most hands after splitting"),
    "charlie_cards": (3, 10, "the number of cards in a Charlie"),
}
MAX_PAYOUT = 1000


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of one game. `str(rules)` is its canonical form, the `game` key in SQL."""

    #: Decks in the shoe; None is the infinite shoe, drawn with replacement.
    decks: int | None = 6
    dealer_stands_on: int = 17
    #: Whether the dealer hits that total when it is soft.
    dealer_hits_soft: bool = False
    #: Any two cards (DA2), hard 9 to 11 (D9), 10 and 11 (D10), 11 (D11), or never (ND).
    double_on: Doubling = "DA2"
    #: Split aces may never be doubled.
    double_after_split: bool = True
    #: The most hands after splitting; 1 is no splitting.
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    #: Whether a dealer natural takes the first bet only, or doubles and splits too.
    peek: bool = True
    #: None (NS), late (LS), early (ES), or early against 2 to 10 and none against an ace (ES10).
    surrender: Surrender = "NS"
    natural_pays: Fraction = Fraction(3, 2)
    #: This many cards unbusted win even money, unless the dealer has a natural.
    charlie_cards: int | None = None
    #: Five cards unbusted beat everything, for the player and for the dealer.
    five_card_rule: bool = False

    def __post_init__(self) -> None:
        for field in fields(self):
            check_rule(field.name, getattr(self, field.name))
        if self.five_card_rule and self.charlie_cards:
            raise UpcardError(
                f"FIVE and {self.charlie_cards}CC contradict each other: both say what a long"
                " hand wins. Keep one."
            )
        object.__setattr__(self, "natural_pays", Fraction(str(self.natural_pays)))

    @classmethod
    def parse(cls, game: "str | Rules") -> "Rules":
        """Read a rule string such as `6D H17 LS`. Rules that it leaves out take their defaults."""
        from upcard.game.notation import parse_tokens

        return game if isinstance(game, Rules) else cls(**parse_tokens(game))

    @property
    def winning_cards(self) -> int | None:
        """The number of cards that wins by itself, in a game where card count matters."""
        return 5 if self.five_card_rule else self.charlie_cards

    @property
    def tokens(self) -> dict[str, str]:
        """The canonical tokens in their order, by the rule that each one sets."""
        tokens = {
            "decks": f"{self.decks}D" if self.decks else "INF",
            "dealer": f"{'H' if self.dealer_hits_soft else 'S'}{self.dealer_stands_on}",
            "double_on": self.double_on,
            "double_after_split": "DAS" if self.double_after_split else "NDAS",
            "max_hands": f"SP{self.max_hands}",
            "resplit_aces": "RSA" if self.resplit_aces else "NRSA",
            "hit_split_aces": "HSA" if self.hit_split_aces else "NHSA",
            "peek": "PEEK" if self.peek else "ENHC",
            "surrender": self.surrender,
            "natural_pays": f"{self.natural_pays.numerator}:{self.natural_pays.denominator}",
        }
        if self.charlie_cards:
            tokens["charlie_cards"] = f"{self.charlie_cards}CC"
        if self.five_card_rule:
            tokens["five_card_rule"] = "FIVE"
        return tokens

    def __str__(self) -> str:
        return " ".join(self.tokens.values())


def check_rule(name: str, value: Any) -> None:
    """Refuse a value that the rule of this name cannot take."""
    if value is None and name in ("decks", "charlie_cards"):
        return
    if name in LIMITS:
        least, most, what = LIMITS[name]
        if type(value) is not int or not least <= value <= most:
            raise UpcardError(f"{what.capitalize()} must be from {least} to {most}, not {value}.")
    elif name == "natural_pays":
        if type(value) not in (Fraction, int, float) or not 0 < value <= MAX_PAYOUT:
            raise UpcardError(f"A natural must pay more than 0 and at most {MAX_PAYOUT} to 1.")
    else:
        choices = {"double_on": get_args(Doubling), "surrender": get_args(Surrender)}
        allowed = choices.get(name, (True, False))
        if value not in allowed:
            listed = ", ".join(map(str, allowed))
            raise UpcardError(f"{name} must be one of {listed}, not {quoted(value)}.")
