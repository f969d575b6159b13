"""Ranking twenty tables that share no simulation, from an empty cache and again from a full one."""

from itertools import product
from pathlib import Path

from benchmarks.engine import UPCARD
from benchmarks.timing import COLUMNS, timed
from upcard.support.display import Table

GAMES = ("2D H17", "2D S17 NDAS", "6D H17", "6D S17 LS", "8D H17 RSA")
DEPTHS_AND_SEATS = (("65%", 1), ("70%", 2), ("75%", 4), ("80%", 6))


def table(folder: Path) -> Table:
    lines = (
        f"{game},{depth},{seats},10,200"
        for game, (depth, seats) in product(GAMES, DEPTHS_AND_SEATS)
    )
    (folder / "tables.csv").write_text("\n".join(["rules,penetration,seats,min,max", *lines]))
    command = [*UPCARD, "rank", "tables.csv", "--bankroll", "20k", "--cache-dir", "ranked"]
    works = "upcard rank, 20 tables of 1 to 6 seats", "The same again"
    return Table(COLUMNS, [{"work": work, **timed(command, folder)._asdict()} for work in works])
