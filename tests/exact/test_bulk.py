import csv
import json
import sys
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from references import reference_rows
from upcard import UpcardError
from upcard.cli import main
from upcard.exact import bulk
from upcard.exact.bulk import solve_shoes

GAME = "6D H17 DA2 DAS SP4 NRSA NHSA PEEK LS 3:2"
HEADER = "A,2,3,4,5,6,7,8,9,T"
NAMES = HEADER.split(",")
DECK = "4,4,4,4,4,4,4,4,4,16"

KNOWN = [row for row in reference_rows("games.csv") if row["shoe"] and row["game"] == GAME]
SHOES = pl.DataFrame([[*map(int, row["shoe"].split())] for row in KNOWN], NAMES, orient="row")
EVS = pytest.approx([float(row["ev"]) for row in KNOWN], rel=0, abs=1e-12)


@pytest.fixture(autouse=True)
def several_batches(monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_SIZE", 4)
    monkeypatch.setattr(bulk, "SHARD_SIZE", 3)


@pytest.fixture
def shoes_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["upcard", "shoes", GAME, *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_frame_gets_the_reference_values_whatever_the_workers():
    frame = SHOES.with_row_index("deal")
    alone = solve_shoes(GAME, frame, workers=1)
    assert alone["ev"].to_list() == EVS
    assert_frame_equal(alone.drop("ev"), frame)
    assert_frame_equal(solve_shoes(GAME, frame.lazy(), workers=3), alone, check_exact=True)


def test_whole_shards_give_the_same_bits(monkeypatch):
    monkeypatch.undo()
    frame = pl.concat(SHOES + more for more in range(4))
    alone, shared = (solve_shoes("RSA HSA", frame, workers=count) for count in (1, 4))
    assert_frame_equal(alone, shared, check_exact=True)


def test_a_cluster_gives_the_same_bits():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, processes=False, **local) as cluster:
        shared = solve_shoes(GAME, SHOES, scheduler=cluster.scheduler_address)
    assert_frame_equal(shared, solve_shoes(GAME, SHOES), check_exact=True)


def test_an_empty_frame_gets_an_empty_column():
    assert solve_shoes(GAME, SHOES.clear()).schema == {**SHOES.schema, "ev": pl.Float64}


def test_bad_frames():
    with pytest.raises(UpcardError, match=r"^row 7: One round could use up"):
        solve_shoes(GAME, pl.concat([SHOES, SHOES.head(1) * 0]))
    with pytest.raises(UpcardError, match="Polars frame"):
        solve_shoes(GAME, {"A": [4]})


def test_the_command_writes_parquet(shoes_command):
    frame = SHOES.with_columns(id=pl.lit("007"))
    frame.write_csv("shoes.csv", separator=";")
    status, printed, _ = shoes_command("shoes.csv", "--out", "new/ev.parquet", "--format", "json")
    assert status == 0
    assert json.loads(printed) == {"game": GAME, "shoes": 6, "out": str(Path("new/ev.parquet"))}
    result = pl.read_parquet("new/ev.parquet")
    assert result["ev"].to_list() == EVS
    assert_frame_equal(result.drop("ev"), frame)
    assert pl.read_parquet_metadata("new/ev.parquet")["game"] == GAME


def test_csv_is_safe_in_a_spreadsheet_and_keeps_an_old_ev(shoes_command):
    others = {"=name": pl.lit("=1+1", pl.Categorical), "EV": pl.lit("-0.5"), "ev_1": pl.lit(3)}
    SHOES.with_columns(**others).write_parquet("shoes.parquet")
    status, _, notes = shoes_command("shoes.parquet", "--out", "ev.CSV")
    assert status == 0 and "kept as ev_2" in notes
    header, *rows = csv.reader(Path("ev.CSV").read_text().splitlines())
    assert header == [*NAMES, "'=name", "ev_2", "ev_1", "ev"]
    assert rows[-1][10:13] == ["'=1+1", "-0.5", "3"]
    assert [float(row[-1]) for row in rows] == EVS


@pytest.mark.parametrize(
    ("last_row", "arguments", "message"),
    [
        ("4,4,4,4,x,4,4,4,4,16", "--out old.csv", "shoes.csv, line 11, column '5'"),
        ("1,0,0,0,0,0,0,0,0,3", "--out old.csv", "shoes.csv, line 11: One round could use up"),
        (DECK, "--out folder/../shoes.csv", "the file being read"),
        (DECK, "--out ev.xlsx", "End it in .parquet or .csv"),
        (DECK, "--out old.csv/ev.csv", "Cannot write"),
        (DECK, "--out old.csv --workers 0", "Workers must be"),
    ],
)
def test_faults_are_found_before_any_work(shoes_command, monkeypatch, last_row, arguments, message):
    monkeypatch.setattr(bulk, "_solve_shard", lambda *_: pytest.fail("a shoe was solved"))
    text = "\n".join([HEADER, *[DECK] * 9, last_row])
    Path("shoes.csv").write_text(text)
    Path("old.csv").write_text("old")
    Path("folder").mkdir()
    status, printed, error = shoes_command("shoes.csv", *arguments.split())
    assert (status, printed) == (2, "") and message in error
    assert (Path("shoes.csv").read_text(), Path("old.csv").read_text()) == (text, "old")


def test_lists_do_not_fit_in_csv(shoes_command):
    SHOES.with_columns(seen=pl.lit([1, 2])).write_parquet("shoes.parquet")
    status, _, error = shoes_command("shoes.parquet", "--out", "ev.csv")
    assert status == 2 and "'seen'" in error


def test_an_interruption_leaves_the_old_result(shoes_command, monkeypatch):
    def solve_one_batch(rules, shoes):
        if len(shoes) == 2:
            raise KeyboardInterrupt
        return [0.0] * len(shoes)

    monkeypatch.setattr(bulk, "_solve_shard", solve_one_batch)
    SHOES.write_csv("shoes.csv")
    Path("ev.parquet").write_text("old")
    assert shoes_command("shoes.csv", "--out", "ev.parquet")[0] != 0
    assert Path("ev.parquet").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["ev.parquet", "shoes.csv"]
