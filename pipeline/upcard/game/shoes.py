"""Shoes: ten counts, ace first, before the deal."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from upcard.game.cards import ACE, CARDS, TEN
from upcard.game.rules import Rules
from upcard.support.display import card_label
from upcard.support.errors import UpcardError, quoted
from upcard.support.text import plain

Shoe = tuple[int, ...]

ONE_DECK: Shoe = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
MAX_COUNT = 1_000_000


def full_shoe(decks: int) -> Shoe:
    """The counts of this many whole decks."""
    return tuple(decks * count for count in ONE_DECK)


def parse_count(count: object) -> int:
    """Read a number of cards, which a spreadsheet may have written as `24.0`."""
    # Three zeros after a point or a comma could be thousands, so they are not read as decimals.
    whole = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,](?!000$)0*)?", plain(str(count)))
    if whole is None or int(whole[1]) > MAX_COUNT:
        raise UpcardError(
            f"{quoted(count)} is not a number of cards. Use a whole number from 0 to {MAX_COUNT:,}."
        )
    return int(whole[1])


def parse_shoe(counts: str | Iterable[object]) -> Shoe:
    """Read ten counts from a list, or from text such as `4,4,4,4,0,4,4,4,4,16`."""
    if isinstance(counts, str):
        counts = re.findall(r"[^\s,;()\[\]]+", plain(counts))
    shoe = tuple(parse_count(count) for count in counts)
    if len(shoe) != len(CARDS):
        raise UpcardError(
            f"A shoe is ten counts, aces first and all tens last, but this has {len(shoe)}."
            " One deck is 4,4,4,4,4,4,4,4,4,16."
        )
    return shoe


def remove(shoe: Shoe, cards: Iterable[int]) -> Shoe:
    """The shoe without these cards."""
    gone = Counter(cards)
    for card, count in gone.items():
        if count > shoe[card - 1]:
            raise UpcardError(
                f"The shoe holds {shoe[card - 1]} of the card {card_label(card)}, but {count} are"
                " named. Check the cards, or use a larger shoe."
            )
    return tuple(count - gone[card] for card, count in zip(CARDS, shoe, strict=True))


def check_lasts(shoe: Shoe, rules: Rules) -> None:
    """Refuse a shoe that one round could empty, since no rule says what happens then."""
    if could_empty(shoe, rules):
        fewer = ", or allow fewer split hands (SP1, SP2)" if rules.max_hands > 1 else ""
        raise UpcardError(
            f"One round could use up all {sum(shoe)} cards of the shoe"
            f" {','.join(map(str, shoe))}. Add cards{fewer}."
        )


def could_empty(shoe: Shoe, rules: Rules) -> bool:
    """Whether the whole shoe fits into the hands of one round.

    A hand may go on drawing while it has room: up to 20 points for the player, and up to one
    below the standing total for the dealer. Its last card can be of any size. Aces count 1 and
    card count ends no hand, so any error is on the side of refusing.
    """
    dealer_room = rules.dealer_stands_on - 1
    points = sum(card * count for card, count in zip(CARDS, shoe, strict=True))
    if points > rules.max_hands * (20 + TEN) + dealer_room + TEN:
        return False
    if _fits(shoe, (dealer_room, 20)):
        return True
    for pair in CARDS:
        most = min(rules.max_hands, shoe[pair - 1])
        if pair == ACE and not rules.resplit_aces:
            most = min(most, 2)
        room = 0 if pair == ACE and not rules.hit_split_aces else 20 - pair
        for hands in range(2, most + 1):
            if _fits(remove(shoe, [pair] * hands), (dealer_room, *[room] * hands)):
                return True
    return False


def _fits(shoe: Shoe, rooms: tuple[int, ...]) -> bool:
    """Bin packing: the largest cards end the hands, and the rest must fit in their rooms."""
    cards = [card for card in reversed(CARDS) for _ in range(shoe[card - 1])][len(rooms) :]

    @cache
    def place(placed: int, rooms: tuple[int, ...]) -> bool:
        if placed == len(cards):
            return True
        card = cards[placed]
        return any(
            place(placed + 1, tuple(sorted((*rooms[:hand], room - card, *rooms[hand + 1 :]))))
            for hand, room in enumerate(rooms)
            if room >= card
        )

    return sum(cards) <= sum(rooms) and place(0, rooms)
