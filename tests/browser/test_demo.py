"""The demo, in a real browser. With TEST_BROWSER=1, a missing tool is a failure and not a skip."""

import os
import re
import shutil
from importlib.util import find_spec

import pytest


@pytest.fixture
def page():
    missing = [name for name in ("playwright", "markdown_it", "linkify_it") if not find_spec(name)]
    missing += [] if shutil.which("chromium") else ["chromium"]
    if missing:
        give_up = pytest.fail if os.environ.get("TEST_BROWSER") == "1" else pytest.skip
        give_up(f"needs {', '.join(missing)}")

    from tests.browser.page import browse, demo

    with demo() as address, browse(address) as page:
        yield page


def test_a_newcomer_plays_the_demo_as_player_and_as_gm(page):
    assert "You begin as Player 1" in page.text(0)
    assert "Spellwright" in page.text()
    assert "Stage 1 (range 40 ft): d20 → 14, making 19 (caster level 5), needing 11 or more — pass" in page.text()

    page.click("Research")
    assert re.search(r"Stage 2 \(cold\): d20 → \d+", page.text())
    assert "So far: 2 days" in page.text()

    page.pick("More", "Odds")
    assert "The odds for Exploding Chickens" in page.text()
    chart = page.messages.last.locator("img.embed-image")
    page.tab.wait_for_function("chart => chart.naturalWidth > 0", arg=chart.element_handle())

    page.command("research start", character="Vesper")
    page.fill({"Spell's name": "Pocket Thunder", "Spell level": 1, "Study": "rushed"})
    assert "Borrowed Wings must stop first" in page.text()
    page.click("Send to the GMs")
    assert "Waiting for a GM" in page.text(-2)
    page.command("research pause", project="Borrowed Wings")

    page.view_as("GM")
    page.click("Open")
    assert "Pocket Thunder" in page.text()
    page.click("Approve")
    assert "Your proposal is approved" in page.text()
    # Real dice settle the one roll, so the story does not depend on luck.
    page.command("research roll", project="Pocket Thunder")
    page.command("research roll", project="Pocket Thunder", dice=6)
    assert "Vesper has learned Pocket Thunder" in page.text()

    page.view_as("Player 1")
    page.command("spellbook show", character="Vesper")
    assert "Vesper's spellbook" in page.text()
    assert "Pocket Thunder" in page.text()
