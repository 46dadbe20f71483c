"""Every generated page, as it should be."""

from pathlib import Path

from rules.systems import installed
from tests.docs.commands_page import commands_page
from tests.docs.system_page import system_page

DOCS = Path(__file__).parents[2] / "docs"


def pages():
    return {"commands.md": commands_page()} | {
        f"systems/{key}.md": system_page(one) for key, one in installed().items()
    }
