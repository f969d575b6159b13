"""Counting systems: a tag for each card, which the player adds up as cards are seen."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from upcard.game.cards import ACE, CARDS, SUIT_SIGNS, SUITS, TEN
from upcard.game.rule_book import deck
from upcard.game.rules import Rules
from upcard.game.shoes import ONE_DECK, Shoe, parse_shoe
from upcard.game.tags import (
    PARTS_PER_POINT,
    Suited,
    Tags,
    labelled_tags,
    labels_in,
    parse_tags,
    runs_from_two,
    tags_text,
)
from upcard.support.amounts import flag, number
from upcard.support.display import card_label
from upcard.support.errors import UpcardError, did_you_mean, quoted
from upcard.support.languages import message
from upcard.support.text import one_of, plain

#: Counts beyond this, either way, are filed under it.
COUNT_LIMIT = 2000
SIDE_COUNT = message(
    "For the bet only, first add %(weight)s to the running count for each ace left beyond four a"
    " deck, or take that off for each one short."
)


@dataclass(frozen=True)
class System:
    """A counting system: its tags, and the count that they are used by."""

    name: str
    #: Ten tags, ace first. That of a card in `suited` is made the mean over its suits.
    tags: Tags
    #: The deck that it is balanced over, and that a true count is per. Ten counts, ace first.
    deck: Shoe = field(default=ONE_DECK, repr=False)
    #: `true` or `running`, for a system that goes by the one that is not usual for its tags.
    unusual_kind: str | None = field(default=None, repr=False)
    suited: Suited = field(default=(), repr=False)
    #: From each number of decks up: what a running count ends a shoe on. By default `imbalance`.
    pivots: tuple[tuple[int, float], ...] = field(default=(), repr=False)
    #: The running count of a fresh shoe, for a player who has chosen it.
    start: float | None = field(default=None, repr=False)
    #: Whether aces are counted apart, for betting.
    counts_aces: bool = field(default=False, repr=False)
    #: What is added to the true count. Only `for_bets` has any.
    shift: float = field(default=0.0, repr=False)

    def __post_init__(self) -> None:
        self._check_kinds()
        object.__setattr__(self, "deck", parse_shoe(self.deck))
        tags = [*parse_tags(self.tags)]
        if len(tags) != len(CARDS):
            raise UpcardError(
                f"A system has ten tags, ace first and ten last, but this has {len(tags)}."
                " Hi-Lo is -1,1,1,1,1,1,0,0,0,-1."
            )
        if len(set(tags)) == 1 and not self.suited:
            raise UpcardError("Ten equal tags say nothing of the shoe. Give some cards another.")
        for card, by_suit in self.suited:
            tags[card - 1] = round(sum(by_suit) / len(SUITS), 6)
        object.__setattr__(self, "tags", tuple(tags))
        if self.counts_aces:
            self._check_side_count()

    def _check_kinds(self) -> None:
        if not isinstance(self.name, str):
            raise UpcardError(f"A system's name is text, not {quoted(self.name)}.")
        if self.unusual_kind is not None:
            one_of("The kind of count", self.unusual_kind, ("true", "running"))
        for pairs in (self.suited, self.pivots):
            if not isinstance(pairs, tuple) or not all(isinstance(it, tuple) for it in pairs):
                raise UpcardError("Give tags by suit as text, as in `2-6=+1 red 7=+1 T-A=-1`.")
        if self.start is not None:
            number(self.start, "The starting count")
        number(self.shift, "The shift of the count")
        flag(self.counts_aces, "counts_aces")

    def _check_side_count(self) -> None:
        if self.tags[ACE - 1] or self.tags[TEN - 1] >= 0 or {ACE, TEN} & dict(self.suited).keys():
            raise UpcardError(
                "An ace side count is for tags that leave the ace at 0 and have one minus tag for"
                " the tens, such as hi-opt-i, hi-opt-ii, omega-ii and uston-apc."
            )
        if not self.divides:
            raise UpcardError("An ace side count corrects a true count, not a running count.")

    @cached_property
    def suit_tags(self) -> tuple[Tags, ...]:
        """Ten tags for each of `SUITS`."""
        suited = dict(self.suited)
        by_card = (suited.get(card, [self.tags[card - 1]] * len(SUITS)) for card in CARDS)
        return tuple(zip(*by_card, strict=True))

    @property
    def labelled_tags(self) -> dict[str, float]:
        """Ace first, under labels such as `6`, `7♠♣` and `7♥♦`."""
        labelled = {}
        for card, *tags in zip(CARDS, *self.suit_tags, strict=True):
            for tag in dict.fromkeys(tags):
                signs = (sign for sign, own in zip(SUIT_SIGNS, tags, strict=True) if own == tag)
                labelled[card_label(card) + "".join(signs).replace(SUIT_SIGNS, "")] = tag
        return labelled

    @cached_property
    def whole_tags(self) -> tuple[tuple[int, ...], ...]:
        """`suit_tags` in `PARTS_PER_POINT`, which add up without rounding."""
        return tuple(tuple(round(tag * PARTS_PER_POINT) for tag in row) for row in self.suit_tags)

    @property
    def key(self) -> tuple[Any, ...]:
        """The same for two systems that count alike, whatever their names."""
        return self.whole_tags, self.count_kind, self.pivots, self.start, self.counts_aces

    @cached_property
    def imbalance(self) -> float:
        """The sum of the tags over one whole deck."""
        return self._sum_over(self.deck)

    def _sum_over(self, deck: Shoe) -> float:
        tagged = (zip(row, deck, strict=True) for row in self.whole_tags)
        parts = sum(tag * cards for suit in tagged for tag, cards in suit)
        return parts / len(SUITS) / PARTS_PER_POINT

    @property
    def is_balanced(self) -> bool:
        return self.imbalance == 0

    @property
    def _usual_kind(self) -> str:
        """Tags that balance over this deck, or over the 52 cards, go by the true count."""
        return "true" if self.is_balanced or not self._sum_over(ONE_DECK) else "running"

    @property
    def count_kind(self) -> str:
        return self.unusual_kind or self._usual_kind

    @property
    def divides(self) -> bool:
        """Whether the running count is divided by the decks unseen."""
        return self.count_kind == "true"

    def by(self, count_kind: str) -> "System":
        """The same tags, used by this kind of count."""
        return self if self.count_kind == count_kind else replace(self, unusual_kind=count_kind)

    @property
    def ace_weight(self) -> float:
        """What each ace left beyond its share adds to the running count, for a bet."""
        return -self.tags[TEN - 1] if self.counts_aces else 0.0

    def for_bets(self, decks: int) -> "System":
        """One count that is always equal to the true count with the ace side count's correction.

        It tags aces like tens, starts higher by what they add up to, and is lowered by their
        share of a deck.
        """
        if not self.counts_aces:
            return self
        per_deck = self.ace_weight * self.deck[ACE - 1]
        return replace(
            self,
            tags=(-self.ace_weight, *self.tags[1:]),
            unusual_kind="true",
            start=self.initial_running_count(decks) + per_deck * decks,
            counts_aces=False,
            shift=-per_deck,
        )

    @property
    def deck_size(self) -> int:
        return sum(self.deck)

    @property
    def balance(self) -> str:
        """In words: what a deck is, and whether the tags are balanced over it."""
        verdict = "balanced" if self.is_balanced else "not balanced"
        return f"{self.deck_size} cards, whose tags add up to {self.imbalance:g}: {verdict}"

    @property
    def deck_note(self) -> str:
        """A sentence to add to a note, where the deck is not the usual one."""
        if self.deck == ONE_DECK:
            return ""
        start = f" Start the running count at {-self.imbalance:g} for each deck."
        is_usual = self.divides and self.imbalance and self.start is None
        return f" A deck is {self.balance}.{start if is_usual else ''}"

    @property
    def side_count_note(self) -> str:
        """A sentence to add to a note on bets, where aces are counted apart."""
        return f" {SIDE_COUNT}" % {"weight": f"{self.ace_weight:g}"} if self.counts_aces else ""

    def for_game(self, rules: Rules) -> "System":
        """The same tags over this game's deck. Hi-Lo is not balanced over one of 48 cards."""
        return replace(self, deck=deck(rules))

    def initial_running_count(self, decks: int) -> float:
        """A shoe ends on 0 for a true count, and else on its pivot: KO starts at 4 - 4 decks."""
        if self.start is not None:
            return self.start
        pivots = (pivot for least, pivot in reversed(self.pivots) if decks >= least)
        return (0.0 if self.divides else next(pivots, self.imbalance)) - self.imbalance * decks

    def pivot(self, decks: int) -> float:
        """The running count once a whole shoe has been seen."""
        return round(self.initial_running_count(decks) + self.imbalance * decks, 6) + 0.0

    def first_count(self, decks: int) -> float:
        """The count that the player goes by, in a fresh shoe."""
        return self.initial_running_count(decks) / (decks if self.divides else 1) + self.shift


_HI_LO, _KO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)
SYSTEMS = {
    system.name: system
    for system in (
        System("hi-lo", _HI_LO),
        System("ko", _KO),
        System("hi-opt-i", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
        System("hi-opt-ii", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
        System("omega-ii", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
        System("zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
        System("halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
        System("ten-count", (4, 4, 4, 4, 4, 4, 4, 4, 4, -9)),
        System("red-7", _HI_LO, suited=((7, (0, 1, 1, 0)),), pivots=((1, 0),)),
        System("reko", _KO, pivots=((1, 3), (4, 4), (8, 5))),
        System("uston-apc", (0, 1, 2, 2, 3, 2, 2, 1, -1, -3)),
        System("mentor", (-1, 1, 2, 2, 2, 2, 1, 0, -1, -2)),
        System("ace-five", (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0), unusual_kind="running"),
    )
}

_NAME_BY_SPELLING = {name.replace("-", ""): name for name in SYSTEMS} | {
    "highlow": "hi-lo",
    "hilow": "hi-lo",
    "knockout": "ko",
    "hiopt1": "hi-opt-i",
    "hiopt2": "hi-opt-ii",
    "omega2": "omega-ii",
    "zencount": "zen",
    "wonghalves": "halves",
    "10count": "ten-count",
    "redseven": "red-7",
    "uapc": "uston-apc",
    "ace5": "ace-five",
}

#: What may follow a system's name or tags, after a `+`, and the fields that it sets.
_ENDINGS: dict[str, dict[str, Any]] = {
    "true": {"unusual_kind": "true"},
    "running": {"unusual_kind": "running"},
    "aces": {"counts_aces": True},
}


def parse_system(
    system: System | str | Iterable[float] | Mapping[Any, float], *, literally: bool = False
) -> System:
    """Read a system's name, such as `Hi-Lo`, or its tags, which then serve as its name.

    Tags are a list of ten, ace first, or have labels: `2-6=+1 T-A=-1`, or a mapping of the same.
    A list that seems to run from 2 to ace is refused, unless it is to be taken `literally`.
    Text may end in `+true` or `+running` for the kind of count, and in `+aces` for a side count.
    """
    if isinstance(system, System):
        return system
    if isinstance(system, Mapping):
        return _of_tags(*labelled_tags(system.items()))
    if not isinstance(system, str):
        return _of_list(system, literally)
    text, *endings = re.split(r" ?\+ ?(?=[A-Za-z]{2})", plain(system))
    parsed = _of_text(text, literally)
    endings = [one_of("What follows a system's +", each.strip(), _ENDINGS) for each in endings]
    if {"true", "running"} <= set(endings):
        raise UpcardError("A system goes by the true count or the running count. Name one.")
    for ending in filter(endings.__contains__, _ENDINGS):
        parsed = replace(parsed, name=f"{parsed.name}+{ending}", **_ENDINGS[ending])
    return parsed


def _of_text(text: str, literally: bool) -> System:
    if name := _NAME_BY_SPELLING.get(re.sub(r"[\s_/-]", "", text.casefold())):
        return SYSTEMS[name]
    if re.search("[=:]", text):
        return _of_tags(*labelled_tags(labels_in(text)))
    if not re.match(r"[\s(\[]*[+-]?\.?\d", text) and "," not in text:
        raise UpcardError(
            f"{quoted(text)} is not a counting system.{did_you_mean(text, SYSTEMS)}"
            f" Use one of {', '.join(SYSTEMS)}, or ten tags, ace first."
        )
    return _of_list(text, literally)


def _of_list(tags: object, literally: bool) -> System:
    listed = _of_tags(parse_tags(tags))
    if runs_from_two(listed.tags) and not literally:
        meant = _of_tags((listed.tags[-1], *listed.tags[:-1]))
        known = next((f" ({each})" for each in SYSTEMS if SYSTEMS[each].tags == meant.tags), "")
        raise UpcardError(
            "These tags seem to run from 2 to ace, but a list is read ace first. Write"
            f" {meant.name}{known}. If the first is the ace's, label them: {listed.name}."
        )
    return listed


def _of_tags(tags: Tags, suited: Suited = ()) -> System:
    """A system whose name reads back as its tags."""
    return System(tags_text(tags, suited), tags, suited=suited)
