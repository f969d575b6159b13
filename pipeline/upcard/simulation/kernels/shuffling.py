"""Random numbers, and putting a shoe's cards in order as they are needed."""

from typing import Any

import numba
from numba.extending import intrinsic
from numpy import uint64

from upcard.support.jit import bare_kernel, inlined


@inlined
def sfc64(first: Any, second: Any, third: Any, counter: Any) -> tuple[Any, Any]:
    """One step of the SFC64 generator: 64 random bits, and then the next state."""
    bits = first + second + counter
    return bits, (
        second ^ (second >> uint64(11)),
        third + (third << uint64(3)),
        ((third << uint64(24)) | (third >> uint64(40))) + bits,
        counter + uint64(1),
    )


@intrinsic  # type: ignore[untyped-decorator]
def pick(_: Any, fraction: Any, choices: Any) -> tuple[Any, Any]:
    """A random fraction of 2^64 times the choices. The whole part picks one; the rest goes on."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = arguments[0].type
        wide = type(word)(128)
        product = builder.mul(*(builder.zext(argument, wide) for argument in arguments))
        halves = builder.lshr(product, wide(64)), product
        return context.make_tuple(
            builder, signature.return_type, [builder.trunc(half, word) for half in halves]
        )

    return numba.types.UniTuple(numba.uint64, 2)(numba.uint64, numba.uint64), emit


@inlined
def is_fair(rest: Any, outcomes: Any) -> bool:
    """Lemire's test of what `pick` left. Of the fractions that pass, each outcome has as many."""
    return bool(rest >= outcomes or rest >= (uint64(0) - outcomes) % outcomes)


@inlined
def place(table: Any, shoe: Any, position: Any, ahead: Any, key: int) -> tuple[Any, int]:
    """Swap a card from further on into this position. Gives the next position and key."""
    card = shoe.cards[position + ahead]
    shoe.cards[position + ahead] = shoe.cards[position]
    shoe.cards[position] = card
    key += table.key_step[card]
    shoe.key[position + uint64(1)] = key
    return position + uint64(1), key


@bare_kernel
def shuffle_by_fours(table: Any, shoe: Any, until: int) -> None:
    """Fisher-Yates, with one random fraction for four cards (Brackett-Rozinsky and Lemire)."""
    state = shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3]
    position, end, key = uint64(shoe.shuffled), uint64(shoe.end), shoe.key_shuffled
    surely_fair = end * end * end * end
    while position < uint64(until):
        bits, state = sfc64(*state)
        left = end - position
        first, rest = pick(bits, left)
        second, rest = pick(rest, left - uint64(1))
        third, rest = pick(rest, left - uint64(2))
        fourth, rest = pick(rest, left - uint64(3))
        if rest >= surely_fair or is_fair(
            rest, left * (left - uint64(1)) * (left - uint64(2)) * (left - uint64(3))
        ):
            position, key = place(table, shoe, position, first, key)
            position, key = place(table, shoe, position, second, key)
            position, key = place(table, shoe, position, third, key)
            position, key = place(table, shoe, position, fourth, key)
    shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3] = state
    shoe.shuffled, shoe.key_shuffled = position, key


@bare_kernel
def shuffle_singly(table: Any, shoe: Any, until: int) -> None:
    """The same a card at a time, for a shoe's last three cards and for the infinite shoe."""
    state = shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3]
    position, end, key = uint64(shoe.shuffled), uint64(shoe.end), shoe.key_shuffled
    while position < uint64(until):
        bits, state = sfc64(*state)
        choices = uint64(table.deck_size) if table.is_infinite else end - position
        ahead, rest = pick(bits, choices)
        if is_fair(rest, choices):
            if table.is_infinite:
                shoe.cards[position], ahead = table.deck[ahead], uint64(0)
            position, key = place(table, shoe, position, ahead, key)
    shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3] = state
    shoe.shuffled, shoe.key_shuffled = position, key


@inlined
def shuffle_more(table: Any, shoe: Any, cards: int) -> None:
    """Put at least this many more cards in their final order, or all that are left."""
    until = min(shoe.shuffled + cards, shoe.end)
    if not table.is_infinite:
        shuffle_by_fours(table, shoe, min(until, shoe.end - 3))
    if shoe.shuffled < until:
        shuffle_singly(table, shoe, until)


@inlined
def shuffle(table: Any, shoe: Any) -> None:
    """Gather all the cards, and shuffle as many as will probably be dealt."""
    shoe.shuffled, shoe.end = 0, table.size
    shoe.key_shuffled, shoe.is_watched = table.initial_key, table.back_counts
    shuffle_more(table, shoe, table.cut_card + 4 * table.most_dealt + 3)


@bare_kernel
def restock(table: Any, shoe: Any, round_start: Any) -> None:
    """Refill a shoe that ran out in mid-round: with its discards, and after those with new decks.

    The count starts again from the cards on the table.
    """
    end, size = shoe.end, table.size
    has_discards = end == size and round_start > 0
    added = round_start if has_discards else size
    for card in range(added):
        shoe.cards[end + card] = (
            shoe.cards[card] if has_discards else table.deck[card % table.deck_size]
        )
    on_the_table = end - round_start
    shoe.key_shuffled = table.initial_key + added - (size - on_the_table)
    for position in range(round_start, end):
        shoe.key_shuffled += table.key_step[shoe.cards[position]]
    shoe.end = end + added
