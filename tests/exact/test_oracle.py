"""The engine against card-by-card play of small shoes, over every rule."""

from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import upcard
from oracle import Oracle, can_be_emptied, has_winning_count, without
from references import reference_rows
from upcard import Chart, Rules
from upcard.game.charts import CODES, COLUMNS, PAIR_ROWS, ROWS
from upcard.game.game import Game
from upcard.game.shoes import full_shoe
from upcard.game.short_shoes import could_empty

CARDS = range(1, 11)
SEEDS = st.integers(0, 2**32)


def seeded(examples):
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        suppress_health_check=list(HealthCheck),
    )


def exactly(value):
    return pytest.approx(value, rel=0, abs=1e-12)


def random_rules(random, also=""):
    choices = [
        [f"{soft}{total}" for soft in "SH" for total in (*range(12, 20), 17, 17)],
        ["DA2", "DA2", "D9", "D10", "D11", "ND"],
        ["DAS", "NDAS"],
        ["SP1", "SP2", "SP3", "SP4", "SP4"],
        ["RSA", "NRSA"],
        ["HSA", "NHSA"],
        ["NS", "LS", "ES", "ES10"],
        ["3:2", "6:5", "1:1", "2:1", "1:2"],
    ]
    return Rules.parse(" ".join([*map(random.choice, choices), also]))


def random_shoe(random, rules, ranks):
    """A shoe of a few ranks, often with aces and tens, and barely too large to be emptied."""
    # Mostly one high card, since low cards make long hands, and those take long to play out.
    high = random.choice([7, 8, 9, *[10] * 7])
    cards = {high, random.choice([1, 1, high])}
    while len(cards) < ranks:
        cards.add(random.choice(CARDS))
    shoe = [random.randint(1, 5) if card in cards else 0 for card in CARDS]
    while could_empty(Game(rules, tuple(shoe))):
        shoe[high - 1] += 1
    return tuple(shoe)


def random_chart(random):
    """Nonsense as often as not, so that every fallback of every code is met."""
    unsplit = [code for code in CODES if "split" not in CODES[code]]
    totals = [row for row in ROWS if row not in PAIR_ROWS]
    by_count = [f"{random.choice(totals)} ({random.randint(3, 5)}+ cards)" for _ in range(20)]
    return Chart(
        {
            row: {
                column: random.choice([*CODES, *"PPPP"] if row in PAIR_ROWS else [*unsplit, "H"])
                for column in COLUMNS
            }
            for row in [*ROWS, *by_count[: random.choice([0, 20])]]
        }
    )


def hands_in_play(oracle):
    """Each (hand, upcard) of up to four cards that the shoe holds, if play can go on."""
    held = [card for card in CARDS if oracle.shoe[card - 1]]
    return [
        (hand, card)
        for size in (2, 3, 4)
        for hand in combinations_with_replacement(held, size)
        for card in held
        if sum(hand) <= 21
        and not has_winning_count(oracle.rules, hand[:-1])
        and min(without(oracle.shoe, card, *hand)) >= 0
        and not (oracle.rules.peek and oracle.natural_chance(hand, card) == 1)
    ]


def check_engine(rules, shoe, random):
    solved, oracle = upcard.solve(rules, shoe), Oracle(rules, shoe)
    case = f"{rules} with the shoe {shoe}"
    for hand, card in hands_in_play(oracle):
        assert solved.hand(hand, card) == exactly(oracle.hand(hand, card)), (case, hand, card)
    assert solved.ev == exactly(oracle.ev()), case
    assert solved.ev_chart == exactly(Oracle(rules, shoe, solved.chart).ev()), case
    chart = random_chart(random)
    assert solved.price(chart).ev_chart == exactly(Oracle(rules, shoe, chart).ev()), case


@pytest.mark.parametrize("peek", ["PEEK", "ENHC"])
@pytest.mark.parametrize("long_hands", ["", "CC", "FIVE"])
@seeded(6)
@given(seed=SEEDS)
def test_the_engine_agrees_with_play_card_by_card(peek, long_hands, seed):
    random = Random(f"{peek} {long_hands} {seed}")
    if long_hands == "CC":
        long_hands = f"{random.choice([3, 3, 4, 4, 5, *range(5, 11)])}CC"
    rules = random_rules(random, f"{peek} {long_hands}")
    check_engine(rules, random_shoe(random, rules, ranks=3), random)


@pytest.mark.parametrize("row", reference_rows("variants.csv"), ids=lambda row: row["game"][:40])
@seeded(2)
@given(seed=SEEDS)
def test_each_variant_agrees_with_play_card_by_card(row, seed):
    random = Random(f"{row['game']} {seed}")
    rules = Rules.parse(row["game"])
    check_engine(rules, random_shoe(random, rules, ranks=3), random)


@seeded(100)
@given(seed=SEEDS)
def test_no_legal_play_empties_an_accepted_shoe(seed):
    random = Random(seed)
    rules = random_rules(random, random.choice(["", "", "", "4CC", "FIVE"]))
    shoe = random_shoe(random, rules, ranks=random.randint(2, 3))
    assert not can_be_emptied(rules, shoe), (str(rules), shoe)


def test_the_search_finds_a_play_that_empties_a_shoe():
    # Four hands take three tens each, and the dealer takes two.
    assert can_be_emptied(Rules(), (0,) * 9 + (14,))
    assert not can_be_emptied(Rules(), (0,) * 9 + (15,))


def test_the_oracle_on_a_shoe_small_enough_to_work_out():
    # One ace in ten cards. Whoever holds it has a natural, and otherwise 20 pushes 20.
    oracle = Oracle(Rules.parse("SP1 ND"), (1, *[0] * 8, 9))
    assert oracle.ev() == Fraction(2, 10) * Fraction(3, 2) - Fraction(2, 10)


def test_the_oracle_agrees_with_the_reference_figures():
    chosen = [
        row
        for row in reference_rows("hands.csv")
        if row["upcard"] == "10" and {row["card_1"], row["card_2"]} == {"10", "7"}
    ]
    assert len(chosen) == 3
    for row in chosen:
        rules = Rules.parse(row["game"])
        hand = tuple(sorted((int(row["card_1"]), int(row["card_2"]))))
        values = Oracle(rules, full_shoe(rules.decks)).hand(hand, int(row["upcard"]))
        for action in ("stand", "hit", "double"):
            assert values[action] == exactly(float(row[action]))
