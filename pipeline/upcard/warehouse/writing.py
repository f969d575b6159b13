"""Gathering the steps' rows into sorted Parquet files and one checked database."""

import glob
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

import upcard
from upcard.support.errors import BuildError
from upcard.support.resources import SQL
from upcard.warehouse.catalog import FORMAT_VERSION, CatalogColumn, CatalogTable, catalog
from upcard.warehouse.database import sql_text
from upcard.warehouse.models import in_memory, tables_read

#: Tables with more than this in Parquet may take some time to sort.
LARGE_BYTES = 200_000
#: Larger sorts spill to disk.
MEMORY_LIMIT = "300MB"
#: The rows in one of DuckDB's own groups. It loads whole ones on several threads at once.
ROW_GROUP = 122_880


def _open(file: Path | str, scratch: Path) -> duckdb.DuckDBPyConnection:
    # Without the first, DuckDB 1.x clients could not open the file.
    config: dict[str, Any] = {
        "storage_compatibility_version": "v1.0.0",
        "memory_limit": MEMORY_LIMIT,
        "temp_directory": str(scratch),
    }
    return duckdb.connect(file, config=config)


@contextmanager
def _session(
    connect: Callable[[], duckdb.DuckDBPyConnection],
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection whose failures to write are `OSError`s, like any other."""
    try:
        with connect() as connection:
            connection.execute("set enable_progress_bar = false")
            yield connection
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise OSError(str(error).splitlines()[0]) from None


def _read(connection: duckdb.DuckDBPyConnection, files: Sequence[Path]) -> duckdb.DuckDBPyRelation:
    # A folder's name is neither a pattern nor a partition, whatever it looks like.
    names = [glob.escape(str(file)) for file in files]
    return connection.read_parquet(names, union_by_name=True, hive_partitioning=False)


def _names(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def write_table(name: str, parts: Sequence[Path], folder: Path) -> None:
    """Write `data/<name>.parquet` in the catalogue's types and order, and check its key."""
    if name not in catalog():
        raise BuildError(f"The table {name} is not in sql/catalog.")
    table = catalog()[name]
    target = folder / "data" / f"{name}.parquet"
    target.parent.mkdir()
    # A large sort gets a database of its own, which frees its memory and its files at the end.
    is_large = sum(part.stat().st_size for part in parts) > LARGE_BYTES
    connect = partial(_open, ":memory:", folder / "tmp") if is_large else in_memory
    with _session(connect) as connection:
        # What is made in a transaction that never ends is gone with the connection.
        connection.begin()
        rows = _read(connection, parts)
        if stray := {*rows.columns} ^ {column.name for column in table.columns}:
            raise BuildError(f"{name} and its entry in sql/catalog differ in {sorted(stray)}.")
        rows.create_view("parts")
        connection.sql(table.select_from("parts")).create_view("typed")
        _number_texts(connection, table)
        key = _names(table.key)
        repeated = f"select {key} from numbered group by all having count(*) > 1"
        _check(connection, f"{name} has a unique key", repeated)
        in_order = table.select_from(f"(from numbered order by {key})")
        connection.sql(in_order).write_parquet(str(target), compression="zstd")


def _number_texts(connection: duckdb.DuckDBPyConnection, table: CatalogTable) -> None:
    """Make `numbered` of `typed`, with an enum for each text of its key. Numbers sort quickly."""
    columns = []
    for name, kind, _ in table.columns:
        if name in table.key and kind == "VARCHAR":
            kind = f'"{name} enum"'
            texts = f'select distinct "{name}" from typed where "{name}" is not null order by 1'
            connection.execute(f"create type {kind} as enum ({texts})")
        columns.append(CatalogColumn(name, kind, ""))
    numbered = table._replace(columns=tuple(columns)).select_from("typed")
    connection.execute(f"create table numbered as {numbered}")


def write_joined(name: str, left: Path, right: Path, folder: Path) -> None:
    """Write a table that `joins` two others. Their keys make up its own, so it needs no sorting."""
    import polars as pl

    one, other = (
        pl.scan_parquet(file, glob=False, hive_partitioning=False) for file in (left, right)
    )
    shared = [column for column in one.collect_schema() if column in other.collect_schema()]
    rows = one.join(other, shared, maintain_order="left_right")
    columns = [column.name for column in catalog()[name].columns]
    # Polars would not report a full disk as one.
    rows.select(columns).sink_parquet(packed := io.BytesIO(), row_group_size=ROW_GROUP)
    (folder / "data").mkdir()
    (folder / "data" / f"{name}.parquet").write_bytes(packed.getbuffer())


def write_database(tables: Mapping[str, Path], fingerprint: str, folder: Path) -> None:
    """Write `upcard.duckdb` and `data/meta.parquet`, then open it afresh and run `sql/checks`."""
    database = partial(_open, folder / "upcard.duckdb", folder / "tmp")
    with _session(database) as connection:
        connection.execute(
            "create table meta as select ?::integer as format_version,"
            " ? as package_version, ? as fingerprint",
            [FORMAT_VERSION, upcard.__version__, fingerprint],
        )
        (folder / "data").mkdir()
        connection.table("meta").write_parquet(str(folder / "data" / "meta.parquet"))
        for name, file in tables.items():
            _read(connection, [file]).create(name)
        for name in ("meta", *tables):
            _comment(connection, catalog()[name])
        # Closing would write the file too, but says nothing if it cannot.
        connection.execute("checkpoint")
    with _session(database) as connection:
        for name, file in tables.items():
            if connection.table(name).shape != _read(connection, [file]).shape:
                raise OSError(f"The table {name} did not reach the disk whole")
        absent = catalog().keys() - tables.keys()
        for path in sorted((SQL / "checks").glob("*.sql")):
            sql = path.read_text(encoding="utf-8")
            if absent.isdisjoint(tables_read(sql)):
                _check(connection, path.stem.replace("_", " "), sql)


def _comment(connection: duckdb.DuckDBPyConnection, table: CatalogTable) -> None:
    comments = [f"comment on table {table.name} is {sql_text(table.description)}"] + [
        f'comment on column {table.name}."{column.name}" is {sql_text(column.comment)}'
        for column in table.columns
    ]
    connection.execute(f"begin; {'; '.join(comments)}; commit")


def _check(connection: duckdb.DuckDBPyConnection, claim: str, offenders: str) -> None:
    if rows := connection.sql(offenders).limit(3).fetchall():
        raise failed_check(claim, rows)


def failed_check(claim: str, rows: object) -> BuildError:
    return BuildError(
        f'The check "{claim}" failed, so nothing was published. Offending rows: {rows}'
    )
