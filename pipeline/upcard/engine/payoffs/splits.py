"""What a split pays: all its hands together, against one dealer's hand.

The resplit tree ends in a few shapes, each a row of hands. Up to two hands are multiplied out
whole. With more, light products are dropped, and the chance that is missing bounds every error.
The moments need no more than two hands at a time, and so lose nothing: the others drop out, but
for what is known of their second cards, as in `engine/splits.py`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

import numpy as np

from upcard.engine.hands import Floats
from upcard.engine.payoffs.endings import Endings, added, merged, multiplied
from upcard.engine.payoffs.showdown import Chances, Finished, Showdown, by_payoff, pooled
from upcard.engine.play import DOUBLE, HIT, Policy
from upcard.game.dealer import BUST
from upcard.game.hands import BUSTED


class Hand(NamedTuple):
    """A hand of a split, before its second card."""

    phase: int
    #: Whether it keeps a pair card, as it must once there is no room to resplit.
    is_free: bool


Shape = tuple[Hand, ...]
#: How many times a term counts, by the number of pair cards that are out of the shoe with it.
Counts = Counter[int]


@cache
def shapes(first: int, split_off: int, most_hands: int) -> Counter[Shape]:
    """The rows of hands that a split can end in, and in how many ways."""

    def deal(hands: int, others: int) -> Iterator[Shape]:
        """`others` of the hands have drawn a second card of another rank."""
        if hands in (most_hands, others):
            yield tuple(Hand(split_off if at else first, at >= others) for at in range(hands))
        else:
            yield from deal(hands, others + 1)
            yield from deal(hands + 1, others)

    return Counter(deal(2, 0))


def apart(ways: Mapping[Shape, int], taken: int) -> dict[Shape, Counts]:
    """Each choice of `taken` hands from the shapes, with the rest reduced to pair cards.

    A second card that is not a pair card is any card, less a pair card.
    """
    terms: defaultdict[Shape, Counts] = defaultdict(Counter)
    for shape, times in ways.items():
        for chosen in combinations(shape, taken):
            others = sum(not each.is_free for each in shape) - sum(not h.is_free for h in chosen)
            for turned in range(others + 1):
                count = times * comb(others, turned) * (-1) ** turned
                terms[tuple(sorted(chosen))][len(shape) + turned] += count
    return terms


class Split:
    """The split of one rank at one table. `weight` is that of all else that must happen."""

    def __init__(
        self,
        showdown: Showdown,
        policy: Policy,
        rank: int,
        ways: Mapping[Shape, int],
        weight: float,
    ) -> None:
        self.showdown, self.policy, self.rank = showdown, policy, rank
        self.ways, self.weight = ways, weight
        self._key, self._chance = showdown.card_keys[rank], showdown.card_weights[rank]
        self._finished = {hand: self._play(hand) for hand in sorted({*sum(ways, ())})}
        self._endings = {hand: it.paying(showdown.pays) for hand, it in self._finished.items()}
        is_few = {shape: len(shape) == 2 or not showdown.deal.depletion for shape in ways}
        #: The shapes that have too many products to multiply out.
        self.resplits = {shape: times for shape, times in ways.items() if not is_few[shape]}
        self._whole = {shape: times for shape, times in ways.items() if is_few[shape]}

    def whole(self) -> Chances:
        """The payoffs of all shapes but `resplits`, where the round is played."""
        return self._payoffs(self._whole, 0.0)[0]

    def likely_resplits(self, least: float) -> tuple[Chances, int]:
        """The payoffs of `resplits` without products lighter than this, and the products taken."""
        return self._payoffs(self.resplits, least)

    def chance_of(self, ways: Mapping[Shape, int]) -> float:
        """The chance that the round is played, and ends in one of these shapes."""
        return sum((self._mass(self._pair_cards(each)) for each in apart(ways, 0).values()), 0.0)

    def hands_of(self, ways: Mapping[Shape, int]) -> Floats:
        """[state, outcome]: how many hands of these shapes are played and end so, on average."""
        total = np.zeros_like(self.showdown.pays)
        for (hand,), counts in apart(ways, 1).items():
            (keys, weights, states), cards = self._finished[hand], self._pair_cards(counts)
            keys, weights = np.add.outer(cards.keys, keys), np.outer(cards.weights, weights)
            each = Finished(keys.ravel(), weights.ravel(), np.tile(states, len(keys)))
            total += self.showdown.settle(each)
        return total * self.showdown.is_played

    def resplit_squares(self) -> float:
        """What `resplits` add to the mean square of a round."""
        total = float((self.hands_of(self.resplits) * self.showdown.pays**2).sum())
        gains = {hand: self._over_a_bust(hand) for hand in self._endings if self.resplits}
        return total + 2 * self._products(self.resplits, gains)

    def suit_error(self, is_chosen_by_suit: bool) -> float:
        """A bound on the chance that is misplaced by dealing each hand its suits on its own.

        That is right unless suits matter to two hands, and those are dealt one card between them.
        Where the pair's suits decided the split, one such hand is enough.
        """
        shoe, _, depletion = self.showdown.deal[:3]
        if not (depletion and self.showdown.terms.hands.detail.suited):
            return 0.0
        suited = {hand: self._until_suits_matter(hand) for hand in self._endings}
        if is_chosen_by_suit:
            return sum(
                self._mass(multiplied(suited[hand], self._pair_cards(counts)))
                for (hand,), counts in apart(self.ways, 1).items()
            )
        # Suits are read from a hand's first three cards.
        return self._products(self.ways, suited) * min(3 * 3 / float(shoe[shoe > 0].min()), 1.0)

    def _openings(self, hand: Hand) -> Floats:
        """By node: the weight of a hand's second card."""
        hands = self.showdown.hands
        low, high = hands.opening_ranks
        fits = ((low == self.rank) | (high == self.rank)) & (hand.is_free | (low != high))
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
        return float((chances.sum(axis=1) * endings.weights).sum())

    def _payoffs(self, ways: Mapping[Shape, int], least: float) -> tuple[Chances, int]:
        """Shapes are cut in halves, and those with the same second half are settled together."""
        heads: defaultdict[Shape, list[Endings]] = defaultdict(list)
        for shape, times in ways.items():
            middle, cards = (len(shape) + 1) // 2, self._pair_cards(Counter({len(shape): times}))
            if len(cards.keys):
                heads[shape[middle:]].append(
                    self._joined(cards, shape[:middle], shape[middle:], least)
                )
        found, products = [], 0
        for tail, parts in heads.items():
            left = added(parts) if len(parts) > 1 else parts[0]
            if not len(left.keys):
                continue
            right = self._endings[tail[0]]
            for hand in tail[1:]:
                right = multiplied(right, self._endings[hand], least / left.weights[0])
            chances, taken = self.showdown.settle_both(left, right, least)
            found.append(by_payoff(left.pays[:, None] + right.pays, chances))
            products += taken
        return pooled(*found), products

    def _joined(self, endings: Endings, hands: Shape, later: Shape, least: float) -> Endings:
        """Multiply by some hands, keeping what can still weigh enough with the `later` ones."""
        for place, hand in enumerate(hands, 1):
            rest = (self._endings[each].weights.max(initial=1e-9) for each in hands[place:] + later)
            endings = multiplied(endings, self._endings[hand], least / prod(rest))
        return endings

    def _products(self, ways: Mapping[Shape, int], endings: Mapping[Hand, Endings]) -> float:
        """The mean product of two hands' payoffs, summed over all pairs of hands."""
        others: defaultdict[Hand, list[Endings]] = defaultdict(list)
        for (one, other), counts in apart(ways, 2).items():
            others[one].append(multiplied(endings[other], self._pair_cards(counts)))
        total = 0.0
        for one, parts in others.items():
            left, right = added(parts), endings[one]
            chances, _ = self.showdown.settle_both(left, right)
            total += float((chances * left.pays[:, None] * right.pays).sum())
        return total

    def _over_a_bust(self, hand: Hand) -> Endings:
        """A shorter list with the same means: every hand busts, and some then gain on that."""
        endings = self._endings[hand]
        bust = self.showdown.pays[hand.phase * len(self.showdown.terms.hands) + BUSTED]
        gains = endings.pays - bust
        kept = gains.any(axis=1)[endings.kinds]
        return merged(
            np.append(endings.keys[kept], (0, self._key)),
            np.append(endings.weights[kept], (1, 0 if hand.is_free else -self._chance)),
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
            pays = showdown.terms.arrays.payoff[hand.phase, hands.hand_class[alike], BUST]
            if np.ptp(self.policy[hand.phase, alike]) or np.ptp(pays):
                found.append((key, weight))
            elif self.policy[hand.phase, node] in (HIT, DOUBLE):
                drawn = key + showdown.card_keys
                matters = np.isin(drawn, keys[nodes > 1])
                found += zip(drawn[matters], weight * showdown.card_weights[matters], strict=True)
        cards, weights = map(np.array, zip(*found, strict=True))
        return merged(cards - self._key, weights, 0 * cards, np.ones_like(showdown.pays[:1]))
