"""Playing hands out in a position, and settling them against the dealer."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from upcard.engine.dealer import Dealing
from upcard.engine.draws import graph
from upcard.engine.hands import RANKS, Floats
from upcard.engine.lanes import BLOCK, LANES, aligned_rows
from upcard.engine.payoffs import kernels
from upcard.engine.payoffs.endings import Endings, merged, numbered, partners_of
from upcard.engine.payoffs.kernels import MOST_CARDS, SHIFTS, Integers
from upcard.engine.play import DOUBLE, HIT, Policy, reach
from upcard.engine.position import Position
from upcard.game.cards import CARDS
from upcard.game.dealer import NATURAL
from upcard.game.game import Game, HandRules
from upcard.game.hands import BUSTED

#: The chance of each payoff.
Chances = dict[float, float]

#: Products of sets of cards are settled about this many at a time, which bounds the memory.
BATCH = 2**21


class Finished(NamedTuple):
    """Single hands as they end."""

    keys: Integers
    weights: Floats
    #: Each one's phase, times the number of classes, plus its class.
    states: Integers

    def paying(self, pays: Floats) -> Endings:
        return merged(*self, pays)


class Showdown:
    """A position's hands and dealer. Until the dealer plays, cards are weighed as if put back."""

    def __init__(self, game: Game, position: Position, rules: HandRules) -> None:
        self.hands, self.deal, self.hand_rules = position.hands, position.deal, rules
        self._held = np.isin(np.arange(len(self.hands.key)), position.held)
        self._graph = graph(game.dealer, position.upcards, position.hole, game.busts)
        shoe, size, depletion = self.deal[:3]
        #: [rank]: a card's weight and key. The infinite shoe need not know which cards are gone.
        self.card_weights, self.card_keys = shoe / size, (1 << SHIFTS) * int(depletion)
        self.hand_keys = self.hands.counts @ self.card_keys
        #: [hand, rank]: whether that card would bust it.
        self._busts = np.add.outer(self.hands.counts @ np.array(CARDS), CARDS) > 21
        whole = np.append(shoe, size)[:, None]
        shares = np.maximum(whole - np.arange(MOST_CARDS - 1), 0) / np.maximum(whole, 1)
        shares[RANKS] = np.divide(1, shares[RANKS], where=shares[RANKS] > 0, out=shares[RANKS])
        self._depleting = np.cumprod(np.insert(shares, 0, 1, axis=1), axis=1)
        pays = rules.arrays.payoff.copy()
        pays[..., NATURAL] = rules.arrays.on_natural
        #: [state, outcome]
        self.pays = pays.reshape(-1, pays.shape[-1])
        #: [outcome]: 1 if hands are played before it is known, and 0 if it ends the round first.
        self.is_played = np.ones(pays.shape[-1])
        self.is_played[NATURAL] = not rules.arrays.peeks

    def play_out(self, policy: Policy, weights: Floats) -> Finished:
        """How hands end from `weights[phase, hand]`, which is used up."""
        hands, game = self.hands, self.hand_rules.arrays
        reach(hands, game, self.deal._replace(depletion=0.0), policy, weights)
        phase, hand = np.divmod(np.flatnonzero((weights > 0) & self._held), len(self._held))
        weight, action, hand_class = (
            weights[phase, hand],
            policy[phase, hand],
            hands.hand_class[hand],
        )
        after = game.next_phase[phase, hand_class, action].astype(np.int64) * len(
            self.hand_rules.hands
        )
        stops = (action != HIT) & (action != DOUBLE)
        busts, rank = np.divmod(np.flatnonzero(~stops[:, None] & self._busts[hand]), RANKS)
        return Finished(
            np.append(
                self.hand_keys[hand[stops]], self.hand_keys[hand[busts]] + self.card_keys[rank]
            ),
            np.append(weight[stops], weight[busts] * self.card_weights[rank]),
            np.append((after + hand_class)[stops], after[busts] + BUSTED),
        )

    def outcomes(self, keys: Integers) -> Floats:
        """[key, outcome]: what turns the weight of some cards into their chance with an outcome."""
        return self._dealt(keys)[: len(keys), : len(self.is_played)]

    def _dealt(self, keys: Integers) -> Floats:
        """The same, with rows and columns to spare for whole lanes and blocks."""
        padded = np.append(keys, np.zeros(-len(keys) % LANES, np.int64))
        chances = aligned_rows(len(padded), _in_blocks(len(self.is_played)))
        chances[:, len(self.is_played) :] = 0
        kernels.deal_to_dealer(Dealing.of(self._graph), self.deal, self._depleting, padded, chances)
        return chances

    def settle(self, finished: Finished) -> Floats:
        """[state, outcome]: the chance that a hand and the dealer end so."""
        keys, slots = np.unique(finished.keys, return_inverse=True)
        by_outcome = self.outcomes(keys)[slots].T * finished.weights
        sums = [np.bincount(finished.states, each, len(self.pays)) for each in by_outcome]
        return np.array(sums, np.float64).T

    def _dealt_with(self, keys: Integers, cards: Endings) -> Floats:
        """`_dealt`, summed over the sets of some further cards by their weights."""
        joined, slots = numbered(cards.keys, keys, np.full(len(cards.keys), len(keys)))
        chances, slots = self._dealt(joined), slots.reshape(len(cards.keys), len(keys))
        total = np.zeros((len(keys), chances.shape[1]))
        for weight, places in zip(cards.weights, slots, strict=True):
            total += weight * chances.take(places, axis=0)
        return total

    def settle_both(
        self, left: Endings, right: Endings, least: float = 0.0, cards: Endings | None = None
    ) -> tuple[Floats, int]:
        """[kind, kind, outcome]: the chances of both, played to the end; and the products taken.

        `cards` are a third factor, which pays nothing.
        """
        partners = partners_of(left, right, least)
        kinds, outcomes = (len(left.pays), len(right.pays)), len(self.is_played)
        sums = aligned_rows((kinds[0] + 1) * kinds[1], _in_blocks(outcomes))
        sums[:] = 0
        for batch in _batches(left.keys, partners):
            keys, slots = numbered(left.keys[batch], right.keys, partners[batch])
            dealt = self._dealt(keys) if cards is None else self._dealt_with(keys, cards)
            kernels.sum_products(left.side, right.side, batch, partners, slots, dealt, sums)
        chances = sums[: kinds[0] * kinds[1], :outcomes].reshape(*kinds, outcomes)
        return chances * self.is_played, int(partners.sum())


def by_payoff(pays: Floats, chances: Floats) -> Chances:
    """Add up the chances of equal payoffs."""
    can_come = chances > 0
    payoffs, numbers = np.unique(pays[can_come].round(12) + 0.0, return_inverse=True)
    return dict(
        zip(payoffs.tolist(), np.bincount(numbers, chances[can_come]).tolist(), strict=True)
    )


def pooled(*parts: Chances) -> Chances:
    total: Counter[float] = Counter()
    for part in parts:
        total.update(part)
    return dict(sorted(total.items()))


def _in_blocks(outcomes: int) -> int:
    return outcomes + -outcomes % BLOCK


def _batches(keys: Integers, partners: Integers) -> list[Integers]:
    """The sets that have partners. Similar ones come together, since they share many products."""
    sets = np.flatnonzero(partners)
    sets = sets[np.argsort(keys[sets])]
    ends = np.cumsum(partners[sets])
    return np.split(sets, np.flatnonzero(np.diff(ends // BATCH)) + 1)
