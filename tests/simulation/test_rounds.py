"""Single rounds from stacked shoes.

Cards come as: player, upcard, player, hole, and then the draws. Under ENHC there is no hole card.
"""

import pytest

from simulation.stacking import HI_LO, deal
from upcard.game.cards import parse_cards
from upcard.game.indices import Index
from upcard.game.systems import SYSTEMS

INSURE = Index("insurance", 1, "insure", "decline", 3)
STAND_16 = Index("hard 16", 10, "stand", "hit", 0)

ROUNDS = {
    "the higher total wins": ("6D", "TTT9", 1),
    "equal totals push": ("6D", "TT99", 0),
    "a bust loses, and the dealer does not draw": ("6D", "TT66 T", -1),
    "a natural is paid, and the dealer does not draw": ("6D", "A6T5", 1.5),
    "any payout": ("6D 6:5", "A6T5", 1.2),
    "both have naturals": ("6D", "AATT", 0),
    "both have naturals without a hole card": ("6D ENHC", "AAT T", 0),
    "S17 stands on soft 17": ("6D S17", "T68A", 1),
    "H17 hits soft 17": ("6D H17", "T68A 3", -1),
    "H17 stands on hard 17": ("6D H17", "T78T", 1),
    "S12 stands on two aces": ("6D S12", "TA7A", 1),
    "S19 hits 18": ("6D S19", "TT78 5", 1),
    "a double takes one card": ("6D", "665T 2 T", 2),
    "D10 does not double 9": ("6D D10", "564T T T", 1),
    "D9 doubles 9": ("6D D9", "564T T T", 2),
    "D11 does not double 10": ("6D D11", "664T T T", 1),
    "Ds stands where it may not double": ("6D D9", "A67T T", 1),
    "ND": ("6D ND", "665T T T", 1),
    "three cards are not doubled": ("6D", "263T 6 T T", 1),
    "a split ace and ten is plain 21": ("6D", "ATA9 T T", 2),
    "a split ace and ten pushes 21": ("6D", "A6A5 T T T", 0),
    "a split ace gets one card": ("6D NHSA", "ATA9 2 3", -2),
    "aces are not resplit": ("6D NRSA", "ATA9 A 9", 0),
    "aces are resplit": ("6D RSA", "ATA9 A 9 9 9", 3),
    "aces that may not be resplit hit soft 12": ("6D HSA NRSA", "ATA9 A8 9", 2),
    "split aces are never doubled": ("6D HSA DAS", "A6AT 5 4 9 T", 2),
    "DAS": ("6D DAS", "868T 3T 2T T", 4),
    "NDAS": ("6D NDAS", "868T 3T 2T T", 2),
    "four hands, all doubled": ("6D", "868T 8 8 3T 3T 3T 3T T", 8),
    "a pair beyond the limit plays its total": ("6D SP2", "8T89 84 T", 0),
    "SP1 plays the total": ("6D SP1", "8T89 4", 1),
    "SP1 surrenders the total": ("6D SP1 LS", "8T89", -0.5),
    "SP1 surrenders the total early": ("6D SP1 ES", "8T8A", -0.5),
    "no surrender after a split": ("6D LS", "8T89 75 T", 0),
    "PEEK takes the first bet": ("6D", "8T8A", -1),
    "ENHC takes splits and doubles": ("6D ENHC", "8T8 3T T A", -3),
    "late surrender": ("6D LS", "TT69", -0.5),
    "late surrender comes after the peek": ("6D LS", "TT6A", -1),
    "late surrender loses all to a natural under ENHC": ("6D LS ENHC", "TT6 A", -1),
    "early surrender comes before the peek": ("6D ES", "TA6T", -0.5),
    "early surrender under ENHC": ("6D ES ENHC", "TA6 T", -0.5),
    "ES10 against a ten": ("6D ES10", "TT6A", -0.5),
    "ES10 has none against an ace": ("6D ES10", "TA67 3", 1),
    "a Charlie wins at once": ("6D 5CC", "2T3T 222", 1),
    "a Charlie that busts loses": ("6D 5CC", "2T3T 28T", -1),
    "a natural beats a Charlie": ("6D 5CC ENHC", "2T3 222 A", -1),
    "a doubled Charlie wins double": ("6D 3CC", "665T 2", 2),
    "a split hand can be a Charlie": ("6D 3CC NDAS", "8T8T 22 22", 2),
    "five cards beat a natural": ("6D FIVE ENHC", "2T3 222 A", 1),
    "the peek ends a five-card round first": ("6D FIVE", "2T3A", -1),
    "the dealer's five cards beat 20": ("6D FIVE", "T2T2 222", -1),
    "the dealer's five cards beat a natural": ("6D FIVE", "A2T2 222", -1),
    "a natural beats the dealer's four cards": ("6D FIVE 2:1", "A2T2 7T", 2),
}


@pytest.mark.parametrize(("rules", "cards", "payoff"), ROUNDS.values(), ids=ROUNDS)
def test_a_round_pays_and_uses_just_its_cards(rules, cards, payoff):
    assert deal(rules, cards)[1:] == (payoff, len(parse_cards(cards)))


def test_21_is_hit_only_when_soft_and_card_count_wins():
    rows = {"hard 21": "H", "soft 21": "H"}
    assert deal("6D", "AT3T 7", rows=rows)[1:] == (1, 5)
    assert deal("6D 4CC", "AT3T 7 5", rows=rows)[1:] == (1, 6)
    assert deal("6D 4CC", "TT3T 8", rows=rows)[1:] == (1, 5)
    assert deal("6D 4CC", "ATTT", rows=rows)[1:] == (1.5, 4)
    assert deal("6D 4CC HSA", "ATAT T T", rows=rows)[1:] == (2, 6)


def test_a_row_for_more_cards_takes_over():
    rows = {"hard 16 (3+ cards)": "S"}
    assert deal("6D", "TT6T 5", rows=rows)[1:] == (1, 5)
    assert deal("6D", "TT2T 4", rows=rows)[1:] == (-1, 5)


def test_seats_are_dealt_in_turn_and_the_dealer_draws_for_any_of_them():
    cards = "TAT 6 TT2 T 9"
    results = [deal("6D", cards, seats=3, seat=seat)[1:] for seat in (1, 2, 3)]
    assert results == [(1, 9), (1.5, 9), (1, 9)]


@pytest.mark.parametrize(
    ("cards", "payoff"), [("TA9T", 0), ("TA97", 0.5), ("AATT", 1), ("AAT9", 1), ("TTTA", -1)]
)
def test_insurance_is_half_a_bet_at_two_to_one(cards, payoff):
    assert deal("6D", cards, insurance="always").payoff == payoff


def test_insurance_goes_by_the_count_and_not_by_the_hand():
    counter = {"system": HI_LO, "indices": (INSURE,)}
    # A2 against an ace leaves a running count of 3 with 45 cards unseen, and then of 2 with 46.
    assert deal("1D", "AA2T", before="2345", **counter).payoff == 0
    assert deal("1D", "AA2T", before="234", **counter).payoff == -1
    assert deal("1D", "AA2T", before="2345", insurance="never", **counter).payoff == -1


def test_the_bet_sees_only_cards_from_before_the_deal():
    assert deal("1D", "TTTT", before="23456", system=HI_LO).count == 5


def test_the_hole_card_counts_only_once_it_is_shown():
    counter = {"system": HI_LO, "indices": (STAND_16,)}
    # T6 against a ten, after a 2, is a running count of 0 whatever the hole card.
    assert deal("1D", "TT6T", before="2", **counter).cards == 4
    assert deal("1D", "TT65 T", **counter)[1:] == (-1, 5)
    assert deal("1D", "TTTT", before="8T97", system=HI_LO).count == -2
    assert deal("1D", "TTTT", before="8T9T", system=HI_LO).count == -3


def test_surrender_outranks_the_stand_index():
    counter = {"system": HI_LO, "indices": (STAND_16,), "before": "23456"}
    assert deal("6D LS", "TT6T", **counter)[1:] == (-0.5, 4)
    assert deal("6D LS", "TT2T 4", **counter)[1:] == (-1, 5)


def test_other_seats_ignore_the_indices():
    counter = {"system": HI_LO, "indices": (STAND_16,), "before": "23456"}
    assert deal("6D", "TT T 66 T 5", seats=2, seat=2, **counter)[1:] == (-1, 7)


@pytest.mark.parametrize(("rounding", "count"), [("floor", -2), ("truncate", -1), ("round", -1)])
def test_minus_three_with_two_decks_left(rounding, count):
    gone = "TTT" + "7" * 49
    assert deal("3D", "TTTT", before=gone, system=HI_LO, rounding=rounding).count == count


@pytest.mark.parametrize(
    ("estimation", "count"), [("exact", 14), ("quarter", 16), ("half", 13), ("full", 20)]
)
def test_deck_estimation(estimation, count):
    # A running count of 20 with 71 cards left: 1.37 decks, or 1.25, 1.5 or 1.
    gone = "2" * 20 + "7" * 13
    assert deal("2D", "TTTT", before=gone, system=HI_LO, deck_estimation=estimation).count == count


def test_an_unbalanced_system_goes_by_the_running_count():
    assert deal("6D", "TTTT", before="777", system=SYSTEMS["ko"]).count == -20 + 3


def test_the_longest_hand_and_the_most_stubborn_dealer_fit_the_tables():
    rows = {f"{kind} {total}": "H" for kind in ("hard", "soft") for total in range(12, 22)}
    rows |= {"pair A": "H", "hard 20 (21+ cards)": "S"}
    # The 3 takes the player past soft 21, which is never hit.
    cards = "A2A2" + "A" * 7 + "3" + "A" * 9 + "A" * 6
    assert deal("8D H19 RSA HSA ES", cards, rows=rows)[1:] == (1, len(cards))
