"""Hashes of code and inputs. Work is redone when its fingerprint changes."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from upcard.support.resources import PACKAGE, SQL

_LIBRARIES = "babel duckdb jinja2 markdown-it-py matplotlib numba numpy polars pyarrow scipy"


def fingerprint(*inputs: object) -> str:
    """A hash of values whose `repr` says all about them."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]


@cache
def libraries() -> str:
    return fingerprint(*map(version, _LIBRARIES.split()))


@cache
def code() -> str:
    """Any change to the package or its SQL may change a result."""
    return fingerprint(of_folder(PACKAGE), of_folder(SQL))


@cache
def python_source() -> str:
    """The package's modules alone, which are the same in a checkout and in a wheel."""
    return of_folder(PACKAGE, "*.py")


def of_folder(folder: Path | None, pattern: str = "*") -> str:
    """A hash of all that a folder holds, wherever the folder is."""
    if folder is None or not folder.is_dir():
        return ""
    found = (path for path in folder.rglob(pattern) if "__pycache__" not in path.parts)
    paths = sorted(found, key=lambda path: path.parts)
    files = filter(Path.is_file, paths)
    return fingerprint(*((f.relative_to(folder).as_posix(), of_file(f)) for f in files))


@cache
def of_layers(*packages: str) -> str:
    """A hash of these packages, with the data files in them."""
    return fingerprint(*(of_folder(PACKAGE / package) for package in packages))


def of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
