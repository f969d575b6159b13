import pytest

from upcard import Rules, UpcardError
from upcard.game.presets import PRESETS


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.family)
def test_a_preset_is_its_tokens_in_any_case_and_spacing(preset):
    rules, words = Rules.parse(f"2D {preset.tokens} H17"), preset.family.split("-")
    for gap in ("", " ", "  ", "-"):
        for case in (str.lower, str.upper, str.title):
            assert Rules.parse(f"2D {case(gap.join(words))} H17") == rules
    assert rules.family == preset.family
    assert Rules.parse(str(rules)) == rules


@pytest.mark.parametrize(
    ("preset", "token", "gone", "added"),
    [
        ("SPANISH21", "NS", {"LS"}, {"NS"}),
        ("SPANISH21", "NODDR", {"DDR"}, set()),
        ("SPANISH21", "678=2:1", {"678=3:2"}, {"678=2:1"}),
        ("FREEBET", "NRSA", {"RSA"}, {"NRSA"}),
        ("DOUBLEEXPOSURE", "DA2", {"D9"}, {"DA2"}),
        ("SWITCH", "3:2", {"1:1"}, {"3:2"}),
        ("SUPERFUN21", "5CC", {"6CCU"}, {"5CC"}),
    ],
)
def test_a_token_on_either_side_overrides_a_preset(preset, token, gone, added):
    rules = Rules.parse(f"{preset} {token}")
    assert rules == Rules.parse(f"{token} {preset}")
    before, after = set(str(Rules.parse(preset)).split()), set(str(rules).split())
    assert (before - after, after - before) == (gone, added)


@pytest.mark.parametrize(
    ("game", "named"),
    [
        ("DOUBLEEXPOSURE ENHC", "EXPOSED ENHC"),
        ("EXPOSED OBBO", "EXPOSED OBBO"),
        ("EXPOSED ES", "EXPOSED ES"),
        ("SWITCH ES10", "SWITCH ES10"),
        ("SWITCH NOP22", "SWITCH NOP22"),
        ("SUPERFUN21 FIVE", "FIVE 6CCU"),
        ("SPANISH21 DOUBLEEXPOSURE", "DAN D9"),
        ("RDBL2 RDBL3", "RDBL2 RDBL3"),
        ("678=3:2 678=2:1", "678=3:2 678=2:1"),
    ],
)
def test_a_clash_names_both_tokens(game, named):
    with pytest.raises(UpcardError, match="contradict") as refusal:
        Rules.parse(game)
    assert set(named.split()) <= set(str(refusal.value).split())
