"""Blackjack played card by card, in exact fractions: slow, plain, and unlike the engine.

The dealer takes a real hole card and really peeks. Split hands are dealt one after another from
the same shoe, resplits and all, and are settled together against one dealer hand. Nothing is
imported from the package: `rules` is read only for its fields.

Cards are 1 to 10, a hand is a sorted tuple of cards, and a shoe is ten counts.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

ACE, TEN = 1, 10
NATURAL = (ACE, TEN)
TIE = Fraction(1, 10**12)
LETTERS = {"s": "stand", "h": "hit", "d": "double", "p": "split", "r": "surrender"}
#: A finished hand's strength is its total, or one of these. The stronger hand wins.
BUST, CHARLIE, BLACKJACK, DEALER_FIVE, PLAYER_FIVE = 0, 22, 23, 24, 25
TWENTY_TWO = -1


def is_soft(hand):
    return ACE in hand and sum(hand) + 10 <= 21


def total(hand):
    return sum(hand) + 10 if is_soft(hand) else sum(hand)


def plus(hand, card):
    return tuple(sorted((*hand, card)))


def without(shoe, *cards):
    return tuple(count - cards.count(card) for card, count in enumerate(shoe, 1))


@cache
def draws(shoe):
    """Each card that can come next: (its chance, the card, the shoe that is left)."""
    assert sum(shoe) > 0, "the shoe ran out"
    return [
        (Fraction(count, sum(shoe)), card, without(shoe, card))
        for card, count in enumerate(shoe, 1)
        if count
    ]


def dealer_hits(rules, hand):
    if rules.five_card_rule and len(hand) == 5:
        return False
    if total(hand) == rules.dealer_stands_on:
        return rules.dealer_hits_soft and is_soft(hand)
    return total(hand) < rules.dealer_stands_on


def has_winning_count(rules, hand):
    return len(hand) == (5 if rules.five_card_rule else rules.charlie_cards)


def legal_actions(rules, hand, upcard, hands=1, pair=None):
    """What a hand may do, in the order that settles a tie. `pair` is the card that was split."""
    if hand == NATURAL or sum(hand) >= 21 or has_winning_count(rules, hand):
        return ["stand"]
    count_wins = rules.five_card_rule or rules.charlie_cards
    two_cards = len(hand) == 2
    doubles = {"D9": (9, 10, 11), "D10": (10, 11), "D11": (11,)}.get(rules.double_on, ())
    allowed = {
        "stand": True,
        "hit": (total(hand) < 21 or count_wins) and (pair != ACE or rules.hit_split_aces),
        "double": (two_cards or (rules.double_on == "DAN" and (total(hand) < 21 or count_wins)))
        and (rules.double_on in ("DA2", "DAN") or total(hand) in doubles)
        and (pair is None or (rules.double_after_split and pair != ACE)),
        "split": two_cards
        and hand[0] == hand[1]
        and hands < rules.max_hands
        and (pair != ACE or rules.resplit_aces),
        "surrender": two_cards
        and pair is None
        and rules.surrender != "NS"
        and (rules.surrender, upcard) != ("ES10", ACE),
    }
    return [action for action in allowed if allowed[action]]


class Table(NamedTuple):
    """All of a round but the hand in play."""

    shoe: tuple
    upcard: int
    hole: int
    #: The card that was split, the hands so far, and how many await their second card.
    pair: int | None = None
    hands: int = 1
    waiting: int = 0
    #: The (strength, stake, prize) of each hand that awaits the dealer.
    standing: tuple = ()


class Oracle:
    """One game and one shoe, played by a chart, or else as well as each exact hand can be."""

    def __init__(self, rules, shoe, chart=None):
        self.rules, self.shoe, self.chart = rules, tuple(shoe), chart
        for name in ("value", "choose", "play", "next_hand", "dealer"):
            setattr(self, name, cache(getattr(self, name)))

    def ev(self):
        """The value of a round."""
        return sum(
            chance * self.value(hand, upcard, self.choose(hand, upcard))
            for (hand, upcard), chance in self.deals().items()
        )

    def deals(self):
        """The chance of each two cards and upcard."""
        chances = Counter()
        for first_chance, first, after_first in draws(self.shoe):
            for upcard_chance, upcard, after_upcard in draws(after_first):
                for second_chance, second, _ in draws(after_upcard):
                    chance = first_chance * upcard_chance * second_chance
                    chances[plus((first,), second), upcard] += chance
        return chances

    def hand(self, hand, upcard):
        """Each legal action's value. Under PEEK it is given that the dealer has no natural."""
        lost = self.natural_chance(hand, upcard) if self.rules.peek else 0
        return {
            action: (self.value(hand, upcard, action) + lost * (hand != NATURAL)) / (1 - lost)
            for action in legal_actions(self.rules, hand, upcard)
        }

    def natural_chance(self, hand, upcard):
        holes = draws(without(self.shoe, upcard, *hand))
        return sum(chance for chance, hole, _ in holes if plus((upcard,), hole) == NATURAL)

    def value(self, hand, upcard, action):
        """The value of an action on an unsplit hand, over every hole card."""
        if action == "surrender" and self.rules.surrender != "LS":
            return Fraction(-1, 2)
        value = 0
        for chance, hole, shoe in draws(without(self.shoe, upcard, *hand)):
            if plus((upcard,), hole) == NATURAL and (self.rules.peek or action == "surrender"):
                value += chance * (0 if hand == NATURAL else -1)
            else:
                value += chance * self.act(action, hand, Table(shoe, upcard, hole))
        return value

    def choose(self, hand, upcard, hands=1, pair=None):
        """The player's decision, which sees neither the hole card nor the other split hands."""
        actions = legal_actions(self.rules, hand, upcard, hands, pair)
        if len(actions) == 1:
            return actions[0]
        if self.chart:
            offered = (LETTERS[letter] for letter in self.chart_letters(hand, upcard))
            return next((action for action in offered if action in actions), "stand")
        if pair and "split" in actions:
            return "split"
        values = {action: self.value(hand, upcard, action) for action in actions}
        return next(action for action in actions if values[action] >= max(values.values()) - TIE)

    def chart_letters(self, hand, upcard):
        """What the chart offers, in order: a pair's cell, and then the cell of its total."""

        def heading(card):
            return "A" if card == ACE else str(card)

        row = f"{'soft' if is_soft(hand) else 'hard'} {total(hand)}"
        by_count = [f"{row} ({cards}+ cards)" for cards in range(len(hand), 2, -1)]
        rows = [next(name for name in (*by_count, row) if name in self.chart)]
        if len(hand) == 2 and hand[0] == hand[1]:
            rows.insert(0, f"pair {heading(hand[0])}")
        return "".join(self.chart[name][heading(upcard)] for name in rows).lower()

    def play(self, hand, table):
        return self.act(self.choose(hand, table.upcard, table.hands, table.pair), hand, table)

    def act(self, action, hand, table):
        """The value of the rest of the round."""
        match action:
            case "stand":
                return self.finish(hand, 1, table)
            case "hit":
                return self.draw(hand, table, self.play)
            case "double":
                return self.draw(hand, table, lambda hand, table: self.finish(hand, 2, table))
            case "split":
                more = table._replace(
                    pair=hand[0], hands=table.hands + 1, waiting=table.waiting + 2
                )
                return self.next_hand(more)
            case "surrender":
                return Fraction(-1, 2)

    def draw(self, hand, table, then):
        return sum(
            chance * then(plus(hand, card), table._replace(shoe=shoe))
            for chance, card, shoe in draws(table.shoe)
        )

    def finish(self, hand, stake, table):
        if total(hand) > 21:
            return self.next_hand(table) - stake
        if has_winning_count(self.rules, hand):
            strength = PLAYER_FIVE if self.rules.five_card_rule else CHARLIE
        else:
            strength = BLACKJACK if hand == NATURAL and table.pair is None else total(hand)
        prize = (stake == 1 and hand == (7, 7, 7) and self.rules.pays_777) or stake
        standing = plus(table.standing, (strength, stake, prize))
        return self.next_hand(table._replace(standing=standing))

    def next_hand(self, table):
        """Deal to the next split hand, or else play the dealer's hand and settle."""
        if table.waiting:
            return self.draw((table.pair,), table._replace(waiting=table.waiting - 1), self.play)
        endings = self.dealer(plus((table.upcard,), table.hole), table.shoe)
        return sum(
            chance * sum(self.payoff(*bet, dealer) for bet in table.standing)
            for dealer, chance in endings.items()
        )

    def payoff(self, strength, stake, prize, dealer):
        if dealer == TWENTY_TWO and strength < CHARLIE:
            return 0
        if strength > dealer:
            return self.rules.natural_pays if strength == BLACKJACK else prize
        return 0 if strength == dealer else -stake

    def dealer(self, hand, shoe):
        """The chance of each strength that the dealer's hand can end with."""
        if total(hand) > 21:
            return {TWENTY_TWO if total(hand) == 22 and self.rules.push_22 else BUST: 1}
        if self.rules.five_card_rule and len(hand) == 5:
            return {DEALER_FIVE: 1}
        if not dealer_hits(self.rules, hand):
            return {BLACKJACK if hand == NATURAL else total(hand): 1}
        endings = Counter()
        for chance, card, rest in draws(shoe):
            for strength, later in self.dealer(plus(hand, card), rest).items():
                endings[strength] += chance * later
        return endings


def can_be_emptied(rules, shoe):
    """Whether any order of the cards and any legal play take the last card of the shoe."""

    def some_card(shoe, then):
        return not any(shoe) or any(then(card, rest) for _, card, rest in draws(shoe))

    @cache
    def dealer(hand, shoe):
        if len(hand) > 1 and not dealer_hits(rules, hand):
            return not any(shoe)
        return some_card(shoe, lambda card, rest: dealer(plus(hand, card), rest))

    @cache
    def player(hand, upcard, shoe, hands=1, pair=None, waiting=0):
        # Doubling and surrender take no card that hitting or standing could not.
        actions = legal_actions(rules, hand, upcard, hands, pair) if len(hand) > 1 else ["hit"]
        if "hit" in actions and some_card(
            shoe, lambda card, rest: player(plus(hand, card), upcard, rest, hands, pair, waiting)
        ):
            return True
        if "split" in actions and player(hand[:1], upcard, shoe, hands + 1, hand[0], waiting + 1):
            return True
        if "stand" in actions and waiting:
            return player((pair,), upcard, shoe, hands, pair, waiting - 1)
        return "stand" in actions and dealer((upcard,), shoe)

    return some_card(tuple(shoe), lambda upcard, rest: player((), upcard, rest))
