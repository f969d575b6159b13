"""Running the SQL models: each is one SELECT, in a file named after its table."""

import json
import threading
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb
import pyarrow as pa

from upcard.support.resources import SQL
from upcard.support.threads import check_polars_can_run
from upcard.warehouse.catalog import catalog

if TYPE_CHECKING:
    import polars as pl

#: An Arrow table, a Polars frame or a Parquet file, or a function that makes one when needed.
Source = Any

#: An Arrow table or a Polars frame.
Frame = Any
#: Given a name, a table and perhaps a `batch`, stores it under `raw/`, and gives the file.
SaveRaw = Callable[..., Path]
Tables = Mapping[str, Frame]

#: These take longer over a model than they save.
IDLE_OPTIMIZERS = {"common_subplan", "compressed_materialization", "join_filter_pushdown"}

_opening = threading.Lock()


@cache
def model_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((SQL / "models").rglob("*.sql"))}


@cache
def model_sql(name: str) -> str:
    return model_files()[name].read_text(encoding="utf-8")


@lru_cache(maxsize=1024)
def tables_read(sql: str) -> tuple[str, ...]:
    """The tables that a query names, by DuckDB's own parser, less those that it defines itself."""
    read: dict[str, None] = {}
    defined: set[str] = set()

    def visit(node: dict[str, Any]) -> None:
        if node.get("type") == "BASE_TABLE":
            read[node["table_name"]] = None
        if node.get("error"):
            raise duckdb.ParserException(node["error_message"])
        defined.update([node["key"]] if "key" in node else [])

    with _opening:
        [(tree,)] = _database().execute("select json_serialize_sql(?)", [sql]).fetchall()
    json.loads(tree, object_hook=visit)
    return tuple(name for name in read if name not in defined)


@cache
def _database() -> duckdb.DuckDBPyConnection:
    """One in-memory database for the process, holding only the macros.

    A query runs on the thread that asks for it. The tables are too small for DuckDB to share
    out, so callers run whole batches side by side instead, and sums keep their order.
    """
    database = duckdb.connect(config={"temp_directory": "", "threads": 1})
    known = {name for (name,) in database.execute("from duckdb_optimizers()").fetchall()}
    database.execute(f"set disabled_optimizers = '{','.join(known & IDLE_OPTIMIZERS)}'")
    database.execute((SQL / "macros.sql").read_text(encoding="utf-8"))
    return database


def in_memory() -> duckdb.DuckDBPyConnection:
    """A new connection to that database, which is much quicker than opening another."""
    with _opening:
        return _database().cursor()


@cache
def _creation(name: str) -> duckdb.Statement:
    """The statement that makes a model, parsed once."""
    with _opening:
        return _database().extract_statements(f"create temp table {name} as {model_sql(name)}")[0]


class Models:
    """A private set of tables, each made the first time that a query needs it.

    A name is a source if one is given, and otherwise a file under `sql/models`.
    """

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._made: set[str] = set()
        self._lock = threading.RLock()
        self._connection = in_memory()
        self._connection.execute("set enable_progress_bar = false")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Let go of the tables at once. Sources often refer back here, which would delay that."""
        self._connection.close()
        self._sources = {}

    def table(self, name: str) -> pa.Table:
        """A whole model or source."""
        return self.query(f"select * from {name}")

    def published(self, *names: str) -> dict[str, pa.Table]:
        """These models as a build publishes them: with the catalogue's columns."""
        return {name: self.query(catalog()[name].select_from(name)) for name in names}

    def query(self, sql: str, **parameters: Any) -> pa.Table:
        """The result of a SELECT over models and sources, with `$name` parameters."""
        return self._run(sql, parameters, lambda result: result.to_arrow_table())  # type: ignore[no-any-return]

    def rows(self, sql: str, **parameters: Any) -> list[tuple[Any, ...]]:
        """The same as tuples."""
        return self._run(sql, parameters, lambda result: result.fetchall())  # type: ignore[no-any-return]

    def frame(self, sql: str, **parameters: Any) -> "pl.DataFrame":
        """The same as a Polars frame."""
        import polars as pl

        check_polars_can_run()
        return pl.DataFrame(self.query(sql, **parameters))

    def _run(
        self,
        sql: str,
        parameters: Mapping[str, Any],
        fetch: Callable[[duckdb.DuckDBPyRelation], Any],
    ) -> Any:
        with self._lock:
            self._provide(sql)
            return fetch(self._connection.sql(sql, params=parameters or None))

    def _provide(self, sql: str) -> None:
        for name in tables_read(sql):
            if name in self._made:
                continue
            if (source := self._sources.get(name)) is not None:
                self._register(name, source)
            elif name in model_files():
                self._provide(model_sql(name))
                self._connection.execute(_creation(name))
            self._made.add(name)

    def _register(self, name: str, source: Source) -> None:
        if callable(source):
            source = source()
        if isinstance(source, Path):
            import pyarrow.parquet as pq

            with pq.ParquetFile(source) as file:
                source = file.read(use_threads=False)
        self._connection.register(name, source)
