"""The speed of a par sheet, beside the distribution that Farmer's analyser prints."""

import json
import re
import sys
from pathlib import Path

from benchmarks import farmer
from benchmarks.engine import REPEATS, UPCARD
from benchmarks.timing import COLUMNS, Timing, timed, typical
from upcard.game.rules import Rules
from upcard.support.display import Column, Table

#: The peer has a distribution only without resplits, and plays each exact hand best.
PEER_GAME = "6D H17 SP2"
#: It prints nine decimals.
TOLERANCE = 1e-9


def table(peer: Path | None, folder: Path) -> Table:
    ours = _sheet(folder, PEER_GAME, "--best-play")
    payoffs = json.loads((folder / "stdout").read_text())["payoffs"]
    theirs = peer and _peers(peer, {row["payoff"]: row["probability"] for row in payoffs}, folder)
    timings = {
        f'upcard par "{PEER_GAME}" --best-play': (ours, "2 × Farmer"),
        "Farmer, the same distribution": (theirs, ""),
        'upcard par "6D H17"': (_sheet(folder, "6D H17"), "5 s, 1,000 MB"),
    }
    rows = [
        {"work": work, **timing._asdict(), "target": target, "ratio": None}
        for work, (timing, target) in timings.items()
        if timing
    ]
    rows[0]["ratio"] = theirs and theirs.seconds / ours.seconds
    return Table([*COLUMNS, Column("ratio", "× Farmer", ".1f"), Column("target", "Target")], rows)


def _sheet(folder: Path, *arguments: str) -> Timing:
    command = [*UPCARD, "par", *arguments, "--format=json"]
    timed(command, folder)
    return typical(timed(command, folder) for _ in range(REPEATS))


def _peers(program: Path, ours: dict[float, float], folder: Path) -> Timing:
    """Stops if any chance differs from Upcard's."""
    answers = farmer.answers(Rules.parse(PEER_GAME), None)
    (folder / "stdin").write_text("\n".join(map(str, answers)) + "\n")
    timing = typical(timed([program], folder) for _ in range(REPEATS))
    lines = re.findall(r"^ *(-?\d\.\d) +\| (0\.\d{9})$", (folder / "report").read_text(), re.M)
    theirs = {float(payoff): float(chance) for payoff, chance in lines}
    if any(abs(ours.get(each, 0) - theirs.get(each, 0)) > TOLERANCE for each in ours | theirs):
        sys.exit(f"{PEER_GAME}: Upcard gives {ours}, but the peer {theirs}.")
    return timing
