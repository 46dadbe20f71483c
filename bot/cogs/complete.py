"""Autocomplete. Discord does not guard it, so each list is authorised as its command is."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord.app_commands import Choice

from bot.cogs.ask import Interaction, read_caller
from bot.service import suggest
from bot.service.call import Call
from bot.ui.text import clip
from rules.core import Refusal

log = logging.getLogger(__name__)

type Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(source: Callable[..., Awaitable[suggest.Suggestions]], *reads: str, **options: bool) -> Completer:
    """`reads` names the command's other options that the list depends on."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        others = [getattr(interaction.namespace, name) or None for name in reads]
        try:
            found = await source(Call(interaction.client.service, read_caller(interaction)), typed, *others, **options)
        except Refusal:
            found = []
        except Exception:
            log.exception("A fault in autocomplete")
            found = []
        return [Choice(name=clip(shown, 100), value=sent) for shown, sent in found[:25]]

    return complete


my_projects = _completer(suggest.projects)
all_projects = _completer(suggest.projects, others=True)
gm_projects = _completer(suggest.projects, gm=True)
my_characters = _completer(suggest.characters)
all_characters = _completer(suggest.characters, others=True)
gm_characters = _completer(suggest.characters, gm=True)
listed_spells = _completer(suggest.spells)
known_spells = _completer(suggest.spells, "character", known=True)
systems = _completer(suggest.systems)
all_systems = _completer(suggest.systems, everything=True)
gm_systems = _completer(suggest.systems, gm=True)
games = _completer(suggest.games)
marks = _completer(suggest.marks, "character")
