"""The table once the dealer's start shows: the engine's stages, for one start in one shoe."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from upcard.engine import play as kernels
from upcard.engine.dealer import Deal, Outcomes
from upcard.engine.draws import graph
from upcard.engine.hands import RANKS, Floats, Hands, Numbers
from upcard.engine.openings import Openings, deal_hands, find_bars, find_openings, take_actions
from upcard.engine.play import ACTIONS, BEST, DOUBLE, HIT, STAND, TIE, Play, Policy
from upcard.engine.splits import TERMS, Space, split_terms, weights_by_rank
from upcard.game.cards import ACE, TEN
from upcard.game.chart_rows import Layout
from upcard.game.dealer import Start
from upcard.game.game import Arrays, Game, Terms

#: The rank that would make a natural of each start.
_NATURAL_RANKS: dict[Start, int] = {(ACE,): TEN - 1, (TEN,): ACE - 1}
_NO_BARS = np.full(RANKS, -np.inf)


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
        self._dealer = Outcomes.of(graph(game.dealer, start, game.busts))
        chances, held = np.zeros(len(hands.opening)), np.empty(len(hands.key), np.uint16)
        #: The hands that the shoe can deal.
        self.held = held[: deal_hands(hands, self.deal, chances, held) if self.chance else 0]
        #: The chance of each two-card hand, together with that of the table.
        self.opening_chances = self.chance * chances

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
        held = self.held if pair == RANKS else self.held[self.hands.counts[self.held, pair] > 0]
        by_class = _by_class(terms, chart)
        kernels.value_hands(*self._stage(terms), held, _numbers(phases), pair, by_class, play)
        return play

    def pay_naturals(self, terms: Terms, play: Play) -> None:
        """Change a play into that of terms which differ from its own in the natural alone."""
        dealt, phase = self.hands.opening[self.opening_chances > 0], terms.phases.unsplit[-1:]
        by_class = _by_class(terms, None)
        kernels.value_hands(*self._stage(terms), dealt, _numbers(phase), RANKS, by_class, play)

    def openings(self, terms: Terms, play: Play) -> Openings:
        """The two-card hands of a play, without splitting."""
        count = len(self.hands.opening)
        found = Openings(np.empty((1, count, ACTIONS)), np.empty(count), np.empty(count))
        find_openings(self.hands, terms.arrays, play, found)
        return found

    def take_actions(
        self, terms: Terms, found: Openings, split_terms: Floats, chart: Policy | None = None
    ) -> tuple[Policy, Floats]:
        """What each two-card hand does, and what that is worth. Adds the splits to `found`."""
        splits = np.einsum("rhke,rhke->r", weights_by_rank(terms.most_hands), split_terms)
        actions, taken = np.empty(len(found.p_over), np.uint8), np.empty(len(found.p_over))
        take_actions(
            self.hands, terms.arrays, found, splits, _by_class(terms, chart), actions, taken
        )
        return actions, taken

    def dealt_values(self, terms: Terms, chart: Policy | None, play: Play | None = None) -> Floats:
        """What each two-card hand is worth. Only splits that may be taken are worked out whole."""
        play = play or self.play(terms, terms.phases.unsplit, chart)
        found, bars = self.openings(terms, play), np.full(RANKS, np.inf)
        find_bars(self.hands, terms.arrays, found, _by_class(terms, chart), bars)
        policy = self.split_policy(terms, play, chart)
        splits = self.split_terms(terms, policy, terms.most_hands, bars)
        return self.take_actions(terms, found, splits, chart)[1]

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
        # Hands with other stakes come only from splits.
        low, high = self.hands.opening_ranks
        weights[1:first] *= self.opening_chances[low == high].sum() / self.chance
        drawing = np.zeros_like(play.policy)
        drawing[:first] = play.values[:first, :, HIT] > play.values[:first, :, STAND] + TIE
        self.reach(terms, drawing, weights)
        if layout.has_doubled_rows:
            self.reach(terms, play.policy * (play.policy == DOUBLE), weights)
        for rows, total in zip((layout.total_row, layout.leading_row), sums, strict=True):
            kernels.sum_cells(self.hands, self.held, rows, play, weights, total)

    def clear(self) -> None:
        """Let go of the dealer's stage, which is most of a table's memory."""
        del self._dealer

    def split_policy(self, terms: Terms, unsplit: Play, chart: Policy | None = None) -> Policy:
        """[rank, phase, hand]: what split hands do. One rank stands for all where they agree.

        That is what the chart says, or else what is worth most to their guides.
        """
        if chart is not None:
            return chart.take(self.hands.hand_class, axis=1)[None]
        if terms.guides_itself:
            plays = (self.play(terms, terms.phases.split, pair=rank) for rank in range(RANKS))
            return np.array([play.policy for play in plays])
        policy = np.zeros((1, len(terms.phases), len(self.hands.key)), np.uint8)
        phases = _numbers(terms.phases.split)
        kernels.guide(self.hands, terms.arrays, phases, unsplit.values, policy[0])
        return policy

    def split_terms(
        self, terms: Terms, policy: Policy, most_hands: tuple[int, ...], bars: Floats = _NO_BARS
    ) -> Floats:
        """[rank, *TERMS]: the terms that splits to this many hands need, by rank.

        A split that is sure to be worth less than its bar is left off.
        """
        result, weights = np.zeros((RANKS, *TERMS)), weights_by_rank(most_hands)
        space = _space(threading.get_ident(), len(self.hands.key), len(terms.phases))
        split_terms(*self._stage(terms), space, policy, weights, bars, result)
        return result

    def _stage(self, terms: Terms) -> tuple[Hands, Arrays, Deal, Outcomes]:
        return self.hands, terms.arrays, self.deal, self._dealer


@lru_cache(maxsize=64)
def _space(_thread: int, hands: int, phases: int) -> Space:
    return Space.of(hands, phases)


def _by_class(terms: Terms, chart: Policy | None) -> Policy:
    return _best_play(terms.arrays.legal.shape) if chart is None else chart


@cache
def _best_play(shape: tuple[int, ...]) -> Policy:
    return np.full(shape, BEST, np.uint8)


@cache
def _numbers(phases: range) -> Numbers:
    return np.arange(phases.start, phases.stop, dtype=np.uint16)
