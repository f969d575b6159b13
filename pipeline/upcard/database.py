"""Reading a published database, and nothing else."""

from pathlib import Path
from types import TracebackType
from typing import Any, Self

import duckdb

from upcard.catalog import FORMAT_VERSION
from upcard.errors import UpcardError

#: The most rows that `select` brings into memory.
MAX_ROWS = 1_000_000

_SEALED: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}


class Database:
    """A read-only connection that can reach no other file."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UpcardError(
                f"There is no database at {path}. Run `make tables` or `upcard build` first,"
                " or point --output at the folder that was built."
            )
        try:
            self._connection = duckdb.connect(path, read_only=True, config=_SEALED)
            self._connection.execute("set enable_progress_bar = false")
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

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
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
            # PIVOT parses as several statements, of which all but the last have no text.
            written = [each for each in statements if each.query.strip()] or statements[-1:]
            if [each.type for each in written] != [duckdb.StatementType.SELECT]:
                raise UpcardError(
                    "`upcard query` takes exactly one SELECT, and changes nothing. For anything"
                    " else, open a copy of the database in DuckDB."
                )
            result = self._connection.sql(sql).select("*").limit(MAX_ROWS + 1).to_arrow_table()
        except duckdb.Error as error:
            raise UpcardError(
                f"{error}\nThe tables and their columns are listed by `upcard query"
                ' "from information_schema.columns"`.'
            ) from None
        if result.num_rows > MAX_ROWS:
            raise UpcardError(
                f"The result has more than {MAX_ROWS:,} rows. Add WHERE or LIMIT, or read the"
                " Parquet files in the output's data folder."
            )
        return result.column_names, result.to_pylist()
