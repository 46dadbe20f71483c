"""The command tree. SimCord checks no sizes when commands are synced, so Discord's limits are held here."""

import re
from pathlib import Path

from bot.app import create_bot
from bot.cogs.answer import ROUTES
from bot.settings import Settings
from rules.systems import installed

SOURCE = Path(__file__).parents[2] / "bot"


def payloads():
    tree = create_bot(Settings.model_construct()).tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def size(node, depth=0):
    """Checks a command, group or option, and returns its share of the 8,000 characters."""
    options, choices = node.get("options", []), node.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 < len(node["description"]) <= 100, node["name"]
    assert not node["description"].endswith("…"), node["name"]
    assert max(len(options), len(choices)) <= 25
    assert not (choices and node.get("autocomplete"))
    assert depth <= 3
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    words = [
        node["name"],
        node["description"],
        *(str(choice[part]) for choice in choices for part in ("name", "value")),
    ]
    return sum(map(len, words)) + sum(size(option, depth + 1) for option in options)


def test_the_tree_fits_discords_limits():
    assert len(payloads()) <= 100
    for command in payloads():
        assert size(command) <= 8000


def test_commands_are_for_servers_only_and_visible_to_all():
    for command in payloads():
        assert (command["contexts"], command["integration_types"]) == ([0], [0])
        assert command["default_member_permissions"] is None


def test_every_action_has_a_route_and_every_route_is_used():
    source = "\n".join(re.sub(r"@route\(.*", "", file.read_text()) for file in SOURCE.glob("[cu]*/*.py"))
    assert set(re.findall(r'(?:action|Form)\(\s*"(\w+)"', source)) <= set(ROUTES)
    assert [name for name in ROUTES if f'"{name}"' not in source] == []


def test_the_bot_names_no_system():
    names = "|".join(installed())
    for file in SOURCE.rglob("*.py"):
        named = set(re.findall(rf"""["']({names})["']""", file.read_text()))
        # The demo has sample data, and "risk" is also an option of /experiment.
        assert named <= {"samples.py": set(installed()), "research.py": {"risk"}}.get(file.name, set()), file
