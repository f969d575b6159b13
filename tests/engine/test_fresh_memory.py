"""No figure may depend on what an array held before the engine wrote to it."""

import numpy as np
import pytest

from upcard import solve


def figures(rules):
    solved = solve(rules, [4, 4, 4, 4, 0, 4, 4, 4, 4, 16])
    return solved.ev, solved.ev_chart, solved.chart, solved.hand_values.to_dicts()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("rules", ["LS", "ENHC ES", "DOUBLEEXPOSURE", "DDR FREE"])
def test_a_shoe_that_lacks_a_rank_reads_nothing_unwritten(rules, monkeypatch):
    clean = figures(rules)

    def dirty(shape, dtype=float):
        return np.full(shape, np.inf if np.dtype(dtype).kind == "f" else 1, dtype)

    monkeypatch.setattr(np, "empty", dirty)
    assert figures(rules) == clean
