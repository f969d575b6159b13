"""The value of each action with one hand."""

from collections.abc import Sequence

import numpy as np

from upcard.engine.hands import hands_in, node_of
from upcard.engine.play import SPLIT
from upcard.engine.splits import weights_by_rank
from upcard.engine.table import Table
from upcard.game.cards import ACE, CARDS, hand_name
from upcard.game.charts import ACTIONS
from upcard.game.dealer import Start
from upcard.game.game import Game
from upcard.game.phases import DEALT, Action
from upcard.support.errors import UpcardError


def action_values(
    game: Game, cards: Sequence[int], start: Start, after_split: bool
) -> dict[str, float]:
    """Where the dealer has peeked, they are given that there was no natural."""
    _check_hand(game, cards, after_split)
    [heading] = (heading for heading, starts in game.columns.items() if start in starts)
    terms, hands = game.terms[heading], hands_in(game.hands, game.shoe, game.is_infinite)
    table, hand = Table(game, hands, start), node_of(game.hands, cards)
    hand_class = hands.hand_class[hand]
    phase = terms.first_phase[hand_class]
    if after_split:
        phase = game.phases.number(DEALT.split(is_ace=cards[0] == ACE))
    legal = terms.arrays.legal[phase, hand_class]
    if not legal:
        raise UpcardError(
            f"{hand_name(cards)} had already won, by its number of cards. Give a shorter hand."
        )
    if after_split and len(cards) > 2 and not (terms.arrays.legal[phase] >> Action.HIT & 1).any():
        raise UpcardError(
            "A split ace gets one card only. Add HSA, or list the card that was split first."
        )
    unsplit = table.play(terms, game.phases.unsplit)
    play = table.play(terms, game.phases.split) if after_split else unsplit
    values, p_over = play.values[phase, hand], play.natural[hand] * terms.peeks
    if p_over == 1:
        raise UpcardError(
            "With these cards gone the dealer is sure to have a natural, so the hand is never"
            " played. Check the cards and the shoe."
        )
    values = values - p_over * terms.arrays.on_natural[phase, hand_class]
    if legal >> SPLIT & 1:
        # A resplit is valued as a split with one hand fewer allowed.
        rank = cards[0] - 1
        most_hands = tuple(
            (terms.most_hands[rank] - after_split) * (each == cards[0]) for each in CARDS
        )
        split_terms = table.split_terms(terms, table.split_policy(terms, unsplit), most_hands)
        values[SPLIT] = np.vdot(weights_by_rank(most_hands)[rank], split_terms[rank])
    return {
        action: float(value / (1 - p_over))
        for action, value in zip(ACTIONS, values, strict=True)
        if not np.isnan(value)
    }


def _check_hand(game: Game, cards: Sequence[int], after_split: bool) -> None:
    if len(cards) < 2:
        raise UpcardError("A hand has at least two cards. List them all, as in T,6.")
    if sum(cards) > 21:
        raise UpcardError(
            f"The hand is bust at {sum(cards)}, so there is nothing to decide."
            " Give a hand of 21 or less."
        )
    if after_split and game.most_hands == 1:
        raise UpcardError(
            "SP1 allows no splitting, so no hand comes after a split. Use SP2 to SP4."
        )
