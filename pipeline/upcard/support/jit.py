"""How kernels are compiled."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core.types.misc import unliteral

from upcard.support.kernel_cache import AllocatingKernelCache, KernelCache
from upcard.support.kernel_compiler import KernelCompiler, PartCompiler

Function = TypeVar("Function", bound=Callable[..., Any])


_compile = partial(
    numba.njit, nogil=True, error_model="numpy", fastmath={"contract"}, no_cfunc_wrapper=True
)


def kernel(function: Function) -> Function:
    """Compile to machine code, cached on disk, that runs without the GIL.

    Threads then give parallelism. Multiplications may fuse with additions, but nothing is
    reordered. The cache follows the sources in the kernel's folder, and what its module imports
    by name or defines above its first kernel.
    """
    return cast(Function, _cached(_compile(function), AllocatingKernelCache))


def bare_kernel(function: Function) -> Function:
    """A kernel that cannot allocate arrays, and so counts no references to those it reads.

    In a short loop the counting takes longer than the arithmetic.
    """
    return cast(Function, _cached(_compile(function, _nrt=False, pipeline_class=KernelCompiler)))


def inner_loop(function: Function) -> Function:
    """A part of a bare kernel. Python cannot call it, which makes it quicker to compile."""
    return cast(Function, _compile_part(function))


def inlined(function: Function) -> Function:
    """A part that is copied into each place that calls it."""
    return cast(Function, _compile_part(function, forceinline=True))


def _compile_part(function: Function, **options: bool) -> Any:
    part = _compile(
        function, _nrt=False, no_cpython_wrapper=True, pipeline_class=PartCompiler, **options
    )
    # Numba would compile it once more for each constant that it is given.
    template = part.get_call_template
    part.get_call_template = lambda given, named: template((*map(unliteral, given),), named)
    return part


def _cached(compiled: Any, cache: type[KernelCache] = KernelCache) -> Any:
    # With no home folder there is no cache, and each process compiles for itself.
    with suppress(RuntimeError):
        compiled._cache = cache(compiled.py_func)
    return compiled
