"""How rules are declared, and reading and writing them as tokens."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from upcard.game.forms import ANY_VALUE, Form
from upcard.game.presets import Preset
from upcard.support.errors import UpcardError, quoted
from upcard.support.languages import message
from upcard.support.text import plain

#: Values of the fields of `Rules`, by name.
Settings = dict[str, Any]

MAX_LENGTH = 1000
MAX_PAYOUT = 1000
#: As a token's value, any payout. A `range` is any of its numbers, and a `Form` all that it reads.
ODDS = Fraction

#: What a natural pays, with a label that sets it apart from any other ratio.
NATURAL_PAYS = "BJ={}"
YES, NO, NONE = message("Yes"), message("No"), message("None")

_NUMBER = r"(\d+(?:\.\d+)?)"
RATIO = rf"{_NUMBER}(?: ?[:/] ?|[- ]?TO[- ]?){_NUMBER}"


@dataclass(frozen=True, eq=False)
class Token:
    """One way to set a rule. `{}` in its text stands for a number or for odds."""

    text: str
    value: Any
    #: What it means, and what a control calls it. In both, `%(number)s` is the value.
    words: str = ""
    label: str = "%(number)s"
    #: Other spellings, as regular expressions.
    also: tuple[str, ...] = ()
    #: The values that it gives to other fields.
    implies: Settings = field(default_factory=dict)
    #: The token without which it does nothing. Whoever types it must say if that one holds.
    needs: str = ""
    #: What to add to the number as written.
    offset: int = 0
    #: Whether it takes a game beyond plain blackjack.
    is_variant: bool = False
    #: False for one that only takes a rule away, and so has no place in the canonical form.
    is_written: bool = True

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        number = RATIO if self.value is ODDS else r"(\d+)"
        number = ANY_VALUE if isinstance(self.value, Form) else number
        spellings = (each.replace("{}", number) for each in (self.text, *self.also))
        return re.compile("|".join(spellings), re.IGNORECASE | re.ASCII)

    def read(self, match: re.Match[str]) -> Any:
        if isinstance(self.value, Form):
            return self.value.read("".join(match.groups("")))
        numbers = [Fraction(number) for number in match.groups() if number]
        if self.value is ODDS:
            wins, stake = numbers
            return wins / stake if stake else Fraction(0)
        return int(numbers[0]) + self.offset if numbers else self.value

    def fits(self, value: Any) -> bool:
        if self.value is ODDS:
            return type(value) in (Fraction, int, float) and 0 < value <= MAX_PAYOUT
        if isinstance(self.value, range):
            return type(value) is int and value in self.value
        if isinstance(self.value, Form):
            return value is not None
        return bool(value == self.value)


@dataclass(frozen=True, eq=False)
class Rule:
    """An entry of the table of rules."""

    #: The field of `Rules` that it sets, and the grid's name for it.
    name: str
    axis: str
    default: Any
    tokens: tuple[Token, ...]
    #: The title of its control.
    title: str
    #: Its line of `upcard rules`: the tokens, and what they mean.
    summary: tuple[str, str]

    @cached_property
    def fields(self) -> tuple[str, ...]:
        implied = (name for token in self.tokens for name in token.implies)
        return (self.name, *dict.fromkeys(implied))

    @cached_property
    def is_optional(self) -> bool:
        """Whether a game may lack it. It is then left out of the canonical form."""
        usual = next((token for token in self.tokens if token.fits(self.default)), None)
        return not (usual and usual.is_written)

    @property
    def absent(self) -> str:
        """What a control calls the choice of going without it."""
        if self.default is None:
            return NONE
        return NO if self.default is False else str(self.default)

    @property
    def removal(self) -> str:
        """The token that takes it out of a preset, if it has one."""
        return next((token.text for token in self.tokens if not token.is_written), "")

    def token_for(self, settings: Mapping[str, Any]) -> Token | None:
        """The token that gives these settings. None where the game lacks the rule."""
        value = settings[self.name]
        fitting = [token for token in self.tokens if token.fits(value)]
        for token in fitting:
            if all(settings[name] == implied for name, implied in token.implies.items()):
                return token
        if fitting or value != self.default:
            raise UpcardError(self._fault(settings))
        return None

    def _fault(self, settings: Mapping[str, Any]) -> str:
        value, values = settings[self.name], [token.value for token in self.tokens]
        ranges = [each for each in values if isinstance(each, range)]
        if any(token.fits(value) for token in self.tokens):
            given = ", ".join(f"{name}={quoted(settings[name])}" for name in self.fields)
            return f"No token of {self.summary[0]} stands for {given}."
        if ODDS in values:
            return f"A hand must pay more than 0 and at most {MAX_PAYOUT} to 1."
        if ranges:
            return f"{self.name} must be from {ranges[0][0]} to {ranges[0][-1]}, not {value}."
        return f"{self.name} must be one of {', '.join(map(str, values))}, not {quoted(value)}."


def rule(
    default: Any, *tokens: Token, column: str, title: str = "", lists: str = "", axis: str = ""
) -> Any:
    """Declare a field of `Rules`. One without tokens is set by those of the field before it.

    `column` describes it in SQL, `title` heads its control, and `lists` is its line of
    `upcard rules`: the tokens, two spaces, and their meaning.
    """
    summary = tuple(lists.split("  "))
    facts = {"tokens": tokens, "column": column, "title": title, "summary": summary, "axis": axis}
    return field(default=default, metadata=facts)


def number_in(token: Token, value: Any) -> str:
    """A token's value as it is written."""
    if isinstance(token.value, Form):
        return token.value.write(value)
    odds = Fraction(str(value)) if token.value is ODDS else None
    return f"{odds.numerator}:{odds.denominator}" if odds else str(value)


#: A rule, the token that a game has for it, and that token as written.
Choice = tuple[Rule, Token, str]


class Written:
    """Gives rules a place for their tokens that is not among their fields."""

    __slots__ = ("_chosen",)
    _chosen: list[Choice]


@lru_cache(maxsize=4096, typed=True)
def _choice(rule: Rule, *values: Any) -> Choice | None:
    token = rule.token_for(dict(zip(rule.fields, values, strict=True)))
    if token and token.is_written:
        return rule, token, token.text.format(number_in(token, values[0]))
    return None


class Notation:
    """Tokens in any order and letter case, with their common aliases."""

    def __init__(self, fields: Iterable[Field[Any]], presets: Iterable[Preset]) -> None:
        #: By a pattern for each one's name, which may have spaces or hyphens between its words.
        self._presets = {each.family.replace("-", "[- ]?"): each for each in presets}
        self.presets = tuple(self._presets.values())
        self.rules = [
            Rule(
                each.name,
                each.metadata["axis"] or each.name,
                each.default,
                *(each.metadata[fact] for fact in ("tokens", "title", "summary")),
            )
            for each in fields
            if each.metadata["tokens"]
        ]
        self._tokens = [(rule, token) for rule in self.rules for token in rule.tokens]
        self.read = lru_cache(maxsize=4096)(self._read)

    @cached_property
    def spellings(self) -> str:
        """A regular expression for any token or preset."""
        return "|".join([*self._presets, *(token.pattern.pattern for _, token in self._tokens)])

    @cached_property
    def _word(self) -> re.Pattern[str]:
        """A token may hold spaces (`6 to 5`), so tokens are tried before the plain word."""
        return re.compile(rf"(?:{self.spellings})(?![^\s,;])|(?P<other>[^\s,;]+)", re.I | re.A)

    def words(self, text: str) -> list[str]:
        return [match[0] for match in self._word.finditer(text)]

    def knows(self, word: str) -> bool:
        return not any(match["other"] for match in self._word.finditer(word))

    def choices(self, settings: Settings) -> list[Choice]:
        """The canonical tokens of a game's settings, which this checks."""
        try:
            found = [
                _choice(rule, *[settings[name] for name in rule.fields])
                for rule in self.rules
                if not (rule.is_optional and settings[rule.name] is rule.default)
            ]
        except TypeError:
            raise UpcardError("A rule's value is a number, a token, True or False.") from None
        return [choice for choice in found if choice]

    def parse(self, text: str) -> Settings:
        """The fields of `Rules` that a string of tokens sets."""
        return self.settings(self.words(typed(text)))

    def settings(self, words: list[str]) -> Settings:
        """The fields of `Rules` that tokens and presets set."""
        presets = {word: preset for word in words if (preset := self.preset(word))}
        given = self.settings_of([word for word in words if word not in presets])
        # A token beside a preset overrides it, but cannot take away what another one needs.
        kept = [
            token
            for preset in presets.values()
            for token in preset.tokens.split()
            if self.rule_of(token).name not in given
        ]
        return self.settings_of([*kept, *(word for word in words if word not in presets)])

    def rule_of(self, word: str) -> Rule:
        spelt = self.read(word)[0]
        return next(rule for rule, token in self._tokens if token is spelt)

    def preset(self, word: str) -> Preset | None:
        names = self._presets.items()
        return next((each for name, each in names if re.fullmatch(name, word, re.I)), None)

    def settings_of(self, words: list[str]) -> Settings:
        """The fields of `Rules` that tokens set, where none stands for a preset."""
        settings: Settings = {}
        set_by: dict[str, str] = {}
        for word in words:
            for name, value in self.read(word)[1].items():
                if settings.setdefault(name, value) != value:
                    raise contradiction(set_by[name], word)
                set_by.setdefault(name, word)
        return settings

    def _read(self, word: str) -> tuple[Token, Settings]:
        """The token that a word spells, and what it sets, starting with the rule's own field."""
        for rule, token in self._tokens:
            if match := token.pattern.fullmatch(word):
                try:
                    settings = {rule.name: token.read(match), **token.implies}
                    rule.token_for(settings)
                except UpcardError as error:
                    raise UpcardError(f"Cannot use the rule {quoted(word)}. {error}") from None
                return token, settings
        raise unknown(word, self.suggestion(word))

    def suggestion(self, word: str) -> str:
        """A sentence offering what a word is a slip for, or "".

        Short tokens with other meanings are a letter apart, so for those only a doubled letter or a
        stray mark is a slip. A long name may be misspelt, if its number and its `NO` are the same.
        """
        listed = [word for rule in self.rules for word in re.findall(r"[^ ,…]+", rule.summary[0])]
        listed += [preset.name for preset in self.presets]
        names = {_bare(name): name for name in listed if name.isupper()}
        bare = _bare(word)
        long = [name for name in names if len(name) > 5 and _sense(name) == _sense(bare)]
        nearest = [bare] if bare in names else get_close_matches(bare, long, n=1, cutoff=0.8)
        return f" Did you mean {names[nearest[0]]}?" if nearest else ""


def _bare(word: str) -> str:
    """A word without stray marks and doubled letters."""
    return re.sub(r"([A-Z])\1+", r"\1", re.sub(r"""[-_.'"]""", "", word.upper()))


def _sense(word: str) -> list[str]:
    """The parts of a word that a slip would not change: a leading N or UN, and its numbers."""
    return re.findall(r"^U?N|\d+", word)


def typed(text: str) -> str:
    """A rule string without the accidents of typing."""
    if not isinstance(text, str):
        raise UpcardError(f'A game is a rule string such as "6D H17 LS", not {quoted(text)}.')
    if len(text) > MAX_LENGTH:
        raise UpcardError(f"A rule string may have at most {MAX_LENGTH:,} characters.")
    return plain(text)


def unknown(word: str, advice: str, clause: str = "") -> UpcardError:
    place = f" in {quoted(clause, 60)}" if clause not in ("", word) else ""
    return UpcardError(
        f"Unknown rule {quoted(word)}{place}.{advice}"
        ' A game looks like "6D H17 DAS LS 3:2"; `upcard rules` lists every token.'
    )


def contradiction(first: str, second: str, why: str = "") -> UpcardError:
    reason = f": {why}" if why else ""
    return UpcardError(f"{first} and {second} contradict each other{reason}. Keep one.")
