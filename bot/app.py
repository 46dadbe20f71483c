"""The one place where the bot is wired together."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from discord.app_commands import Command, Group

from bot.cogs import character, general, gm, research, spellbook
from bot.cogs.client import Client
from bot.service.call import Service
from bot.settings import Settings
from bot.store.database import Database
from rules.core import AnySystem, Dice
from rules.systems import installed

# These register their commands and routes as they are imported.
for _module in ("gm_campaign", "project_taps", "proposal_taps"):
    import_module(f"bot.cogs.{_module}")

COMMANDS: tuple[Group | Command[Any, ..., None], ...] = (
    research.research,
    research.pray,
    research.experiment,
    character.group,
    spellbook.group,
    gm.group,
    general.rules,
    general.show_help,
    general.privacy_group,
)


def create_bot(
    settings: Settings | None = None, *, dice: Dice | None = None, systems: Iterable[AnySystem] = ()
) -> Client:
    """The unstarted bot, which needs no token. `systems` are played besides the installed ones."""
    settings = settings or Settings()
    service = Service(
        Database(settings.database_url.get_secret_value()), installed() | {one.key: one for one in systems}
    )
    service.dice = dice or service.dice
    client = Client(service, settings.shard_count, settings.shard_ids)
    for command in COMMANDS:
        client.tree.add_command(command)
    return client
