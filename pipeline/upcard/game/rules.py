"""The table of rules. Parsing, printing, the grid, SQL and the site all take their rules from here.

What a rule means is in `rule_book`.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, Literal

from upcard.game.forms import SHARE, Form
from upcard.game.holes import GROUPS
from upcard.game.notation import (
    NO,
    NONE,
    ODDS,
    YES,
    Notation,
    Token,
    Written,
    contradiction,
    number_in,
    rule,
)
from upcard.game.presets import PRESETS, Preset
from upcard.game.rule_strings import labelled, read_rule_string
from upcard.support.amounts import flag
from upcard.support.display import facts
from upcard.support.errors import UpcardError
from upcard.support.languages import message
from upcard.support.reprs import html_table

_DECKS = message("%(number)s decks")


#: Tokens that have no meaning together, and why: one up to any `=`, and a pattern for the others.
_CLASHES = (
    ("FIVE", r"\d+CCU?", "both say what a long hand wins"),
    ("TRICK", r"FIVE|\d+CCU?|21C.*", "both say what a long hand wins"),
    ("BJW", "DBJW", "both say who wins between two naturals"),
    ("48CARD", "44CARD", "both say what a deck holds"),
    ("EXPOSED", "HIDDEN|HOLE=.*", "both say what you see of the dealer's cards"),
    ("HIDDEN", "HOLE=.*", "both say what you see of the dealer's cards"),
    ("HIDDEN", "PEEKA|ES10", "that rule goes by the upcard, and there is none"),
    ("HOLE", "ENHC|OBBO", "the dealer takes no hole card, so there is none to see"),
    ("SWITCH", "HIDDEN|HOLE=.*", "the switch is worked out only from cards that show"),
    ("SWITCH", "ZAP", "nothing says which of the two ways to change cards comes first"),
    ("ZAP", "ES|ES10", "the peek comes before the zap, and the new hand's surrender after it"),
    *(
        (larger, r"FREE|RDBL\d|DDR|MIN\d+", "the largest double might then not be the best")
        for larger in ("TRIPLE", "QUAD")
    ),
    ("OPT", "CDP1", "both say how a split hand chooses its play"),
    ("OPT", "SP1", "there is then no split to play"),
    ("OPT", "SWITCH", "the other hand's play would have to see this one's cards too"),
    ("EXPOSED", "ENHC|PEEKA|OBBO", "a natural that is dealt face up ends the round at once"),
    ("EXPOSED", "ES|ES10", "the dealer's natural shows before anyone can surrender"),
    ("SWITCH", "ES|ES10", "the peek comes before the switch, and surrender after it"),
)


@cache
def _clashes_of(token: str) -> list[tuple[str, str]]:
    return [(others, why) for first, others, why in _CLASHES if first == token.partition("=")[0]]


def _switch(token: str, words: str, column: str) -> Any:
    """A rule of plain blackjack that few tables have."""
    summary = f"{token}  {_in_passing(words)}"
    return rule(False, Token(token, True, words, YES), title=words, lists=summary, column=column)


def _variant_switch(token: str, words: str, column: str, needs: str = "", **implies: bool) -> Any:
    """A rule beyond plain blackjack that one token turns on."""
    switch = Token(token, True, words, YES, implies=implies, needs=needs, is_variant=True)
    summary = f"{token}  {_in_passing(words)}"
    return rule(False, switch, _without(token, False), title=words, lists=summary, column=column)


def _variant_payout(token: str, words: str) -> Any:
    """A hand that is paid at odds of its own."""
    payout = Token(f"{token}={{}}", ODDS, words, is_variant=True)
    summary = f"{token}=a:b  {_in_passing(words % {'number': 'a:b'})}"
    column = "What the hand that the column is named for pays; null for no bonus."
    return rule(None, payout, _without(token, None), title=token, lists=summary, column=column)


def _without(token: str, value: int | None) -> Token:
    """`NO` before a token takes it out of a preset."""
    return Token(f"NO{token}", value, is_variant=True, is_written=False)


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
    double_on: Literal["DA2", "D8", "D9", "D10", "D11", "ND", "DAN"] = rule(
        "DA2",
        Token("DA2", "DA2", message("Double on any two cards"), message("Any two"), ("DOA", "D2")),
        Token("D8", "D8", message("Double on hard 8 to 11 only"), "8–11", ("D8-11", "DO8")),
        Token("D9", "D9", message("Double on hard 9 to 11 only"), "9–11", ("D9-11", "DO9")),
        Token("D10", "D10", message("Double on hard 10 or 11 only"), "10–11", ("D10-11", "DO10")),
        Token("D11", "D11", message("Double on hard 11 only"), "11", ("DO11",)),
        Token("ND", "ND", message("No doubling"), NONE),
        Token(
            "DAN", "DAN", message("Double on any number of cards"), message("Any"), is_variant=True
        ),
        title=message("Doubling allowed on"),
        lists="DA2, D8, D9, D10, D11, ND, DAN  double on any two cards; hard 8-11; hard 9-11; hard"
        " 10-11; hard 11; never; any number of cards",
        column="Which hands may double, as a token such as DA2 or D10.",
    )
    double_after_split: bool = rule(
        True,
        Token("DAS", True, message("Double after a split"), YES, ("DS",)),
        Token("NDAS", False, message("No double after a split"), NO, ("NODAS", "NDS")),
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
        Token("NRSA", False, message("Aces may not be resplit"), NO, ("NORSA", "SPA1")),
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
    peek: Literal["PEEK", "ENHC", "PEEKA", "OBBO"] = rule(
        "PEEK",
        Token(
            "PEEK",
            "PEEK",
            message("A dealer natural takes the first bet only"),
            message("The first bet"),
            ("OBO", "AHC"),
        ),
        Token(
            "ENHC",
            "ENHC",
            message("A dealer natural takes doubles and splits too"),
            message("All bets (no peek)"),
        ),
        Token(
            "PEEKA",
            "PEEKA",
            message("The dealer peeks under an ace only"),
            message("All bets, under a ten"),
            is_variant=True,
        ),
        Token(
            "OBBO",
            "OBBO",
            message("A dealer natural takes one bet a hand, and all of a busted hand"),
            message("One bet a hand, and busts"),
            is_variant=True,
        ),
        title=message("A dealer blackjack takes"),
        lists="PEEK, ENHC, PEEKA, OBBO  a dealer natural takes the first bet only; doubles and"
        " splits too; those under a ten; one bet from each standing hand",
        column="What a dealer natural takes, as a token such as PEEK or ENHC.",
    )
    surrender: Literal["NS", "LS", "ES", "ES10", "LSA"] = rule(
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
        Token(
            "LSA",
            "LSA",
            message("Late surrender on any number of cards"),
            message("Late, any cards"),
            is_variant=True,
        ),
        title=message("Surrender"),
        lists="NS, LS, ES, ES10, LSA  no surrender; late; early; early except against an ace; late"
        " on any number of cards",
        column="The surrender rule, as a token such as NS or LS.",
    )
    natural_pays: Fraction = rule(
        Fraction(3, 2),
        Token("{}", ODDS, message("A natural pays %(number)s"), also=("BJ ?= ?{}",)),
        title=message("Blackjack pays"),
        lists="3:2, 6:5, BJ=a:b  what a natural pays; under 1:1 or over 3:1 it needs the BJ=",
        column="What a natural wins per unit bet.",
    )
    charlie_cards: int | None = rule(
        None,
        Token(
            "{}CC",
            range(3, 11),
            message("%(number)s cards unbusted win"),
            implies={"charlie_undoubled": False},
        ),
        Token(
            "{}CCU",
            range(3, 11),
            message("%(number)s cards unbusted win, unless doubled"),
            message("%(number)s, undoubled"),
            implies={"charlie_undoubled": True},
            is_variant=True,
        ),
        _without("CC", None),
        title=message("Cards for a Charlie"),
        lists="3CC…10CC, 3CCU…10CCU  that many cards unbusted win; the same unless doubled",
        column="The number of cards that win unbusted; null without a Charlie rule.",
    )
    charlie_undoubled: bool = rule(False, column="Whether only an undoubled hand can be a Charlie.")
    five_card_rule: bool = rule(
        False,
        Token(
            "FIVE", True, message("Five cards unbusted beat everything, for player and dealer"), YES
        ),
        title=message("Five cards beat all"),
        lists="FIVE  five cards unbusted beat everything, for player and dealer",
        column="Whether five cards unbusted beat everything, for player and dealer.",
    )
    no_soft_doubles: bool = _switch(
        "NSD", message("No doubling of soft hands"), "Whether soft hands are denied doubling."
    )
    no_split_aces: bool = _switch(
        "NSA", message("Aces may not be split"), "Whether aces are denied splitting."
    )
    ante: Fraction | None = rule(
        None,
        Token("ANTE={}", SHARE, message("Each round costs a fee of %(number)s of the first bet")),
        title=message("Ante"),
        lists="ANTE=1%  a fee for each round, as a share of the first bet",
        column="The fee for each round, per unit of first bet; null for none.",
    )
    spanish_deck: bool = _variant_switch(
        "48CARD",
        message("Decks of 48 cards, without the four 10s"),
        "Whether each deck lacks its four 10s.",
    )
    power_deck: bool = _variant_switch(
        "44CARD",
        message("Decks of 44 cards, without the 9s and 10s"),
        "Whether each deck lacks its 9s and its four 10s.",
    )
    exposed: bool = _variant_switch(
        "EXPOSED",
        message("Both dealer's cards show"),
        "Whether both dealer's cards are dealt face up.",
    )
    hidden: bool = _variant_switch(
        "HIDDEN", message("The dealer shows no card"), "Whether both dealer's cards are face down."
    )
    hole_seen: str | None = rule(
        None,
        Token(
            "HOLE={}",
            GROUPS,
            message("You see which group the hole card is in: %(number)s"),
            is_variant=True,
        ),
        title=message("Seen of the hole card"),
        lists="HOLE=JQK, HOLE=ALL  you see which group of ranks the hole card is in; join groups"
        " with +",
        column="The groups of ranks that the hole card is seen to be in; null if it is not seen.",
    )
    double_split_aces: bool = _variant_switch(
        "DSA",
        message("Split aces may be doubled"),
        "Whether split aces may be doubled.",
        needs="HSA",
    )
    most_doubles: int = rule(
        1,
        Token("RDBL1", 1, also=("NORDBL",), is_variant=True, is_written=False),
        Token(
            "RDBL{}", range(1, 4), message("Up to %(number)s doubles on a hand"), is_variant=True
        ),
        title=message("Doubles on one hand"),
        lists="RDBL2, RDBL3  a doubled hand may be doubled again, to that many doubles in all",
        column="The most doubles on one hand.",
    )
    double_times: int = rule(
        2,
        _without("QUAD", 2),
        Token("TRIPLE", 3, message("A double may make the stake 3 bets"), is_variant=True),
        Token("QUAD", 4, message("A double may make the stake 3 or 4 bets"), is_variant=True),
        title=message("Most bets after a double"),
        lists="TRIPLE, QUAD  a double may make the stake up to 3 bets; up to 4",
        column="The most bets that a double may make the stake.",
    )
    hit_after_double: bool = _variant_switch(
        "HAD", message("A doubled hand may hit"), "Whether a doubled hand may hit."
    )
    least_to_stand: int | None = rule(
        None,
        Token(
            "MIN{}",
            range(12, 20),
            message("You may stand only on %(number)s or more"),
            is_variant=True,
        ),
        _without("MIN", None),
        title=message("Least total to stand on"),
        lists="MIN12…MIN19  a hand that may hit must do so below that total",
        column="The least total that a hand which may hit can stand on; null for any.",
    )
    zap: bool = _variant_switch(
        "ZAP",
        message("Two cards of hard 15 to 17 may be thrown in for two new ones"),
        "Whether a first hand of hard 15 to 17 may be thrown in for a new one.",
    )
    double_rescue: bool = _variant_switch(
        "DDR",
        message("A doubled hand may surrender"),
        "Whether a doubled hand may surrender half of its stake.",
    )
    free_bets: bool = _variant_switch(
        "FREE",
        message("The house stakes doubles on hard 9 to 11, and splits but of tens"),
        "Whether the house stakes doubles and splits.",
    )
    push_22: bool = _variant_switch(
        "P22", message("A dealer's 22 pushes"), "Whether a dealer's 22 pushes standing hands."
    )
    ties_lose: bool = _variant_switch("TL", message("Ties lose"), "Whether ties lose.")
    natural_always_wins: bool = _variant_switch(
        "BJW",
        message("The player's natural beats the dealer's"),
        "Whether the player's natural beats the dealer's.",
    )
    natural_ties_lose: bool = _variant_switch(
        "DBJW",
        message("The dealer's natural beats the player's"),
        "Whether the dealer's natural beats the player's.",
    )
    split_naturals: bool = _variant_switch(
        "SBJ",
        message("An ace and a ten after a split are a natural"),
        "Whether an ace and a ten after a split are a natural.",
    )
    pays_trick: Fraction | None = _variant_payout(
        "TRICK", message("Five cards unbusted pay %(number)s, unless the dealer makes five too")
    )
    twenty_one_wins: bool = _variant_switch(
        "21W", message("The player's 21 wins at once"), "Whether the player's 21 wins at once."
    )
    pays_suited_natural: Fraction | None = _variant_payout(
        "SUITED", message("A suited natural pays %(number)s")
    )
    pays_diamond_natural: Fraction | None = _variant_payout(
        "DIAMONDS", message("A natural in diamonds pays %(number)s")
    )
    pays_five_card_21: Fraction | None = _variant_payout(
        "21C5", message("21 of five cards pays %(number)s")
    )
    pays_six_card_21: Fraction | None = _variant_payout(
        "21C6", message("21 of six cards pays %(number)s")
    )
    pays_seven_card_21: Fraction | None = _variant_payout(
        "21C7", message("21 of seven or more cards pays %(number)s")
    )
    pays_678: Fraction | None = _variant_payout("678", message("6-7-8 pays %(number)s"))
    pays_suited_678: Fraction | None = _variant_payout(
        "678S", message("Suited 6-7-8 pays %(number)s")
    )
    pays_spade_678: Fraction | None = _variant_payout(
        "678SP", message("Spade 6-7-8 pays %(number)s")
    )
    pays_777: Fraction | None = _variant_payout("777", message("7-7-7 pays %(number)s"))
    pays_suited_777: Fraction | None = _variant_payout(
        "777S", message("Suited 7-7-7 pays %(number)s")
    )
    pays_spade_777: Fraction | None = _variant_payout(
        "777SP", message("Spade 7-7-7 pays %(number)s")
    )
    no_split_bonus: bool = _variant_switch(
        "NSB", message("No bonus after a split"), "Whether split hands are denied the bonuses."
    )
    bonus_wins: bool = _variant_switch(
        "BW",
        message("A hand that earns a bonus wins at once"),
        "Whether a hand that earns a bonus wins at once.",
    )
    switch: bool = _variant_switch(
        "SWITCH",
        message("Two hands, whose second cards may be swapped"),
        "Whether two hands are dealt, whose second cards may be swapped.",
        push_22=True,
    )
    split_sees_pair: bool = _variant_switch(
        "CDP1",
        message("A split hand plays its best with the other pair card gone"),
        "Whether a split hand plays as is best with the other pair card gone.",
    )
    optimal_splits: bool = _variant_switch(
        "OPT",
        message("A split hand plays its best knowing every card dealt"),
        "Whether a split hand plays as is best knowing every card dealt.",
    )

    def __post_init__(self) -> None:
        flag(self.charlie_undoubled, "charlie_undoubled")
        pushes_22 = flag(self.push_22, "push_22") | flag(self.switch, "switch")
        object.__setattr__(self, "push_22", pushes_22)
        object.__setattr__(self, "_chosen", NOTATION.choices(vars(self)))
        for each, token, text in self._chosen:
            value = getattr(self, each.name)
            if token.value is ODDS and type(value) is not Fraction:
                object.__setattr__(self, each.name, Fraction(str(value)))
            elif isinstance(token.value, Form):
                object.__setattr__(self, each.name, NOTATION.read(text)[1][each.name])
        for _, _, first in self._chosen:
            for others, why in _clashes_of(first):
                for other in self.tokens.values():
                    if re.fullmatch(others, other):
                        raise contradiction(first, other, why)

    @classmethod
    def parse(cls, game: "str | Rules") -> "Rules":
        """Read a rule string such as `6D H17 LS`. Rules that it leaves out take their defaults."""
        if isinstance(game, Rules):
            return game
        reading = read_rule_string(game, NOTATION)
        rules = cls(**reading.settings)
        reading.give_notes(deals=False)
        return rules

    @classmethod
    def of_tokens(cls, tokens: Iterable[str]) -> "Rules":
        """The game of some canonical tokens, each taken at its word. "" stands for no token."""
        return cls(**NOTATION.settings_of([token for token in tokens if token]))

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

    @property
    def family(self) -> str:
        """The kind of game, such as `spanish-21`. Without a name it is `other`, or `blackjack`."""
        if not self.is_variant:
            return "blackjack"
        tokens = self.tokens.values()
        marked = (each for each in PRESETS if any(t.startswith(each.marks) for t in tokens))
        return next((preset.family for preset in marked), "other")

    @property
    def preset(self) -> Preset | None:
        """The one that its name has, if any."""
        return next((each for each in PRESETS if each.name in self.name.split()), None)

    @property
    def name(self) -> str:
        """The shortest rule string for the game, such as `6D H17 SPANISH21 RDBL3`. It is unique."""
        return _name(self)

    def __str__(self) -> str:
        return " ".join(self.tokens.values())

    def __repr__(self) -> str:
        changed = (
            f"{name}={value!r}"
            for name, value in vars(self).items()
            if value != getattr(Rules, name)
        )
        return f"Rules({', '.join(changed)})"

    def _repr_html_(self) -> str:
        meanings = {
            text: token.words % {"number": number_in(token, getattr(self, each.name))}
            for each, token, text in self._chosen
        }
        return html_table(facts("Rules", meanings))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **vars(self)), ()


NOTATION = Notation(fields(Rules), PRESETS)


@lru_cache(maxsize=1024)
def _name(rules: Rules) -> str:
    tokens = rules.tokens
    # SWITCH is a token and a preset: whoever writes the one gets the other.
    needed = tuple(preset for preset in PRESETS if preset.name in tokens.values())
    others = [preset for preset in PRESETS if rules.is_variant and preset not in needed]
    choices = [*((preset, *needed) for preset in others), needed]
    return min((_written_with(it, tokens) for it in choices if _tokens_of(it)), key=len)


@cache
def _tokens_of(presets: tuple[Preset, ...]) -> dict[str, str]:
    """Nothing, for presets that contradict each other."""
    with suppress(UpcardError):
        return Rules(**NOTATION.settings([preset.name for preset in presets])).tokens
    return {}


def _written_with(presets: tuple[Preset, ...], tokens: dict[str, str]) -> str:
    """The decks, the dealer's rule, the presets, and then the tokens that differ from theirs."""
    leading, assumed = ("decks", "dealer"), _tokens_of(presets)
    differing = {axis for axis in tokens | assumed if tokens.get(axis) != assumed.get(axis)}
    needs = [NOTATION.read(tokens[axis])[0].needs for axis in differing & tokens.keys()]
    differing |= {NOTATION.rule_of(token).axis for token in needs if token}
    differences = [
        labelled(tokens.get(each.axis) or each.removal)
        for each in NOTATION.rules
        if each.axis in differing and each.axis not in leading
    ]
    names = [preset.name for preset in presets]
    return " ".join([*(tokens[axis] for axis in leading), *names, *differences])


def rule_columns() -> list[tuple[str, str, str]]:
    """The name, SQL type and comment of each field."""
    kinds = {"bool": "BOOLEAN", "int": "INTEGER", "Fraction": "DOUBLE"}
    return [
        (
            each.name,
            next((kind for word, kind in kinds.items() if word in str(each.type)), "VARCHAR"),
            each.metadata["column"],
        )
        for each in fields(Rules)
    ]
