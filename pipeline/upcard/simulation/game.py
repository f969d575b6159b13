"""A setup as the look-up tables that the kernels play from."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import CARDS
from upcard.game.indices import INSURANCE
from upcard.game.rules import Rules
from upcard.game.shoes import ONE_DECK, full_shoe
from upcard.game.systems import PARTS_PER_POINT
from upcard.simulation import hands
from upcard.simulation.hands import Hand
from upcard.simulation.kernels import records
from upcard.simulation.kernels.counts import tabulate_rows
from upcard.simulation.kernels.records import COUNT_LIMIT, DOUBLED, Play
from upcard.simulation.setup import DECK_ESTIMATIONS, Setup
from upcard.simulation.strategy import Strategy, choose

#: Far more than a count's floating-point error, and less than the gap between any two counts.
NUDGE = 1e-9
#: What to add before flooring, below zero and from zero. A half rounds up.
ROUNDING_SHIFTS = {
    "floor": (NUDGE, NUDGE),
    "truncate": (1 - NUDGE, NUDGE),
    "round": (0.5 + NUDGE, 0.5 + NUDGE),
}


@dataclass(frozen=True)
class Game:
    """The tables for one setup."""

    #: An array of one `records.GAME` record.
    tables: NDArray[Any]
    #: The `Play` by upcard, hand and level. A level is a range of counts with the same plays.
    plays: NDArray[np.uint8]
    counts: range

    @classmethod
    def of(cls, setup: Setup) -> "Game":
        tables = np.zeros(1, records.GAME)
        strategy = Strategy(setup.chart, setup.indices)
        counts = _possible_counts(setup)
        _fill_table(tables[0], setup)
        _fill_dealer(tables[0], setup.rules)
        _fill_payoffs(tables[0], setup.rules)
        _fill_count(tables[0], setup, counts)
        every_hand = _fill_hands(tables[0], setup.rules, strategy.most_cards)
        steps = sorted({counts[0]} | {each.index for each in setup.indices if each.index in counts})
        tables[0]["level"][: len(counts)] = np.searchsorted(steps, counts, side="right")
        return cls(tables, _plays(every_hand, setup.rules, strategy, steps), counts)

    def new_shoes(self, seed: np.random.SeedSequence) -> NDArray[Any]:
        """`records.SHOE` records, each with its own generator and its cards not yet shuffled."""
        game, shoes = self.tables[0], np.zeros(records.ABREAST, records.SHOE)
        generators = map(np.random.SFC64, seed.spawn(len(shoes)))
        shoes["generator"] = [generator.state["state"]["state"] for generator in generators]
        shoes["cards"] = np.resize(game["deck"], records.CARD_SLOTS)
        shoes["key"][:, 0] = game["initial_key"]
        return shoes


def _fill_table(game: Any, setup: Setup) -> None:
    rules = setup.rules
    game["seats"], game["seat"] = setup.seats, setup.seat - 1
    game["decks"] = rules.decks or records.MOST_CARDS // 52
    game["is_infinite"] = rules.decks is None
    game["cut_card"] = setup.cut_card
    game["deck"] = np.repeat(CARDS, ONE_DECK)
    game["peek"] = rules.peek
    game["early_surrender"] = rules.surrender in ("ES", "ES10")
    game["max_hands"] = rules.max_hands


def _reachable(successors: Callable[[Hand], Iterable[Hand]]) -> dict[Hand, int]:
    """Number every hand that can come from no cards."""
    numbers, queue = {Hand(): 0}, [Hand()]
    for hand in queue:
        for successor in successors(hand):
            if successor not in numbers:
                numbers[successor] = len(numbers)
                queue.append(successor)
    return numbers


def _fill_hands(game: Any, rules: Rules, most_cards: int) -> list[Hand]:
    most_cards = max(most_cards, rules.winning_cards or 0)

    def successors(hand: Hand) -> list[Hand]:
        return [
            hands.split_in_two(hand) if hand.may_split else hand,
            hand._replace(may_split=False),
            hand._replace(may_surrender=False),
            hand,
            *(hands.with_card(hand, card, rules, most_cards) for card in CARDS),
        ]

    numbers = _reachable(successors)
    for hand, number in numbers.items():
        split, unsplit, unsurrendered, *drawn = (numbers[each] for each in successors(hand))
        game["split_in_two"][number] = split
        game["without_split"][number] = unsplit
        game["without_surrender"][number] = unsurrendered
        game["with_card"][number, : len(drawn)] = drawn
    game["after_play"][..., 0] = game["with_card"][:, :1]
    game["after_play"][..., 1] = game["with_card"]
    endings = np.array([hands.ending(hand, rules) for hand in numbers])
    by_play = game["ending"][: len(numbers)]
    by_play[..., Play.STAND] = endings[:, np.newaxis]
    by_play[..., Play.DOUBLE] = endings[game["with_card"][: len(numbers)]] + DOUBLED
    by_play[..., Play.SURRENDER] = records.SURRENDERED
    return list(numbers)


def _fill_dealer(game: Any, rules: Rules) -> None:
    def successors(hand: Hand) -> list[Hand]:
        return [hand, *(hands.dealer_with_card(hand, card, rules) for card in CARDS)]

    numbers = _reachable(successors)
    for hand, number in numbers.items():
        drawn = [numbers[each] for each in successors(hand)]
        game["dealer_with_card"][number, : len(drawn)] = drawn
        game["dealer_ending"][number] = hands.dealer_ending(hand, rules)
        game["dealer_draws"][number] = max(hand.cards - 2, 0)


def _fill_payoffs(game: Any, rules: Rules) -> None:
    endings = range(records.DRAWING)
    for player in endings:
        won = [hands.half_bets_won(player, dealer, rules) for dealer in endings]
        game["half_bets_won"][player, : len(won)] = won
        game["needs_dealer"][player] = hands.needs_dealer(player, rules)
    game["half_bets_won"][DOUBLED:] = 2 * game["half_bets_won"][:DOUBLED]
    game["needs_dealer"][DOUBLED:] = game["needs_dealer"][:DOUBLED]


def _possible_counts(setup: Setup) -> range:
    """Every count that the shoe can show, up to the limit."""
    system, decks = setup.system, setup.rules.decks
    if system is None or decks is None:
        return range(1)
    if system.is_balanced:
        # Rounding the decks left can take off up to a third of them.
        highest = 52 * max(map(abs, system.tags)) * 1.5
        lowest = -highest
    else:
        sums = [tag * cards for tag, cards in zip(system.tags, full_shoe(decks), strict=True)]
        lowest = system.initial_running_count(decks) + sum(min(each, 0) for each in sums)
        highest = system.initial_running_count(decks) + sum(max(each, 0) for each in sums)
    ends = np.clip([math.floor(lowest), math.ceil(highest)], -COUNT_LIMIT, COUNT_LIMIT)
    return range(ends[0], ends[1] + 1)


def _fill_count(game: Any, setup: Setup, counts: range) -> None:
    below_zero, from_zero = ROUNDING_SHIFTS[setup.rounding]
    game["rounding_below_zero"] = below_zero - counts[0]
    game["rounding_from_zero"] = from_zero - counts[0]
    game["top_row"] = len(counts) - 1
    insured = [setup.insurance == "always"] * len(counts)
    for index in setup.indices:
        if index.chart_row == INSURANCE and setup.insurance == "index":
            insured = [index.action_at(count) == "insure" for count in counts]
    game["insures"][: len(counts)] = insured
    _fill_keys(game, setup)
    tabulate_rows(game)


def _fill_keys(game: Any, setup: Setup) -> None:
    """The running count goes by its smallest step, so that the usual counts have nearby keys."""
    system, size = setup.system, 52 * game["decks"]
    tags = system.whole_tags if system else [0] * len(CARDS)
    initial = round(system.initial_running_count(game["decks"]) * PARTS_PER_POINT) if system else 0
    grain = math.gcd(initial, *tags) or 1
    # The most cards unseen are a whole new shoe and the hole card.
    game["key_stride"] = stride = size + 2
    game["zero_key"] = records.TABULATED_KEYS // 2
    game["initial_key"] = game["zero_key"] + initial // grain * stride + size
    game["key_step"][1 : len(CARDS) + 1] = [tag // grain * stride - 1 for tag in tags]
    if system:
        step = DECK_ESTIMATIONS[setup.deck_estimation]
        unseen = np.arange(len(game["per_unseen"]))
        estimate = np.maximum((unseen + step // 2) // step, 1) * step
        game["per_unseen"] = (52 / estimate if system.is_balanced else 1) * grain / PARTS_PER_POINT


def _plays(
    every_hand: list[Hand], rules: Rules, strategy: Strategy, steps: list[int]
) -> NDArray[np.uint8]:
    """Level 0 is the plain chart, and level n holds from the count `steps[n - 1]`."""
    plays = np.zeros((len(CARDS) + 1, len(every_hand), len(steps) + 1), np.uint8)
    levels = {count: level for level, count in enumerate(steps, start=1)}
    for number, hand in enumerate(every_hand):
        for upcard in CARDS:
            allowed = hands.allowed_actions(hand, upcard, rules)
            if allowed == {"stand"}:
                continue
            actions, indices = strategy.cell(hand, upcard, allowed)
            plays[upcard, number] = Play[choose(actions, (), allowed, 0).upper()]
            changes = {steps[0], *(each.index for each in indices)} if indices else set()
            for count in sorted(changes & levels.keys()):
                action = choose(actions, indices, allowed, count)
                plays[upcard, number, levels[count] :] = Play[action.upper()]
    return plays
