"""From a game's rules, or a simple bet, to its payoffs."""

from functools import lru_cache

from upcard.bankroll.payoffs import Payoffs, Source
from upcard.game.rules import Rules
from upcard.support import amounts
from upcard.support.amounts import Amount, checked_seed
from upcard.support.errors import UpcardError

Game = str | Rules | Payoffs

#: Rounds simulated for the shape of a game's payoffs.
DEFAULT_SAMPLE = 10_000_000
LEAST_SAMPLE, MOST_SAMPLE = 10_000, 10**11


def game_payoffs(game: str | Rules, *, sample: Amount = DEFAULT_SAMPLE, seed: int = 1) -> Payoffs:
    """What a round pays a player who follows the chart, from a fresh shoe.

    It is exact where the game is one hand with no doubling and no splitting. Otherwise its shape
    comes from `sample` simulated rounds, tilted so that its mean is the exact `ev_chart`.
    """
    return _game_payoffs(Rules.parse(game), checked_sample(sample), checked_seed(seed))


def find_payoffs(
    game: Game | None, win: Amount | None, odds: Amount | None, sample: Amount, seed: int
) -> Payoffs:
    """The payoffs of whichever of a game and a simple bet was given."""
    if game is None and win is not None:
        return Payoffs.simple_bet(win, 1 if odds is None else odds)
    if game is None or win is not None or odds is not None:
        raise UpcardError(
            'Describe the bet in one way: a game such as "6D H17", a chance of winning'
            " (--win, with --odds if it is not evens), or payoffs (--payoffs)."
        )
    return game if isinstance(game, Payoffs) else game_payoffs(game, sample=sample, seed=seed)


def checked_sample(sample: Amount) -> int:
    return amounts.whole(sample, "The rounds to simulate", LEAST_SAMPLE, MOST_SAMPLE)


@lru_cache(maxsize=64)
def _game_payoffs(rules: Rules, sample: int, seed: int) -> Payoffs:
    from upcard.bankroll.exact_payoffs import exact_payoffs, has_one_bet
    from upcard.counting.simulating import simulate
    from upcard.exact.solution import solve

    if has_one_bet(rules):
        return exact_payoffs(rules)
    game = solve(rules)
    dealt = simulate(rules, rounds=sample, seed=seed, penetration="csm", chart=game.chart).payoffs
    values, rounds = (dealt[name].cast(float).to_numpy() for name in ("payoff", "rounds"))
    source = Source(str(rules), sample, seed, simulated_ev=float(values @ rounds) / sample)
    return Payoffs.weighted(values, rounds, source).tilted(game.ev_chart)
