"""What every command does for its GAME."""

import pytest

DEALING = [
    ["simulate", "--rounds", "1k"],
    ["count"],
    ["plan", "--bankroll=10k", "--min-bet=10", "--max-bet=50", "--rounds=100k", "--no-indices"],
]


@pytest.mark.parametrize("words", DEALING, ids=lambda words: words[0])
def test_commands_that_deal_use_the_games_penetration(command, words):
    dealt = command(*words, "1D 50%", "--format", "json")
    assert dealt.json()["cut_card"] == 26
    assert "ignored" not in dealt.err
    assert "contradict" in command(*words, "1D 50%", "--penetration", "75%").refusal()


def test_a_note_is_given_once_and_apart_from_the_result(command, tmp_path):
    (tmp_path / "chart.csv").write_text(command("chart", "1D", "--format", "csv").out)
    shoe = ("--shoe", "4,4,4,4,4,4,4,4,4,16")
    priced = command("edge", "1D 50%", *shoe, "--chart", tmp_path / "chart.csv", "--format=json")
    assert priced.json()["game"].endswith("3:2")
    [note] = priced.err.splitlines()
    assert note.startswith("Note: The penetration 50% was ignored")


@pytest.mark.parametrize(
    ("words", "assumed"),
    [
        (["edge", ""], "Rules assumed: 6D S17 DA2 DAS SP4 NRSA NHSA PEEK NS 3:2."),
        (["chart", "1D H17 D10 LS"], "Rules assumed: DAS SP4 NRSA NHSA PEEK 3:2."),
        (["edge", "H17", "--shoe", "4,4,4,4,4,4,4,4,4,16"], "Rules assumed: DA2 DAS"),
        (["compare", "1D", "1D H17"], "Rules assumed in '1D H17': DA2 DAS"),
        (["kelly", "1D ND SP1"], "Rules assumed: S17 DAS NRSA"),
    ],
)
def test_the_table_names_the_rules_assumed(command, words, assumed):
    assert assumed in command(*words).out
    assert "assumed" not in command(*words, "--format", "csv").out


def test_nothing_is_assumed_of_a_whole_game(command):
    assert "assumed" not in command("edge", "1D S17 DA2 DAS SP4 NRSA NHSA PEEK NS 3:2").out
