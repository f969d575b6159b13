"""The errors that commands report without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UpcardError(ValueError):
    """Bad input. The message names the cause and the fix; commands print it and exit 2."""


class BuildError(RuntimeError):
    """A build's results failed a check, so nothing was published. Commands exit 1."""


def quoted(text: object, limit: int = 40) -> str:
    """Show a user's text inside a message: quoted, on one line, and not too long."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the choice nearest to a misspelt word, or "" if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""
