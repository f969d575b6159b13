from fractions import Fraction

import pytest

from upcard.errors import UpcardError
from upcard.five_card import round_results


@pytest.mark.parametrize(("stands_on", "numerator"), [(17, -407531081), (16, -161089933)])
def test_the_chances_are_exact_fractions(stands_on, numerator):
    results = round_results(stands_on)
    assert sum(results) == 1
    assert results.win + results.win_with_natural - results.lose == Fraction(numerator, 13**9)


@pytest.mark.parametrize(("natural_pays", "ev"), [(1, -0.038430), (2, 0.005735)])
def test_payoffs_follow_what_a_natural_pays(natural_pays, ev):
    payoffs = round_results().payoffs(natural_pays)
    assert set(payoffs) == {-1, 0, 1, natural_pays}
    assert sum(gain * chance for gain, chance in payoffs.items()) == pytest.approx(ev, abs=5e-7)


def test_a_threshold_out_of_range_is_refused():
    with pytest.raises(UpcardError, match="from 12 to 19"):
        round_results(20)
