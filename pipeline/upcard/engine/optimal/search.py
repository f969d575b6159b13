"""The value of one split, from all its states or from the likely ones."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from upcard.engine.dealer import Deal, Dealing
from upcard.engine.draws import Graph
from upcard.engine.hands import RANKS, Floats
from upcard.engine.optimal.kernels import END, Draws, Layer, Space, list_layer, value_layer
from upcard.engine.optimal.points import Points

#: Takes each share of a run that is done.
Advance = Callable[[float], object]

_NO_LAYER = Layer(np.array([END]), np.zeros(1, np.uint32), np.zeros(0, np.uint16))


class Found(NamedTuple):
    value: float
    #: The most that it can be off by, for the states left out.
    bound: float
    states: int


class Search:
    """A pair against what the dealer shows. Its value is unconditional, as a split's terms are."""

    def __init__(self, points: Points, deal: Deal, graph: Graph, rank: int) -> None:
        self._points, self._graph = points, graph
        shoe = deal.shoe.copy()
        shoe[rank] -= 2 * deal.depletion
        self._deal = deal._replace(shoe=shoe, size=deal.size - 2 * deal.depletion)
        start = np.array([points.number - 1], np.uint16)
        self._top = Layer(np.array([0, END]), np.arange(2, dtype=np.uint32), start)
        self._guesses = self._guess()
        value, ceiling = self._guesses[-1].tolist()
        #: What is known before any run.
        self.guess = Found(value, ceiling - value, states=1)

    def run(self, least: float, room: int, advance: Advance) -> Found | None:
        """None if there are more states than there is `room` for.

        A state is left to its guess if its weight, times how far off that could be, is `least` or
        less. So a `least` of 0 gives the exact value.
        """
        if not (layers := self._layers(least, room, advance)):
            return None
        states = sum(len(layer.points) for layer in layers)
        advance((1 - states / room) / 2)
        space, dealing = Space.of(self._points), Dealing.of(self._graph)
        after, later = _NO_LAYER, self._guesses
        while layers:
            layer = layers.pop()
            values = np.empty((len(self._guesses) + len(layer.points), 2))
            values[: len(self._guesses)] = self._guesses
            deal = self._after(len(layers))
            value_layer(self._points, deal, dealing, layer, values, after, later, space)
            advance(len(layer.points) / states / 2)
            after, later = layer, values
        value, ceiling = later[-1].tolist()
        return Found(value, max(ceiling - value, 0.0) if least else 0.0, states)

    def _after(self, cards: int) -> Deal:
        return self._deal._replace(size=self._deal.size - cards * self._deal.depletion)

    def _layers(self, least: float, room: int, advance: Advance) -> list[Layer]:
        """Every layer from the top, or none if they outgrow their room."""
        points, layers, left = self._points, [self._top], room - 1
        slack = np.diff(self._guesses)[:, 0]
        leasts = np.divide(least, slack, out=np.full(len(slack), np.inf), where=slack > 0)
        seconds = np.arange(*points.first_draw[-2:], dtype=np.uint32)
        drawing = Draws(np.array([0, len(seconds)], np.uint32), seconds, np.ones(len(seconds)))
        size = points.number
        while drawing.first[len(layers[-1].keys) - 1]:
            before, deal = layers[-1], self._after(len(layers) - 1)
            layer, draws = _empty(RANKS * len(before.keys), min(size, left), size)
            space = Space.of(points)
            sets = list_layer(points, deal, leasts, before, drawing, layer, draws, space)
            if sets >= 0:
                states = int(layer.first_state[sets])
                keys, first_state = layer.keys[: sets + 1], layer.first_state[: sets + 1]
                layers.append(Layer(keys.copy(), first_state.copy(), layer.points[:states].copy()))
                drawing, left, size = draws, left - states, _with_growth(states)
                advance(states / room / 2)
            elif size > left:
                return []
            else:
                size *= 2
        return layers

    def _guess(self) -> Floats:
        """[point, 2]: its value if the shoe never missed a card, and a ceiling on it in any shoe.

        The value can be as far below that guess as the ceiling is above it.
        """
        points, space = self._points, Space.of(self._points)
        unused, dealing = np.zeros((points.number + 1, 2)), Dealing.of(self._graph)
        # This leaves the payments and the chances at the top of the split in the space.
        value_layer(points, self._deal, dealing, self._top, unused, _NO_LAYER, unused, space)
        move_of = np.repeat(np.arange(len(points.then)), np.diff(points.first_draw))
        chances, paid = points.share * space.chances, space.paid[points.payment, 0]
        guesses, last = np.zeros(points.number), np.ones(points.number)
        while not np.array_equal(guesses, last):
            by_draw = (chances * guesses[points.drawn]).sum(axis=1)
            moves = paid + guesses[points.then] + np.bincount(move_of, by_draw, len(paid))
            last, guesses = guesses, np.maximum.reduceat(moves, points.first_move[:-1])
        return np.column_stack([guesses, guesses + np.abs(points.limits - guesses).max(axis=0)])


def _with_growth(states: int) -> int:
    """Room for the layer after one of so many states. A small one grows fastest."""
    return 2 * states + 100 * int(states**0.7) + 1000


def _empty(sets: int, states: int, draws: int) -> tuple[Layer, Draws]:
    """Only as much of this memory as is written to is ever taken."""
    places = min(sets, states) + 1
    return (
        Layer(np.empty(places, np.int64), np.empty(places, np.uint32), np.empty(states, np.uint16)),
        Draws(np.empty(places, np.uint32), np.empty(draws, np.uint32), np.empty(draws)),
    )
