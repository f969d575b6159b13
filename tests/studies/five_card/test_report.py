import re

import polars as pl
import pytest

PAGES = [
    f"{folder}/{language}studies/five-card.{suffix}"
    for folder, suffix in (("markdown", "md"), ("site", "html"))
    for language in ("", "zh/")
]


@pytest.mark.parametrize("page", PAGES)
def test_the_report_gives_the_figures(built, page):
    text = (built / page).read_text(encoding="utf-8")
    figures = "-407,531,081 -0.045408 0.759649 0.0000108 +0.018366 -0.076923 -0.042343 +0.118140"
    assert [figure for figure in figures.split() if figure not in text.replace("−", "-")] == []


def test_tables_are_tables_and_the_equilibrium_is_marked(built):
    text = (built / PAGES[0]).read_text(encoding="utf-8")
    assert "\n| S17 | -0.034450 | **-0.038430** |\n" in text
    assert "\n| soft totals | 4 |" + " – |" * 10 + "\n" in text
    assert r"\*\*" not in text
    assert (built / "markdown/studies/five-card-convergence.svg").is_file()


def test_the_sequences_are_published(built):
    assert pl.read_parquet(built / "raw/sequences/five-card.parquet").shape == (13**5, 5)


@pytest.mark.parametrize("page", PAGES)
def test_the_report_gives_the_equilibrium_and_the_mixture_that_is_none(built, page):
    text = (built / page).read_text(encoding="utf-8")
    figures = "0.038926 +0.018350 0.418774 +0.018091 +0.021587"
    assert [figure for figure in figures.split() if figure not in text] == []


def test_a_student_can_redo_the_worked_step(built):
    text = (built / PAGES[0]).read_text(encoding="utf-8")
    sums = re.findall(r"^([WEwde]) = (.+) = (\S+)$", text, re.MULTILINE)
    assert [name for name, _, _ in sums] == list("WEwde")
    for _, working, result in sums:
        arithmetic = working.translate({ord("×"): "*", ord("−"): "-", ord(","): None})
        assert f"{eval(arithmetic):+.{len(result.partition('.')[2])}f}".endswith(result)


def test_a_threshold_is_not_called_soft(built):
    text = (built / PAGES[0]).read_text(encoding="utf-8")
    assert "| Stands on 12 or more | 0.554897 |" in text
    assert "on soft 12" not in text
