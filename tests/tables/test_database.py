"""The published tables, and `upcard query`."""

import shutil
import struct

import duckdb
import polars as pl
import pytest

import upcard
from references import reference_rows
from upcard.support.resources import SQL
from upcard.tables.catalog import catalog
from upcard.tables.database import Database


@pytest.fixture
def database(built):
    with Database(built / "upcard.duckdb") as opened:
        yield opened


@pytest.fixture
def query(command, built):
    return lambda sql, *options: command("query", "--output", built, *options, "--", sql)


def test_every_table_is_real_commented_and_in_parquet(database, built):
    tables = database.rows("select table_name, comment from duckdb_tables()")
    assert {row["table_name"] for row in tables} == database.tables
    assert {name for name in catalog() if not name.startswith("variant_")} == database.tables
    assert all(row["comment"] for row in tables)
    assert database.rows("from duckdb_columns() where not internal and comment is null") == []
    for name in database.tables:
        stored = pl.scan_parquet(built / "data" / f"{name}.parquet").select(pl.len()).collect()
        assert stored.item() == database.row(f"select count(*) as n from {name}")["n"] > 0


def test_the_file_has_the_storage_version_of_duckdb_1_0(built):
    with (built / "upcard.duckdb").open("rb") as file:
        assert struct.unpack("<8x4sQ", file.read(20)) == (b"DUCK", 64)


def test_the_database_works_away_from_its_folder(built, tmp_path):
    with duckdb.connect(shutil.copy(built / "upcard.duckdb", tmp_path)) as connection:
        assert connection.sql("select format_version from meta").fetchall() == [(1,)]
        assert connection.sql("select count(*) from games").fetchall() == [(65,)]


def test_published_games_match_the_reference(database):
    published = {row["game"]: row["ev"] for row in database.rows("from games")}
    rows = [r for r in reference_rows("games.csv") if r["game"] in published and not r["shoe"]]
    assert len(rows) > 10
    for row in rows:
        assert published[row["game"]] == pytest.approx(float(row["ev"]), abs=1e-12)


def test_raw_tables_can_be_queried_and_have_a_dictionary(built, command):
    sql = "select sum(probability) p from raw.dealer_hands where source ^@ '6d' group by start_id"
    rows = command("query", sql, "--output", built, "--format", "json").json()
    assert [row["p"] for row in rows] == pytest.approx([1] * 10, abs=1e-12)
    dictionary = (built / "raw" / "README.md").read_text(encoding="utf-8")
    for folder in (built / "raw").glob("*/"):
        assert f"## `{folder.name.removesuffix('_by_chart')}`" in dictionary
    assert list((built / "raw" / "opening_hands_by_chart").glob("grid-*.parquet"))


def test_reading_raw_tables_opens_no_other_file(built, command):
    sql = f"from read_parquet('{built}/raw/../data/games.parquet')"
    assert "disabled" in command("query", sql, "--output", built).refusal()


def test_rule_effects_are_differences_of_games(database):
    def ev(rules):
        return upcard.solve(rules).ev

    effect = database.row("from rule_effects where decks = 6 and token = 'LS'")
    assert effect["effect"] == pytest.approx(ev("LS") - ev(""), abs=1e-12)
    assert effect["least_effect"] <= effect["effect"] < effect["greatest_effect"]
    both = database.row(
        "from rule_interactions where decks = 6 and token = 'H17' and other_token = 'LS'"
    )
    expected = ev("H17 LS") - ev("H17") - ev("LS") + ev("")
    assert both["interaction"] == pytest.approx(expected, abs=1e-12)


def test_insurance(database):
    row = database.row("from insurance_values where game like '1D S17%' and hand = 'any'")
    assert row["ev"] == pytest.approx(3 * 16 / 51 - 1)


@pytest.mark.parametrize("path", sorted((SQL / "examples").glob("*.sql")), ids=lambda p: p.stem)
def test_examples(query, path):
    assert query(path.read_text(encoding="utf-8"), "--format", "json").json()


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("select 1 as a, 2 as a; -- the end", [{"a": 1, "a_1": 2}]),
        ("with t as (select 1.5 as x, 'nan'::double as y) from t", [{"x": 1.5, "y": None}]),
        ("select sum(x) as s from range(3) as t(x)", [{"s": 3}]),
        ("select date '2020-01-02' as d, [1] as l", [{"d": "2020-01-02", "l": [1]}]),
        ("pivot (select 'a' as k, 1 as v) on k using max(v)", [{"a": 1}]),
        ("from games where false", []),
        ("select [1.5] as l", [{"l": [1.5]}]),
    ],
)
def test_query(query, sql, rows):
    assert query(sql, "--format", "json").json() == rows
    assert query(sql).status == 0


@pytest.mark.parametrize(
    "sql",
    [
        "copy games to '{file}'",
        "select 1; copy games to '{file}'",
        "select 1; select 2",
        "explain analyze copy games to '{file}'",
        "export database '{file}'",
        "attach '{file}'",
        "drop table games",
        "create temp table t as select 1",
        "set enable_external_access = true",
        "from query('copy games to ''{file}''')",
        "from enable_profiling(format = 'json', save_location = '{file}')",
        "from enable_logging(storage = 'file', storage_path = '{file}')",
        "",
        "selec 1",
        "from no_such_table",
        "from range(2000000)",
        "select error('late') from range(3)",
        "copy (pivot games on decks using max(ev)) to '{file}'",
    ],
)
def test_query_takes_one_select_and_writes_nothing(query, tmp_path, sql):
    assert query(sql.format(file=tmp_path / "written.json")).refusal()
    assert list(tmp_path.iterdir()) == []


def test_text_stays_text(query):
    sql = "select '=1+1' as a, '<b>|[red]' as b, -1 as c"
    assert query(sql, "--format", "csv").out == "a,b,c\n'=1+1,<b>|[red],-1\n"
    assert r"| =1+1 | &lt;b&gt;\|\[red\] | -1 |" in query(sql, "--format", "markdown").out
    assert "<b>|[red]" in query(sql).out


def test_missing_and_foreign_databases(command, tmp_path):
    assert "make tables" in command("query", "select 1", "--output", tmp_path).refusal()
    (tmp_path / "upcard.duckdb").write_text("not a database")
    assert "upcard build" in command("query", "select 1", "--output", tmp_path).refusal()
