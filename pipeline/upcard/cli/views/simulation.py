"""A simulation, as a record and for the terminal."""

from upcard.game.rule_book import bet_note, deck
from upcard.game.rules import Rules
from upcard.game.systems import System
from upcard.simulation.results import Simulation
from upcard.support.display import Column, Table, facts
from upcard.support.estimate import Record

#: The terminal leaves out counts rarer than this.
RARE = 0.001


def simulation_record(simulation: Simulation) -> Record:
    return simulation.summary | {
        "house_edge": simulation.house_edge,
        "deck_size": sum(deck(simulation.setup.rules)),
        "counts": _rows(simulation, "counts"),
        "payoffs": _rows(simulation, "payoffs"),
    }


def simulation_view(simulation: Simulation, by_count: bool) -> list[Table]:
    summary, system = _summary(simulation, simulation.setup.rules), simulation.setup.system
    return [summary, _by_count(simulation, system)] if system and by_count else [summary]


def _rows(simulation: Simulation, table: str) -> list[Record]:
    return simulation.arrow_tables[f"simulation_{table}"].drop_columns("simulation").to_pylist()


def _summary(simulation: Simulation, rules: Rules) -> Table:
    row = simulation.summary

    def figure(key: str, style: str, error: str = "") -> str:
        error = error or f"{key}_error"
        text = Column(key, "", style, error).text(row)
        return f"{text} ± ?" if text and row[error] is None else text or "none"

    values = {"Rounds": f"{simulation.rounds:,}"}
    if simulation.rounds_played != simulation.rounds:
        values["Rounds played"] = f"{simulation.rounds_played:,}"
        values["Share played"] = figure("played", ".2%")
        values["Win per round played"] = figure("win_per_round_played", "+,.6f")
        values["Its standard deviation"] = figure("sd_per_round_played", ",.4f")
    values["Player's ev"] = figure("ev", "+.4%", "standard_error")
    is_plain = (row["average_bet"], row["played"], row["pace"]) == (1, 1, 100)
    if simulation.rounds_played and not is_plain:
        values["Average bet"] = figure("average_bet", ",.3f")
        values["Win per round"] = figure("win_per_round", "+,.6f")
        values[f"Win an hour, at {row['pace']:g} rounds"] = figure("win_per_hour", "+,.4f")
        values["Standard deviation an hour"] = figure("sd_per_hour", ",.3f")
    values["Standard deviation"] = figure("sd", ",.4f")
    if row["covariance"] is not None:
        values["Variance of a spot"] = figure("variance", ".4f")
        values["Covariance of two spots"] = figure("covariance", ".4f")
    values |= {name.capitalize(): figure(name, ".3%") for name in ("win", "push", "lose")}
    shuffle = f"Cut card at {row['cut_card']:,}" if row["cut_card"] else "A fresh shoe each round"
    spots = "" if row["spots"] == "1" else " Each spot has the whole bet."
    note = (
        f"Simulated, ± one standard error. {shuffle}, seat {row['seat']} of {row['seats']},"
        f" seed {row['seed']}. The ev is the total won over the total of first bets."
        f"{spots}{bet_note(rules)}"
    )
    return facts(rules.name, values, note)


def _by_count(simulation: Simulation, system: System) -> Table:
    row = simulation.summary
    columns = [
        Column("count", "Count", "+d"),
        Column("frequency", "Rounds", ".2%"),
        *([] if row["enter"] is None else [Column("watched", "Of those, watched", ".0%")]),
        Column("bet", "Bet", ",g"),
        *([] if row["spots"] == "1" else [Column("spots", "Spots", "d")]),
        Column("ev", "Player's ev", "+.2%", "standard_error"),
    ]
    counts = [
        count | {"watched": count["watched"] / count["rounds"]}
        for count in _rows(simulation, "counts")
        if count["frequency"] >= RARE and count["standard_error"] is not None
    ]
    kept = row["gain_kept"]
    share = "" if kept is None else f", which keep an estimated {kept:.0%} of what all would gain"
    note = (
        f"The {row['count_kind']} count before the deal, from a start of"
        f" {row['initial_running_count']:g}. {simulation.setup.in_words}{system.side_count_note}"
        f" Indices played: {row['indices']}{share}."
        f" Counts in under {RARE:.1%} of rounds are left out; --format json and --out have them"
        f" all.{system.deck_note}"
    )
    return Table(columns, counts, f"By count: {row['system']}", note)
