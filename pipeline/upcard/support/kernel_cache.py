"""Where compiled kernels are kept: Numba's cache, in a folder named by all that they are made of.

Numba itself watches only the file that defines a kernel. A hash in the folder's name also covers
what that file imports, so a change can never meet old code, and checkouts share what is the same.
"""

import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from enum import EnumType
from functools import cache
from inspect import unwrap
from pathlib import Path
from typing import Any, Self

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_name
from numba.core import caching, serialize
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from upcard.support.fingerprints import fingerprint

#: A folder that nothing has used for this long is removed when a kernel is next compiled.
UNUSED_SECONDS = 30 * 24 * 3600


@cache
def _folder(module: str) -> Path:
    root = numba.config.CACHE_DIR or user_cache_path("upcard", appauthor=False, opinion=False)
    settings = sorted(
        setting
        for setting in os.environ.items()
        if setting[0].startswith("NUMBA_") and "CACHE" not in setting[0]
    )
    own_files = "jit.py", "kernel_arguments.py", "kernel_cache.py", "kernel_compiler.py"
    options = [Path(__file__).with_name(name).read_bytes() for name in own_files]
    compiler = numba.__version__, np.__version__, get_host_cpu_name(), settings, options
    return Path(root, "upcard-kernels", fingerprint(compiler, _made_of(module)))


@cache
def _made_of(module: str) -> str:
    """A hash of the sources in a module's folder, and of the constants and kernels that it has."""
    names = vars(sys.modules[module])
    sources = map(Path.read_bytes, sorted(Path(names["__file__"]).parent.glob("*.py")))
    compiled_in = [
        (name, _compiled_as(value, module)) for name, value in names.items() if name[:2] != "__"
    ]
    return fingerprint(*sources, compiled_in)


def _compiled_as(value: Any, module: str) -> object:
    """What a kernel of this module would take in from one of its globals."""
    if isinstance(value, EnumType):
        return repr(list(value))
    if isinstance(value, type):
        return getattr(value, "_fields", None)
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    if isinstance(value, tuple):
        return [_compiled_as(item, module) for item in value]
    if isinstance(value, int | float | str | np.generic | np.dtype):
        return value
    if type(value).__module__.startswith("numba.") and callable(value):
        home = unwrap(value).__module__
        if home != module and not home.startswith("numba."):
            return _made_of(home)
    return None


def _remove_unused(root: Path) -> None:
    for folder in root.iterdir():
        if time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        locator = cls(function, file)
        locator.folder = _folder(function.__module__)
        return locator

    def get_cache_path(self) -> str:
        return str(self.folder)


class _Compressed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Compressed for the sake of zlib's checksum: Numba would run damaged machine code."""

    _locator_classes = (_Locator,)

    def reduce(self, compiled: Any) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(compiled)), level=1)

    def rebuild(self, context: Any, stored: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(stored)))


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache whose failures only cost time."""

    _impl_class = _Compressed

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError):
            os.utime(self.cache_path)
        try:
            # Numba would ready its whole compiler first, which takes as long as a short command.
            loaded = self._load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None
        # Processes that save two signatures at once may both pick the same file.
        return loaded if loaded and loaded.signature.args == tuple(signature) else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
            _remove_unused(Path(self.cache_path).parent)


class AllocatingKernelCache(KernelCache):
    """For kernels that make arrays, and so need Numba's allocator."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        return super().load_overload(signature, context)
