"""A counter's plan, as a record and for the terminal."""

from dataclasses import asdict

from upcard.bankroll.plan import Plan
from upcard.bankroll.records import Record, record
from upcard.bankroll.views import MONEY, SIGNED_MONEY, Parts, figure, measured
from upcard.game.penetration import CSM
from upcard.game.rule_book import bet_note
from upcard.game.rules import Rules
from upcard.support.amounts import show_money
from upcard.support.display import Column, Table

VERDICTS = {
    "beatable": "This game can be beaten with these bets.",
    "uncertain": (
        "These bets are not shown to beat this game: any win is within sampling error."
        " Simulate more rounds with --rounds."
    ),
    "underfunded": (
        "This game cannot be beaten with this bankroll: the bets that would win are too large for"
        " it. Do not play, or find a lower minimum."
    ),
    "unbeatable": (
        "This game cannot be beaten with this system, penetration and limits: no ramp of bets"
        " wins. Do not play it for profit."
    ),
}
OVERBETTING = (
    "The risk outweighs the win, though: the minimum is too high for this bankroll, and the"
    " certainty equivalent is below zero."
)
FIGURES = (
    ("win_per_hour", "Win an hour", SIGNED_MONEY),
    ("sd_per_hour", "Standard deviation an hour", MONEY),
    ("win_per_round", "Win a round", "+,.4f"),
    ("sd_per_round", "Standard deviation a round", MONEY),
    ("average_bet", "Average bet", MONEY),
    ("played", "Rounds played", ".1%"),
    ("n0", "N0, rounds", ",.0f"),
    ("score", "SCORE", ".2f"),
    ("certainty_equivalent", "Certainty equivalent a round", "+,.4f"),
    ("ruin", "Risk of ruin", ".2%"),
)


def plan_record(made: Plan) -> Record:
    """The recommended bets' figures stand at the top, and the ideal bets' under `ideal`."""
    return {
        "game": str(made.counter.rules),
        "system": made.counter.system.name,
        "count": made.counter.system.count_kind,
        "deck_size": made.counter.system.deck_size,
        "penetration": made.counter.penetration,
        "cut_card": made.counter.cut_card,
        "indices": made.counter.uses_indices,
        **asdict(made.stakes),
        "rounds": made.rounds,
        "seed": made.seed,
        "reused": made.reused,
        "verdict": made.verdict,
        "ramp": ",".join(f"{count}:{bet:.15g}" for count, bet in made.ramp.items()),
        **record(made.rounded),
        "standard_error": made.rounded.standard_errors.get("win_per_round"),
        "bets": list(map(record, made.bets)),
        "ideal": record(made.ideal),
        "confirmation": made.confirmation and record(made.confirmation),
    }


def count_label(count: int, counts: list[int]) -> str:
    """A count with the others that it stands for."""
    following = next((other for other in counts if other > count), None)
    if len(counts) == 1:
        return "any"
    if following is None:
        return f"≥ {count}"
    if count == counts[0]:
        return f"≤ {count}"
    return str(count) if following == count + 1 else f"{count} to {following - 1}"


def plan_view(found: Record, deck_note: str = "") -> Parts:
    counts = [row["count"] for row in found["bets"]]
    bets = [
        Column("count", f"{found['count'].capitalize()} count", lambda c: count_label(c, counts)),
        measured("frequency", "Rounds", ".2%"),
        measured("ev", "Edge", "+.2%"),
        measured("ideal_bet", "Ideal bet", MONEY),
        Column("bet", "In chips", MONEY),
    ]
    figures = [
        {
            "name": title,
            "rounded": figure(found, key, style),
            "ideal": figure(found["ideal"], key, style),
        }
        for key, title, style in FIGURES
    ]
    overbets = found["verdict"] == "beatable" and found["certainty_equivalent"] < 0
    check = found["confirmation"]
    is_csm = found["cut_card"] == CSM
    dealt = "a fresh shoe each round" if is_csm else f"cut card after {found['cut_card']:,} cards"
    rules = Rules.parse(found["game"])
    return [
        Table(
            bets,
            found["bets"],
            f"Bets: {found['game']}",
            f"{found['system']} {'with' if found['indices'] else 'without'} indices, {dealt},"
            f" {found['multiplier']:g} × Kelly on"
            f" {show_money(found['bankroll'])}, chips of {show_money(found['chip'])}."
            + " True counts are floored." * (found["count"] == "true")
            + " A bet of 0 sits out." * found["sit_out"]
            + deck_note
            + bet_note(rules),
        ),
        Table(
            [Column("name", ""), Column("rounded", "In chips"), Column("ideal", "Ideal")],
            figures,
            f"At {found['pace']:g} rounds an hour",
            f"{found['rounds']:,} simulated rounds, seed {found['seed']}; ± is one standard error."
            " The risk of ruin is for a lifetime of these bets, never resized.",
        ),
        VERDICTS[found["verdict"]] + f" {OVERBETTING}" * overbets,
        f"Ramp for upcard simulate: --ramp={found['ramp']}" if found["played"] else "",
        f"Played with seed {check['seed']}, the ramp won {figure(check, 'win_per_round', '+,.4f')}"
        f" a round, {abs(check['gap']):.1f} standard errors from the prediction."
        if check
        else "",
    ]
