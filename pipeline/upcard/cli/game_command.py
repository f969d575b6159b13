"""What every command does for its GAME."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from typer.core import TyperCommand

from upcard.cli.output import Format, emit, warn
from upcard.game.as_typed import USUAL_PENETRATION, assumed_tokens
from upcard.game.rule_strings import RuleNote


class GameCommand(TyperCommand):
    """Prints the notes on a rule string, and ends a table with the rules that were assumed."""

    def invoke(self, ctx: Any) -> None:
        given = ctx.params
        if "penetration" in given and ctx.get_parameter_source("penetration").name == "DEFAULT":
            given["penetration"] = USUAL_PENETRATION
        with _rule_notes():
            super().invoke(ctx)
        if given.get("output_format") == Format.TABLE:
            emit(Format.TABLE, None, "\n".join(self._assumptions(given)))

    def _assumptions(self, given: dict[Any, Any]) -> Iterator[str]:
        games = [given[each.name] for each in self.params if each.metavar in ("GAME", "[GAME]")]
        for game in games:
            assumed = {} if game is None else assumed_tokens(game)
            if given.get("shoe") or self.name == "shoes":
                assumed.pop("decks", None)
            if assumed:
                which = f" in {game!r}" if len(games) > 1 else ""
                yield f"Rules assumed{which}: {' '.join(assumed.values())}."


@contextmanager
def _rule_notes() -> Iterator[None]:
    """Print each warning about a rule string as a note, and once, however often it is read."""
    warn_once, usual = cache(warn), warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if isinstance(message, RuleNote):
            warn_once(str(message))
        else:
            usual(message, *details, **more)

    with warnings.catch_warnings(action="always", category=RuleNote):
        warnings.showwarning = show
        yield
