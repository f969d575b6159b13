"""The data page: downloads, example queries and the dictionary of tables."""

from collections.abc import Iterator

from upcard.publish.config import Config
from upcard.publish.render.examples import examples
from upcard.publish.render.page import Page
from upcard.support.languages import message
from upcard.tables.catalog import catalog
from upcard.tables.database import Database
from upcard.tables.models import tables_read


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
