import polars as pl
import pytest

PAGE = "studies/thorp/thorp-single-deck"


@pytest.mark.parametrize("page", [f"markdown/zh/{PAGE}.md", f"site/{PAGE}.html"])
def test_the_report_gives_the_figures(built, page):
    text = (built / page).read_text(encoding="utf-8").replace("−", "-")
    figures = "0.166948 0.495641 0.028012 -0.004279 -0.06382 -0.558810 -0.739D -0.586732 -0.012172"
    assert [figure for figure in figures.split() if figure not in text] == []


def test_ten_triangles_mark_55_hands_each(built):
    text = (built / f"markdown/{PAGE}.md").read_text(encoding="utf-8")
    assert sum(text.count(f"{letter}** |") for letter in "HSDP") == 10 * 55
    assert "\n| 4 | **-0.345H** | **-0.335H** | **-0.241H** |" in text
    assert r"\*\*" not in text


def test_table_4_shows_one_split_below_the_resplits(built):
    text = (built / f"markdown/{PAGE}.md").read_text(encoding="utf-8")
    assert "\n| split | -0.466P | -0.506P | -0.587P |" in text
    assert "\n| split once | -0.451P | -0.494P | -0.559P |" in text


def test_only_a_game_that_asks_gets_the_tables(built):
    games = pl.read_parquet(built / "data/thorp_edges.parquet")["game"].unique()
    assert list(games) == ["1D S17 DA2 DAS SP4 NRSA NHSA PEEK NS 3:2"]
