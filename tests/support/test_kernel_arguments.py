from typing import Any, NamedTuple

import numpy as np

from upcard.support.jit import bare_kernel, inlined
from upcard.support.kernel_arguments import by_reference


@by_reference
class Inner(NamedTuple):
    values: Any
    is_doubled: bool


@by_reference
class Outer(NamedTuple):
    inner: Inner
    added: float
    results: Any


@inlined
def scaled(inner, place, factor):
    return inner.values[place] * (2 * factor if inner.is_doubled else factor)


@bare_kernel
def fill(outer):
    outer.results[0] = scaled(outer.inner, 0, 1) + outer.added
    outer.results[1] = scaled(outer.inner, 1, 10) + outer.added


def filled(values, is_doubled):
    fill(outer := Outer(Inner(values, is_doubled), 0.5, np.zeros(2)))
    return outer.results.tolist()


def test_a_kernel_reads_each_calls_own_fields_whatever_their_types():
    assert filled(np.array([1, 2], np.uint8), False) == [1.5, 20.5]
    assert filled(np.array([3, 4], np.uint8), True) == [6.5, 80.5]
    assert filled(np.array([0.25, 9, 0.75])[::2], False) == [0.75, 8.0]
