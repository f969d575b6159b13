"""A position: what shows of the dealer's hand, and the shoe. The engine's stages work on one."""

import threading
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.engine import cells
from upcard.engine import play as kernels
from upcard.engine.cells import Placing, SplitPair, Trail
from upcard.engine.dealer import NO_POOL, Deal, Outcomes
from upcard.engine.draws import graph
from upcard.engine.hands import CARD_KEYS, RANKS, Floats, Hands, Numbers
from upcard.engine.openings import (
    Openings,
    deal_hands,
    find_openings,
    find_values_to_beat,
    take_actions,
)
from upcard.engine.play import ACTIONS, BEST, DOUBLE, HIT, STAND, TIE, ZAP, Play, Policy
from upcard.engine.splits import TERMS, Space, split_terms, weights_by_rank
from upcard.game.cards import ACE, TEN
from upcard.game.chart_rows import Layout
from upcard.game.dealer import Upcards
from upcard.game.game import Arrays, Game, HandRules
from upcard.game.holes import Likelihood

#: The rank that would make a natural of each upcard, or of a hidden ace.
_NATURAL_RANKS: dict[Upcards, int] = {(ACE,): TEN - 1, (TEN,): ACE - 1, (): TEN - 1}
_NOTHING_TO_BEAT = np.full(RANKS, -np.inf)


class Position:
    """Games with one shoe, dealer and `busts` can share it, and so share the dealer's stage.

    `seen` are other cards that are known to be out of the shoe. `hole` is what is seen of the hole
    card: values are given that, and the chances of hands count it in.
    """

    def __init__(
        self,
        game: Game,
        hands: Hands,
        upcards: Upcards,
        seen: Sequence[int] = (),
        hole: Likelihood = (),
    ) -> None:
        self.hands, self.upcards, self.seen, self.hole = hands, upcards, seen, hole
        self._game = game
        self._redealt: dict[int, Position] = {}
        depletion, shoe = float(not game.is_infinite), list(map(float, game.shoe))
        #: The chance of the upcards and the cards seen, in any order within each.
        self.chance = float(len({*upcards} or {0}) * len({*seen} or {0}))
        for card in (*upcards, *seen):
            self.chance *= max(shoe[card - 1], 0) / sum(shoe)
            shoe[card - 1] -= depletion
        natural_rank = _NATURAL_RANKS.get(upcards, RANKS)
        shows_natural = float(game.dealer.outcome(upcards) == "natural")
        cards = np.array(shoe), sum(shoe), depletion
        self.deal = Deal(*cards, natural_rank, shows_natural, not upcards, np.array(hole, float))
        self._dealer = Outcomes.of(graph(game.dealer, upcards, hole, game.busts))
        chances, held = np.zeros(len(hands.opening)), np.empty(len(hands.key), np.uint16)
        #: The hands that the shoe can deal.
        self.held = held[: deal_hands(hands, self.deal, chances, held) if self.chance else 0]
        #: How many times likelier each two-card hand is for what is known of the first card.
        self.given_first: Floats | float = 1.0
        if game.first and not seen:
            is_first = hands.counts[hands.opening, game.first - 1] / 2
            self.given_first = is_first * sum(game.shoe) / game.shoe[game.first - 1]
        #: The chance of each two-card hand, together with that of the position.
        self.opening_chances = self.chance * self.given_first * chances
        #: By hand, and by the rank of a pair: the chance of what is seen of the hole card.
        self.hole_chances, self._pair_chances = np.ones(1), np.ones(1)
        if hole:
            self.hole_chances = self._hole_chances(hands.counts)
            self._pair_chances = np.maximum(self._hole_chances(2 * np.eye(RANKS)), NO_POOL)
            self.held = self.held[self.hole_chances[self.held] > 0]
            self.opening_chances *= self.hole_chances[hands.opening]

    def _hole_chances(self, gone: NDArray[Any]) -> Floats:
        left = self.deal.shoe - self.deal.depletion * gone
        return np.asarray(np.maximum(left @ self.deal.hole, 0) / np.maximum(left.sum(axis=1), 1))

    def play(
        self, rules: HandRules, phases: range, chart: Policy | None = None, pair: int | None = None
    ) -> Play:
        """Every hand's values in these phases, played best, or by a policy for each class.

        Given the rank of a `pair`, only the hands split from it are played, with the other gone.
        A chart's zaps are left to `value_zaps`.
        """
        play, held, gone = Play.of(len(self.hands.key), phases.stop), self.held, 0
        if pair is not None:
            held, gone = held[self.hands.counts[held, pair] > 0], CARD_KEYS[pair]
        by_class = _by_class(rules, chart)
        kernels.value_hands(*self._stage(rules), held, _numbers(phases), gone, by_class, play)
        if rules.has_zap and chart is None and phases.start == 0:
            self.value_zaps(rules, play, None)
        return play

    def redealt(self, wanted: NDArray[np.bool_]) -> Iterator[tuple[int, "Position"]]:
        """For some two-card hands: each one's place, and the position once it is thrown in.

        The chances there count in that of the old hand.
        """
        for place in np.flatnonzero(wanted & (self.opening_chances > 0)).tolist():
            if place not in self._redealt:
                old = (self.hands.opening_ranks[:, place] + 1).tolist()
                new = Position(self._game, self.hands, self.upcards, old, self.hole)
                given = self.hands.share[self.hands.opening] * self.given_first
                new.chance *= given[place]
                new.opening_chances *= given[place]
                self._redealt[place] = new
            yield place, self._redealt[place]

    def value_zaps(
        self,
        rules: HandRules,
        play: Play,
        new_chart: Policy | None,
        wanted: NDArray[np.bool_] | bool = True,
    ) -> None:
        """Fill in the mean value of the new hand, played best or by a policy for `after_zap`."""
        may_zap = rules.may_zap[self.hands.hand_class[self.hands.opening]]
        for place, new in self.redealt(may_zap & wanted):
            values = new.dealt_values(rules.after_zap, new_chart)
            mean = np.average(values, weights=new.opening_chances)
            play.values[0, self.hands.opening[place], ZAP] = mean

    def with_policy_classes(self, places: Numbers) -> "Position":
        """The same, with the dealer's stage shared, for a chart whose hands have these places."""
        other = copy(self)
        other.hands = self.hands._replace(policy_class=places)
        return other

    def stand_on_openings(self, rules: HandRules) -> Play:
        """A play that is right only for standing on two cards."""
        phases, dealt = rules.phases.unsplit, self.hands.opening[self.opening_chances > 0]
        play, by_class = Play.of(len(self.hands.key), phases.stop), _by_class(rules, None)
        kernels.value_hands(*self._stage(rules), dealt, _numbers(phases), 0, by_class, play)
        return play

    def pay_naturals(self, rules: HandRules, play: Play) -> None:
        """Change a play into that of rules which differ from its own in the natural alone."""
        dealt, phase = self.hands.opening[self.opening_chances > 0], rules.phases.unsplit[-1:]
        by_class = _by_class(rules, None)
        kernels.value_hands(*self._stage(rules), dealt, _numbers(phase), 0, by_class, play)

    def openings(self, rules: HandRules, play: Play) -> Openings:
        """The two-card hands of a play, without splitting."""
        count = len(self.hands.opening)
        found = Openings(np.empty((1, count, ACTIONS)), np.empty(count), np.empty(count))
        find_openings(self.hands, rules.arrays, play, found)
        return found

    def take_actions(
        self, rules: HandRules, found: Openings, split_terms: Floats, chart: Policy | None = None
    ) -> tuple[Policy, Floats]:
        """What each two-card hand does, and what that is worth. Adds the splits to `found`."""
        splits = (weights_by_rank(rules.most_hands) * split_terms).reshape(RANKS, -1).sum(axis=1)
        actions, taken = np.empty(len(found.p_over), np.uint8), np.empty(len(found.p_over))
        take_actions(
            self.hands, rules.arrays, found, splits, _by_class(rules, chart), actions, taken
        )
        return actions, taken

    def dealt_values(
        self, rules: HandRules, chart: Policy | None, play: Play | None = None
    ) -> Floats:
        """What each two-card hand is worth. Only splits that may be taken are worked out whole."""
        play = play or self.play(rules, rules.phases.unsplit, chart)
        found, to_beat = self.openings(rules, play), np.full(RANKS, np.inf)
        find_values_to_beat(self.hands, rules.arrays, found, _by_class(rules, chart), to_beat)
        policy = self.split_policy(rules, play, chart)
        splits = self.split_terms(rules, policy, rules.most_hands, to_beat)
        return self.take_actions(rules, found, splits, chart)[1]

    def reach(self, rules: HandRules, policy: Policy, chances: Floats) -> None:
        """Spread `chances[phase, hand]` over the unsplit hands that a policy draws to."""
        if self.hole:
            chances /= np.maximum(self.hole_chances, NO_POOL)
        kernels.reach(self.hands, rules.arrays, self.deal, policy, chances)
        if self.hole:
            chances *= self.hole_chances

    def sum_cells(self, rules: HandRules, layout: Layout, play: Play, sums: Floats) -> None:
        """Add to `sums[0, row]` all hands of a total, and to `sums[1, row]` those that lead it.

        An undoubled hand weighs as often as the better of hitting and standing comes to it, and a
        doubled one as often as best play does.
        """
        first = len(rules.phases.first)
        weights = np.zeros(play.policy.shape)
        weights[:first, self.hands.opening] = self.opening_chances
        # Hands with other stakes come only from splits.
        low, high = self.hands.opening_ranks
        weights[1:first] *= self.opening_chances[low == high].sum() / self.chance
        drawing = np.zeros_like(play.policy)
        standing = np.fmax(play.values[:first, :, STAND], -np.inf)
        drawing[:first] = play.values[:first, :, HIT] > standing + TIE
        self.reach(rules, drawing, weights)
        if layout.has_doubled_rows:
            doubling = play.policy.copy()
            doubling[:first][doubling[:first] != DOUBLE] = STAND
            self.reach(rules, doubling, weights)
        for rows, total in zip((layout.total_row, layout.leading_row), sums, strict=True):
            kernels.sum_cells(self.hands, self.held, rows, play, weights, total)

    def weigh(
        self, placing: Placing, play: Play, held: Numbers, chances: Floats, sums: Floats
    ) -> None:
        """Add some unsplit hands to the sums of their cells, by `chances[phase, hand]`."""
        cells.weigh_hands(self.hands, placing, play, held, chances, sums)

    def weigh_split(
        self, rules: HandRules, placing: Placing, split: SplitPair, chart: Policy, sums: Floats
    ) -> None:
        """Add the hands of a split that is played by a chart to the sums of their cells."""
        space = _trail(threading.get_ident(), len(self.hands.key), len(rules.phases))
        if self.hole:
            split = split._replace(weights=split.weights / self._pair_chances[split.rank])
        cells.weigh_split(*self._stage(rules), placing, split, chart, space, sums)

    def clear(self) -> None:
        """Let go of the dealer's stage, which is most of a position's memory."""
        del self._dealer, self._redealt

    def split_policy(self, rules: HandRules, unsplit: Play, chart: Policy | None = None) -> Policy:
        """[rank, phase, hand]: what split hands do. One rank stands for all where they agree.

        That is what the chart says, or else what is best by their own actions and payoffs.
        """
        if chart is not None:
            return chart.take(self.hands.policy_class, axis=1)[None]
        if rules.splits_see_pair:
            plays = (self.play(rules, rules.phases.split, pair=rank) for rank in range(RANKS))
            return np.array([play.policy for play in plays])
        if not rules.splits_go_on_as_unsplit:
            return self.play(rules, rules.phases.split).policy[None]
        policy = np.zeros((1, len(rules.phases), len(self.hands.key)), np.uint8)
        for kind in map(_numbers, rules.kinds_with_choices):
            kernels.choose_as_unsplit(self.hands, rules.arrays, kind, unsplit.values, policy[0])
        return policy

    def split_terms(
        self,
        rules: HandRules,
        policy: Policy,
        most_hands: tuple[int, ...],
        to_beat: Floats = _NOTHING_TO_BEAT,
    ) -> Floats:
        """[rank, *TERMS]: the terms that splits to this many hands need, by rank.

        A split that is sure to be worth less than `to_beat[rank]` is left off.
        """
        result, weights = np.zeros((RANKS, *TERMS)), weights_by_rank(most_hands)
        space = _space(threading.get_ident(), len(self.hands.key), len(rules.phases))
        to_beat = to_beat * self._pair_chances if self.hole else to_beat
        split_terms(*self._stage(rules), space, policy, weights, to_beat, result)
        return result / self._pair_chances.reshape(-1, 1, 1, 1) if self.hole else result

    def _stage(self, rules: HandRules) -> tuple[Hands, Arrays, Deal, Outcomes]:
        return self.hands, rules.arrays, self.deal, self._dealer


@lru_cache(maxsize=64)
def _space(_thread: int, hands: int, phases: int) -> Space:
    return Space.of(hands, phases)


@lru_cache(maxsize=16)
def _trail(_thread: int, hands: int, phases: int) -> Trail:
    return Trail.of(hands, phases)


def _by_class(rules: HandRules, chart: Policy | None) -> Policy:
    return _best_play(rules.arrays.legal.shape) if chart is None else chart


@cache
def _best_play(shape: tuple[int, ...]) -> Policy:
    return np.full(shape, BEST, np.uint8)


@cache
def _numbers(phases: range) -> Numbers:
    return np.arange(phases.start, phases.stop, dtype=np.uint16)
