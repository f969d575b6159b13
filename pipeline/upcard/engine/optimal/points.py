"""The points of a split: all that matters of how far it has come, but for the cards gone.

A point is the hand in play, the hands that wait and the splits left. Points whose moves are the
same are one point, so a game has no more of them than its rules tell apart.

A hand is counted as bust from its first card, and its moves add what they change about that. So
the last hand's bust is worth nothing more, and the sets of cards that only it can make, which are
most of them, need no state.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine.hands import RANKS, Floats, Hands, Numbers
from upcard.engine.play import DOUBLE, HIT, SPLIT
from upcard.game.dealer import NATURAL
from upcard.game.game import SPLIT_OFF, Arrays
from upcard.game.hands import BUSTED, EMPTY
from upcard.support.kernel_arguments import by_reference

Places = NDArray[np.uint32]

#: The point at which every hand is finished, and the payment that is nothing.
OVER = NOTHING = 0

#: By rank: the point that a card leads to, and the share of the rank that leads there.
Draw = tuple[tuple[int, float], ...]
#: A card that does not bust: its rank, the hand that it makes, and the share of the rank that does.
_Card = tuple[int, int, float]


class Move(NamedTuple):
    """It is worth its payment, the point that follows with the same cards gone, and its draws."""

    payment: int = NOTHING
    then: int = OVER
    #: There are two where suits matter.
    draws: tuple[Draw, ...] = ()


@by_reference
class Points(NamedTuple):
    """A point comes after all that it leads to, so the split starts at the last."""

    #: A point's moves run from its `first_move` to that of the next point; a move's draws likewise.
    first_move: Places
    first_draw: Places
    #: [move]
    payment: Numbers
    then: Numbers
    #: [draw, rank]
    drawn: Numbers
    share: Floats
    #: [payment, the dealer's outcome]
    payments: Floats
    #: [2, point]: the least and the most that it can be worth.
    limits: Floats

    @property
    def number(self) -> int:
        return len(self.first_move) - 1


class _Turn(NamedTuple):
    """The hands that wait for their second card, and how many more may be split off."""

    waiting: int
    splits: int


def points_of(hands: Hands, game: Arrays, phase: int, rank: int, most_hands: int) -> Points:
    """Those of a pair that is split in this phase."""
    return _Finder(hands, game, phase, rank).points(most_hands)


class _Finder:
    def __init__(self, hands: Hands, game: Arrays, phase: int, rank: int) -> None:
        self._hands, self._game, self._phase = hands, game, phase
        self._numbers: dict[tuple[Move, ...], int] = {(Move(),): OVER}
        self._payoff = game.payoff.copy()
        self._payoff[..., NATURAL] = game.on_natural
        self._payments = {(0.0,) * game.payoff.shape[-1]: NOTHING}
        self._known: dict[tuple[_Turn, int, int], int] = {}
        places = np.flatnonzero(hands.counts[hands.opening, rank])
        openings = hands.opening[places]
        seconds = hands.opening_ranks[:, places].sum(axis=0) - rank
        self._seconds = [*zip(seconds.tolist(), openings, hands.share[openings], strict=True)]
        self._pair = hands.hand_class[openings[seconds == rank][0]]
        self._split_off = int(game.next_phase[phase, self._pair, SPLIT_OFF])

    def points(self, most_hands: int) -> Points:
        self._split(_Turn(0, most_hands - 1), self._phase)
        moves = [move for point in self._numbers for move in point]
        draws = np.array([draw for move in moves for draw in move.draws])
        payments = np.array([*self._payments])
        return Points(
            first_move=np.cumsum([0, *map(len, self._numbers)]).astype(np.uint32),
            first_draw=np.cumsum([0, *(len(move.draws) for move in moves)]).astype(np.uint32),
            payment=np.array([move.payment for move in moves], np.uint16),
            then=np.array([move.then for move in moves], np.uint16),
            drawn=draws[..., 0].astype(np.uint16),
            share=draws[..., 1].copy(),
            payments=payments,
            limits=self._limits(payments),
        )

    def _split(self, turn: _Turn, phase: int) -> int:
        first = int(self._game.next_phase[phase, self._pair, SPLIT])
        return self._one_card(_Turn(turn.waiting + 1, turn.splits - 1), first)

    def _one_card(self, turn: _Turn, phase: int) -> int:
        if (key := (turn, phase, EMPTY)) not in self._known:
            bust = self._payment(self._payoff[phase, BUSTED])
            move = Move(bust, draws=self._draws(turn, phase, self._seconds))
            self._known[key] = self._number(move)
        return self._known[key]

    def _held(self, turn: _Turn, phase: int, hand: int) -> int:
        """The point of a hand, which stands for all of its class."""
        if (key := (turn, phase, int(self._hands.hand_class[hand]))) not in self._known:
            self._known[key] = self._number(*self._moves(turn, phase, hand))
        return self._known[key]

    def _moves(self, turn: _Turn, phase: int, hand: int) -> Iterator[Move]:
        hands, bust = self._hands, self._payoff[phase, BUSTED]
        hand_class, part = hands.hand_class[hand], slice(*hands.first_draw[hand : hand + 2])
        by_draw = hands.draw_rank, hands.drawn, hands.draw_share
        cards = [*zip(*(each[part].tolist() for each in by_draw), strict=True)]
        for action, after in enumerate(self._game.next_phase[phase, hand_class].tolist()):
            if not self._game.legal[phase, hand_class] >> action & 1:
                continue
            if action in (HIT, DOUBLE):
                raised = self._payment(self._payoff[after, BUSTED] - bust)
                yield Move(raised, draws=self._draws(turn, after, cards))
            elif action != SPLIT:
                yield Move(self._payment(self._payoff[after, hand_class] - bust), self._next(turn))
            elif turn.splits:
                yield Move(self._payment(-bust), self._split(turn, phase))

    def _next(self, turn: _Turn) -> int:
        """The point after a finished hand."""
        if not turn.waiting:
            return OVER
        return self._one_card(turn._replace(waiting=turn.waiting - 1), self._split_off)

    def _draws(self, turn: _Turn, phase: int, cards: list[_Card]) -> tuple[Draw, ...]:
        """Any rank that is not among these cards busts."""
        shares: list[defaultdict[int, float]] = [defaultdict(float) for _ in range(RANKS)]
        for rank, hand, share in cards:
            shares[rank][self._held(turn, phase, hand)] += share
        busted = {self._number(Move(then=self._next(turn))): 1.0}
        by_rank = [(each or busted).items() for each in shares]
        return tuple(zip_longest(*by_rank, fillvalue=(OVER, 0.0)))

    def _payment(self, by_outcome: Floats) -> int:
        return self._payments.setdefault(tuple(by_outcome.tolist()), len(self._payments))

    def _number(self, *moves: Move) -> int:
        return self._numbers.setdefault(moves, len(self._numbers))

    def _limits(self, payments: Floats) -> Floats:
        """Each point's. They are followed by outcome, since all hands meet one dealer's hand."""
        least, most = limits = np.zeros((2, len(self._numbers), payments.shape[1]))
        for moves, point in self._numbers.items():
            leasts, mosts = [], []
            for move in moves:
                drawn = [each for draw in move.draws for each, share in draw if share]
                leasts.append(payments[move.payment] + least[drawn or [move.then]].min(axis=0))
                mosts.append(payments[move.payment] + most[drawn or [move.then]].max(axis=0))
            least[point], most[point] = max(leasts, key=np.min), np.max(mosts, axis=0)
        return np.array([limits[0].min(axis=1), limits[1].max(axis=1)])
