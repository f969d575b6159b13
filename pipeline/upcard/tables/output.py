"""Putting finished files in place, without touching any that a build did not write.

Each published folder lists its files in a manifest. Only listed files are replaced or removed.
"""

import filecmp
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from upcard.support.atomic import replacing
from upcard.support.errors import UpcardError

MANIFEST = ".upcard-files"
FOLDERS = ("markdown", "site", "data", "raw")
DATABASE = "upcard.duckdb"
_HEADER = "# upcard manifest 1: the files that a build wrote here, and may replace or remove."


def publish(files: Mapping[str, Path], output: Path, staging: Path) -> int:
    """Make `output` hold these files, by their paths within it. Gives the number changed.

    All the copying is done first, so what remains is a run of renames that takes milliseconds.
    """
    ours = written_files(output)
    changed = [name for name, source in files.items() if not _is_same(source, output / name)]
    for name in changed:
        _check_free(output, name, ours)
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    for number, name in enumerate(changed):
        shutil.copyfile(files[name], staging / str(number))
        (output / name).parent.mkdir(parents=True, exist_ok=True)
    with _uninterrupted():
        # Claimed before they arrive, so that a build killed here leaves the next one a full list.
        _write_manifests(output, {*ours, *files})
        for number, name in enumerate(changed):
            if name == DATABASE:
                _set_aside_log(output)
            shutil.move(staging / str(number), output / name)
        _remove(output, ours - files.keys())
        _write_manifests(output, files)
    return len(changed)


def unpublish(output: Path, keep: tuple[str, ...] = ()) -> int:
    """Remove what builds wrote, except in the folders `keep`. Gives the number of files."""
    names = {name for name in written_files(output) if name.partition("/")[0] not in keep}
    manifests = (str(PurePosixPath(each, MANIFEST)) for each in ("", *FOLDERS) if each not in keep)
    _remove(output, [*names, *manifests])
    return len(names)


def written_files(output: Path) -> set[str]:
    """The files that the manifests claim, by their paths within `output`."""
    names = set()
    for folder in ("", *FOLDERS):
        manifest = output / folder / MANIFEST
        if manifest.is_file():
            for line in manifest.read_text(encoding="utf-8", errors="replace").splitlines()[1:]:
                path = PurePosixPath(folder, line)
                if line and not path.is_absolute() and ".." not in path.parts:
                    names.add(str(path))
    return names


def _is_same(source: Path, target: Path) -> bool:
    return target.is_file() and filecmp.cmp(source, target, shallow=False)


def _check_free(output: Path, name: str, ours: set[str]) -> None:
    target = output / name
    blockers = [parent for parent in target.parents if parent.is_file()]
    if target.is_dir() or (target.exists() and name not in ours):
        blockers.append(target)
    if blockers:
        raise UpcardError(
            f"{blockers[0]} is in the way, and no build wrote it, so nothing was published."
            " Move it, or choose another folder with --output."
        )


def _set_aside_log(output: Path) -> None:
    """DuckDB would replay someone's unsaved changes to the old database onto the new one."""
    log = output / f"{DATABASE}.wal"
    if log.exists():
        log.rename(output / f"{DATABASE}.wal.{log.stat().st_mtime_ns}.old")


def _remove(output: Path, names: Iterable[str]) -> None:
    for name in names:
        if not (output / name).is_dir():
            (output / name).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in PurePosixPath(name).parents[:-1]:
                (output / folder).rmdir()


def _write_manifests(output: Path, names: Iterable[str]) -> None:
    listed: dict[str, list[str]] = {folder: [_HEADER] for folder in ("", *FOLDERS)}
    for name in sorted(names):
        folder, _, rest = name.partition("/")
        listed[folder if rest else ""].append(rest or name)
    for folder, lines in listed.items():
        manifest = output / folder / MANIFEST
        text = "".join(f"{line}\n" for line in lines).encode()
        if not manifest.is_file() or manifest.read_bytes() != text:
            with replacing(manifest) as scratch:
                scratch.write_bytes(text)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and termination until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for waiting in held:
            signal.raise_signal(waiting)
