"""Hands as the rules see them: what each becomes with a card, how it ends, and what it wins."""

from typing import NamedTuple

from upcard.game.cards import ACE
from upcard.game.rules import Rules
from upcard.simulation.kernels.records import (
    BUST,
    DRAWING,
    MANY_CARDS,
    NATURAL,
    PAID_NATURAL,
    SURRENDERED,
)

#: The hard totals that each rule lets the player double; `DA2` doubles any two cards.
DOUBLED_TOTALS = {"D9": (9, 10, 11), "D10": (10, 11), "D11": (11,), "ND": ()}


class Hand(NamedTuple):
    """All that matters about a hand, the player's or the dealer's. The default has no cards."""

    total: int = 0
    is_soft: bool = False
    cards: int = 0
    #: The card that a hand of one holds, or that a pair holds twice; otherwise 0.
    rank: int = 0
    is_split: bool = False
    is_split_ace: bool = False
    may_split: bool = False
    may_surrender: bool = False

    @property
    def is_natural(self) -> bool:
        return self.total == 21 and self.cards == 2 and not self.is_split


BUSTED = Hand(total=22, cards=3)


def add(hand: Hand, card: int) -> tuple[int, bool]:
    """The total with one more card, and whether it is soft."""
    points = hand.total - 10 * hand.is_soft + card
    is_soft = (hand.is_soft or card == ACE) and points <= 11
    return points + 10 * is_soft, is_soft


def with_card(hand: Hand, card: int, rules: Rules, most_cards: int) -> Hand:
    """The player's hand with one more card. Hands of `most_cards` or more are all alike."""
    total, is_soft = add(hand, card)
    if total > 21:
        return BUSTED
    if hand.cards == 0:
        return Hand(total, is_soft, cards=1, rank=card)
    if hand.cards >= 2:
        return Hand(total, is_soft, min(hand.cards + 1, most_cards))
    is_pair = card == hand.rank
    return hand._replace(
        total=total,
        is_soft=is_soft,
        cards=2,
        rank=card if is_pair else 0,
        may_split=is_pair and rules.max_hands > 1 and (rules.resplit_aces or not hand.is_split_ace),
        may_surrender=rules.surrender != "NS" and not hand.is_split,
    )


def split_in_two(pair: Hand) -> Hand:
    """Either of the one-card hands that a pair becomes."""
    total, is_soft = add(Hand(), pair.rank)
    return Hand(total, is_soft, 1, pair.rank, is_split=True, is_split_ace=pair.rank == ACE)


def allowed_actions(hand: Hand, upcard: int, rules: Rules) -> set[str]:
    """What the player may do, if the seat has room for another hand."""
    if hand.cards < 2 or ending(hand, rules) in (BUST, NATURAL, MANY_CARDS):
        return {"stand"}
    if hand.total == 21:
        is_split_ace_ten = hand.cards == 2
        may_hit = hand.is_soft and rules.winning_cards and not is_split_ace_ten
        return {"stand", "hit"} if may_hit else {"stand"}
    allowed = {
        "stand": True,
        "hit": rules.hit_split_aces or not hand.is_split_ace,
        "double": _may_double(hand, rules),
        "split": hand.may_split,
        "surrender": hand.may_surrender and (rules.surrender, upcard) != ("ES10", ACE),
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}


def _may_double(hand: Hand, rules: Rules) -> bool:
    if hand.cards != 2 or hand.is_split_ace or (hand.is_split and not rules.double_after_split):
        return False
    return rules.double_on == "DA2" or hand.total in DOUBLED_TOTALS[rules.double_on]


def ending(hand: Hand, rules: Rules) -> int:
    """How the player's hand ends if it takes no more cards."""
    if hand.total > 21:
        return BUST
    if rules.winning_cards and hand.cards >= rules.winning_cards:
        return MANY_CARDS
    return NATURAL if hand.is_natural else hand.total


def dealer_ending(hand: Hand, rules: Rules) -> int:
    """How the dealer's hand has ended, or `DRAWING`."""
    if hand.total > 21:
        return BUST
    if hand.is_natural:
        return NATURAL
    if rules.five_card_rule and hand.cards == 5:
        return MANY_CARDS
    stands_on = rules.dealer_stands_on + (hand.is_soft and rules.dealer_hits_soft)
    return hand.total if hand.cards >= 2 and hand.total >= stands_on else DRAWING


def dealer_with_card(hand: Hand, card: int, rules: Rules) -> Hand:
    """The dealer's hand after being offered a card."""
    if dealer_ending(hand, rules) != DRAWING:
        return hand
    total, is_soft = add(hand, card)
    return Hand(min(total, BUSTED.total), is_soft, hand.cards + 1)


def needs_dealer(player: int, rules: Rules) -> bool:
    """Whether a hand with this ending makes the dealer draw beyond two cards."""
    return player <= 21 or (player == NATURAL and rules.five_card_rule)


def half_bets_won(player: int, dealer: int, rules: Rules) -> int:
    """What an undoubled hand with one ending wins against another, or `PAID_NATURAL`."""
    win, push, lose = 2, 0, -2
    if player == BUST:
        return lose
    if player == SURRENDERED:
        return lose if dealer == NATURAL and rules.surrender == "LS" else -1
    if player == MANY_CARDS:
        return lose if dealer == NATURAL and not rules.five_card_rule else win
    if dealer == MANY_CARDS:
        return lose
    if player == NATURAL:
        return push if dealer == NATURAL else PAID_NATURAL
    if dealer == NATURAL:
        return lose
    if dealer == BUST or player > dealer:
        return win
    return push if player == dealer else lose
