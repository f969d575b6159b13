"""Finished work, kept in folders named by fingerprint."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

_RECORD = "files.json"
_ENTRY = re.compile(r".+-[0-9a-f]{20}")


class Cache:
    """The caller holds the build lock."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.used: list[str] = []

    def is_whole(self, entry: str) -> bool:
        """Whether the work finished, and all that it wrote is still there."""
        folder = self.root / entry
        try:
            return bool(json.loads((folder / _RECORD).read_bytes()) == _sizes(folder))
        except (OSError, ValueError):
            return False

    def folder(self, name: str, fingerprint: str, make: Callable[[Path], None]) -> Path:
        """The folder that `make` fills, running it only if there is none for this fingerprint."""
        entry = f"{name}-{fingerprint}"
        folder = self.root / entry
        self.used.append(entry)
        if not self.is_whole(entry):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            # Written last, so that interrupted work is never taken for finished.
            (folder / _RECORD).write_text(json.dumps(_sizes(folder)), encoding="utf-8")
        return folder

    def prune(self) -> None:
        """Drop the work that this build had no use for."""
        for folder in self.root.iterdir():
            if _ENTRY.fullmatch(folder.name) and folder.name not in self.used:
                shutil.rmtree(folder, ignore_errors=True)


def files_in(folder: Path) -> dict[str, Path]:
    """The files that a piece of work wrote, by their path within its folder."""
    paths = (path for path in sorted(folder.rglob("*")) if path != folder / _RECORD)
    return {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}


def _sizes(folder: Path) -> dict[str, int]:
    return {name: path.stat().st_size for name, path in files_in(folder).items()}
