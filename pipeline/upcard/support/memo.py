"""Remembering a function's results by only those parts of its argument that it looks at."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

MOST_RESULTS = 4096

_memos: list[dict[Any, Any]] = []
_lock = threading.RLock()


class _Watched:
    def __init__(self, record: object) -> None:
        self._record = record
        self._read: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        self._read.add(name)
        return getattr(self._record, name)


def by_fields_read(function: Function) -> Function:
    """Cache by the fields of the first argument that any call has read, and by the others."""
    fields: list[str] = []
    results: dict[Any, Any] = {}
    _memos.append(results)

    @wraps(function)
    def remembered(record: object, *others: object) -> Any:
        def key() -> tuple[object, ...]:
            return (*(getattr(record, name) for name in fields), *others)

        with _lock:
            if (result := results.get(key())) is None:
                result = function(watched := _Watched(record), *others)
                if not watched._read <= {*fields} or len(results) == MOST_RESULTS:
                    fields.extend(watched._read - {*fields})
                    results.clear()
                results[key()] = result
        return result

    return cast(Function, remembered)


def forget() -> None:
    """Drop every result, so that a benchmark times all the work."""
    for results in _memos:
        results.clear()
