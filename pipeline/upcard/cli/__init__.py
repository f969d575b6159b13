"""The `upcard` command. Each module of `commands` adds its own, and imports its work lazily."""

import atexit
import gc
import io
import os
import signal
import sys
from collections import Counter
from functools import cache
from itertools import takewhile

from upcard.cli.app import PANELS, app
from upcard.cli.output import say
from upcard.cli.progress import show_progress
from upcard.support.discovery import modules_of
from upcard.support.errors import BuildError, UpcardError
from upcard.support.notes import note, notes_to
from upcard.support.progress import progress_to

_REPEATABLE = {"--chart", "systems --system"}

modules_of("upcard.cli.commands")
app.registered_commands.sort(key=lambda command: PANELS.index(str(command.rich_help_panel)))


def _settle_output() -> None:
    """Pipes and files get UTF-8 in any locale. A terminal shows ? for what it lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, a write that a full disk cuts short would raise nothing.
            raw = io.FileIO(sys.stdout.fileno(), "w", closefd=False)
            buffered = io.BufferedWriter(raw)
            sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, line_buffering=True)
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")


def _note_repeated_options() -> None:
    words = takewhile(lambda word: word != "--", sys.argv[1:])
    options = Counter(word.partition("=")[0] for word in words if word.startswith("--"))
    for option, times in options.items():
        if times > 1 and _REPEATABLE.isdisjoint((option, f"{sys.argv[1]} {option}")):
            note(f"{option} was given {times} times. Only the last counts.")


def _run() -> None:
    try:
        app(prog_name="upcard")
    except SystemExit as stop:
        if not stop.code:
            _note_repeated_options()
        raise
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python would try again as it exits, and complain in its own way.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def main() -> None:
    """Run a command. Bad input ends in one message and exit status 2."""
    # Nothing here gains from threaded linear algebra, and starting its threads takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing and exiting would otherwise spend a quarter of a short command collecting garbage.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Stop as for Ctrl-C, so that half-written files are cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _settle_output()
    try:
        with notes_to(cache(lambda message: say(f"Note: {message}"))), progress_to(show_progress):
            _run()
    except UpcardError as error:
        say(f"Error: {error}")
        sys.exit(2)
    except BuildError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"Error: {place}{error.strerror or error}. Check the path and its disk.")
        sys.exit(2)
