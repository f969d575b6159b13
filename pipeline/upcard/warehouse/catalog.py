"""The catalogue of published tables. It drives their types, comments, keys and dictionary."""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from upcard.game.rules import rule_columns
from upcard.support.resources import SQL

#: The version of the published database, in `meta.format_version`.
FORMAT_VERSION = 2

_FOLDER = SQL / "catalog"
_SHARED, _RAW = "shared", "raw"
#: In place of a column: one for each rule.
_RULES = "rules"


class CatalogColumn(NamedTuple):
    name: str
    type: str
    comment: str


class CatalogTable(NamedTuple):
    name: str
    #: The name of the catalogue file that holds it.
    subject: str
    description: str
    key: tuple[str, ...]
    columns: tuple[CatalogColumn, ...]
    #: For a table that no step writes: the two that it is the natural join of.
    joins: tuple[str, ...] = ()

    def select_from(self, model: str) -> str:
        """A query for this table's columns of a model, which may have more."""
        names = (f'"{name}"::{kind} as "{name}"' for name, kind, _ in self.columns)
        return f"select {', '.join(names)} from {model}"


@cache
def _load(subject: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{subject}.toml").read_text(encoding="utf-8"))


def _tables(subject: str) -> Iterator[CatalogTable]:
    for name, entry in _load(subject).items():
        columns = tuple(_columns(entry["columns"]))
        key, joins = tuple(entry["key"]), tuple(entry.get("joins", ()))
        yield CatalogTable(name, subject, entry["description"], key, columns, joins)


def _columns(entries: dict[str, Any]) -> Iterator[CatalogColumn]:
    for name, meaning in entries.items():
        if meaning == _RULES:
            yield from map(CatalogColumn._make, rule_columns())
        else:
            yield CatalogColumn(name, *(_load(_SHARED)[name] if meaning == _SHARED else meaning))


@cache
def catalog() -> dict[str, CatalogTable]:
    """Every table that a build can publish, the core ones first."""
    subjects = sorted({path.stem for path in _FOLDER.glob("*.toml")} - {_SHARED, _RAW, "games"})
    return {table.name: table for subject in ("games", *subjects) for table in _tables(subject)}


def tables_of(subject: str) -> list[str]:
    """The names of the tables in one file of the catalogue."""
    return list(_load(subject))


@cache
def raw_catalog() -> dict[str, CatalogTable]:
    """The tables of an output's `raw` folder."""
    return {table.name: table for table in _tables(_RAW)}
