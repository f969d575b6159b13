"""One page in one language and one format: the functions that its template calls."""

import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, TemplateNotFound
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from upcard.game.by_cards import ChartByCards, laid_out
from upcard.game.charts import Chart
from upcard.game.rules import Rules
from upcard.publish.render import chart_view, figures
from upcard.publish.render.condensed import CondensedChart
from upcard.publish.render.page import Page
from upcard.publish.render.terms import HANDS_NOTE, legend_of
from upcard.publish.render.text import to_plain, translate
from upcard.support.display import Column, Row, Style, Table
from upcard.support.errors import BuildError
from upcard.support.languages import Language

Basis = Literal["exact", "simulated", "mixed", "approximate", "bounded", "printed"]

# Raw HTML is off, so no text in a report can become markup.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>\n')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>\n")
_HAND = re.compile(r"[AT][AT2-9]+")
_PLACEHOLDER = re.compile(r"<p>\ue000(\d+)\ue000</p>")


class Edition(NamedTuple):
    #: Its folder in the output, and its folder of templates.
    output: str
    templates: str
    suffix: str


MARKDOWN = Edition("markdown", "markdown", ".md")
HTML = Edition("site", "html", ".html")


class ContentsEntry(NamedTuple):
    anchor: str
    text: str


class PageWriter:
    """A report is written once, in Markdown. Its tables, charts and figures are blocks, which
    each format lays out with a template of its own."""

    def __init__(
        self,
        page: Page,
        language: Language,
        edition: Edition,
        environments: Callable[[str], Environment],
        shared: dict[str, Any],
    ) -> None:
        self.page = page
        self.language = language
        self.edition = edition
        self._reports = environments("reports")
        self._layouts = environments(edition.templates)
        self._blocks: list[str] = []
        self._charts = 0
        #: The page and the files that go with it, by path below the format's folder.
        self.files: dict[str, str] = {}
        self._names = {
            **shared,
            "page": page,
            "is_html": edition == HTML,
            "link": self.link,
            "asset": self.asset,
            "attach": self.attach,
            "block": self.block,
            "table": self.table,
            "col": _column,
            "holds": _holds,
            "chart": self.chart,
            "figure": self.figure,
            **{kind: partial(figures.series, kind) for kind in ("line", "points", "bars")},
        }

    def write(self) -> dict[str, str]:
        body = self._reports.get_template(self.page.template).render(
            {**self._names, **self.page.context}
        )
        body = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", body)).strip()
        headings: list[ContentsEntry] = []
        if self.edition == HTML:
            body, headings = self._to_html(body)
        layout = self._layouts.get_template(f"page{self.edition.suffix}")
        text = layout.render(self._names, body=Markup(body), headings=headings)
        return {self._file(self.page.path, self.language): text.strip() + "\n", **self.files}

    def link(self, path: str, language: Language | None = None) -> Markup:
        """The address of another page from this one."""
        return self.asset(self._file(path, language or self.language))

    def asset(self, path: str) -> Markup:
        """The address of a file below the format's folder from this page."""
        here = posixpath.dirname(f"/{self.language.folder}{self.page.path}")
        return Markup.escape(posixpath.relpath(f"/{path}", here))

    def attach(self, ending: str, content: str) -> Markup:
        """Publish a file beside the page, named after it. Gives its address."""
        path = f"{self.language.folder}{self.page.path}{ending}"
        self.files[path] = str(content)
        return self.asset(path)

    def block(self, name: str, /, **values: Any) -> Markup:
        """Lay out `<format>/blocks/<name>`. A format without that block leaves it out."""
        try:
            template = self._layouts.get_template(f"blocks/{name}{self.edition.suffix}")
        except TemplateNotFound:
            return Markup()
        text = template.render({**self._names, **values}, number=len(self._blocks) + 1).strip()
        self._blocks.append(text)
        stand_in = f"\ue000{len(self._blocks)}\ue000" if self.edition == HTML else text
        return Markup(f"\n\n{stand_in}\n\n")

    def table(
        self,
        rows: Sequence[Row],
        columns: Sequence[Column],
        caption: str,
        *,
        rules: object,
        note: str,
        basis: Basis,
        folded: bool = False,
    ) -> Markup:
        """A table, which must state its rules, its units and conditioning, and its basis."""
        notes = [to_plain(note)]
        if any(_spells_hands(column, rows) for column in columns):
            notes.append(translate(self.language, HANDS_NOTE).plain)
        table = Table(columns, rows, to_plain(caption), " ".join(notes))
        return self.block("table", table=table, rules=_named(rules), basis=basis, folded=folded)

    def chart(
        self,
        chart: Chart,
        caption: str,
        *,
        rules: str | Rules,
        cell_values: Sequence[Row] = (),
        edge: Row | None = None,
        layout: str = "chart",
        **values: Any,
    ) -> Markup:
        """A strategy chart with its legend, laid out by the block named `layout`."""
        self._charts += 1
        rules = Rules.parse(rules)
        whole = laid_out(chart, rules)
        if isinstance(whole, ChartByCards):
            cell_values = chart_view.values_by_cards(cell_values, whole)
        # Another layout, such as the picker's, looks up rows by their own labels.
        shown = CondensedChart(whole) if self._names["condenses"] and layout == "chart" else whole
        return self.block(
            layout,
            chart=shown,
            name="chart" if self._charts == 1 else f"chart-{self._charts}",
            explanations=chart_view.explanations(
                cell_values if self.edition == HTML else (), shown
            ),
            edge=edge,
            upcards=whole.columns,
            is_wide=chart_view.is_wide(whole.columns),
            legend=legend_of(chart),
            caption=to_plain(caption),
            rules=rules,
            **values,
        )

    def figure(
        self,
        name: str,
        series: Sequence[figures.Series],
        caption: str,
        *,
        x_label: str,
        y_label: str,
        rules: object = "",
        **options: Any,
    ) -> Markup:
        """A plot, headed by its `rules`. `options` are the further fields of `figures.Figure`."""
        labelled = tuple(replace(each, label=to_plain(each.label)) for each in series)
        labels = to_plain(x_label), to_plain(y_label)
        svg = figures.draw(figures.Figure(labelled, *labels, title=_named(rules), **options))
        return self.block("figure", name=name, svg=svg, caption=to_plain(caption))

    def _file(self, path: str, language: Language) -> str:
        # A repository's browser shows README.md for a folder, as a web server does index.html.
        if self.edition == MARKDOWN and path == "index":
            path = "README"
        return f"{language.folder}{path}{self.edition.suffix}"

    def _to_html(self, markdown: str) -> tuple[str, list[ContentsEntry]]:
        tokens = _MARKDOWN.parse(markdown)
        headings: list[ContentsEntry] = []
        for place, token in enumerate(tokens):
            if token.type == "heading_open" and token.tag == "h2":
                text = "".join(child.content for child in tokens[place + 1].children or ())
                headings.append(ContentsEntry(f"part-{len(headings) + 1}", text))
                token.attrSet("id", headings[-1].anchor)
            if token.type == "bullet_list_open" and _is_glossary(tokens[place:]):
                token.attrSet("class", "glossary")
        html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
        return _PLACEHOLDER.sub(lambda found: self._blocks[int(found[1]) - 1], html), headings


def _is_glossary(tokens: Sequence[Token]) -> bool:
    """Whether every item of the list that starts here opens with a rule's token, as code."""
    items = takewhile(lambda token: token.type != "bullet_list_close", tokens)
    return all(re.match(r"`\S{1,16}` ", item.content) for item in items if item.type == "inline")


def _spells_hands(column: Column, rows: Sequence[Row]) -> bool:
    """Whether a column of text has hands such as `T6`. Its first row must be text too."""
    if not rows or not isinstance(rows[0][column.key], str):
        return False
    return any(_HAND.fullmatch(str(row[column.key])) for row in rows)


def _holds(is_so: object) -> None:
    """Stop a build whose prose says what its tables do not."""
    if not is_so:
        raise BuildError("A report's prose disagrees with its tables, so nothing was published.")


def _named(rules: object) -> str:
    """A game's name, or the words that stand in its place."""
    return rules.name if isinstance(rules, Rules) else to_plain(rules)


def _column(key: object, title: object, style: Style = "", **options: str | None) -> Column:
    return Column(str(key), to_plain(title), style, **options)
