"""The bet planner in a browser, held to `upcard plan`."""

import math
import random
import re
import shlex
from dataclasses import replace

import polars as pl
import pytest

from site_audit import PHONE, faults_of
from upcard.game.ramps import steps_of
from upcard.planning.counter import Counter
from upcard.planning.options import Stakes
from upcard.planning.ramps import performance
from upcard.planning.simulations import Simulator
from upcard.planning.sized_plan import RISKY, _verdict
from upcard.planning.sizing import boldest_bets, chip_bets
from upcard.publish.config import load_config
from upcard.publish.render.assets import write_assets
from upcard.publish.render.site import Site
from upcard.publish.subjects import planner
from upcard.simulation.options import Run, Seating, Strategy
from upcard.support.display import show_with_error
from upcard.support.errors import BuildError
from upcard.warehouse.database import Database
from upcard.warehouse.writing import write_database, write_table

ROUNDS, SEED = 2_000_000, 7
#: The run to the deepest cut card, which gives the shallowest about that many rounds.
RUN, DEEPEST = 3_500_000, "87.5%"
#: A poor game, so that every verdict comes up, with a balanced count and an unbalanced one.
GAME = "2D H17 6:5"
CONFIG = f"""
[simulation]
rounds = {ROUNDS}
seed = {SEED}

[[game]]
title = "</script><b>Poor</b> *game*"
slug = "poor"
rules = "{GAME}"
counting = ["ko", "hi-lo"]
"""
FIGURES = "win_per_hour sd_per_hour ruin average_bet played certainty_equivalent bankroll_needed"


@pytest.fixture(scope="module")
def poor(tmp_path_factory):
    """The planner's own steps and page, without the rest of a build."""
    output = tmp_path_factory.mktemp("planner")
    (output / "games.toml").write_text(CONFIG, encoding="utf-8")
    config = load_config(output / "games.toml")
    for step in planner.steps(config):
        step.write(output / step.name)
    for name in ("planner_plans", "planner_counts", "planner_batches"):
        (output / name).mkdir()
        write_table(name, sorted(output.glob(f"*/tables/{name}/*")), output / name)
    write_database(tables_in(output), "", output)
    bare = replace(config, games=())
    site, _ = Site.and_pages(bare, output / "upcard.duckdb")
    write_assets(bare, output / "upcard.duckdb", output)
    with Database(output / "upcard.duckdb") as database:
        site.write_page(*planner.pages(config, database), output)
        (output / "site/static/planner").mkdir()
        for name, text in planner.site_files(config, database).items():
            (output / "site" / name).write_text(text, encoding="utf-8")
    return output


def tables_in(output):
    return {path.stem: path for path in output.glob("planner_*/data/*.parquet")}


def settled(page):
    page.wait_for_selector(".planner:not([data-state=loading])")
    return page


def enter(page, **entries):
    for name, value in entries.items():
        control = page.locator(f".planner [name={name}]")
        if name == "sit_out":
            control.set_checked(value)
        elif name in ("game", "penetration", "steps"):
            control.select_option(value)
        else:
            control.fill(value)
    return settled(page)


def shown(page, name):
    return page.text_content(f"[data-show={name}]")


def ramp_on(page):
    return [row.split("\t")[:2] for row in page.locator(".planner tbody tr").all_inner_texts()]


def plan_by_command(text, command):
    program, *arguments = shlex.split(text)
    assert program == "upcard"
    return command(*arguments, "--format", "json").json()


def assert_is_the_commands(page, command):
    """What the page shows is what the command that it prints gives."""
    found = plan_by_command(page.inner_text(".planner code"), command)
    for name, style in {
        "win_per_hour": "+,.2f" if found["played"] else ".2f",
        "sd_per_hour": ",.1f",
        "average_bet": ",.2f",
        "ruin": ".1%",
    }.items():
        is_slight = name == "ruin" and found[name] + 2 * found["ruin_error"] < 0.001
        expected = show_with_error(found[name], found[f"{name}_error"], style)
        assert shown(page, name) == ("under 0.1%" if is_slight else expected)
    ramp = steps_of(*zip(*((bet["count"], bet["bet"]) for bet in found["bets"]), strict=True))
    counts, bets = zip(*ramp_on(page), strict=True)
    sums = [float(bet.replace("sit out", "0").replace(",", "")) for bet in bets]
    assert sums == [*ramp.values()]
    assert [int(each.split()[0]) for each in counts[1:]] == [*ramp][1:]
    said = "risky" if found["verdict"] == "beatable" and found["risky"] else found["verdict"]
    assert page.get_attribute(".result", "data-verdict") == said
    assert page.is_visible(".remedy") == bool(found["remedy"])
    return found


def random_stakes(draw):
    least = draw.choice([0.1, 1, 2.5, 5, 7, 10, 15, 25, 100])
    return {
        "bankroll": round(least * 10 ** draw.uniform(0, 5), 2),
        "min_bet": least,
        "max_bet": round(least * draw.choice([1, 2, 4.3, 8, 12, 20, 50, 200]), 2),
        "multiplier": draw.choice([0.1, 0.25, 0.5, 1, 2]),
        "pace": draw.choice([55, 100, 240]),
        "steps": draw.choice([None, *range(2, 9)]),
        "sit_out": draw.random() < 0.3,
    }


@pytest.mark.parametrize(("place", "system", "depth"), [(0, "ko", 62.5), (1, "hi-lo", 75)])
def test_the_arithmetic_is_that_of_plan(visit, poor, place, system, depth):
    counter = Counter.of(GAME, Seating(penetration=f"{depth}%"), Strategy(system=system))
    simulator = Simulator(Run(rounds=RUN, seed=SEED, cache=True))
    tally = simulator.sums(counter.among([DEEPEST]))[0].pooled
    draw = random.Random(depth)
    cases = [random_stakes(draw) for _ in range(120)]
    page = settled(visit(poor, f"planner.html#game=poor.{system}&penetration={depth}%25"))
    plans = page.evaluate(
        """([name, cases]) => {
            const { sizing } = JSON.parse(document.querySelector(".planner script").textContent);
            return cases.map((stakes) => upcard.plan(upcard.simulated[name], stakes, sizing));
        }""",
        [f"planner/poor-{place}-{depth}.js", cases],
    )
    for case, plan in zip(cases, plans, strict=True):
        stakes = Stakes(**case, risk=RISKY)
        bets = chip_bets(tally, stakes)
        ramp = steps_of(tally.counts.tolist(), bets.tolist())
        assert [step["bet"] for step in plan["ramp"]] == [*ramp.values()], case
        assert [step["low"] for step in plan["ramp"]] == [None, *[*ramp][1:]], case
        figures = performance(tally, bets, stakes)
        verdict = _verdict(figures, performance(tally, boldest_bets(tally, stakes), stakes))
        is_risky = verdict == "beatable" and figures.ruin > RISKY
        assert plan["verdict"] == ("risky" if is_risky else verdict), case
        for name in FIGURES.split():
            value, error = getattr(figures, name), figures.standard_errors.get(name)
            if math.isfinite(value):
                assert plan["figures"][name]["value"] == pytest.approx(value, 1e-9), (name, case)
            if error is not None:
                near = pytest.approx(error, 1e-6, 1e-12 * max(abs(value), 1))
                assert plan["figures"][name]["error"] == near, (name, case)
    verdicts = {plan["verdict"] for plan in plans}
    assert verdicts == {"beatable", "risky", "uncertain", "underfunded", "unbeatable"}


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({"bankroll": "1m", "max_bet": "1,000"}, "These bets beat this game."),
        ({"bankroll": "$2.5k", "multiplier": "2", "sit_out": True}, "need a bankroll of"),
        ({"bankroll": "２０", "max_bet": "500"}, "cannot be beaten with this bankroll"),
        ({"max_bet": "20", "pace": "60"}, "playing every round costs more"),
        ({"bankroll": "50", "sit_out": True}, "you would never play"),
        ({"bankroll": "2万", "min_bet": "2.50", "steps": "any", "multiplier": ".25"}, ""),
    ],
)
def test_the_page_shows_what_its_command_gives(visit, poor, command, entries, words):
    page = enter(visit(poor, "planner.html"), penetration="62.5%", **entries)
    found = assert_is_the_commands(page, command)
    assert (found["seed"], found["penetration"], found["deepest"]) == (SEED, "62.5%", DEEPEST)
    assert ROUNDS < found["rounds"] < RUN
    assert words in page.inner_text(".verdict")


@pytest.mark.parametrize(
    ("entries", "changes", "cause"),
    [
        ({"max_bet": "10"}, ["sit_out"], "playing every round"),
        (
            {"bankroll": "200k", "max_bet": "5k", "multiplier": "0.001"},
            ["multiplier"],
            "too small.",
        ),
        ({"max_bet": "10", "multiplier": "0.001"}, ["multiplier", "sit_out"], "too small, and"),
    ],
)
def test_a_setting_in_the_way_is_named_and_mended(visit, poor, command, entries, changes, cause):
    page = enter(visit(poor, "planner.html"), penetration="62.5%", **entries)
    remedy = assert_is_the_commands(page, command)["remedy"]
    assert cause in shown(page, "verdict")
    assert "cannot be beaten" not in page.inner_text(".verdict")
    assert sorted(remedy["changes"]) == changes
    win = show_with_error(remedy["win_per_hour"], remedy["win_per_hour_error"], "+,.2f")
    assert f"wins {win} an hour" in shown(page, "offer")
    page.get_by_role("button", name="Use that plan").click()
    mended = assert_is_the_commands(page, command)
    assert (mended["verdict"], mended["ramp"]) == ("beatable", remedy["ramp"])


def test_each_step_has_the_share_and_edge_of_its_counts(visit, poor, command):
    page = enter(visit(poor, "planner.html"), penetration="62.5%", steps="any", max_bet="5000")
    counts = plan_by_command(page.inner_text(".planner code"), command)["bets"]
    rows = [row.split("\t") for row in page.locator(".planner tbody tr").all_inner_texts()]
    single = {int(row[0]): row[2:] for row in rows if " " not in row[0]}
    assert len(single) > 2
    for bet in (bet for bet in counts if bet["count"] in single):
        assert single[bet["count"]] == [
            show_with_error(bet["frequency"], bet["frequency_error"], ".1%"),
            show_with_error(bet["ev"], bet["ev_error"], "+.2%"),
        ]


def test_an_unbalanced_count_shows_where_it_starts(visit, poor):
    page = settled(visit(poor, "planner.html"))
    assert shown(page, "count") == "Running count"
    assert "Start the count at -4," in shown(page, "counting")
    enter(page, game="poor.hi-lo")
    assert shown(page, "count") == "True count"
    assert shown(page, "counting").startswith("Start the count at 0")


def test_the_worked_plans_need_no_script_and_are_their_commands(visit, poor, command):
    page = visit(poor, "planner.html", java_script_enabled=False)
    assert not page.is_visible(".planner")
    assert page.inner_text("h3 >> nth=1") == "</script><b>Poor</b> *game* · Hi-Lo"
    markdown = (poor / "markdown/planner.md").read_text(encoding="utf-8")
    commands = re.findall(r"```sh\n(.*)\n```", markdown)
    assert commands == [each.strip() for each in page.locator(".report > pre").all_inner_texts()]
    found = plan_by_command(commands[1], command)
    win = show_with_error(found["win_per_hour"], found["win_per_hour_error"], "+,.2f")
    assert f"| 75% (1.5/2) | {found['rounds']:,} | {win} |" in markdown
    worked = page.locator(".report > figure >> nth=2").locator("tbody tr").all_inner_texts()
    live = enter(visit(poor, "planner.html"), game="poor.hi-lo")
    assert [row.split("\t") for row in worked] == ramp_on(live)
    assert {*live.inner_text(".planner code").split(" --")} == {*commands[1].split(" --")}


def test_bad_entries_are_explained_and_hide_the_plan(visit, poor):
    page = settled(visit(poor, "planner.html"))
    for name, text, words in [
        ("bankroll", "", "Enter a sum such as 20,000"),
        ("bankroll", "10.000", "at most two decimals"),
        ("bankroll", "1,00", "Enter a sum"),
        ("bankroll", "9", "must cover one minimum bet"),
        ("min_bet", "0", "from 0.01 to 1,000,000,000,000"),
        ("min_bet", "-5", "Enter a sum"),
        ("max_bet", "5", "cannot be below the minimum"),
        ("pace", "<b>fast", "Enter a number such as 100."),
        ("multiplier", "3", "from 0.001 to 2"),
    ]:
        enter(page, **{name: text}).keyboard.press("Enter")
        assert words in page.inner_text(f"#{name}-fault")
        assert page.get_attribute("[aria-invalid=true]:focus", "name") == name
        assert page.inner_text(".answer") == "Correct the marked entry to see a plan."
        page.get_by_role("button", name="Reset the form").click()
        assert page.is_visible(".result")
        assert page.locator("[aria-invalid=true]").count() == 0


def test_entries_survive_a_reload_another_language_and_a_new_visit(visit, poor):
    page = visit(poor, "planner.html")
    entries = {"game": "poor.hi-lo", "penetration": "50%", "bankroll": "7k", "steps": "3"}
    before = enter(page, **entries, sit_out=True).inner_text(".planner code")
    link = page.url.rpartition("/")[2]
    for move in (page.reload, page.locator("a.language").click):
        with page.expect_navigation():
            move()
        assert settled(page).inner_text(".planner code") == before
    assert page.inner_text("h1") == "制定下注方案"
    page.goto((poor / "site/planner.html").as_uri())
    assert settled(page).inner_text(".planner code") == before
    # Another browser has only the link, and takes it along to the other language.
    other = visit(poor, link)
    with other.expect_navigation():
        other.click("a.language")
    assert settled(other).inner_text(".planner code") == before


def test_a_damaged_link_says_what_was_left_out(visit, poor):
    page = settled(visit(poor, "planner.html#game=<b>&penetration=9&bankroll=900"))
    assert page.inner_text(".notice").endswith(": game=<b>, penetration=9")
    assert "--bankroll 900 --penetration 75% " in page.inner_text(".planner code")


def test_no_plan_is_shown_until_its_own_figures_load(visit, poor):
    page = settled(visit(poor, "planner.html"))
    page.evaluate("() => { upcard.run = () => new Promise((_, reject) => window.fail = reject) }")
    page.select_option("#penetration", "50%")
    assert page.inner_text(".answer") == "Loading the game…"
    page.evaluate("fail()")
    assert "did not load" in settled(page).inner_text(".answer")
    assert not page.is_visible(".result")
    assert enter(page, penetration="75%").is_visible(".result")


@pytest.mark.parametrize(("folder", "scheme"), [("", "dark"), ("zh/", "light")])
def test_a_plan_and_a_fault_are_accessible_on_a_phone(visit, poor, folder, scheme):
    page = visit(poor, f"{folder}planner.html", viewport=PHONE, color_scheme=scheme)
    enter(page, bankroll="900m", max_bet="9m", sit_out=True).focus("#pace")
    page.keyboard.press("Enter")
    assert page.locator(".answer:focus").count() == 1
    assert faults_of(page) == []
    assert faults_of(enter(page, bankroll="x")) == []


def test_the_build_refuses_batches_that_are_not_the_plans(poor, tmp_path):
    tables = tables_in(poor)
    batches = pl.read_parquet(tables["planner_batches"])
    batches.with_columns(pl.col("total_payoff") + 1).write_parquet(tmp_path / "wrong.parquet")
    with pytest.raises(BuildError, match="planner batches give the worked plans"):
        write_database(tables | {"planner_batches": tmp_path / "wrong.parquet"}, "", tmp_path)


def test_a_built_site_leads_to_the_planner_for_every_counted_game(visit, built, command):
    page = visit(built)
    page.locator("header nav").get_by_role("link", name="Planner").click()
    offered = {}
    for game in settled(page).eval_on_selector_all("#game option", "all => all.map(o => o.value)"):
        offered[game] = enter(page, game=game).locator("#penetration option").all_inner_texts()
        for label in offered[game]:
            assert enter(page, penetration=label.split()[0]).is_visible(".result")
    assert offered == {
        "six-decks-h17.hi-lo": [
            *("50% (3/6)", "58.3% (3.5/6)", "66.7% (4/6)"),
            *("75% (4.5/6)", "83.3% (5/6)", "91.7% (5.5/6)"),
        ],
        "thorp-single-deck.ten-count": ["50%", "62.5%", "75%", "87.5%"],
        "double-exposure.ten-count": [
            "50% (1/2)",
            "60% (1.19/2)",
            "62.5% (1.25/2)",
            "75% (1.5/2)",
            "87.5% (1.75/2)",
        ],
    }
    assert_is_the_commands(enter(page, game="thorp-single-deck.ten-count"), command)


def test_a_counting_report_leads_to_its_games_plan_and_indices(visit, built):
    page = enter(visit(built, "planner.html"), bankroll="7k", penetration="83.3%")
    page.goto((built / "site/counting/thorp-single-deck.html").as_uri())
    page.get_by_role("link", name="plan your bets").click()
    assert settled(page).input_value("#game") == "thorp-single-deck.ten-count"
    assert "--bankroll 7000 --penetration 75% " in page.inner_text(".planner code")
    assert page.is_hidden(".notice")
    page.go_back()
    page.get_by_role("link", name="practise the indices").click()
    page.wait_for_selector(".deal")
    assert page.inner_text(".in-words").startswith("One deck")
    assert page.get_by_role("radio", name="Indices").count() == 1
