"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import duckdb
import pytest

from upcard.publish.config import load_config

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def run_line(line, command):
    words = shlex.split(line, comments=True)
    target = words[-1] if words[-2:-1] == [">"] else None
    result = command(*words[1 : -2 if target else None])
    assert result.status == 0, f"{line}\n{result.err}"
    if target:
        Path(target).write_text(result.out, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, built, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "output").mkdir()
    shutil.copy(built / "upcard.duckdb", "output")
    shutil.copytree(built / "data", "output/data")
    (tmp_path / "output/raw").symlink_to(built / "raw")
    names = {}
    for language, code in blocks(page):
        if language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                if line.startswith("upcard "):
                    run_line(line, command)
        elif language == "python":
            exec(code, names)
        elif language == "sql":
            with duckdb.connect(tmp_path / "output/upcard.duckdb", read_only=True) as database:
                assert database.sql(code).fetchall(), code
        elif language == "toml":
            Path("games.toml").write_text(code, encoding="utf-8")
            if templates := tomllib.loads(code).get("site", {}).get("templates"):
                Path(templates).mkdir(exist_ok=True)
            assert load_config().title


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_readme_shows_real_output(command):
    [shown] = [code for language, code in blocks(PAGES[0]) if code.startswith("$ upcard chart")]
    asked, *lines = shown.splitlines()
    printed = [line.rstrip() for line in command(*shlex.split(asked)[2:]).out.splitlines()]
    assert [line for line in lines if line not in printed and line != "…"] == []
