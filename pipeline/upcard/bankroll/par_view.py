"""A par sheet as a record, and as tables for the terminal."""

import math

from upcard.bankroll.par import Par
from upcard.bankroll.records import Record, error_key
from upcard.bankroll.views import Parts, figure, measured, show_bound
from upcard.support.display import Column, Table, facts

#: The title and the style of each figure.
_FIGURES = {
    "ev": ("Expected gain", "+.10f"),
    "house_edge": ("House edge", ".4%"),
    "variance": ("Variance", ".10f"),
    "sd": ("Standard deviation", ".6f"),
    "win": ("Won", ".3%"),
    "push": ("Pushed", ".3%"),
    "lose": ("Lost", ".3%"),
    "natural": ("A natural", ".3%"),
    "split": ("Split", ".3%"),
    "doubled": ("Doubled, unsplit", ".3%"),
    "surrendered": ("Surrendered, unsplit", ".3%"),
    "bust": ("Bust, unsplit", ".3%"),
    "average_bet": ("Average total bet", ".6f"),
    "house_edge_per_total_bet": ("House edge on the total bet", ".4%"),
}
_PLAYS = {"chart": "by its chart", "best": "by best play", "own chart": "by your chart"}


def par_record(sheet: Par) -> Record:
    """The JSON of `upcard par`. A standard error is null unless its figure is simulated."""
    errors, source = sheet.standard_errors, sheet.payoffs.source
    found: Record = {name: getattr(sheet, name) for name in ("game", "play", "distribution")}
    for name in _FIGURES:
        found[name] = getattr(sheet, name)
        if name in ("ev", "house_edge", "variance", "sd", "win", "push", "lose"):
            found[error_key(name)] = errors.get(name)

    def chance_error(chance: float) -> float | None:
        return source.sample and math.sqrt(chance * (1 - chance) / source.sample)

    def end_error(end: float) -> float | None:
        spread = (end - 1 - sheet.ev) / sheet.sd if errors else 0
        return math.hypot(errors["ev"], spread * errors["sd"]) if errors else None

    chances = zip(sheet.payoffs.values.tolist(), sheet.payoffs.probabilities.tolist(), strict=True)
    return found | {
        "error_bound": sheet.error_bound,
        "variance_bound": sheet.variance_bound,
        "tolerance": sheet.tolerance,
        "sample": source.sample,
        "seed": source.seed,
        "payoffs": [
            {"payoff": payoff, "probability": chance, "probability_error": chance_error(chance)}
            for payoff, chance in chances
        ],
        "ranges": [
            each._asdict() | {"low_error": end_error(each.low), "high_error": end_error(each.high)}
            for each in sheet.ranges
        ],
    }


def par_view(found: Record) -> Parts:
    lines = {
        title: figure(found, name, style)
        for name, (title, style) in _FIGURES.items()
        if found[name] is not None
    }
    payoffs = [Column("payoff", "Payoff", "g"), measured("probability", "Probability", ".8f")]
    ranges = [
        Column("rounds", "Rounds", ",d"),
        Column("confidence", "Chance", ".0%"),
        measured("low", "From", ".2%"),
        measured("high", "To", ".2%"),
    ]
    return [
        facts(f"Par sheet: {found['game']}, {_PLAYS[found['play']]}", lines, _basis(found)),
        Table(payoffs, found["payoffs"], "What a round pays"),
        Table(ranges, found["ranges"], "The return to the player, as a share of first bets"),
    ]


def _basis(found: Record) -> str:
    units = "Per unit of first bet, from a fresh shoe."
    if found["sample"]:
        rounds = f"{found['sample']:,} rounds, seed {found['seed']}"
        return f"{units} Simulated ({rounds}); ± is one standard error."
    if not found["error_bound"]:
        return f"{units} Exact."
    variance = found["variance_bound"]
    return (
        f"{units} Not simulated. The chances to win, push, lose and of each payoff are within"
        f" {show_bound(found['error_bound'])}"
        + (f", and the variance within {show_bound(variance)}" if variance else "")
        + ". The ranges follow from those chances, and the rest is exact."
    )
