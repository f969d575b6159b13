"""Reading a published database, and nothing else."""

import glob
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any, Self

import duckdb

from upcard.support.errors import UpcardError
from upcard.tables.catalog import FORMAT_VERSION

#: The most rows that `select` brings into memory.
MAX_ROWS = 1_000_000

_OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}
# Some table functions change settings, such as where to write a log.
_SEAL = "set enable_external_access = false; set lock_configuration = true"
# A PIVOT that finds its own columns parses as MULTI.
_QUERIES = {"SELECT", "MULTI"}


class Database:
    """A read-only connection that can reach no other file."""

    def __init__(self, path: Path, raw: Path | None = None) -> None:
        """The Parquet files in the folders of `raw` may be read too, as views in `raw`."""
        if not path.is_file():
            raise UpcardError(
                f"There is no database at {path}. Run `make tables` or `upcard build` first,"
                " or point --output at the folder that was built."
            )
        try:
            self._connection = duckdb.connect(path, read_only=True, config=_OFFLINE)
            if raw:
                self._add_views(raw.resolve())
            self._connection.execute(_SEAL)
            [meta] = self.rows("select format_version from meta")
        except duckdb.Error as error:
            raise UpcardError(
                f"Cannot read {path}: {str(error).splitlines()[0]} Close any program that has it"
                " open for writing, or run `upcard build` again."
            ) from None
        if meta["format_version"] > FORMAT_VERSION:
            raise UpcardError(f"{path} was built by a later Upcard. Upgrade, or build it again.")
        #: The names of the tables that this build published.
        self.tables = {row["name"] for row in self.rows("show tables")}

    def _add_views(self, raw: Path) -> None:
        tables = {folder.name: sorted(folder.glob("*.parquet")) for folder in raw.glob("*/")}
        self._connection.execute("attach ':memory:' as raw (read_write)")
        for name, files in tables.items():
            if files and name.isidentifier():
                listed = ", ".join(sql_text(glob.escape(str(file))) for file in files)
                self._connection.execute(
                    f"""create view raw."{name}" as
                    select parse_filename(filename, true) as source, *
                    from read_parquet([{listed}], hive_partitioning = false)"""
                )
        self._connection.execute("set allowed_directories = ?", [[str(raw)]])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def rows(self, sql: str, **parameters: Any) -> list[dict[str, Any]]:
        """The result of a query with `$name` parameters."""
        result = self._connection.execute(sql, parameters or None)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def row(self, sql: str, **parameters: Any) -> dict[str, Any]:
        """The result of a query that has exactly one row."""
        [row] = self.rows(sql, **parameters)
        return row

    def select(self, sql: str) -> tuple[list[str], list[dict[str, Any]]]:
        """Run a user's one SELECT. Gives its column names, made unique, and its rows."""
        try:
            statements = self._connection.extract_statements(sql)
            is_query = len(statements) == 1 and statements[0].type.name in _QUERIES
            result = self._connection.sql(sql) if is_query else None
            if result is None:
                raise UpcardError(
                    "`upcard query` takes exactly one SELECT, and changes nothing. For anything"
                    " else, open a copy of the database in DuckDB."
                )
            names = _unique(result.columns)
            rows: list[dict[str, Any]] = []
            with result.to_arrow_reader() as batches:
                for batch in batches:
                    if len(rows) + batch.num_rows > MAX_ROWS:
                        raise UpcardError(
                            f"The result has more than {MAX_ROWS:,} rows. Add WHERE or LIMIT, or"
                            " read the Parquet files in the output's data folder."
                        )
                    rows += batch.rename_columns(names).to_pylist()
        except (duckdb.Error, OSError, OverflowError) as error:
            raise UpcardError(
                f"{error}\nThe tables and their columns are listed by"
                ' `upcard query "show all tables"`.'
            ) from None
        return names, _number(rows)


def _unique(names: list[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" if number else name for number in count())
        unique.append(next(each for each in numbered if each not in unique))
    return unique


def _number(value: Any) -> Any:
    """DuckDB gives literals and sums of integers as decimals, which JSON does not have."""
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, dict):
        return {key: _number(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_number(item) for item in value]
    return value


def sql_text(text: str) -> str:
    """Text as a literal, where SQL takes no parameter."""
    return "'" + text.replace("'", "''") + "'"
