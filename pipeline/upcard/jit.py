"""How kernels are compiled."""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile to machine code, cached on disk, that runs without the GIL.

    Threads then give parallelism. Multiplications may fuse with additions, but nothing is
    reordered. Numba notices edits only in a kernel's own file, so kernels that call each other
    belong in one module.
    """
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
    return cast(Function, compiled(function))


def cores() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
