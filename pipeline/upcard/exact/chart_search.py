"""Finding one column of the best chart. Columns do not affect each other.

A column starts from what best play does on average. Then every cell takes the code that is best
for the hands that this chart brings to it, split hands included, until no cell changes. Games that
share the dealer's stage share every sum that they agree on.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from upcard.engine.cells import FIELDS, GROUPS, SplitPair, choose_codes
from upcard.engine.hands import RANKS, Floats, hands_in
from upcard.engine.play import SPLIT, STAND, TRACE, Play, Policy
from upcard.engine.splits import MOST_HANDS, split_weights
from upcard.exact.column_rows import CODE_NAMES, ColumnRows, placing_of
from upcard.exact.rounds import policy_of, positions_of
from upcard.exact.switching import HandsPlayed, hands_played
from upcard.game.charts import ACTIONS, CODES
from upcard.game.dealer import Heading
from upcard.game.game import Game, HandRules

Kept = TypeVar("Kept")

#: By a code's number. A dealt pair is given no code whose first choice it lacks.
_FIRST_ACTIONS = np.array([ACTIONS.index(first) for first, *_ in CODES.values()], np.uint8)
#: [most hands, *TERMS]
_TERM_WEIGHTS = np.array([*map(split_weights, range(MOST_HANDS + 1))], np.float64)
#: The ranks of each of `Phases.split_kinds`.
_KIND_RANKS = range(1, RANKS), range(1)


class BestColumn(NamedTuple):
    """A column of a game's chart. All is by row of the layout."""

    #: The number of each code, and whether the chart must show its row.
    codes: bytes
    is_needed: bytes
    #: What decided them: the sums of `engine.cells`, and those for splitting, or NaN.
    sums: Floats
    splits: Floats
    #: What the column adds to the value of a round.
    share: float
    #: Where there is a zap: the sums of the hands that have it.
    zaps: Floats | None = None


class _Deals:
    """The hands that a column's rounds start with, which are the same whatever the chart."""

    def __init__(self, game: Game, heading: Heading, played: Sequence[HandsPlayed]) -> None:
        self._alone, rules = positions_of(game, heading), game.hand_rules[heading]
        self._played = played or [
            each for alone in self._alone for each in hands_played(game, rules, alone)
        ]
        #: Each position, and the chance of playing each two-card hand there.
        self.chances = [(position, kept + switched) for position, kept, switched in self._played]
        self.layout, self.hands = game.layout, hands_in(game.hands, game.shoe, game.is_infinite)
        classes = self.hands.hand_class[self.hands.opening]
        #: By two-card hand: its phase and its row, and whether it is a pair or a natural.
        self.phase = rules.first_phase[classes]
        self.row = self.layout.first_row[self.phase, classes]
        self.is_pair, self.is_natural = game.hands.pair[classes] > 0, self.phase > 0
        #: The rows of pairs follow each other.
        self.pair_rows = slice(self.row[self.is_pair].min(), self.row[self.is_pair].max() + 1)

    def no_sums(self) -> Floats:
        return np.zeros((len(self.layout.rows), GROUPS, FIELDS))

    def unplayed_share(self, rules: HandRules) -> float:
        """What no chart changes: the rounds that the peek ends, and each ace with a ten."""
        opening, share = self.hands.opening, 0.0
        on_peek = rules.arrays.on_natural[:, self.hands.hand_class[opening]] * rules.peeks
        for position in self._alone:
            p_natural = position.stand_on_openings(rules).natural[opening]
            share += position.opening_chances @ (
                p_natural * on_peek[self.phase, range(len(opening))]
            )
        for position, kept, switched in self._played:
            play = position.stand_on_openings(rules)
            # A swap makes no natural.
            for phase, chances in ((rules.phases.unsplit[-1], kept), (0, switched)):
                values = play.values[phase, opening, STAND] - play.natural[opening] * on_peek[phase]
                share += _dot(chances * self.is_natural, values)
        return share


class _Unsplit:
    """The hands that are not split, played by some codes for the totals, or else played best."""

    def __init__(self, deals: _Deals, rules: HandRules, codes: bytes | None) -> None:
        self._deals, self._rules, self._codes = deals, rules, codes
        self._placing = placing_of(rules, deals.layout)
        chart = None if codes is None else policy_of(codes, rules, deals.layout)
        self._plays = [each.play(rules, rules.phases.unsplit, chart) for each, _ in deals.chances]
        self._sums: dict[bytes, Floats] = {}
        #: What hands other than pairs and naturals win in the rounds that the peek does not end.
        self.share, sums = 0.0, deals.no_sums()
        is_plain = ~(deals.is_pair | deals.is_natural)
        plain, pairs = deals.hands.opening[is_plain], deals.hands.opening[deals.is_pair]
        for (position, chances), play in zip(deals.chances, self._plays, strict=True):
            values = (
                play.values[0, plain, play.policy[0, plain]] + play.natural[plain] * rules.peeks
            )
            self.share += _dot(chances[is_plain], values)
            held = pairs[position.opening_chances[deals.is_pair] > 0]
            position.weigh(self._placing, play, held, self._dealt(chances, play)[:1], sums)
        self.pair_sums = sums[deals.pair_rows]

    def sums(self, pair_actions: Policy) -> Floats:
        """The sums of every cell, given what each pair does."""
        if (key := pair_actions.tobytes()) not in self._sums:
            self._sums[key] = sums = self._deals.no_sums()
            for (position, chances), play in zip(self._deals.chances, self._plays, strict=True):
                play.policy[0, self._deals.hands.opening[self._deals.is_pair]] = pair_actions
                position.reach(self._rules, play.policy, reached := self._dealt(chances, play))
                position.weigh(self._placing, play, position.held, reached[:-1], sums)
        return self._sums[key]

    def _dealt(self, chances: Floats, play: Play) -> Floats:
        dealt = np.zeros(play.policy.shape)
        dealt[self._deals.phase, self._deals.hands.opening] = chances
        return dealt


class _Splits:
    """The splits of aces, or of all other pairs, whose hands are played by one policy."""

    def __init__(
        self, deals: _Deals, rules: HandRules, kind: int, chart: Policy, most_hands: int
    ) -> None:
        self._deals, self._rules, self._chart = deals, rules, chart
        self._phases = np.array(rules.phases.split_kinds[kind], np.uint16)
        self.has_choices = rules.phases.split_kinds[kind] in rules.kinds_with_choices
        self._sums: dict[tuple[int, int], Floats] = {}
        limits = tuple(most_hands if rank in _KIND_RANKS[kind] else 0 for rank in range(RANKS))
        rank = deals.hands.opening_ranks[0]
        pairs = np.flatnonzero(deals.is_pair & np.isin(rank, _KIND_RANKS[kind]))
        policy = chart.take(deals.hands.hand_class, axis=1)[None]
        #: [most hands, row]: the sum for splitting. NaN for other rows, and where none is allowed.
        self.values = np.full((MOST_HANDS + 1, len(deals.layout.rows)), np.nan)
        self.values[2:, deals.row[pairs]] = 0.0
        for position, chances in deals.chances:
            terms = position.split_terms(rules, policy, limits)[rank[pairs]]
            weights = chances[pairs] + TRACE * (position.opening_chances[pairs] > 0)
            values = np.einsum("mhke,phke,p->pm", _TERM_WEIGHTS, terms, weights)
            np.add.at(self.values.T, deals.row[pairs], values)

    def sums(self, rank: int, most_hands: int) -> Floats:
        """What the hands add to the sums of every cell, if each pair of this rank is split."""
        if (rank, most_hands) not in self._sums:
            deals, placing = self._deals, placing_of(self._rules, self._deals.layout)
            self._sums[rank, most_hands] = sums = deals.no_sums()
            is_pair = deals.is_pair & (deals.hands.opening_ranks[0] == rank)
            for position, chances in deals.chances:
                if chance := chances[is_pair].sum():
                    split = SplitPair(rank, self._phases, chance * _TERM_WEIGHTS[most_hands])
                    position.weigh_split(self._rules, placing, split, self._chart, sums)
        return self._sums[rank, most_hands]


class ColumnSearch:
    """One column, for games with one dealer's stage and one layout.

    `played` are the hands to play, where they are not those that the deal and any switch leave.
    """

    def __init__(
        self, games: Sequence[Game], heading: Heading, played: Sequence[HandsPlayed] = ()
    ) -> None:
        self._deals = _Deals(games[0], heading, played)
        limits = np.max([*{game.hand_rules[heading].most_hands for game in games}], axis=0)
        #: For each of `Phases.split_kinds`.
        self._most_hands = [int(limits[ranks].max()) for ranks in _KIND_RANKS]
        self._kept: dict[tuple[object, ...], Any] = {}

    def best(self, rules: HandRules) -> BestColumn:
        return self._once(("best", rules.keys.whole), self._with_natural, rules)

    def _once(self, key: tuple[object, ...], make: Callable[..., Kept], *given: object) -> Kept:
        """What `make` gives. Rules that agree on the `key` would all be given the same."""
        if key not in self._kept:
            self._kept[key] = make(*given)
        return self._kept[key]  # type: ignore[no-any-return]

    def _with_natural(self, rules: HandRules) -> BestColumn:
        unsplit, natural, split, _ = rules.keys
        column = self._once(("settled", unsplit, split, rules.most_hands), self._settled, rules)
        unplayed = self._once(("unplayed", natural), self._deals.unplayed_share, rules)
        return column._replace(share=column.share + unplayed)

    def _settled(self, rules: HandRules) -> BestColumn:
        """Change cells until none would. Should that go in circles, change one at a time."""
        codes = self._once(("guess", *_unsplit_key(rules)), self._first_guess, rules)
        tried: Counter[bytes] = Counter()
        while True:
            column, better = self._step(rules, codes)
            tried[codes] += 1
            if better == codes or tried[codes] > 2:
                return column
            if max(tried.values()) > 1:
                row = next(row for row, code in enumerate(better) if code != codes[row])
                better = better[: row + 1] + codes[row + 1 :]
            codes = better

    def _first_guess(self, rules: HandRules) -> bytes:
        no_pairs = np.full(self._deals.is_pair.sum(), SPLIT, np.uint8)
        return self._totals(rules, _Unsplit(self._deals, rules, None).sums(no_pairs))

    def _step(self, rules: HandRules, totals: bytes) -> tuple[BestColumn, bytes]:
        """The best column that has these codes for the totals, and the codes that it calls for."""
        deals, key = self._deals, _unsplit_key(rules)
        unsplit = self._once(("unsplit", *key, totals), _Unsplit, deals, rules, totals)
        others, aces = (self._splits(rules, kind, totals) for kind in range(2))
        most_aces, most_hands, *_ = rules.most_hands
        splits = np.fmax(aces.values[most_aces], others.values[most_hands])
        pairs = np.empty(len(unsplit.pair_sums), np.uint8)
        share = unsplit.share + choose_codes(unsplit.pair_sums, splits[deals.pair_rows], pairs)
        codes = totals[: deals.pair_rows.start] + pairs.tobytes() + totals[deals.pair_rows.stop :]
        codes, is_needed, actions, split_shares = self._once(
            ("pairs", *key, codes), self._with_pairs, rules, codes
        )

        def weigh() -> tuple[Floats, bytes]:
            sums = unsplit.sums(actions).copy()
            for rank, split_share in split_shares.items():
                if (split := others if rank else aces).has_choices:
                    sums += split_share * split.sums(rank, rules.most_hands[rank])
            return sums, self._totals(rules, sums)

        weighed = unsplit, codes, others, most_hands, aces.has_choices and (aces, most_aces)
        sums, better = self._once(weighed, weigh)
        return BestColumn(codes, is_needed, sums, splits, share), better

    def _splits(self, rules: HandRules, kind: int, totals: bytes) -> _Splits:
        def by_policy() -> _Splits:
            chart = policy_of(totals, rules, self._deals.layout)
            taken = chart[rules.phases.split_kinds[kind]].tobytes()
            given = self._deals, rules, kind, chart, self._most_hands[kind]
            return self._once(("policy", kind, rules.keys.split[kind], taken), _Splits, *given)

        return self._once(("splits", kind, rules.keys.split[kind], totals), by_policy)

    def _with_pairs(
        self, rules: HandRules, codes: bytes
    ) -> tuple[bytes, bytes, Policy, dict[int, float]]:
        """Whole codes; the rows needed; each pair's action; and by rank, the share that splits."""
        deals, rows = self._deals, self._rows(rules)
        whole, pairs = rows.filled(codes), deals.hands.opening[deals.is_pair]
        actions = _FIRST_ACTIONS[np.frombuffer(whole, np.uint8)[deals.row[deals.is_pair]]]
        ranks = deals.hands.opening_ranks[0, deals.is_pair]
        shares = np.bincount(ranks, deals.hands.share[pairs] * (actions == SPLIT)).tolist()
        split = {rank: share for rank, share in enumerate(shares) if share}
        return whole, rows.needed(whole), actions, split

    def _totals(self, rules: HandRules, sums: Floats) -> bytes:
        """The codes that some sums call for, with one that stands in for those of the pairs."""
        codes = np.empty(len(sums), np.uint8)
        choose_codes(sums, np.full(len(sums), np.nan), codes)
        codes[self._deals.pair_rows] = CODE_NAMES.index("S")
        key = "filled", *_unsplit_key(rules), codes.tobytes()
        return self._once(key, self._rows(rules).filled, codes.tobytes())

    def _rows(self, rules: HandRules) -> ColumnRows:
        layout = self._deals.layout
        return self._once(("rows", *_unsplit_key(rules)), ColumnRows, rules, layout)


def _unsplit_key(rules: HandRules) -> tuple[object, ...]:
    """Rules that agree on this have the same `_Unsplit`. Free hands go by those of a split."""
    return rules.keys.unsplit, len(rules.phases.first) > 1 and rules.keys.split[0]


def _dot(chances: Floats, values: Floats) -> float:
    """A hand that is never dealt may have no value."""
    return float(chances[chances > 0] @ values[chances > 0])
