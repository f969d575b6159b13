"""The data page: downloads, example queries and the dictionary of tables."""

from collections.abc import Iterator

from upcard.catalog import catalog
from upcard.config import Config
from upcard.database import Database
from upcard.languages import message
from upcard.models import tables_read
from upcard.render.examples import examples
from upcard.render.page import Page


def pages(config: Config, database: Database) -> Iterator[Page]:
    absent = catalog().keys() - database.tables
    yield Page(
        "data",
        "data.md",
        "data",
        message("Data"),
        message("Every table as Parquet and DuckDB, with a dictionary and example queries."),
        context={
            "tables": [table for table in catalog().values() if table.name in database.tables],
            "examples": [each for each in examples() if absent.isdisjoint(tables_read(each.sql))],
        },
    )
