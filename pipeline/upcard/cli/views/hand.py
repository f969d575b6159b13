"""One hand's values, as a record and as tables."""

import math
from collections.abc import Iterator

from upcard.exact.chances import WELL_KNOWN, Ends
from upcard.exact.hand import ActionValues, Hand
from upcard.exact.solution import Solution
from upcard.game.cards import hand_name
from upcard.game.hands import leads_to
from upcard.game.rule_book import splits_optimally
from upcard.support.display import Column, Table, card_label, show, show_bound
from upcard.support.estimate import Record

_ENDS = ("win", "push", "lose")


def hand_view(
    solved: Solution, played: Hand, has_shoe: bool, is_csv: bool
) -> tuple[Record, list[Table]]:
    title = f"{hand_name(played.cards, played.suit)} against {_dealer(played)}"
    if played.insurance is not None and played.is_over:
        return _sure_natural(played.insurance, title)
    values, chances, stakes = played.values(), played.chances(), played.double_values()
    is_optimal, notes = splits_optimally(solved.rules), [*_notes(played, stakes, has_shoe)]
    if is_optimal:
        notes += _optimal_notes(played, values, chances)
    result: Record = {
        "best": values.best,
        "values": values,
        "chances": {
            action: {end: getattr(ends, end) for end in _ENDS} for action, ends in chances.items()
        },
        "split_chances_bound": chances["split"].bound if "split" in chances else None,
        **({"error_bound": values.error_bound} if is_optimal else {}),
        "insurance": played.insurance,
        **({"double_values": stakes} if stakes else {}),
        "notes": notes,
    }
    given = "given that the dealer has no natural" if played.hand_rules.peeks else "unconditional"
    insurance = [] if played.insurance is None else [_insurance(played.insurance)]
    note = [solved.name, f"Exact gain per unit of first bet, {given}.", *insurance, *notes]
    table = _with_chances(_table(values, title, "\n".join(note)), chances, is_csv)
    if not played.other or len(played.cards) > 2 or played.is_split:
        return result, [table]
    choices = played.switch_values()
    result |= {"other": played.other, "switch": choices.best == "switch", "switch_values": choices}
    return result, [_switch_table(played, choices), table]


def _dealer(played: Hand) -> str:
    shown = str(played.heading) if played.hole else ",".join(map(card_label, played.upcards))
    return shown or "two hidden cards"


def _sure_natural(insurance: float, title: str) -> tuple[Record, list[Table]]:
    sure = "The dealer is sure to have a natural, so the hand is never played."
    result: Record = {"best": "insure", "values": {}, "chances": {}, "notes": [sure]}
    result |= {"split_chances_bound": None, "insurance": insurance}
    insuring = ActionValues(decline=0.0, insure=insurance)
    return result, [_table(insuring, title, f"{sure} Per unit staked on insurance.")]


def _switch_table(played: Hand, choices: ActionValues) -> Table:
    (first, second), (other_first, other_second) = played.cards, played.other
    made = hand_name((first, other_second)), hand_name((other_first, second))
    title = f"{hand_name(played.cards)} and {hand_name(played.other)} against {_dealer(played)}"
    note = [f"Both hands together. A switch makes {' and '.join(made)}."]
    if choices.best == "switch":
        note.append("The plays below are for the hand as dealt. Ask again for the new hands.")
    return _table(choices, title, "\n".join(note))


def _insurance(value: float) -> str:
    advice = "take it" if value > 0 else "decline it"
    return f"Insurance, before the peek, is worth {show(value, '+.6f')} of its stake: {advice}."


def _optimal_notes(played: Hand, values: ActionValues, chances: dict[str, Ends]) -> Iterator[str]:
    optimal = " or ".join(action for action in values if action not in chances)
    if values.error_bound:
        yield (
            f"But the value of a {optimal} may be off by up to {show_bound(values.error_bound)},"
            " since the rarest resplits are estimated."
        )
    if optimal:
        yield f"Under OPT, the chances to win, push and lose a {optimal} are not worked out."
    if played.is_split:
        yield "The hand is taken as the last of its split. Give the earlier hands' cards as --seen."


def _table(values: ActionValues, title: str, note: str) -> Table:
    columns = (
        Column("action", "Action"),
        Column("ev", "Value", "+.6f"),
        Column("cost", "Cost", ".6f"),
    )
    return Table(columns, values.rows(), f"{title}: {values.best}", note)


def _with_chances(table: Table, chances: dict[str, Ends], is_csv: bool) -> Table:
    def known(chance: float | None, bound: float) -> str:
        """Four decimals, or else a range that holds the chance."""
        if chance is None or bound <= WELL_KNOWN:
            return show(chance, ".4f")
        low, high = math.floor(1000 * (chance - bound)), math.ceil(1000 * (chance + bound))
        return f"{max(low, 0) / 1000:.3f}–{min(high, 1000) / 1000:.3f}"

    unknown = dict.fromkeys([*_ENDS, "bound"])
    rows = [
        {**row, **(ends._asdict() if (ends := chances.get(row["action"])) else unknown)}
        for row in table.rows
    ]
    if is_csv:
        keys = [*(column.key for column in table.columns), *_ENDS, "bound", "house_edge"]
        return Table([Column(key, key) for key in keys], rows)
    note = table.note
    if any(ends.bound > WELL_KNOWN for ends in chances.values()):
        note += "\nThe split's chances are ranges, since its rarest rounds are left out."
    return Table(
        [*table.columns, *(Column(end, end.title(), "s") for end in _ENDS)],
        [row | {end: known(row[end], row["bound"]) for end in _ENDS} for row in rows],
        table.title,
        note,
    )


def _notes(played: Hand, stakes: dict[int, float], has_shoe: bool) -> Iterator[str]:
    """What was assumed."""
    game, phase = played.game, played.game.phases.members[played.phase]
    if stakes:
        listed = ", ".join(f"{show(ev, '+.6f')} for {stake}" for stake, ev in stakes.items())
        yield f"The double is for {max(stakes)} bets in all. By its bets, it is worth {listed}."
    if played.is_split:
        yield "The other pair card is out of the shoe, whether or not --seen names it."
    if (phase.to_win, phase.at_risk) != (1, 1):
        yield f"In first bets, the hand stands to win {phase.to_win} and to lose {phase.at_risk}."
    if not played.suit and leads_to(tuple(sorted(played.cards)), game.hands.detail.suited):
        yield "The cards are taken as not of one suit. If they are, give it, as in 6s,7s."
    if game.hands.detail.suited and played.suit:
        yield "Only the suits of this hand are heeded, not those of any other card seen."
    if game.hands.detail.suited and has_shoe:
        yield "Each rank left in the shoe is taken as spread evenly over the suits."
    if game.fee:
        yield "The ante is paid whatever you do, and is left out."
    if game.hands_dealt > 1 and not played.other:
        yield "The other hand's cards are left in the shoe, unless --other names them."
