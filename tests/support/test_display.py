import pytest

from upcard.support.display import Column, show


@pytest.mark.parametrize(
    ("value", "error", "style", "text"),
    [
        (0.0123, 0.0004, "+.2%", "+1.23% ± 0.04%"),
        (597.0, 0.2, ",.0f", "597 ± 0.2"),
        (0.29, 0.00003, ".1%", "29.0% ± 0.003%"),
        (0.29, None, ".1%", "29.0%"),
        (None, 0.1, ".1%", ""),
    ],
)
def test_a_standard_error_is_never_rounded_to_nothing(value, error, style, text):
    assert Column("v", "", style, "e").text({"v": value, "e": error}) == text


def test_a_count_of_zero_has_no_sign():
    assert [show(count, "+d") for count in (-1, 0, 1)] == ["-1", "0", "+1"]


def test_the_last_bits_of_a_sum_never_show():
    assert show(0.125 + 3e-17, ".2f") == show(0.125 - 3e-17, ".2f")
    assert show(-1e-17, "+.3f") == show(1e-17, "+.3f") == "+0.000"
