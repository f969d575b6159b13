"""Hashes of code and inputs. Work is redone when its fingerprint changes."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from upcard.resources import PACKAGE, SQL

_LIBRARIES = ("duckdb", "jinja2", "markdown-it-py", "matplotlib", "numba", "numpy", "scipy")
_IMPORT = re.compile(r"^\s*from (upcard[\w.]*) import (\([^)]*\)|.*)|^\s*import (upcard\S*)", re.M)


def fingerprint(*inputs: object) -> str:
    """A hash of values whose `repr` says all about them."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]


@cache
def libraries() -> str:
    return fingerprint(*map(version, _LIBRARIES))


@cache
def code() -> str:
    """Any change to the package or its SQL may change a result."""
    return fingerprint(of_folder(PACKAGE), of_folder(SQL))


def of_files(paths: Iterable[Path], root: Path) -> str:
    return fingerprint(
        *((path.relative_to(root).as_posix(), path.read_bytes()) for path in sorted(paths))
    )


def of_folder(folder: Path | None) -> str:
    """A hash of all that a folder holds, wherever the folder is."""
    if folder is None or not folder.is_dir():
        return ""
    files = (path for path in folder.rglob("*") if path.is_file())
    return of_files((path for path in files if "__pycache__" not in path.parts), folder)


@cache
def of_module(name: str) -> str:
    """A hash of a module, of the modules here that it imports, and of the data files by them."""
    found: set[Path] = set()
    waiting = [name]
    while waiting:
        path = _module_file(waiting.pop())
        if path and path not in found:
            found.add(path)
            for module, names, whole in _IMPORT.findall(path.read_text(encoding="utf-8")):
                inner = (f"{module}.{inner}" for inner in re.findall(r"\w+", names))
                waiting += [module or whole, *inner]
    folders = {path.parent for path in found} - {PACKAGE}
    data = (path for folder in folders for path in folder.rglob("*.*"))
    found.update(path for path in data if path.suffix in (".csv", ".json", ".toml"))
    return of_files(found, PACKAGE)


def _module_file(name: str) -> Path | None:
    path = PACKAGE.joinpath(*name.split(".")[1:])
    return next((p for p in (path / "__init__.py", path.with_suffix(".py")) if p.is_file()), None)
