from dataclasses import replace

import duckdb
import pytest

from upcard.counting.analysis import count
from upcard.files.index_file import read_indices


def test_json(command):
    result = command("count", "6D S17", "--system", "hi-lo", "--format", "json").json()
    assert len(result["removal_effects"]) == 10
    assert result["insurance_index"] == 3
    assert result["insurance_correlation"] == pytest.approx(0.760, abs=5e-4)
    assert 0 < result["playing_efficiency"] < result["betting_correlation"] < 1
    first = {
        "chart_row": "hard 16",
        "upcard": 10,
        "action": "stand",
        "instead_of": "hit",
        "index": 0,
    }
    assert result["indices"][0].items() >= first.items()


@pytest.mark.parametrize(
    ("game", "system"), [("6D S17", "ko"), ("2D H17 D10 SP1 ENHC ES 5CC", "zen")]
)
def test_the_csv_is_what_the_simulator_reads(command, tmp_path, game, system):
    file = tmp_path / "indices.csv"
    file.write_text(command("count", game, "--system", system, "--format", "csv").out)
    computed = count(game, system).all_indices
    assert tuple(read_indices(file)) == tuple(replace(index, gain=None) for index in computed)


def test_a_simulated_edge_is_labelled_and_has_its_error(command):
    out = command("count", "6D S17", "--rounds", "200000").out
    assert "Simulated" in out
    assert "% ± " in out


@pytest.mark.parametrize(
    "table", ["indices", "edges", "systems", "removal", "decisions", "ratio-edges", "ratio-indices"]
)
def test_each_table_has_the_same_rows_as_json_and_csv(command, table):
    asked = "count", "1D S17", "--system", "ten-count", "--table", table, "--format"
    rows = command(*asked, "json").json()
    assert len(command(*asked, "csv").out.splitlines()) == len(rows) + 1 > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["INF"], "nothing to count"),
        (["6D", "--system", "hi-lu"], "Did you mean hi-lo?"),
        (["6D", "--system", "1,2,3"], "ten tags"),
        (["100D", "--system", "20,20,20,20,20,20,20,20,20,0"], "running count can pass"),
        (["6D", "--penetration", "csm"], "nothing to count"),
        (["6D", "--table", "ratio-edges"], "Only the ten-count"),
        (["6D", "--rounds", "1000", "--format", "csv"], "--table edges"),
        (["6D", "--rounds", "nan"], "rounds"),
    ],
)
def test_bad_input(command, arguments, message):
    assert message in command("count", *arguments).refusal()


def test_the_build_publishes_tables_and_reports(built):
    with duckdb.connect(built / "upcard.duckdb", read_only=True) as database:
        rated = database.sql("select count(*) from counting_systems group by game").fetchall()
        ratio = database.sql(
            "select ratio from ten_count_indices where action = 'insure'"
        ).fetchall()
    assert rated == [(8,)] * 3
    assert ratio == [(pytest.approx(2),)]
    reports = built / "markdown"
    assert "Others to tens" in (reports / "counting/thorp-single-deck.md").read_text("utf-8")
    assert "移除效应" in (reports / "zh/counting/six-decks-h17.md").read_text("utf-8")
    published = tuple(read_indices(reports / "counting/six-decks-h17-indices-1.csv"))
    assert any(index.action == "surrender" for index in published)


def test_estimates_are_called_so(command):
    out = " ".join(command("count", "6D S17").out.split())
    assert "Playing efficiency is a linear estimate" in out
    assert "at flat bets. Estimated from" in out


def test_counts_beyond_the_solved_shoes_are_said_to_be_left_out(command):
    out = command("count", "1D S17", "--system", "0,0,0,0,1,0,0,0,0,0", "--table", "edges").out
    assert "5% of rounds, are left out" in " ".join(out.split())
