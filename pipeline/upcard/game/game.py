"""A game as small arrays: all that the engine and the simulator know of its rules."""

import hashlib
from copy import copy
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from upcard.game import rule_book
from upcard.game.cards import ACE, CARDS, TEN
from upcard.game.chart_rows import Counted, Layout, layout_of
from upcard.game.dealer import BUST, NATURAL, Heading, Upcards
from upcard.game.hands import HandClasses, hand_classes
from upcard.game.holes import Likelihood
from upcard.game.phases import Action, Phases
from upcard.game.rule_book import Array
from upcard.game.rules import Rules
from upcard.game.shoes import Shoe
from upcard.support.display import card_label
from upcard.support.errors import UpcardError
from upcard.support.memo import by_fields_read

#: As an action in `next_phase`: the hands that a split adds.
SPLIT_OFF = len(Action)
#: The bits of `legal` for the actions of a single hand.
UNSPLIT = np.uint8(255 - (1 << Action.SPLIT))
ZAP_BIT = np.uint8(1 << Action.ZAP)


class Arrays(NamedTuple):
    """What the engine's kernels read. They are by phase and class of hand, unless marked."""

    #: [.., outcome]: what a finished hand wins. Against a natural it is `on_natural`.
    payoff: Array
    on_natural: Array
    #: Whether the payoff depends on more than the dealer's natural.
    needs_dealer: Array
    #: A bit for each action on offer, and [.., action] where it leads.
    legal: Array
    next_phase: Array
    #: [class]: the phase of two cards as dealt.
    first_phase: Array
    #: [rank, 2]: the phases of the first hand of a split, and of those split off.
    split_phases: Array
    #: The most that a split hand can win or lose.
    most_at_stake: float
    #: Whether a dealer natural ends the round before any hand is played.
    peeks: bool


class Keys(NamedTuple):
    """Hand rules that agree on one of these agree on that part of the play."""

    unsplit: bytes
    natural: bytes
    #: For each of `Phases.split_kinds`.
    split: tuple[bytes, ...]
    #: For all of those, and for how far pairs are resplit.
    whole: bytes


class HandRules:
    """The rules for playing a hand, against the upcards of one or more columns of the chart."""

    def __init__(
        self, rules: Rules, hands: HandClasses, upcards: Upcards, outcomes: tuple[str, ...]
    ):
        self.hands, self.phases = hands, (phases := rule_book.phases(rules))
        self.first_phase = rule_book.first_phase(phases, hands)
        self.most_hands = rule_book.most_hands(rules)
        self.peeks = rule_book.peeks(rules, upcards)
        self.splits_see_pair = rule_book.splits_see_pair(rules)
        self._payoffs = paid = _payoffs(rules, phases, hands, outcomes)
        #: The dealer's outcomes that pay as a bust.
        self.busts = paid.busts
        on_natural = paid.payoff[..., NATURAL]
        if self.peeks:
            # The first bet is lost before it can be raised, and split hands are never dealt.
            lost = np.where(phases.is_split, 0.0, -1.0)
            on_natural = np.where(rule_book.before_peek(rules, phases), on_natural, lost)
        next_phase = rule_book.next_phase(rules, phases, hands)
        self.arrays = Arrays(
            payoff=paid.payoff,
            on_natural=np.where(_may_be_natural(upcards), on_natural, 0.0),
            needs_dealer=paid.needs_dealer,
            legal=rule_book.legal(rules, phases, hands, rule_book.offers_surrender(rules, upcards)),
            next_phase=next_phase,
            first_phase=self.first_phase,
            split_phases=next_phase[0, hands.pairs].take((Action.SPLIT, SPLIT_OFF), axis=1),
            most_at_stake=paid.most_at_stake,
            peeks=self.peeks and _may_be_natural(upcards),
        )
        #: By class: whether two cards as dealt may be thrown in for new ones.
        self.may_zap = self.arrays.legal[0] & ZAP_BIT > 0
        self.has_zap = bool(self.may_zap.any())

    @cached_property
    def after_zap(self) -> "HandRules":
        """The rules for the new hand, which is never a natural and is not thrown in again."""
        new = copy(self)
        new.first_phase, new.has_zap = np.zeros_like(self.first_phase), False
        legal = self.arrays.legal & ~ZAP_BIT
        new.arrays = self.arrays._replace(legal=legal, first_phase=new.first_phase)
        return new

    @cached_property
    def splits_go_on_as_unsplit(self) -> bool:
        """Whether every action of a split hand is worth what it is to the same cards unsplit."""
        game, is_longer = self.arrays, self.hands.cards > 2
        return all(
            np.array_equal(game.payoff[split], game.payoff[unsplit])
            and np.array_equal(game.legal[split, is_longer], game.legal[unsplit, is_longer])
            for kind in self.kinds_with_choices
            for unsplit, split in enumerate(kind)
        )

    @cached_property
    def kinds_with_choices(self) -> list[range]:
        """Those of `Phases.split_kinds` whose hands may do more than stand and resplit."""
        legal = self.arrays.legal
        return [kind for kind in self.phases.split_kinds if _has_choice(legal[kind.start]).any()]

    @cached_property
    def keys(self) -> Keys:
        game = self.arrays
        by_phase = np.dstack([game.legal & UNSPLIT, game.next_phase])
        flags = bytes([game.peeks, self.splits_see_pair])
        unsplit, natural, *split = (
            _digest(paid, game.on_natural[part], by_phase[part], flags)
            for paid, part in zip(self._payoffs.digests, _parts(self.phases), strict=True)
        )
        splitting = b"".join([*split, bytes(self.most_hands)])
        # A zap is worth what its new hand is, and that may be split.
        unsplit += splitting if self.has_zap else b""
        return Keys(unsplit, natural, (*split,), unsplit + natural + splitting)


class Game:
    """What some rules mean. A `shoe` takes the place of the decks.

    `most_cards` tells apart hands of up to that many cards, for a chart that does. `first` is
    the player's first card, where only the rounds that start with it count.
    """

    def __init__(
        self, rules: Rules, shoe: Shoe | None = None, most_cards: int = 0, first: int | None = None
    ) -> None:
        self.rules, self.first, self.fee = rules, first, rule_book.fee(rules)
        rule_book.check_usual_splits(rules)
        self.deck = rule_book.deck(rules)
        self.is_infinite = shoe is None and not rules.decks
        self.shoe = shoe or tuple(count * (rules.decks or 1) for count in self.deck)
        for card, in_deck, in_shoe in zip(CARDS, self.deck, shoe or (), strict=False):
            if in_shoe and not in_deck:
                raise UpcardError(
                    f"This game's decks have no {card_label(card)}s, but the shoe has. Give it 0."
                )
        self.dealer = rule_book.dealer(rules)
        self.columns, self.hands_dealt = rule_book.columns(rules), rule_book.hands_dealt(rules)
        self.holes = rule_book.holes(rules)
        #: By the chart's column.
        self.hand_rules, self.layout = _hand_rules(rules, self.dealer.outcomes, most_cards)
        self.hands, self.phases = self.layout.hands, self.layout.phases

    def likelihood(self, heading: Heading) -> Likelihood:
        """What a column says of the hole card."""
        return self.holes[heading].likelihood if self.holes else ()

    @property
    def has_zap(self) -> bool:
        return next(iter(self.hand_rules.values())).has_zap

    @property
    def most_hands(self) -> int:
        """The most hands that one hand may be split into."""
        return max(rule_book.most_hands(self.rules))

    @property
    def surrenders_early(self) -> bool:
        return rule_book.surrenders_early(self.rules)

    @property
    def busts(self) -> frozenset[str]:
        """The dealer's outcomes that are just a bust in this game."""
        return next(iter(self.hand_rules.values())).busts


@by_fields_read
def _hand_rules(
    rules: Rules, outcomes: tuple[str, ...], most_cards: int
) -> tuple[dict[Heading, HandRules], Layout]:
    detail = rule_book.detail(rules)
    hands = hand_classes(detail._replace(most_cards=max(detail.most_cards, most_cards)))
    distinct: dict[object, HandRules] = {}
    hand_rules = {}
    for heading, (upcards, *_) in rule_book.columns(rules).items():
        kind = (
            _may_be_natural(upcards),
            rule_book.peeks(rules, upcards),
            rule_book.offers_surrender(rules, upcards),
        )
        if kind not in distinct:
            distinct[kind] = HandRules(rules, hands, upcards, outcomes)
        hand_rules[heading] = distinct[kind]
    choices = _has_choice(np.bitwise_or.reduce([each.arrays.legal for each in distinct.values()]))
    phases = rule_book.phases(rules)
    by_count = rule_book.counts_cards(rules) or most_cards > 2
    doubled_by_count = by_count and rule_book.doubled_hands_hit(rules)
    counts = Counted(by_count, doubled_by_count, shows_all=len(hand_rules) == 1)
    return hand_rules, layout_of(hands, phases, counts, choices[phases.unsplit].tobytes())


class _Payoffs(NamedTuple):
    """The payoffs, and what follows from them."""

    payoff: Array
    needs_dealer: Array
    busts: frozenset[str]
    most_at_stake: float
    #: Of all but the natural's column, for each of `_parts`.
    digests: list[bytes]


@by_fields_read
def _payoffs(
    rules: Rules, phases: Phases, hands: HandClasses, outcomes: tuple[str, ...]
) -> _Payoffs:
    payoff = rule_book.payoff(rules, phases, hands, outcomes)
    differs = payoff[..., :NATURAL] != payoff[..., BUST:]
    return _Payoffs(
        payoff,
        differs.any(axis=-1),
        frozenset(compress(outcomes, ~differs.any(axis=(0, 1)))) & {"22"},
        float(np.abs(payoff[phases.split]).max()),
        [_digest(payoff[part, :, :NATURAL], payoff[part, :, BUST]) for part in _parts(phases)],
    )


@cache
def _parts(phases: Phases) -> list[Array]:
    """The phases that each of the `Keys` is about."""
    natural, surrendered = phases.unsplit[-1], range(phases.unsplit.stop, phases.split.start)
    parts = [range(natural), [natural], *phases.split_kinds]
    return [np.array([*part, *surrendered]) for part in parts]


def _has_choice(legal: Array) -> Array:
    """Where a hand may do more than stand or split."""
    return (legal & UNSPLIT) > (1 << Action.STAND)


def _may_be_natural(upcards: Upcards) -> bool:
    return sorted(upcards) in ([], [ACE], [TEN], [ACE, TEN])


def _digest(*parts: Array | bytes) -> bytes:
    data = (part if isinstance(part, bytes) else part.tobytes() for part in parts)
    return hashlib.sha256(b"".join(data)).digest()
