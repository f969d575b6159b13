"""The commands that solve one game, and the frame around all of them."""

import csv
import os
import pickle
import subprocess
import sys

import polars as pl
import pytest

import upcard
from references import REFERENCE, best_chart

JSON = ("--format", "json")


def imported_by(*arguments):
    run = [sys.executable, "-X", "importtime", "-m", "upcard", *arguments]
    done = subprocess.run(run, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_a_simulation_is_printed_without_polars_or_the_readers_of_files():
    imported = imported_by("simulate", "1D", "--rounds=1k", "--system=hi-lo", "--no-indices")
    assert "duckdb" in imported
    assert imported.isdisjoint({"polars", "upcard.readers.sheets"})


def test_help_imports_nothing_heavy():
    imported = imported_by("--help")
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "numba", "duckdb", "polars", "pyarrow", "scipy", "jinja2"})


def test_every_public_name_loads():
    assert all(callable(getattr(upcard, name)) for name in upcard.__all__)


def test_chart(command):
    result = command("chart", "h17, ls", *JSON).json()
    assert result["game"] == "6D H17 DA2 DAS SP4 NRSA NHSA PEEK LS 3:2"
    assert result["chart"] == best_chart("6d-h17-das-ls")
    assert result["ev"] == pytest.approx(-0.00527191546946, abs=1e-12)
    assert result["ev_chart"] == pytest.approx(-0.005283345920, abs=1e-12)
    assert "pair 8 P P P P P P P P P Rp" in " ".join(command("chart", "H17 LS").out.split())


@pytest.mark.parametrize("game", ["2D H17 ES", "1D 5CC"])
def test_a_written_chart_reads_back_without_mistakes(command, tmp_path, game):
    (tmp_path / "chart.csv").write_text(command("chart", game, "--format", "csv").out)
    result = command("edge", game, "--chart", tmp_path / "chart.csv", *JSON).json()
    assert result["mistakes"] == []
    assert result["ev_chart"] == pytest.approx(upcard.solve(game).ev_chart, abs=1e-14)


def test_mistakes_come_costliest_first(command):
    file = REFERENCE / "charts/6d-s17-das-ls.csv"
    result = command("edge", "ENHC", "--chart", file, *JSON).json()
    assert result["ev_chart"] == pytest.approx(-0.00579468116995, abs=1e-12)
    listed = [(m["chart_row"], m["upcard"], m["right_code"]) for m in result["mistakes"]]
    assert listed == [
        ("hard 11", 10, "H"),
        ("pair 8", 1, "H"),
        ("pair A", 1, "H"),
        ("pair 8", 10, "H"),
    ]


def test_hand(command):
    asked = ("hand", "6D S17", "--cards", "A,8", "--up", "K")
    result = command(*asked, *JSON).json()
    assert result["best"] == "stand"
    assert result["values"].keys() == {"stand", "hit", "double"}
    assert result["values"]["double"] == pytest.approx(-0.233592, abs=5e-7)
    assert command(*asked).out.startswith("A8 against 10: stand")


def test_edge_of_a_shoe(command):
    result = command("edge", "1D", "--shoe", "4,4,4,4,0,4,4,4,4,16", *JSON).json()
    assert result["shoe"] == [4, 4, 4, 4, 0, 4, 4, 4, 4, 16]
    assert result["ev"] == pytest.approx(0.03655461264148, abs=1e-12)


def test_compare(command):
    result = command("compare", "S17", "H17", *JSON).json()
    assert result["ev_difference"] == pytest.approx(-0.00615389122925 + 0.00402870236115, abs=1e-12)
    changed = [
        (cell["chart_row"], cell["upcard"], cell["other_code"]) for cell in result["changes"]
    ]
    assert changed == [("hard 11", 1, "Dh"), ("soft 18", 2, "Ds"), ("soft 19", 6, "Ds")]
    assert "The charts are the same." in command("compare", "3:2", "6:5").out


@pytest.mark.parametrize("other", ["1D H17", "1D 6:5"])
def test_the_csv_of_compare_holds_the_edges(command, other):
    found = upcard.compare("1D", other)
    lines = [*csv.DictReader(command("compare", "1D", other, "--format=csv").out.splitlines())]
    assert len(lines) == max(len(found.changes), 1)
    assert found.changes.to_frame().columns[-2:] == ["code", "other_code"]
    for line in lines:
        edges = [float(line[key]) for key in ("house_edge", "other_house_edge")]
        assert edges == found.games.to_frame()["house_edge"].to_list()
        assert float(line["house_edge_difference"]) == pytest.approx(edges[1] - edges[0])


@pytest.mark.parametrize("words", ["chart 1D", "edge 1D", "compare 1D 1D,H17"])
def test_cards_seen_leave_the_shoe(command, words):
    for cards in (["--seen", "5555"], ["--shoe", "4,4,4,4,1,4,4,4,4,16", "--seen", "5"]):
        found = command(*words.split(), *cards, *JSON).json()
        found = found.get("games", [found])[0]
        assert -found["house_edge"] == found["ev"] == pytest.approx(0.03655461264148, abs=1e-12)
        assert set(found["seen"]) == {5}


def test_a_solution_with_cards_seen_prices_and_pickles_with_them():
    solved = upcard.solve("1D SP1", seen="5,5,K")
    assert solved.price(solved.chart).house_edge == pytest.approx(-solved.ev_chart, abs=1e-14)
    assert repr(pickle.loads(pickle.dumps(solved))) == "upcard.solve('1D S17 SP1', seen=[5, 5, 10])"
    assert solved.chart.to_frame().write_csv() == solved.chart.to_csv()


def test_grid(command, tmp_path):
    (tmp_path / "g.toml").write_text('[grid]\ndecks = [1, "INF"]\nsurrender = ["NS", "ES10"]')
    out = tmp_path / "games.parquet"
    assert command("grid", "--config", tmp_path / "g.toml", "--out", out).status == 0
    games = pl.read_parquet(out)
    assert games["decks"].to_list() == [1, 1, None, None]
    for game, ev, ev_chart in games.select("game", "ev", "ev_chart").rows():
        solved = upcard.solve(game)
        assert (ev, ev_chart) == pytest.approx((solved.ev, solved.ev_chart), abs=1e-14)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("edge H-17", "Did you mean"),
        ("edge 6D --shoe 1,2,3", "ten counts"),
        ("edge 6D --shoe 1,1,1,1,1,1,1,1,1,1", "could use up"),
        ("edge 6D --chart nowhere.csv", "nowhere.csv"),
        ("hand 1D --cards A,A,A --up A --seen A", "holds 4"),
        ("hand 1D --cards 5,6 --up 2 --shoe 4,4,4,4,0,4,4,4,4,16", "holds 0"),
        ("hand 6D --cards T,6,9 --up 5", "bust"),
        ("hand 6D --cards T --up 5", "two cards"),
        ("hand 6D --cards T,6 --up Z", "not a card"),
        ("build --config nowhere.toml", "no file"),
        ("grid --out games.xyz", ".parquet"),
    ],
)
def test_bad_input_gets_one_message(command, arguments, cause):
    [message] = command(*arguments.split()).refusal().splitlines()
    assert cause in message


@pytest.mark.parametrize("saved_as", [None, "utf-8-sig", "utf-16"])
def test_text_survives_an_ascii_locale(built, saved_as):
    sql = "select '庄家 ±' as word"
    run = [sys.executable, "-m", "upcard", "query", "-" if saved_as else sql, "--output", built]
    done = subprocess.run(
        [*run, "--format", "csv"],
        input=sql.encode(saved_as or "utf-8"),
        env=os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode().splitlines() == ["word", "庄家 ±"]


def test_a_query_that_is_not_text_is_refused(command, built):
    assert "UTF-8" in command("query", "select '\udce9'", "--output", built).refusal()
