"""The files of a build that are no page, and so need no page's figures."""

from pathlib import Path

from jinja2 import Template

from upcard.publish.config import Config
from upcard.support.discovery import modules_of
from upcard.support.resources import TEMPLATES
from upcard.warehouse.catalog import raw_catalog
from upcard.warehouse.database import Database


def write_assets(config: Config, database_path: Path, folder: Path) -> None:
    """Write the site's styles, its scripts and the data that they read, and the raw dictionary."""
    dictionary = Template((TEMPLATES / "raw.md").read_text(encoding="utf-8"))
    text = dictionary.render(tables=raw_catalog().values())
    write_file(folder / "raw" / "README.md", text.encode())
    for root in reversed(template_roots(config)):
        for path in (root / "static").rglob("*"):
            if path.is_file():
                write_file(folder / "site" / path.relative_to(root), path.read_bytes())
    with Database(database_path) as database:
        for subject in modules_of("upcard.publish.subjects", having="site_files"):
            for name, text in subject.site_files(config, database).items():
                write_file(folder / "site" / name, text.encode())


def template_roots(config: Config) -> tuple[Path, ...]:
    """The folders of templates. A file in an earlier one takes the place of that in a later."""
    return tuple(filter(None, (config.templates, TEMPLATES)))


def write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
