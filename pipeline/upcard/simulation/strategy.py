"""What the player does with a hand, from a chart and the indices that amend it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from upcard.game.charts import CODES, Chart, split_label
from upcard.game.indices import INSURANCE, PRECEDENCE, Index
from upcard.simulation.hands import Hand
from upcard.support.display import card_label


class Strategy:
    """A chart and its indices, arranged for looking up hands."""

    def __init__(self, chart: Chart, indices: Iterable[Index]) -> None:
        self._codes: dict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        self._indices: dict[tuple[str, int], list[tuple[int, Index]]] = defaultdict(list)
        #: From this many cards on, their number changes no play.
        self.most_cards = 3
        for chart_row, min_cards, upcard, code in chart.cells():
            self._codes[chart_row, upcard][min_cards] = code
            self.most_cards = max(self.most_cards, min_cards)
        for index in indices:
            if index.chart_row != INSURANCE:
                chart_row, min_cards = split_label(index.chart_row)
                self._indices[chart_row, index.upcard].append((min_cards, index))
                self.most_cards = max(self.most_cards, min_cards)

    def cell(self, hand: Hand, upcard: int, allowed: Set[str]) -> tuple[list[str], list[Index]]:
        """The chart's actions for a hand, and the indices that bear on it.

        A pair follows its total's indices too, unless the chart has another play for the pair.
        """
        total_row = f"{'soft' if hand.is_soft else 'hard'} {hand.total}"
        actions, indices = self._row(total_row, upcard, hand.cards)
        if hand.rank:
            pair_actions, pair_indices = self._row(f"pair {card_label(hand.rank)}", upcard, 2)
            if "split" in pair_actions and "split" in allowed:
                # Should an index turn the split down, the total's row says what else to do.
                actions = pair_actions + [action for action in actions if action != "surrender"]
                indices = [index for index in indices if index.decision != "surrender"]
            elif pair_actions != actions and not allowed.isdisjoint(pair_actions):
                actions, indices = pair_actions, []
            indices = indices + pair_indices
        return actions, _one_per_decision(indices, allowed)

    def _row(self, chart_row: str, upcard: int, cards: int) -> tuple[list[str], list[Index]]:
        codes = self._codes[chart_row, upcard]
        in_force = max(min_cards for min_cards in codes if min_cards <= cards)
        indices = sorted(self._indices[chart_row, upcard], key=lambda entry: entry[0])
        return list(CODES[codes[in_force]]), [
            index for min_cards, index in indices if in_force <= min_cards <= cards
        ]


def _one_per_decision(indices: Iterable[Index], allowed: Set[str]) -> list[Index]:
    """The last index for each decision that is open to the player."""
    return list({index.decision: index for index in indices if index.decision in allowed}.values())


def choose(actions: Sequence[str], indices: Sequence[Index], allowed: Set[str], count: int) -> str:
    """The action at this count: the first that is wanted of surrender, split, double and hit.

    An index settles its own decision. Where it turns that action down, its other action stands
    in for the chart's, unless another index has a say.
    """
    wanted = set(actions)
    for index in indices:
        chosen = index.action_at(count)
        if chosen != index.decision and chosen in allowed:
            between = PRECEDENCE[PRECEDENCE.index(chosen) : PRECEDENCE.index(index.decision)]
            wanted = wanted - set(between) | {chosen}
    for index in indices:
        wanted.discard(index.decision)
        if index.action_at(count) == index.decision:
            wanted.add(index.decision)
    return max(wanted & allowed, key=PRECEDENCE.index, default="stand")
