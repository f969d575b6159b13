import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others do not fork by default")

SCRIPT = """
import multiprocessing, sys
import polars as pl
import upcard

def attempt(work):
    try:
        return eval(work) is not None and "done"
    except upcard.UpcardError as error:
        return "spawn" in str(error) and "refused"

first, *others = sys.argv[1:]
attempt(first)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*pool.map_async(attempt, others).get(120), attempt(others[0]))
"""
WITH_POLARS = [
    "upcard.solve('1D').hand_values",
    "upcard.simulate('1D', rounds=100)",
    "upcard.game_payoffs('1D', sample='10k')",
    "upcard.count('1D', 'hi-lo').betting_correlation",
    "upcard.solve_shoes('1D', pl.DataFrame(dict.fromkeys('A23456789T', [8])))",
]
WITHOUT = "upcard.solve('1D').ev_chart"


def outcomes(in_parent, *in_child):
    """What became of the work in a forked child, and then of its first piece in the parent."""
    command = [sys.executable, "-c", SCRIPT, in_parent, *in_child]
    return subprocess.check_output(command, text=True).split()


def test_a_fork_after_polars_is_refused_only_what_would_hang():
    refused = ["refused"] * len(WITH_POLARS)
    assert outcomes(WITH_POLARS[0], *WITH_POLARS, WITHOUT) == [*refused, "done", "done"]


def test_a_fork_before_polars_has_run_can_do_anything():
    assert outcomes(WITHOUT, *WITH_POLARS[:2]) == ["done"] * 3
