"""The docs keep in step with the rule modules, the commands and the solver."""

import inspect
import json
import re
import shlex
from dataclasses import fields

from bot.cli import main
from bot.service.spell_file import read_spells
from rules.odds.chain import Budget
from rules.systems import installed
from tests import toy
from tests.docs.markdown import REGENERATE
from tests.docs.pages import DOCS, pages
from tests.docs.system_page import system_page

ODDS = (DOCS / "odds.md").read_text(encoding="utf-8")


def test_generated_pages_are_up_to_date():
    stale = [
        name
        for name, text in pages().items()
        if not (DOCS / name).exists() or (DOCS / name).read_text(encoding="utf-8") != text
    ]
    assert not stale, f"Out of step under docs/: {', '.join(stale)}. Run: {REGENERATE}"


def test_no_page_outlives_its_system():
    assert {f"systems/{path.name}" for path in (DOCS / "systems").glob("*.md")} <= pages().keys()


def test_a_new_system_gets_a_page(monkeypatch):
    monkeypatch.setattr("bot.cli.odds.installed", lambda: {"cauldron": toy.SYSTEM})
    text = system_page(toy.SYSTEM)
    assert "1. Stir once a day until the brew takes." in text
    assert "| **Good stirs needed** | `stirs` | 1 to 9 | 2 |" in text
    assert "On average 4 days and 10 gp" in text
    assert "## Our rulings" not in text


def test_the_odds_page_shows_what_is_printed(capsys):
    line, shown = re.search(r"^\$ spellwright (.*)\n([^`]*)```", ODDS, re.MULTILINE).groups()
    main(shlex.split(line))
    assert capsys.readouterr().out == shown


def test_the_odds_page_gives_every_json_field_and_the_budget(capsys):
    main(["odds", "risk", "--json", "--what-if"])
    for name in json.loads(capsys.readouterr().out):
        assert f"`{name}`" in ODDS
    for limit in fields(Budget):
        assert f"| {limit.default:,} |" in ODDS


def test_the_guides_examples_are_real():
    code = re.search(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert inspect.getsource(toy).endswith(code)
    rows = re.search(r"```csv\n(.*?)```", (DOCS / "gms.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    spells, unused = read_spells(installed()["mage"], rows.encode())
    assert ([spell.values["spell_level"] for spell in spells], unused) == ([3, 1], [])


def test_every_link_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.rglob("*.md")]:
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
