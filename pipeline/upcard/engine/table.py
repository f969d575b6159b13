"""The table once the dealer's start shows: the engine's stages, for one start in one shoe."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from upcard.engine import play as kernels
from upcard.engine.dealer import Deal, Outcomes
from upcard.engine.draws import graph
from upcard.engine.hands import RANKS, Floats, Hands, Numbers
from upcard.engine.play import ACTIONS, BEST, DOUBLE, HIT, STAND, TIE, Play, Policy
from upcard.engine.splits import MAX_EXTRAS, TERMS, Space, extras, split_terms, weights_by_rank
from upcard.game.cards import ACE, CARDS, TEN
from upcard.game.chart_rows import Layout
from upcard.game.dealer import Start
from upcard.game.game import Game, Terms

#: The rank that would make a natural of each start.
_NATURAL_RANKS: dict[Start, int] = {(ACE,): TEN - 1, (TEN,): ACE - 1}


class Table:
    """Games with one shoe, dealer and `busts` can share it, and so share the dealer's stage.

    `seen` are other cards that are known to be out of the shoe.
    """

    def __init__(self, game: Game, hands: Hands, start: Start, seen: Sequence[int] = ()) -> None:
        self.hands, self.start, self.seen = hands, start, seen
        depletion, shoe = float(not game.is_infinite), list(map(float, game.shoe))
        #: The chance of the start and the cards seen, in any order within each.
        self.chance = float(len({*start} or {0}) * len({*seen} or {0}))
        for card in (*start, *seen):
            self.chance *= max(shoe[card - 1], 0) / sum(shoe)
            shoe[card - 1] -= depletion
        natural_rank = _NATURAL_RANKS.get(start, RANKS)
        shows_natural = float(game.dealer.outcome(start) == "natural")
        self.deal = Deal(np.array(shoe), sum(shoe), depletion, natural_rank, shows_natural)
        self._game = game

    @cached_property
    def held(self) -> Numbers:
        """The hands that the shoe can deal."""
        short = np.flatnonzero(self.deal.shoe < self.deal.depletion * 21 / np.array(CARDS))
        most = np.ceil(self.deal.shoe[short])
        return np.flatnonzero((self.hands.counts[:, short] <= most).all(axis=1)).astype(np.uint16)

    @cached_property
    def opening_chances(self) -> Floats:
        """The chance of each two-card hand, together with that of the table."""
        (shoe, size, depletion, *_), hands = self.deal, self.hands
        low, high = hands.opening_ranks
        ways = np.where(low == high, np.maximum(shoe[low] - depletion, 0), 2 * shoe[high])
        per_way = self.chance / (size * (size - depletion))
        return per_way * shoe[low] * ways * hands.share[hands.opening]  # type: ignore[no-any-return]

    def play(
        self, terms: Terms, phases: range, chart: Policy | None = None, pair: int = RANKS
    ) -> Play:
        """Every hand's values in these phases, played best, or by a policy for each class."""
        shape = phases.stop, len(self.hands.key)
        play = Play(
            values=np.full((*shape, ACTIONS), np.nan),
            policy=np.zeros(shape, np.uint8),
            gains=np.zeros(shape),
            natural=np.zeros(shape[1]),
            slots=np.empty(shape[1], np.uint16),
        )
        by_class = np.full_like(terms.arrays.legal, BEST) if chart is None else chart
        held = self.held if pair == RANKS else self.held[self.hands.counts[self.held, pair] > 0]
        stage = self.hands, terms.arrays, self.deal, self._dealer
        kernels.value_hands(*stage, held, _numbers(phases), pair, by_class, play)
        return play

    def reach(self, terms: Terms, policy: Policy, chances: Floats) -> None:
        """Spread `chances[phase, hand]` over the unsplit hands that a policy draws to."""
        kernels.reach(self.hands, terms.arrays, self.deal, policy, chances)

    def sum_cells(self, terms: Terms, layout: Layout, play: Play, sums: Floats) -> None:
        """Add to `sums[0, row]` all hands of a total, and to `sums[1, row]` those that lead it.

        An undoubled hand weighs as often as the better of hitting and standing comes to it, and a
        doubled one as often as best play does.
        """
        first = len(terms.phases.first)
        weights = np.zeros(play.policy.shape)
        weights[:first, self.hands.opening] = self.opening_chances
        drawing = np.zeros_like(play.policy)
        drawing[:first] = play.values[:first, :, HIT] > play.values[:first, :, STAND] + TIE
        self.reach(terms, drawing, weights)
        if layout.has_doubled_rows:
            self.reach(terms, play.policy * (play.policy == DOUBLE), weights)
        for rows, total in zip((layout.total_row, layout.leading_row), sums, strict=True):
            kernels.sum_cells(self.hands, self.held, rows, play, weights, total)

    def clear(self) -> None:
        """Let go of the dealer's stage, which is most of a table's memory."""
        vars(self).pop("_dealer", None)

    @cached_property
    def _dealer(self) -> Outcomes:
        return Outcomes.of(graph(self._game.dealer, self.start, self._game.busts))

    def split_policy(self, terms: Terms, unsplit: Play) -> Policy:
        """What split hands do under best play: that which is worth most to their guides."""
        policy = np.zeros((len(terms.phases), len(self.hands.key)), np.uint8)
        kernels.guide(
            self.hands, terms.arrays, _numbers(terms.phases.split), unsplit.values, policy
        )
        return policy

    def split_terms(
        self, terms: Terms, policy: Policy, most_hands: Sequence[int], bars: Floats | None = None
    ) -> Floats:
        """[rank, *TERMS]: the terms that splits to this many hands need, by rank.

        A split that is sure to be worth less than its bar is left unfinished, at minus infinity.
        """
        result = np.zeros((RANKS, *TERMS))
        weights = weights_by_rank(tuple(most_hands))
        pairs = np.column_stack([range(RANKS), terms.split_phases, [*map(extras, most_hands)]])
        pairs = pairs[self.deal.shoe > self.deal.depletion].astype(np.uint16)
        least = np.full((RANKS, 1), -np.inf) if bars is None else bars[:, None]
        least = least - self._most_to_come(terms, weights)
        space = Space.of(len(self.hands.key), len(terms.phases))
        stage = self.hands, terms.arrays, self.deal, self._dealer
        split_terms(*stage, space, policy, pairs, weights, least, result)
        return result

    def _most_to_come(self, terms: Terms, weights: Floats) -> Floats:
        """[rank, extra]: a bound on what the terms from that extra on can add to a split."""
        shoe, size, depletion, *_ = self.deal
        gone = depletion * np.arange(2, MAX_EXTRAS + 2)
        # The chance that the next card is a pair card, after each number of extras.
        paired = np.maximum(shoe[:, None] - gone, 0) / np.maximum(size - gone, 1)
        so_far = np.cumprod(paired, axis=1)
        before = np.column_stack([np.ones(RANKS), so_far[:, :-1]])
        times = np.abs(weights).sum(axis=1)
        each = terms.most_at_stake * (times[:, 0] * (before - so_far) + times[:, 1] * so_far)
        return np.cumsum(each[:, ::-1], axis=1)[:, ::-1]


def _numbers(phases: range) -> Numbers:
    return np.arange(phases.start, phases.stop, dtype=np.uint16)
