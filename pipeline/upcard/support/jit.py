"""How kernels are compiled."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from upcard.support.kernel_files import CheckedFiles

Function = TypeVar("Function", bound=Callable[..., Any])


_compile = partial(
    numba.njit, nogil=True, error_model="numpy", fastmath={"contract"}, no_cfunc_wrapper=True
)


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's disk cache, without readying the compiler first.

    That imports SciPy and every built-in that Numba knows, which takes half a second. Loading
    machine code needs only the allocator, and on a miss the compiler readies itself.
    """

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        super().__init__(function)
        self._allocates = allocates
        self._cache_file = CheckedFiles(
            self._cache_path, self._impl.filename_base, self._impl.locator.get_source_stamp()
        )

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self._allocates:
            rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Numba watches one file, but the kernels and sizes that it imports are compiled in."""
        sizes = [item for item in self._py_func.__globals__.items() if type(item[1]) is int]
        beside = _sources_in(Path(self._py_func.__code__.co_filename).parent)
        return super()._index_key(signature, codegen), beside, *sizes


@cache
def _sources_in(folder: Path) -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))).hexdigest()


def kernel(function: Function) -> Function:
    """Compile to machine code, cached on disk, that runs without the GIL.

    Threads then give parallelism. Multiplications may fuse with additions, but nothing is
    reordered. An edit renews the cache of a whole folder, so kernels that call each other
    belong in one folder.
    """
    return _cached(function, _compile(function))


def bare_kernel(function: Function) -> Function:
    """A kernel that cannot allocate arrays, and so counts no references to those it reads.

    In a short loop the counting takes longer than the arithmetic.
    """
    return _cached(function, _compile(function, _nrt=False))


def inner_loop(function: Function) -> Function:
    """A part of a bare kernel. Python cannot call it, which makes it quicker to compile."""
    return cast(Function, _compile(function, _nrt=False, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """A bare kernel that becomes a part of any kernel that calls it."""
    return _cached(function, _compile(function, _nrt=False, forceinline=True))


def _cached(function: Function, compiled: Any) -> Function:
    # Numba caches beside the source, or else in the user's cache folder. If it can write to
    # neither, each process compiles for itself.
    with suppress(RuntimeError):
        compiled._cache = _QuickCache(function, allocates=compiled.targetoptions.get("_nrt", True))
    return cast(Function, compiled)
