"""The house edge with a cut card, beside the figures in Hugues Hoppe's notebook.

python benchmarks/cut_card.py [--rounds N]
"""

import argparse
import math

from upcard.counting.simulating import simulate
from upcard.support.display import Column, Table

#: By decks: the cards dealt before the shuffle, and his edges in percent under H17 and S17.
PUBLISHED = {
    1: (26, 0.170, -0.019),
    2: (78, 0.458, 0.257),
    4: (130, 0.596, 0.385),
    6: (234, 0.641, 0.427),
    8: (338, 0.663, 0.448),
}
PUBLISHED_ERROR = 0.001

COLUMNS = [
    Column("game", "Game"),
    Column("cut_card", "Cut card", "d"),
    Column("edge", "House edge, %", ".3f", error="error"),
    Column("published", "Hoppe", ".3f"),
    Column("gap", "Gap in standard errors", "+.1f"),
]


def compare(game: str, cut_card: int, published: float, rounds: str, seed: int) -> dict:
    result = simulate(game, rounds=rounds, penetration=cut_card, seed=seed)
    edge, error = -100 * result.ev, 100 * result.standard_error
    gap = (edge - published) / math.hypot(error, PUBLISHED_ERROR)
    values = (game, cut_card, edge, published, gap)
    return dict(zip((column.key for column in COLUMNS), values, strict=True), error=error)


def run(rounds: str) -> None:
    games = [
        (f"{decks}D {dealer}", cut_card, edge)
        for decks, (cut_card, *edges) in PUBLISHED.items()
        for dealer, edge in zip(("H17", "S17"), edges, strict=True)
    ]
    rows = [compare(*game, rounds, seed) for seed, game in enumerate(games, start=1)]
    print(Table(COLUMNS, rows).to_markdown())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", default="400M", help="for each game")
    run(parser.parse_args().rounds)
