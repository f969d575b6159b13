"""The files that hold compiled kernels."""

import pickle
from contextlib import suppress
from typing import Any
from zlib import crc32

from numba.core.caching import IndexDataCacheFile


class CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Numba's files with a checksum, so that damaged code is compiled again and never run.

    A damaged pickle can raise any exception at all.
    """

    def save(self, key: Any, data: Any) -> None:
        pickled = self._dump(data)
        super().save(key, (crc32(pickled), pickled))

    def load(self, key: Any) -> Any:
        with suppress(Exception):
            checksum, pickled = super().load(key)
            if crc32(pickled) == checksum:
                return pickle.loads(pickled)
        return None

    def _load_index(self) -> Any:
        with suppress(Exception):
            return dict(super()._load_index())
        return {}
