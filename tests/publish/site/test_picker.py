import random

import pytest

from site_reading import cell, chart_drawn_in, chart_in, chart_on, downloaded
from upcard.support.display import card_label
from upcard.tables.database import Database

DEFAULT = "6D S17 DA2 DAS SP4 NRSA NHSA PEEK NS 3:2"
HITS_SOFT = DEFAULT.replace("S17", "H17")


def assert_shows(page, database, game):
    row = database.row("select ev, ev_chart from games where game = $game", game=game)
    assert page.inner_text("#chart .rules") == game
    assert chart_on(page) == chart_in(database, game)
    assert page.locator(".edges dd").all_inner_texts() == [
        f"{-row['ev_chart']:.4%}",
        f"{-row['ev']:.4%}",
    ]


def follow(page, game):
    page.evaluate(
        """hash => new Promise(done => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = hash;
        })""",
        game.replace(" ", "-"),
    )


def test_a_sample_of_links_shows_what_the_database_holds(visit, built, database):
    games = database.rows("select game from games where charlie_cards is null order by game")
    page = visit(built)
    assert_shows(page, database, DEFAULT)
    for row in random.Random(1).sample(games, 16):
        follow(page, row["game"])
        assert_shows(page, database, row["game"])


def test_a_change_marks_the_cells_that_it_altered_and_no_others(visit, built, database):
    page = visit(built)
    assert page.locator(".changed").count() == 0
    page.get_by_label("Hits soft 17", exact=True).check()
    altered = chart_in(database, DEFAULT).differences(chart_in(database, HITS_SOFT))
    assert page.locator(".changed").count() == len(altered) == 3
    for each in altered:
        assert "changed" in cell(page, each.chart_row, card_label(each.upcard)).get_attribute(
            "class"
        )
    assert "Cells changed: 3." in page.get_by_role("status").inner_text()
    page.get_by_label("6:5", exact=True).check()
    assert page.locator(".changed").count() == 0
    assert "The chart is the same." in page.get_by_role("status").inner_text()


def test_the_keyboard_picks_a_game_whose_link_survives_a_reload_and_a_change_of_language(
    visit, built, database
):
    page = visit(built)
    for key in ("Tab", "Enter", "Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert_shows(page, database, HITS_SOFT)
    assert page.url.endswith("#" + HITS_SOFT.replace(" ", "-"))
    page.reload()
    assert_shows(page, database, HITS_SOFT)
    page.get_by_role("link", name="简体中文").click()
    page.wait_for_url("**/zh/**")
    assert page.get_by_label("软17点拿牌", exact=True).is_checked()
    assert_shows(page, database, HITS_SOFT)


@pytest.mark.parametrize(
    ("fragment", "game", "unknown"),
    [
        ("h17", HITS_SOFT, ""),
        ("3%3A2%20H17,6d", HITS_SOFT, ""),
        ("main", DEFAULT, ""),
        ("3D-H17", HITS_SOFT, "3D"),
        ("%-<b>", DEFAULT, "%"),
    ],
)
def test_a_link_may_be_partial_and_says_what_it_cannot_show(
    visit, built, database, fragment, game, unknown
):
    page = visit(built, f"index.html#{fragment}")
    assert_shows(page, database, game)
    notice = page.locator("[role=alert]")
    assert notice.is_visible() == bool(unknown)
    assert unknown in notice.text_content()


def test_without_javascript_the_default_chart_and_featured_games_are_there(visit, built, database):
    page = visit(built, java_script_enabled=False)
    assert_shows(page, database, DEFAULT)
    assert not page.locator("form").is_visible()
    assert page.get_by_role("button").count() == 0
    for row in database.rows("from featured_games"):
        page.get_by_role("link", name=row["title"], exact=True).click()
        page.wait_for_url(f"**/games/{row['slug']}.html")
        assert chart_on(page) == chart_in(database, row["game"])
        page.go_back()


def test_charlie_rows_come_and_go_on_the_page_and_in_its_downloads(visit, own):
    page = visit(own.output)
    with Database(own.output / "upcard.duckdb") as database:
        for game in map(str, reversed(own.config.grid.games())):
            follow(page, game)
            assert_shows(page, database, game)
            chart = chart_in(database, game)
            assert any("cards" in label for label in chart) == ("7CC" in game)
            assert downloaded(page, "CSV") == chart.to_csv()
            drawing = downloaded(page, "SVG")
            assert chart_drawn_in(drawing) == chart
            assert f">{game}<" in drawing


def test_a_featured_game_links_to_its_report(visit, built):
    page = visit(built, "index.html#H17")
    report = page.get_by_role("link", name="This game's full report")
    assert report.count() == 0
    page.get_by_label("Late", exact=True).check()
    assert report.get_attribute("href") == "games/six-decks-h17.html"
