"""Finished work, kept in folders named by fingerprint."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from upcard.support import fingerprints

_RECORD = "files.json"
_LAST_BUILD = "last-build.json"
_ENTRY = re.compile(r".+-[0-9a-f]{20}")


class Cache:
    """The caller holds the build lock."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.used: list[str] = []

    def recall(self, build: str) -> bool:
        """Take up the last build's list of work, if it had this fingerprint and all is whole."""
        with suppress(OSError, ValueError, TypeError, RecursionError):
            checksum, used = json.loads((self.root / _LAST_BUILD).read_bytes())
            folders = (self.root / entry for entry in used)
            if checksum == fingerprints.fingerprint(build, used) and all(map(is_whole, folders)):
                self.used = used
        return bool(self.used)

    def remember(self, build: str) -> None:
        record = [fingerprints.fingerprint(build, self.used), self.used]
        _discard(self.root / _LAST_BUILD)
        (self.root / _LAST_BUILD).write_text(json.dumps(record), encoding="utf-8")

    def use(self, name: str, fingerprint: str) -> Path:
        """The folder for a piece of work, which this build then keeps."""
        self.used.append(f"{name}-{fingerprint}")
        return self.root / self.used[-1]

    def prune(self) -> None:
        """Drop the work that this build had no use for."""
        for folder in self.root.iterdir():
            if _ENTRY.fullmatch(folder.name) and folder.name not in self.used:
                _discard(folder)


def is_whole(folder: Path) -> bool:
    """Whether its work finished, and all that it wrote is still as it was."""
    with suppress(OSError):
        return (folder / _RECORD).read_bytes() == _record(folder)
    return False


def fill(folder: Path, make: Callable[[Path], None]) -> None:
    _discard(folder)
    folder.mkdir()
    make(folder)
    # Written last, so that interrupted work is never taken for finished.
    (folder / _RECORD).write_bytes(_record(folder))


def files_in(folder: Path) -> dict[str, Path]:
    """The files that a piece of work wrote, by their path within its folder."""
    paths = (path for path in sorted(folder.rglob("*")) if path != folder / _RECORD)
    return {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}


def _record(folder: Path) -> bytes:
    digests = {name: fingerprints.of_file(path) for name, path in files_in(folder).items()}
    return json.dumps(digests).encode()


def _discard(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
