"""The catalogue of published tables. It drives their types, comments, keys and dictionary."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from upcard.support.resources import SQL

#: The version of the published database, in `meta.format_version`.
FORMAT_VERSION = 1

_FOLDER = SQL / "catalog"
_SHARED = "shared"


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


def _load(subject: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{subject}.toml").read_text(encoding="utf-8"))


@cache
def catalog() -> dict[str, CatalogTable]:
    """Every table that a build can publish, the core ones first."""
    shared = _load(_SHARED)
    subjects = sorted({path.stem for path in _FOLDER.glob("*.toml")} - {_SHARED, "games"})
    return {
        name: CatalogTable(
            name,
            subject,
            entry["description"],
            tuple(entry["key"]),
            tuple(
                CatalogColumn(column, *(shared[column] if meaning == _SHARED else meaning))
                for column, meaning in entry["columns"].items()
            ),
        )
        for subject in ("games", *subjects)
        for name, entry in _load(subject).items()
    }
