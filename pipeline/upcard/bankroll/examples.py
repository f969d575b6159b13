"""The wagers, tables and bankrolls that the bankroll report works through."""

from upcard.game.rules import Rules


def _canonical(game: str) -> str:
    return str(Rules.parse(game))


EVENS, EVENS_WIN = "51% at evens", 0.51
FIVE_CARDS = _canonical("INF S17 ND SP1 ENHC NS 1:1 FIVE")
FIVE_CARDS_2_TO_1 = _canonical("INF S17 ND SP1 ENHC NS 2:1 FIVE")
ONE_DECK = _canonical("1D S17")
SIX_DECKS = _canonical("6D S17")
SIX_TO_FIVE = _canonical("6D H17 6:5")

#: From the best for the player to the worst.
WAGERS = (EVENS, FIVE_CARDS_2_TO_1, ONE_DECK, SIX_DECKS, SIX_TO_FIVE, FIVE_CARDS)

#: An evening: the flat bet, rounds an hour, hours, and the money brought.
BET, PACE, HOURS, BANKROLL = 10, 60, 4, 1_000
EVENING = PACE * HOURS
#: The most that a progression may bet.
MAX_BET = 500

#: Bankrolls in bets, for a wager with an edge and for one without.
BANKROLLS = (1, 2, 5, 10, 20, 35, 60, 100, 180, 300, 550, 1000, 2000)
LOSING_BANKROLLS = (20, 100)
RISKS = (0.1, 0.05, 0.01)

#: The counter's limits, and the penetration of the game that can be beaten and of the other.
PLAN_LIMITS = (10, 200)
PENETRATIONS = {SIX_DECKS: "75%", SIX_TO_FIVE: "50%"}
#: Each plan's game, bankroll, multiple of Kelly, and whether it sits out.
PLANS = {
    "full-kelly": (SIX_DECKS, 10_000, 1.0, False),
    "half-kelly": (SIX_DECKS, 10_000, 0.5, False),
    "sitting-out": (SIX_DECKS, 10_000, 0.5, True),
    "small-bankroll": (SIX_DECKS, 500, 1.0, False),
    "six-to-five": (SIX_TO_FIVE, 10_000, 1.0, False),
}
