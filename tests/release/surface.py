"""All that a program can rely on, as plain data. `stored/surface.json` is that of the release."""

import inspect
import json
from dataclasses import fields, is_dataclass

import duckdb
import typer

import upcard
from upcard.cli import app

QUICK = "--sample 10k"
#: Each runs in a folder that holds `chart.csv` and `shoes.csv`.
COMMANDS = [
    "chart 1D --shoe 4,4,4,4,0,4,4,4,4,16",
    "hand 1D,LS --cards 8,8 --up T",
    "edge 1D",
    "edge 1D --chart chart.csv",
    "compare 1D 1D,H17",
    "rules",
    "shoes 1D shoes.csv --out result.csv",
    "count 1D --system ten-count",
    *(f"count 1D --table {name}" for name in ("indices", "edges", "systems", "removal")),
    "count 1D --table decisions",
    "simulate 1D --rounds 10k --system hi-lo --indices none",
    f"kelly 1D {QUICK}",
    "kelly --win 51% --bankroll 1000",
    f"ruin 1D --bankroll 100 --rounds 100 --goal 200 {QUICK}",
    "ruin --ev 0.01 --sd 1.15 --risk 5%",
    "plan 1D --bankroll 10k --min-bet 10 --max-bet 100 --rounds 100k --no-indices --confirm",
    f"cost 1D {QUICK}",
    f"progressions 1D --sessions 100 {QUICK}",
]


def flags():
    """By command: its arguments in order, and each option with its default."""
    return {
        name: {
            "arguments": " ".join(
                str(each.required) for each in command.params if each.param_type_name == "argument"
            ),
            **{
                flag: str(each.default)
                for each in command.params
                if each.param_type_name == "option"
                for flag in (*each.opts, *each.secondary_opts)
            },
        }
        for name, command in typer.main.get_command(app).commands.items()
    }


def keys(value):
    """The keys of some JSON at every depth. A list stands for its first item."""
    if isinstance(value, list):
        return {"[]": keys(value[0])} if value else {}
    return {key: keys(item) for key, item in value.items()} if isinstance(value, dict) else {}


def json_keys(line, run):
    return keys(json.loads(run(*line.split(), "--format", "json")))


def parameters(function):
    """Each parameter's kind and default, and its position where callers can go by that."""
    return {
        each.name: f"{'' if each.kind == each.KEYWORD_ONLY else place} {_default(each)}".strip()
        for place, each in enumerate(inspect.signature(function).parameters.values())
    }


def _default(parameter):
    if parameter.default is parameter.empty:
        return "required"
    return "a function" if callable(parameter.default) else repr(parameter.default)


def members(kind):
    names = {name for name in vars(kind) if name[0] != "_"}
    names |= {field.name for field in fields(kind)} if is_dataclass(kind) else set()
    return {
        name: parameters(member) if callable(member := getattr(kind, name, None)) else {}
        for name in sorted(names)
    } | ({} if issubclass(kind, Exception) else {"__init__": parameters(kind)})


def library():
    found = {name: getattr(upcard, name) for name in upcard.__all__}
    return {
        name: members(each) if inspect.isclass(each) else parameters(each)
        for name, each in found.items()
    }


def tables(output):
    """Each column's position and type, by table."""
    with duckdb.connect(output / "upcard.duckdb", read_only=True) as database:
        listed = database.sql("select name, column_names, column_types from (show all tables)")
        return {
            table: {
                name: f"{place} {kind}"
                for place, (name, kind) in enumerate(zip(names, kinds, strict=True))
            }
            for table, names, kinds in listed.fetchall()
        }


def addresses(output):
    """The published files."""
    files = (
        path for folder in ("site", "markdown", "data") for path in (output / folder).rglob("*")
    )
    return {path.relative_to(output).as_posix(): {} for path in sorted(files) if path.is_file()}
