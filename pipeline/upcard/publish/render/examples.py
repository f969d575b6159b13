"""The example queries of `sql/examples`, each of which opens with a comment that is its title."""

from collections.abc import Iterator
from typing import NamedTuple

from upcard.support.resources import SQL


class Example(NamedTuple):
    file: str
    #: A message for the catalogues.
    title: str
    sql: str


def examples() -> Iterator[Example]:
    for path in sorted((SQL / "examples").glob("*.sql")):
        title, _, sql = path.read_text(encoding="utf-8").partition("\n")
        yield Example(path.name, title.removeprefix("-- "), sql.strip())
