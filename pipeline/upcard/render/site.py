"""Rendering every page, in every language and format."""

import re
import traceback
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from markupsafe import Markup

import upcard
from upcard.charts import ACTIONS
from upcard.config import Config
from upcard.database import Database
from upcard.discovery import modules_of
from upcard.display import show
from upcard.errors import UpcardError
from upcard.languages import LANGUAGES, Language
from upcard.render import chart_view, figures, terms
from upcard.render.page import SECTIONS, Page
from upcard.render.text import Prose, to_markdown, translate
from upcard.render.writer import HTML, MARKDOWN, PageWriter
from upcard.resources import TEMPLATES


def render(config: Config, database_path: Path, folder: Path) -> None:
    """Write `markdown/` and `site/` into the folder."""
    roots = [root for root in (config.templates, TEMPLATES) if root]
    files = dict(_static_files(roots))
    pages: list[Page] = []
    with Database(database_path) as database:
        for report in modules_of("upcard.reports"):
            pages += report.pages(config, database)
            if hasattr(report, "site_files"):
                extra = report.site_files(config, database)
                files |= {f"{HTML.output}/{name}": text.encode() for name, text in extra.items()}
    try:
        files |= _pages(config, [*pages, *_section_pages(pages)], roots)
    except Exception as error:
        _blame_own_template(error, config.templates)
        raise
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _static_files(roots: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    for root in reversed(roots):
        for path in sorted((root / "static").rglob("*")):
            if path.is_file():
                yield f"{HTML.output}/{path.relative_to(root).as_posix()}", path.read_bytes()


def _section_pages(pages: Sequence[Page]) -> list[Page]:
    """A list of its pages for each section that has several."""
    return [
        Page(section, "section.md", section, title)
        for section, title in SECTIONS.items()
        if sum(page.section == section for page in pages) > 1
        and not any(page.path == section for page in pages)
    ]


def _navigation(pages: Sequence[Page]) -> dict[str, str]:
    """The page that each section opens on."""
    first = {page.section: page.path for page in reversed(pages)}
    paths = {page.path for page in pages}
    return {name: name if name in paths else first[name] for name in SECTIONS if name in first}


def _pages(config: Config, pages: Sequence[Page], roots: Sequence[Path]) -> dict[str, bytes]:
    files = {}
    for language in LANGUAGES:
        environments = cache(partial(_environment, roots, language))
        shared = {
            "site_title": config.title[language.code],
            "version": upcard.__version__,
            "language": language,
            "languages": LANGUAGES,
            "sections": SECTIONS,
            "navigation": _navigation(pages),
            "pages": {page.path: page for page in pages},
            "title_of": partial(_title, language),
        }
        for output_format in (MARKDOWN, HTML):
            for page in pages:
                writer = PageWriter(page, language, output_format, environments, shared)
                for name, text in writer.write().items():
                    files[f"{output_format.output}/{name}"] = text.encode()
    return files


def _title(language: Language, page: Page) -> str:
    game = page.game_title[language.code] if page.game_title else ""
    return (translate(language, page.title) % {"game": game}).plain


def _environment(roots: Sequence[Path], language: Language, folder: str) -> Environment:
    is_html = folder == HTML.templates
    environment = Environment(
        loader=FileSystemLoader([root / folder for root in roots], encoding="utf-8-sig"),
        extensions=["jinja2.ext.i18n", "jinja2.ext.do"],
        autoescape=is_html,
        finalize=None if is_html else to_markdown,
        undefined=StrictUndefined,
        trim_blocks=is_html or folder == MARKDOWN.templates,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}

    def gettext(english: str) -> Prose | str:
        # Jinja escapes the values of an HTML message itself.
        return translate(language, english).plain if is_html else translate(language, english)

    environment.install_gettext_callables(gettext, None)  # type: ignore[attr-defined]
    words: dict[str, Any] = {
        "show": show,
        **{
            function.__name__: partial(function, partial(translate, language))
            for function in (terms.term, terms.token_in_words, terms.conditioning)
        },
    }
    environment.globals.update(
        words,
        actions=ACTIONS,
        bases=terms.BASES,
        code_meanings=terms.CODE_MEANINGS,
        panel_columns=chart_view.panel_columns,
        height_in_lines=chart_view.height_in_lines,
    )
    environment.filters.update(words, inline_svg=_inline_svg, wrap=chart_view.wrap)
    return environment


def _inline_svg(svg: str, prefix: str) -> Markup:
    """A figure fit to stand in a page: with ids of its own, and in the page's colours."""
    svg = re.sub(r'(\bid="|href="#|url\(#)', rf"\g<1>{prefix}-", svg)
    svg = re.sub(r"<style.*?</style>", "", svg, flags=re.DOTALL)
    colours = {figures.INK: "ink", figures.GRID: "rule", figures.PAPER: "paper"}
    colours |= {colour: f"series-{n}" for n, colour in enumerate(figures.COLOURS, start=1)}
    for colour, name in colours.items():
        svg = svg.replace(colour, f"var(--{name}, {colour})")
    # The sheet just removed gave these to every element of the page.
    return Markup(svg.replace("<svg ", '<svg stroke-linejoin="round" aria-hidden="true" ', 1))


def _blame_own_template(error: Exception, templates: Path | None) -> None:
    """A fault in one of the user's own templates is bad input, not a crash."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if templates and Path(frame.filename).is_relative_to(templates):
            raise UpcardError(
                f"{frame.filename}, line {frame.lineno}: {error}. Mend or remove that template."
            ) from None
    if templates and isinstance(error, TemplateError | UnicodeDecodeError):
        raise UpcardError(f"A template in {templates} cannot be used: {error}.") from None
