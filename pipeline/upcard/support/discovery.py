"""Finding the modules of a package, so that a subject is added by adding a file."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules_of(package: str, having: str = "__name__") -> list[ModuleType]:
    """Import the package's modules, and give those that define this name, in order of name."""
    found = pkgutil.iter_modules(import_module(package).__path__)
    modules = (import_module(f"{package}.{each.name}") for each in found)
    return [module for module in modules if hasattr(module, having)]
