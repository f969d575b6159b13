"""`games.toml`: what a build publishes."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from upcard.files.encodings import unicode_text
from upcard.game.grid import MAX_GAMES as MAX_GRID_GAMES
from upcard.game.grid import Grid
from upcard.game.rules import Rules
from upcard.game.systems import System, parse_system
from upcard.support.errors import UpcardError, did_you_mean, quoted
from upcard.support.fingerprints import fingerprint
from upcard.support.languages import ENGLISH, LANGUAGES
from upcard.support.resources import DEFAULT_CONFIG

#: Version 2 adds `[grids]` to version 1.
FORMAT_VERSION = 2
REPORTS = ("five-card", "bankroll")
MAX_BYTES = 1_000_000
MAX_GAMES = 200
MAX_GRIDS = 50
MAX_TITLE = 200
MAX_SLUG = 80
MIN_ROUNDS, MAX_ROUNDS = 10_000, 10**10

#: A user's text in each language, by its code.
Title = Mapping[str, str]
Value = TypeVar("Value")

_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list"}
_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


@dataclass(frozen=True)
class FeaturedGame:
    """A featured game: one that gets its own report."""

    title: Title
    rules: Rules
    #: Its address, safe as a file name.
    slug: str
    #: Whether it gets Thorp's tables.
    thorp: bool = False
    #: The systems that it gets indices for.
    counting: tuple[System, ...] = ()


@dataclass(frozen=True)
class Config:
    games: tuple[FeaturedGame, ...]
    title: Title
    #: The reports that belong to no one game, out of REPORTS.
    reports: tuple[str, ...] = ()
    grid: Grid | None = None
    #: Rounds in each simulation.
    simulation_rounds: int = 1_000_000
    simulation_seed: int = 1
    #: A folder whose templates take the place of the bundled ones.
    templates: Path | None = None
    #: Further grids, by name. `grid` is the one behind the picker and the rule effects.
    grids: Mapping[str, Grid] = field(default_factory=dict)

    @property
    def every_grid(self) -> list[Grid]:
        return [grid for grid in (self.grid, *self.grids.values()) if grid]


def load_config(path: Path | None = None) -> Config:
    """Read `path`; by default `games.toml` in this folder, or else the bundled list."""
    if path is None:
        path = Path("games.toml") if Path("games.toml").exists() else DEFAULT_CONFIG
    if not path.is_file():
        raise UpcardError(f"There is no file {path}. Give --config the path of a games.toml.")
    with _within(str(path)):
        return _config(_parse(path), path.parent)


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except UpcardError as error:
        raise UpcardError(f"{place}: {error}") from None


def _parse(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise UpcardError(f"The file is larger than the limit of {MAX_BYTES:,} bytes.")
    data = path.read_bytes()
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", unicode_text(data)))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise UpcardError(f"Line {line} is not UTF-8. Save the file as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise UpcardError(
            f"This is not valid TOML: {error}. Check the quotes and brackets there; text goes in"
            ' straight quotes, as in rules = "6D H17".'
        ) from None


def _only(table: Any, *keys: str) -> Mapping[str, Any]:
    if not isinstance(table, dict):
        raise UpcardError(f"This must be a table, with the keys {', '.join(keys)}.")
    for key in table:
        if key not in keys:
            raise UpcardError(
                f"Unknown key {quoted(key)}.{did_you_mean(key, keys)}"
                f" The keys here are {', '.join(keys)}."
            )
    return table


def _get(table: Mapping[str, Any], key: str, default: Value) -> Value:
    """A setting, which must be of the same kind as its default."""
    value = table.get(key, default)
    if type(value) is not type(default):
        kind = _KINDS.get(type(default), "a table")
        raise UpcardError(f"{key} must be {kind}, not {quoted(value)}.")
    return value


def _config(document: Mapping[str, Any], folder: Path) -> Config:
    if (version := _get(document, "version", FORMAT_VERSION)) not in range(1, FORMAT_VERSION + 1):
        raise UpcardError(
            f"It has version {version}, and this Upcard reads versions 1 to {FORMAT_VERSION}."
            " Upgrade Upcard, or correct the version."
        )
    _only(document, "version", "reports", "site", "simulation", "grid", "grids", "game", "games")
    reports: list[Any] = _get(document, "reports", [])
    for report in reports:
        if report not in REPORTS:
            raise UpcardError(f"Unknown report {quoted(report)}. Use {' or '.join(REPORTS)}.")
    with _within("[site]"):
        site = _only(document.get("site", {}), "title", "templates")
        title = _title(site.get("title", "Upcard"))
        templates = folder / _get(site, "templates", "") if "templates" in site else None
        if templates and not templates.is_dir():
            raise UpcardError(f"There is no folder {templates}. Create it, or remove `templates`.")
    with _within("[simulation]"):
        simulation = _only(document.get("simulation", {}), "rounds", "seed")
        rounds = _get(simulation, "rounds", Config.simulation_rounds)
        seed = _get(simulation, "seed", Config.simulation_seed)
        if not MIN_ROUNDS <= rounds <= MAX_ROUNDS or not 0 <= seed < 2**32:
            raise UpcardError(
                f"rounds must be from {MIN_ROUNDS:,} to {MAX_ROUNDS:,}, and seed from 0 to"
                f" {2**32 - 1:,}."
            )
    with _within("[grid]"):
        grid = Grid.parse(_get(document, "grid", {})) if "grid" in document else None
        if grid and any(grid.axes.get("exposed", ())):
            raise UpcardError(
                "The picker shows one column for each upcard, so it cannot hold EXPOSED."
                " Move these games to a named grid, such as [grids.double-exposure]."
            )
    grids, games = _grids(_get(document, "grids", {})), _games(document)
    return Config(
        games, title, tuple(reports), grid, rounds, seed, templates and templates.resolve(), grids
    )


def _grids(tables: Mapping[str, Any]) -> dict[str, Grid]:
    if len(tables) > MAX_GRIDS:
        raise UpcardError(f"It names {len(tables)} grids, and the limit is {MAX_GRIDS}.")
    grids = {}
    for name in tables:
        with _within(f"[grids.{name}]"):
            _check_slug(name, "name")
            grids[name] = Grid.parse(_get(tables, name, {}))
    if (size := sum(map(len, grids.values()))) > MAX_GRID_GAMES:
        raise UpcardError(
            f"The named grids hold {size:,} games, and the limit is {MAX_GRID_GAMES:,}."
            " Shorten an axis."
        )
    return grids


def _games(document: Mapping[str, Any]) -> tuple[FeaturedGame, ...]:
    lists = [document.get(key, []) for key in ("game", "games")]
    if not all(isinstance(entries, list) for entries in lists):
        raise UpcardError("Start each game with [[game]], in double brackets.")
    entries = [entry for entries in lists for entry in entries]
    if len(entries) > MAX_GAMES:
        raise UpcardError(f"It features {len(entries)} games, and the limit is {MAX_GAMES}.")
    games: dict[str, FeaturedGame] = {}
    for number, entry in enumerate(entries, start=1):
        with _within(f"game {number}"):
            game = _game(_only(entry, "title", "rules", "slug", "thorp", "counting"))
            if game.slug in games:
                raise UpcardError(
                    f"Its address {quoted(game.slug)} is also that of"
                    f" {quoted(games[game.slug].title[ENGLISH.code])}. Give one its own slug."
                )
            games[game.slug] = game
    return tuple(games.values())


def _game(entry: Mapping[str, Any]) -> FeaturedGame:
    for key, example in (("title", "My table"), ("rules", "6D H17")):
        if key not in entry:
            raise UpcardError(f'It has no {key}. Add a line such as {key} = "{example}".')
    title = _title(entry["title"])
    rules = Rules.parse(_get(entry, "rules", ""))
    slug = _get(entry, "slug", slugify(title[ENGLISH.code]) or slugify(str(rules)))
    _check_slug(slug, "slug")
    thorp = _get(entry, "thorp", False)
    if thorp and rules.is_variant:
        raise UpcardError("Thorp's tables are for plain blackjack. Remove `thorp` from this game.")
    return FeaturedGame(title, rules, slug, thorp, _systems(entry, rules))


def _check_slug(slug: str, what: str) -> None:
    if slug != slugify(slug) or not slug:
        raise UpcardError(
            f"The {what} {quoted(slug)} cannot be a file name everywhere. Use up to {MAX_SLUG}"
            f' lower-case letters, digits and hyphens, as in "{slugify(slug) or "my-table"}".'
        )


def _systems(entry: Mapping[str, Any], rules: Rules) -> tuple[System, ...]:
    asked = entry.get("counting", False)
    if isinstance(asked, bool):
        asked = ["hi-lo"] * asked
    names = asked if isinstance(asked, list) else [asked]
    if not all(isinstance(name, str) for name in names):
        raise UpcardError('counting must list systems in quotes, as in ["hi-lo", "zen"].')
    if names and rules.decks is None:
        raise UpcardError("An infinite shoe cannot be counted. Remove `counting`, or give decks.")
    return tuple(dict.fromkeys(parse_system(name) for name in names))


def _title(value: Any) -> Title:
    codes = [language.code for language in LANGUAGES]
    given = _only(value, *codes) if isinstance(value, dict) else {ENGLISH.code: value}
    texts = {}
    for code, text in given.items() or [("", None)]:
        if not isinstance(text, str) or not 0 < len(text.strip()) <= MAX_TITLE:
            raise UpcardError(
                f"A title is 1 to {MAX_TITLE} characters in quotes, or one for each language, as in"
                ' { en = "My table", zh = "我的牌桌" }.'
            )
        texts[code] = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
    fallback = texts.get(ENGLISH.code) or next(iter(texts.values()))
    return {code: texts.get(code, fallback) for code in codes}


def slugify(text: str) -> str:
    """Text as a file name and address: lower-case ASCII words joined by hyphens."""
    unaccented = re.sub(r"[\u0300-\u036f']", "", unicodedata.normalize("NFKD", text).lower())
    slug = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:MAX_SLUG].strip("-")
    return f"{slug}-game" if _DEVICE_NAMES.fullmatch(slug) else slug


def file_name(rules: Rules) -> str:
    """A name that no other game has. A variant's tokens may not fit, so it ends in a hash."""
    slug = slugify(str(rules))
    return f"{slug[: MAX_SLUG - 20]}-{fingerprint(str(rules))[:12]}" if rules.is_variant else slug
