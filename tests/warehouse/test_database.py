"""The published tables, and `upcard query`."""

import shutil
import signal
import struct
import threading

import duckdb
import polars as pl
import pytest

import upcard
from references import reference_rows
from upcard.support.resources import SQL
from upcard.warehouse.catalog import catalog
from upcard.warehouse.database import Database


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
    assert catalog().keys() == database.tables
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
        assert connection.sql("select format_version from meta").fetchall() == [(2,)]
        assert connection.sql("select count(*) from games").fetchall() == [(72,)]


def test_a_game_is_found_by_its_short_name(query):
    rows = query("select ev from games where name = '6D H17 LS'", "--format", "json").json()
    assert rows == [{"ev": pytest.approx(upcard.solve("6D H17 LS").ev, abs=1e-12)}]


def test_every_featured_game_joins_its_row_of_games(database):
    rows = database.rows("select title, ev from featured_games join games using (game)")
    assert len(rows) == len(database.rows("from featured_games"))
    assert {"Spanish 21", "Switch", "Five-card Charlie"} <= {row["title"] for row in rows}


@pytest.mark.parametrize(
    ("name", "dealer", "heading"),
    [("2D S17 SPANISH21 RDBL2", "A", 1), ("2D S17 DOUBLEEXPOSURE 4CC", "hard 16", "hard 16")],
)
def test_a_variants_chart_is_in_the_same_table(database, name, dealer, heading):
    sql = "select code from charts join games using (game) where name = $name and dealer = $dealer"
    codes = [row["code"] for row in database.rows(sql, name=name, dealer=dealer)]
    assert sorted(codes) == sorted(row[heading] for row in upcard.solve(name).chart.values())


def test_charts_are_the_join_of_the_distinct_ones_in_the_order_of_their_key(built):
    charts, pointers, codes = (
        pl.read_parquet(built / "data" / f"{name}.parquet")
        for name in ("charts", "grid_charts", "grid_codes")
    )
    assert pointers["first_game"].n_unique() < pointers.height
    joined = pointers.join(codes, "first_game").select(charts.columns)
    assert charts.equals(joined.sort(catalog()["charts"].key))


def test_family_picks_out_plain_blackjack_in_a_join(database):
    sql = "select distinct name from charts join games using (game) where family = 'blackjack'"
    games = [upcard.Rules.parse(row["name"]) for row in database.rows(sql)]
    assert len(games) == 65
    assert not any(rules.is_variant for rules in games)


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
        assert f"## `{folder.name}`" in dictionary
    assert list((built / "raw" / "chart_cells").glob("grid-*.parquet"))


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
    row = database.row("from insurance_values where game like '1D S17%3:2' and hand = 'any'")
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
        ("select '牌;' as \"a;\"; /* ; */", [{"a;": "牌;"}]),
        ("-- why\nwith t as (select 'a' as k) pivot t on k;", [{"a": 1}]),
        ("select x from range(3) as t(x) order by x desc", [{"x": 2}, {"x": 1}, {"x": 0}]),
    ],
)
def test_query(query, sql, rows):
    assert query(sql, "--format", "json").json() == rows
    assert query(sql).status == 0


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        ("'2020-01-02 03:04:05.123456789'::timestamp_ns", "2020-01-02 03:04:05.123456789"),
        ("'03:04:05+02:30'::timetz", "03:04:05+02:30"),
        ("['03:04:05+02'::timetz]", ["03:04:05+02"]),
        ("'infinity'::date", "infinity"),
        ("interval 14 month", "1 year 2 months"),
        (f"{2**128 - 1}::uhugeint", 2**128 - 1),
        ("'0101'::bit", "0101"),
        ("-0.5::decimal(3, 3)", -0.5),
        ("{'a': 0.1::double, 'b': ['nan'::double]}", {"a": 0.1, "b": [None]}),
        ("map {'k': 1}", {"k": 1}),
        ("union_value(n := 2)", {"n": 2}),
    ],
)
def test_values_lose_nothing(query, literal, value):
    assert query(f"select {literal} as v", "--format", "json").json() == [{"v": value}]


def test_every_type_prints_in_every_format(query):
    rows = query("from test_all_types()", "--format", "json").json()
    assert [name for name, value in rows[1].items() if value is None] == []
    for output_format in ("table", "csv", "markdown"):
        printed = query("from test_all_types()", "--format", output_format)
        assert printed.status == 0 and "23:47:16.854775806" in printed.out


def test_a_long_table_looks_like_a_short_one(query, monkeypatch):
    sql = "select range * 50 as n, repeat('牌', range) as cards, range / 4 as x from range(4)"
    fitted = query(sql).out
    monkeypatch.setattr("upcard.cli.output.MOST_CELLS_TO_FIT", 0)
    assert query(sql).out == fitted


@pytest.mark.parametrize(
    "sql",
    [
        "select sum(hash(range)) from range(10_000_000_000_000)",
        "pivot (select hash(range) % 2 as k from range(10_000_000_000_000)) on k",
    ],
)
def test_ctrl_c_stops_a_long_query(built, sql):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        upcard.query(sql, built)
    signal.signal(signal.SIGINT, handler)
    assert upcard.query("select 1 as a", built).rows() == [(1,)]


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


@pytest.mark.parametrize("start", ["create temp table t as", "explain analyze", "prepare p as"])
def test_a_pivot_lets_no_other_statement_through(query, start):
    assert "exactly one SELECT" in query(f"{start} pivot games on decks using max(ev)").refusal()


@pytest.fixture
def tiny(tmp_path):
    """An output of its own, with a raw file, for queries that try to change it."""
    (tmp_path / "raw/cards").mkdir(parents=True)
    pl.DataFrame({"card": [1, 2]}).write_parquet(tmp_path / "raw/cards/one.parquet")
    with duckdb.connect(tmp_path / "upcard.duckdb") as connection:
        connection.execute("create table meta as select 2 as format_version")
    return tmp_path


@pytest.mark.parametrize(
    "file", ["raw/cards/one.parquet", "raw/new.csv", "upcard.duckdb", "upcard.duckdb.wal.recovery"]
)
def test_a_select_that_holds_a_copy_writes_nothing(tiny, command, file):
    def contents():
        return {path: path.read_bytes() for path in tiny.rglob("*") if path.is_file()}

    before = contents()
    copy = f"copy (from raw.cards) to '{tiny / file}' (use_tmp_file false)"
    sql = f"with x as ({copy}) select * from x"
    assert "disabled" in command("query", sql, "--output", tiny).refusal()
    with pytest.raises(upcard.UpcardError, match="disabled"):
        upcard.query(sql, tiny)
    assert contents() == before


def test_the_library_gives_a_frame_and_leaves_other_connections_alone(tiny, monkeypatch):
    monkeypatch.chdir(tiny.parent)
    with duckdb.connect(tiny / "upcard.duckdb", read_only=True) as own:
        frame = upcard.query("from raw.cards, meta order by card;", output=tiny.name)
        assert frame.to_dict(as_series=False) == {
            "source": ["one", "one"],
            "card": [1, 2],
            "format_version": [2, 2],
        }
        assert own.read_parquet(str(tiny / "raw/cards/one.parquet")).fetchall() == [(1,), (2,)]


@pytest.mark.parametrize("sql", [None, "", "selec 1", "drop table meta", "select interval 1 day"])
def test_the_library_refuses_what_gives_no_frame(tiny, sql):
    with pytest.raises(upcard.UpcardError):
        upcard.query(sql, tiny)


def test_a_later_format_is_refused(tiny):
    with duckdb.connect(tiny / "upcard.duckdb") as connection:
        connection.execute("update meta set format_version = 3")
    with pytest.raises(upcard.UpcardError, match="later Upcard"):
        upcard.query("from meta", tiny)


def test_text_stays_text(query):
    sql = "select '=1+1' as a, '<b>|[red]' as b, -1 as c"
    assert query(sql, "--format", "csv").out == "a,b,c\n'=1+1,<b>|[red],-1\n"
    assert r"| =1+1 | &lt;b&gt;\|\[red\] | -1 |" in query(sql, "--format", "markdown").out
    assert "<b>|[red]" in query(sql).out


def test_missing_and_foreign_databases(command, tmp_path):
    assert "make tables" in command("query", "select 1", "--output", tmp_path).refusal()
    (tmp_path / "upcard.duckdb").write_text("not a database")
    assert "upcard build" in command("query", "select 1", "--output", tmp_path).refusal()
