"""Telling Discord about the commands, but only when they have changed."""

import logging
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

_VALUES = ("name", "description", "type", "value", "min_value", "max_value", "min_length", "max_length")
_FLAGS = ("required", "autocomplete")


async def sync_if_changed(tree: app_commands.CommandTree[Any]) -> None:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = [command.to_dict() for command in await tree.fetch_commands()]
    if {one["name"]: _shape(one) for one in ours} != {one["name"]: _shape(one) for one in theirs}:
        await tree.sync()
        log.info("Synced %s commands", len(ours))


def _shape(command: Any) -> list[object]:
    """What users see of a command, without the ids and defaults that Discord adds."""
    nested = [[_shape(one) for one in command.get(part) or ()] for part in ("options", "choices")]
    flags = [bool(command.get(name)) for name in _FLAGS]
    return [*map(command.get, _VALUES), *flags, sorted(command.get("channel_types") or ()), *nested]
