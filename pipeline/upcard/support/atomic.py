"""Writing a file so that it is either whole or untouched."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from upcard.support.errors import UpcardError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise UpcardError(f"{path} is a folder. Name a file to write.")
    scratch = path.with_name(f".{secrets.token_hex(8)}.partial{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UpcardError(f"Cannot write {path}: {reason}. Choose another place.") from None
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def obstacle_to(folder: Path) -> Path | None:
    """The file or closed folder that would keep anything from being written in this one."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    return None if nearest.is_dir() and os.access(nearest, os.W_OK) else nearest
