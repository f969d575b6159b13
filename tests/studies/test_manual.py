import re
import shlex
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/studies.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "shown"),
    re.findall(r"^\$ upcard ([^\n]*)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL),
    ids=lambda _: "",
)
def test_the_manual_shows_real_output(built, command, line, shown):
    assert command(*shlex.split(line), "--output", built).out.splitlines() == shown.splitlines()
