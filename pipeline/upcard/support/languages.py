"""The languages that reports are published in."""

from collections.abc import Sequence
from typing import NamedTuple


class Language(NamedTuple):
    #: Its key in `games.toml`, and its folder under `locales`.
    code: str
    #: The tag for HTML's `lang`.
    tag: str
    name: str
    #: Where its pages go, below the root of the reports.
    folder: str


ENGLISH = Language("en", "en", "English", "")
LANGUAGES = (ENGLISH, Language("zh", "zh-Hans", "简体中文", "zh/"))


def in_folders(languages: Sequence[Language]) -> tuple[Language, ...]:
    """The languages of one site: the first at the root, and each other in a folder of its own."""
    return tuple(
        each._replace(folder=f"{each.code}/" if place else "")
        for place, each in enumerate(languages)
    )


def message(text: str) -> str:
    """Mark English text for the catalogues. It is translated when a page shows it."""
    return text
