"""How often each whole count comes up, and what it says of the unseen cards."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from upcard.counting.average_shoes import DECK, tag_variance
from upcard.errors import UpcardError
from upcard.exact.kernel import Floats
from upcard.systems import PARTS_PER_POINT, System

#: The most depths of the shoe that are looked at.
DEPTHS = 120
#: No round takes fewer cards, so the first round stands for the depths before this one.
SHORTEST_ROUND = 4
#: Counts are followed this many standard deviations each way.
TAILS = 6
MAX_COUNT = 2000


class Frequencies(NamedTuple):
    """Parallel arrays, with an entry for each depth of the shoe and whole count."""

    #: Cards seen.
    depth: NDArray[np.int64]
    #: The player's count, floored: true for a balanced system, and otherwise running.
    whole_count: NDArray[np.int64]
    frequency: Floats
    #: The average true count there, of the balanced tags.
    true_count: Floats

    def counts(self) -> NDArray[np.int64]:
        return np.arange(self.whole_count.min(), self.whole_count.max() + 1)

    def total(self, values: Floats | float) -> Floats:
        """For each of `counts()`, the sum of these values times their frequencies."""
        places = self.whole_count - self.whole_count.min()
        return np.bincount(places, self.frequency * values).astype(np.float64)


def count_frequencies(system: System, decks: int, cut_card: int, on_table: int = 0) -> Frequencies:
    """The counts met up to the cut card, once `on_table` cards of the round are seen."""
    starts = np.linspace(0, cut_card - 1, min(cut_card, DEPTHS)).round().astype(int)
    seen = np.minimum(np.where(starts < SHORTEST_ROUND, 0, starts) + on_table, DECK * decks - 1)
    parts = [_at_depth(system, decks, int(depth)) for depth in seen]
    depth, count, frequency, true_count = map(np.concatenate, zip(*parts, strict=True))
    return Frequencies(depth, count, frequency / frequency.sum(), true_count)


def _at_depth(system: System, decks: int, seen: int) -> Frequencies:
    """The running count is taken as normal, with its exact mean, variance and step."""
    size, unseen = DECK * decks, DECK * decks - seen
    start = system.initial_running_count(decks)
    mean = start + seen * system.imbalance / DECK
    spread = max(math.sqrt(tag_variance(system) * seen * unseen / (size - 1)), 1e-9)
    divisor = unseen / DECK if system.is_balanced else 1
    first = system.whole_tags[0]
    step = math.gcd(*(tag - first for tag in system.whole_tags)) / PARTS_PER_POINT
    # Every running count at this depth is a whole number of steps from this one.
    origin = start + seen * system.tags[0]

    ends = (mean + np.array([-1, 1]) * (TAILS * spread + step)) / divisor
    if not system.is_balanced and np.abs(ends).max() > MAX_COUNT:
        raise UpcardError(
            f"With these tags and {decks} decks the running count can pass {MAX_COUNT:,}."
            " Use smaller tags, or tags that add up to nearly zero over a deck."
        )
    counts = np.arange(math.floor(ends[0]), math.floor(ends[1]) + 2)
    least_running = origin + step * np.ceil((counts * divisor - origin) / step - 1e-7)
    edges = (least_running - step / 2 - mean) / spread
    frequency = np.diff(ndtr(edges))
    met = frequency > 1e-12
    deviation = -np.diff(np.exp(-(edges**2) / 2))[met] / math.sqrt(math.tau) / frequency[met]
    true_count = deviation * spread * DECK / unseen
    return Frequencies(np.full(met.sum(), seen), counts[:-1][met], frequency[met], true_count)
