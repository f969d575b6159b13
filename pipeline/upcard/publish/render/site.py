"""Rendering every page, in every language and format."""

import pickle
import re
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any, Self

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, TemplateError
from markupsafe import Markup

import upcard
from upcard.game.charts import ACTIONS, columns_note
from upcard.game.presets import PRESETS
from upcard.game.rule_book import holes
from upcard.game.rules import Rules
from upcard.publish.config import Config
from upcard.publish.notation import FORMS
from upcard.publish.render import chart_view, condensed, figures, terms
from upcard.publish.render.assets import template_roots, write_file
from upcard.publish.render.html_rows import html_rows
from upcard.publish.render.page import SECTIONS, Page
from upcard.publish.render.text import Prose, to_markdown, translate
from upcard.publish.render.writer import HTML, MARKDOWN, PageWriter
from upcard.support.discovery import modules_of
from upcard.support.display import show
from upcard.support.errors import UpcardError
from upcard.support.fingerprints import of_folder
from upcard.support.languages import Language
from upcard.support.resources import TEMPLATES
from upcard.warehouse.database import Database


@dataclass(frozen=True)
class Site:
    """What the pages of a database share. Each is written alone, into `markdown/` and `site/`."""

    _config: Config
    #: Every page, without its figures.
    _listed: Sequence[Page]

    @classmethod
    def and_pages(cls, config: Config, database_path: Path) -> tuple[Self, list[Page]]:
        with Database(database_path) as database:
            subjects = modules_of("upcard.publish.subjects", having="pages")
            pages = [page for subject in subjects for page in subject.pages(config, database)]
        pages += _section_pages(pages)
        return cls(config, [replace(page, context={}) for page in pages]), pages

    def inputs(self, pages: Sequence[Page]) -> list[tuple[object, ...]]:
        """All that each page depends on besides code, so that it is written only if need be."""
        templates = [
            (name, path.read_bytes())
            for root in template_roots(self._config)
            for path in sorted(root.rglob("*"))
            if path.is_file()
            and not (name := path.relative_to(root).as_posix()).startswith("static/")
        ]
        return [self._inputs(page, templates) for page in pages]

    def _inputs(self, page: Page, templates: list[tuple[str, bytes]]) -> tuple[object, ...]:
        own = f"reports/{page.template}"
        used = [each for each in templates if each[0] == own or not each[0].startswith("reports/")]
        # Another report's template matters only if one of these names it.
        for _, text in used:
            used += [t for t in templates if t not in used and Path(t[0]).name.encode() in text]
        lists_pages = any(re.search(rb"\bpages\b", text) for _, text in used)
        listed = self._listed if lists_pages else []
        config = self._config
        settings = config.title, config.languages, config.condensed, config.url
        return (
            pickle.dumps(page),
            used,
            listed,
            _navigation(self._listed),
            settings,
            bool(config.every_grid),
        )

    def write_page(self, page: Page, folder: Path) -> None:
        """Write a page in every language and format."""
        languages, condenses = self._config.languages, self._config.condensed
        environment = _environments(template_roots(self._config), of_folder(self._config.templates))
        editions = (MARKDOWN, HTML) if page.is_in_markdown else (HTML,)
        for language, edition in product(languages, editions):
            shared = {
                "site_title": self._config.title[language.code],
                "site_url": self._config.url,
                "address": partial(self._address, usual=language),
                "version": upcard.__version__,
                "language": language,
                "languages": languages,
                "condenses": edition == MARKDOWN if condenses is None else condenses,
                "has_picker": bool(self._config.every_grid),
                "sections": SECTIONS,
                "navigation": _navigation(self._listed),
                "pages": {each.path: each for each in self._listed},
                "title_of": partial(_title, language),
            }
            try:
                files = PageWriter(
                    page, language, edition, partial(environment, language), shared
                ).write()
            except Exception as error:
                _blame_own_template(error, self._config.templates)
                raise
            for name, text in files.items():
                write_file(folder / edition.output / name, text.encode())

    def _address(self, path: str, language: Language | None = None, *, usual: Language) -> str:
        """Where a page is published, given `site.url`."""
        file = "" if path == "index" else f"{path}{HTML.suffix}"
        return f"{self._config.url}{(language or usual).folder}{file}"

    def write_sitemap(self, folder: Path) -> None:
        pages = product(self._config.languages, self._listed)
        addresses = [self._address(page.path, usual=language) for language, page in pages]
        sitemap = Template((TEMPLATES / "sitemap.xml").read_text(encoding="utf-8"))
        write_file(
            folder / HTML.output / "sitemap.xml", sitemap.render(addresses=addresses).encode()
        )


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


def _title(language: Language, page: Page) -> str:
    game = page.game_title[language.code] if page.game_title else ""
    return (translate(language, page.title) % {"game": game}).plain


@lru_cache(maxsize=1)
def _environments(roots: tuple[Path, ...], _own: str) -> Callable[[Language, str], Environment]:
    """Pages share compiled templates, until the fingerprint of the user's own changes."""
    return cache(partial(_environment, roots))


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
            for function in (
                condensed.term,
                terms.heading,
                terms.own_words,
                terms.token_in_words,
                terms.conditioning,
            )
        },
    }
    environment.globals.update(
        words,
        actions=ACTIONS,
        bases=terms.BASES,
        code_meanings=terms.CODE_MEANINGS,
        whole_legend=terms.LEGEND,
        presets=PRESETS,
        holes=holes,
        by_group=chart_view.by_group,
        columns_note=columns_note,
        panel_columns=chart_view.panel_columns,
        column_head=chart_view.column_head,
        height_in_lines=chart_view.height_in_lines,
        token_forms=FORMS,
    )
    environment.filters.update(
        words,
        as_game=Rules.parse,
        html_rows=html_rows,
        inline_svg=_inline_svg,
        translated=gettext,
        wrap=chart_view.wrap,
    )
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
