import re

import pytest

from upcard.publish.render.figures import Figure, Series, draw


@pytest.mark.parametrize(
    ("values", "style", "labels"),
    [
        ((-0.0135, 0.001), "+.1%", ["−1.0%", "−0.5%", "0.0%"]),
        ((0.0, 0.0125), "+.0%", ["0.0%", "+0.2%", "+0.4%", "+0.6%", "+0.8%", "+1.0%", "+1.2%"]),
        ((0.0, 2.9), ".0f", ["0.0", "0.5", "1.0", "1.5", "2.0", "2.5", "3.0"]),
    ],
)
def test_a_tick_is_labelled_with_its_own_value(values, style, labels):
    svg = draw(Figure((Series("line", "", ("a", "b"), values),), "x", "y", y_style=style))
    assert re.findall(r">([−+\d.%]+)</text>", svg) == labels
