"""What a split pays: all its hands together, against one dealer's hand.

Two hands are multiplied out whole. Where there may be more, light products are dropped, and the
chance that is missing bounds every error. The moments need no more than two hands at a time, and
so lose nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import prod

import numpy as np

from upcard.engine.hands import Floats
from upcard.engine.payoffs.endings import Endings, added, merged, multiplied
from upcard.engine.payoffs.shapes import Counts, Hand, Second, Shape, apart
from upcard.engine.payoffs.showdown import Chances, Finished, Showdown, by_payoff, pooled
from upcard.engine.play import DOUBLE, HIT, Policy
from upcard.game.dealer import BUST
from upcard.game.hands import BUSTED


class Split:
    """The split of one rank in one position. `weight` is that of all else that must happen.

    Its chances leave out the rounds that a peeked natural ends first.
    """

    def __init__(
        self, showdown: Showdown, policy: Policy, rank: int, rows: tuple[Shape, ...], weight: float
    ) -> None:
        self.showdown, self.policy, self.rank = showdown, policy, rank
        self.rows, self.weight = rows, weight
        self._key, self._chance = showdown.card_keys[rank], showdown.card_weights[rank]
        hands = {hand for shape in (*rows, *apart(rows, 1)) for hand in shape}
        self._finished = {hand: self._play(hand) for hand in hands}
        self._endings = {hand: it.paying(showdown.pays) for hand, it in self._finished.items()}
        #: Whether there are few enough products to take them all.
        self.is_small = len(rows) == 1 or not showdown.deal.depletion
        self.chance = self._mass(self._pair_cards(apart(rows, 0)[()]))

    def payoffs(self, least: float = 0.0) -> tuple[Chances, int]:
        """Its chances without products lighter than `least`, and how many products it took.

        Shapes are cut in halves, and those with the same second half are settled together.
        """
        heads: defaultdict[Shape, list[Endings]] = defaultdict(list)
        for shape, times in Counter(self.rows).items():
            middle, cards = (len(shape) + 1) // 2, self._pair_cards(Counter({len(shape): times}))
            head, tail = shape[:middle], shape[middle:]
            heads[tail].append(self._joined(cards, head, tail, least))
        found, products = [], 0
        for tail, parts in heads.items():
            left, right = added(parts), self._endings[tail[0]]
            if len(left.keys):
                right = self._joined(right, tail[1:], (), least / left.heaviest)
                chances, taken = self.showdown.settle_both(left, right, least)
                found.append(by_payoff(left.pays[:, None] + right.pays, chances))
                products += taken
        return pooled(*found), products

    def hands(self) -> Floats:
        """[state, outcome]: how many of its hands end so, on average."""
        parts = []
        for (hand,), counts in apart(self.rows, 1).items():
            (keys, weights, states), cards = self._finished[hand], self._pair_cards(counts)
            keys, weights = (
                np.add.outer(cards.keys[cards.sets], keys),
                np.outer(cards.weights, weights),
            )
            parts.append((keys.ravel(), weights.ravel(), np.tile(states, len(keys))))
        finished = Finished(*map(np.concatenate, zip(*parts, strict=True)))
        return self.showdown.settle(finished) * self.showdown.is_played

    def cross_moment(self) -> float:
        """The mean product of two hands' payoffs, summed over all pairs of hands."""
        return self._products(self._over_a_bust)

    def suit_error(self, is_chosen_by_suit: bool) -> float:
        """A bound on the chance that is misplaced by dealing each hand its suits on its own.

        That is right unless suits matter to two hands, and those are dealt one card between them.
        Where the pair's suits decided the split, one such hand is enough.
        """
        shoe, _, depletion = self.showdown.deal[:3]
        if not (depletion and self.showdown.hand_rules.hands.detail.suited):
            return 0.0
        if is_chosen_by_suit:
            return sum(
                self._mass(multiplied(self._until_suits_matter(hand), self._pair_cards(counts)))
                for (hand,), counts in apart(self.rows, 1).items()
            )
        # Suits are read from a hand's first three cards.
        same_card = min(3 * 3 / float(shoe[shoe > 0].min()), 1.0)
        return same_card * self._products(self._until_suits_matter)

    def _openings(self, hand: Hand) -> Floats:
        """By node: the weight of a hand's second card."""
        hands = self.showdown.hands
        low, high = hands.opening_ranks
        fits = ((low == self.rank) | (high == self.rank)) & np.where(low == high, *_may_draw(hand))
        weights = np.zeros(len(hands.key))
        weights[hands.opening[fits]] = self.showdown.card_weights[(low + high)[fits] - self.rank]
        return weights * hands.share

    def _play(self, hand: Hand) -> Finished:
        """How a hand ends. Its first card is left to `_pair_cards`."""
        weights = np.zeros(self.policy.shape)
        weights[hand.phase] = self._openings(hand)
        finished = self.showdown.play_out(self.policy, weights)
        return finished._replace(keys=finished.keys - self._key)

    def _pair_cards(self, counts: Counts) -> Endings:
        """Pair cards that pay nothing, with the weight of the split."""
        cards, times = np.array([*counts.items()]).T
        weights = self.weight * times * self._chance**cards
        return merged(cards * self._key, weights, 0 * cards, 0 * self.showdown.pays[:1])

    def _mass(self, endings: Endings) -> float:
        chances = self.showdown.outcomes(endings.keys) * self.showdown.is_played
        return float((chances.sum(axis=1)[endings.sets] * endings.weights).sum())

    def _joined(self, endings: Endings, hands: Shape, later: Shape, least: float) -> Endings:
        """Multiply by some hands, keeping what can still weigh enough with the `later` ones."""
        for place, hand in enumerate(hands, 1):
            rest = (self._endings[each].heaviest for each in hands[place:] + later)
            endings = multiplied(endings, self._endings[hand], least / prod(rest))
        return endings

    def _products(self, endings_of: Callable[[Hand], Endings]) -> float:
        endings = {hand: endings_of(hand) for (hand,) in apart(self.rows, 1)}
        total = 0.0
        for (one, other), counts in apart(self.rows, 2).items():
            left, right = endings[one], endings[other]
            chances, _ = self.showdown.settle_both(left, right, cards=self._pair_cards(counts))
            total += float((chances * left.pays[:, None] * right.pays).sum())
        return total

    def _over_a_bust(self, hand: Hand) -> Endings:
        """A shorter list with the same means: every hand busts, and some then gain on that."""
        endings = self._endings[hand]
        bust = self.showdown.pays[hand.phase * len(self.showdown.hand_rules.hands) + BUSTED]
        gains = endings.pays - bust
        kept = gains.any(axis=1)[endings.kinds]
        pair, other = _may_draw(hand)
        return merged(
            np.append(endings.keys[endings.sets[kept]], (0, self._key)),
            np.append(endings.weights[kept], (other, (pair - other) * self._chance)),
            np.append(endings.kinds[kept], [len(gains)] * 2),
            np.vstack([gains, bust]),
        )

    def _until_suits_matter(self, hand: Hand) -> Endings:
        """A hand's cards up to where their suits can change its play or payoff. Each pays 1."""
        showdown, hands = self.showdown, self.showdown.hands
        keys, nodes = np.unique(showdown.hand_keys, return_counts=True)
        openings, found = self._openings(hand), [(0, 0.0)]
        for node in np.flatnonzero(openings):
            key, weight = showdown.hand_keys[node], openings[node]
            alike = showdown.hand_keys == key
            pays = showdown.hand_rules.arrays.payoff[hand.phase, hands.hand_class[alike], BUST]
            if np.ptp(self.policy[hand.phase, alike]) or np.ptp(pays):
                found.append((key, weight))
            elif self.policy[hand.phase, node] in (HIT, DOUBLE):
                drawn = key + showdown.card_keys
                matters = np.isin(drawn, keys[nodes > 1])
                found += zip(drawn[matters], weight * showdown.card_weights[matters], strict=True)
        cards, weights = map(np.array, zip(*found, strict=True))
        return merged(cards - self._key, weights, 0 * cards, np.ones_like(showdown.pays[:1]))


def _may_draw(hand: Hand) -> tuple[bool, bool]:
    """Whether its second card may be a pair card, and whether it may be another."""
    return hand.second != Second.OTHER, hand.second != Second.PAIR
