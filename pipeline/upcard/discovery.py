"""Finding the modules of a package, so that a subject is added by adding a file."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """Import the package's public modules, in order of name."""
    found = pkgutil.iter_modules(import_module(package).__path__)
    return [import_module(f"{package}.{each.name}") for each in found if each.name[0] != "_"]
