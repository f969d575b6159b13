"""A rule is written once."""

import re
from dataclasses import fields

import pytest

from upcard import Rules
from upcard.game.rules import NOTATION
from upcard.support.resources import PACKAGE, ROOT, SQL, TEMPLATES

SOURCES = [*PACKAGE.rglob("*.py"), *(SQL / "models").rglob("*.sql"), *TEMPLATES.rglob("*.*")]


@pytest.mark.parametrize("name", [field.name for field in fields(Rules) if "_" in field.name])
def test_a_rule_is_named_in_at_most_three_files(name):
    # The engine has a limit on hands of its own, by that name.
    word = re.compile(rf"rules\.{name}\b" if name == "max_hands" else rf"\b{name}\b")
    assert len([path for path in SOURCES if word.search(path.read_text(encoding="utf-8"))]) <= 3


def test_at_most_three_models_mention_the_peek():
    models = (SQL / "models").rglob("*.sql")
    assert len([path for path in models if "peek" in path.read_text(encoding="utf-8").lower()]) <= 3


def test_every_token_is_listed_by_the_command_and_in_the_manual(command):
    listed = command("rules", "--format", "csv").out
    manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    stems = {token.text.partition("{")[0] for rule in NOTATION.rules for token in rule.tokens}
    # These are described together, as `NO` before a token.
    stems -= {f"NO{stem.strip('=')}" for stem in stems} | {"NOCC", "RDBL1"}
    assert [stem for stem in stems - {"SPL", "2D"} if stem not in listed] == []
    assert [stem for stem in stems - {"2D"} if f"`{stem}" not in manual] == []
