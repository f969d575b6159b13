"""Each game of `reference/variants.csv`, through every part that plays it."""

import polars as pl
import pytest

import upcard
from references import reference_rows
from upcard.game.rules import NOTATION

ROWS = reference_rows("variants.csv")
each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: row["game"][:40])


@each_row
def test_ev(row):
    assert upcard.solve(row["game"]).ev == pytest.approx(
        float(row["ev"]), abs=float(row["tolerance"])
    )


@each_row
def test_the_simulator_wins_what_the_chart_is_worth(row):
    game = upcard.solve(row["game"])
    result = upcard.simulate(game.rules, rounds="3M", penetration="csm", chart=game.chart)
    assert abs(result.ev - game.ev_chart) < 4 * result.standard_error


@each_row
def test_the_grid_prices_the_chart_as_shown(row, command, tmp_path):
    game = upcard.solve(row["game"])
    axes = {axis: [token] for axis, token in game.rules.tokens.items()}
    axes["double_after_split"] = ["DAS", "NDAS"]
    (tmp_path / "games.toml").write_text(
        "[grid]\n" + "".join(f"{a} = {t}\n" for a, t in axes.items())
    )
    ran = command("grid", "--config", tmp_path / "games.toml", "--out", tmp_path / "grid.parquet")
    assert ran.status == 0, ran.err
    [found] = pl.read_parquet(tmp_path / "grid.parquet").filter(game=game.game).to_dicts()
    assert (found["ev"], found["ev_chart"]) == pytest.approx((game.ev, game.ev_chart), abs=1e-12)
    assert {rule.name for rule in NOTATION.rules} <= found.keys()
