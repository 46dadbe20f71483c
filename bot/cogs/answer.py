"""The one way in for commands, taps and forms, and the one place where their errors are answered."""

import inspect
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate

import discord

from bot.cogs.ask import Ask, Interaction, read_caller
from bot.cogs.reply import ALREADY_ACKNOWLEDGED, NETWORK_FAULTS, Reply
from bot.service.cards import Card
from bot.service.play import NeedsForm
from bot.service.sheets import SheetCard
from bot.service.stale import Stale
from bot.service.turns import OutOfDays
from bot.store.database import StorageError, Unconfirmed
from bot.ui.forms import Form, read_submission
from bot.ui.project_card import project_card
from bot.ui.screen import MENU, PRIMARY, Button, Screen, action, message
from bot.ui.sheet_card import sheet_card
from bot.ui.text import GOLD, RED
from rules.core import Refusal

log = logging.getLogger(__name__)

type Result = Screen | Form | Card | SheetCard | str
type Handler = Callable[..., Awaitable[Result]]

ROUTES: dict[str, tuple[Handler, list[Callable[[str], object]]]] = {}

_OUR_MISTAKES = (40005, 50006, 50035)  # too large, empty, malformed
_NO_SECOND_TRY = (10015, 10062, 50027, ALREADY_ACKNOWLEDGED)  # the interaction has expired, or has its answer

_SAVED = "Your action was saved, so do not repeat it: /research status shows where things stand."
_NOT_SAVED = "Nothing was saved, so it is safe to try again."
_UNSURE = "Your action may or may not have counted. Check /research log first."

# What was typed into forms that were refused, by user and form, so that trying again loses nothing.
_kept: OrderedDict[tuple[int, str], dict[str, str]] = OrderedDict()
_MOST_KEPT = 500


def answers[**Options](
    handler: Callable[Concatenate[Ask, Options], Awaitable[Result]],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Make a slash command's callback of a function that takes an Ask and returns what to show."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *arguments: Options.args, **options: Options.kwargs) -> None:
        await answer(interaction, lambda ask: handler(ask, *arguments, **options))

    return callback


def route[Function: Handler](name: str) -> Callable[[Function], Function]:
    """Have a function handle the taps and forms whose action has this name. Its arguments are ints or text."""

    def register(handler: Function) -> Function:
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        ROUTES[name] = handler, [int if one.annotation is int else str for one in parameters]
        return handler

    return register


async def dispatch(interaction: Interaction) -> None:
    """Route a tap or a form by its id alone, so that neither depends on what this process remembers."""
    data: Any = interaction.data
    tapped: str = data["values"][0] if data["custom_id"].startswith(f"{MENU}:") else data["custom_id"]
    typed = read_submission(data) if interaction.type is discord.InteractionType.modal_submit else None
    try:
        name, campaign, *rest = tapped.split(":", 2)
        handler, readers = ROUTES[name]
        texts = rest[0].split(":", len(readers) - 1) if rest else []
        arguments = [read(text) for read, text in zip(readers, texts, strict=False)]
        number = int(campaign)
    except KeyError, ValueError:
        await answer(interaction, _unknown)
    else:
        await answer(interaction, lambda ask: handler(ask, *arguments), number, typed, tapped)


async def answer(
    interaction: Interaction,
    handle: Callable[[Ask], Awaitable[Result]],
    campaign: int = 0,
    typed: dict[str, str] | None = None,
    tapped: str = "",
) -> None:
    client, user, ask = interaction.client, interaction.user.id, None
    reply = Reply(interaction, client.patience)
    with client.working():
        try:
            if client.closing:
                raise Refusal("The bot is restarting, so nothing was done. Try again in a minute.")
            ask = Ask(
                client.service, read_caller(interaction, campaign), interaction=interaction, reply=reply, typed=typed
            )
            result = await _work(ask, handle, tapped)
            fate = _fate(ask)
        except Exception as error:
            fate = _fate(ask, error)
            result = _explain(error, fate)
            if typed and not (ask and ask.saved):
                _keep(user, tapped, typed)
                result.buttons = [*result.buttons, Button("Back to the form", tapped, PRIMARY)]
        await _send(reply, result, user, fate)
        if ask and ask.posted:
            client.courier.wake(ask.caller.guild)


async def _work(ask: Ask, handle: Callable[[Ask], Awaitable[Result]], tapped: str) -> Screen | Form:
    try:
        result = await handle(ask)
    except Stale as stale:
        return _shown(stale.card)
    except NeedsForm as needs:
        return Form("fill", needs.blank)
    if ask.typed is not None:
        _kept.pop((ask.caller.user, tapped), None)
    return _shown(result)


async def _send(reply: Reply, result: Screen | Form, user: int, fate: str) -> None:
    """A reply that fails is never sent anywhere else, and never repeats the action."""
    try:
        await reply.send(result, _kept.get((user, result.action), {}) if isinstance(result, Form) else {})
    except Exception as error:
        code = getattr(error, "code", 0)
        ours = not isinstance(error, NETWORK_FAULTS) or code in _OUR_MISTAKES
        log.log(logging.ERROR if ours else logging.WARNING, "Could not reply: %s", error, exc_info=ours)
        if code not in _NO_SECOND_TRY:
            with suppress(*NETWORK_FAULTS):
                await reply.send(message(f"Discord would not take my answer. {fate}", colour=RED), {})


def _shown(result: Result) -> Screen | Form:
    if isinstance(result, Card):
        return project_card(result)
    if isinstance(result, SheetCard):
        return sheet_card(result)
    return message(result) if isinstance(result, str) else result


def _explain(error: Exception, fate: str) -> Screen:
    """Tell a user's slip from a fault of ours."""
    if isinstance(error, OutOfDays):
        return message(str(error), Button("Ask for more", action("days", *error.ids), PRIMARY), colour=GOLD)
    if isinstance(error, Refusal):
        return message(str(error), colour=GOLD)
    log.error("A fault while answering. The user is told: %s", fate, exc_info=error)
    if isinstance(error, Unconfirmed):
        text = f"The database went away while saving. {fate}"
    elif isinstance(error, StorageError):
        text = f"The bot's database is full or out of reach; please tell whoever hosts it. {fate}"
    else:
        text = f"Something went wrong on my side, and it has been logged. {fate}"
    return message(text, colour=RED)


def _fate(ask: Ask | None, error: Exception | None = None) -> str:
    if ask and ask.saved:
        return _SAVED
    return _UNSURE if isinstance(error, Unconfirmed) else _NOT_SAVED


def _keep(user: int, form: str, typed: dict[str, str]) -> None:
    _kept[user, form] = typed
    if len(_kept) > _MOST_KEPT:
        _kept.popitem(last=False)


async def _unknown(_: Ask) -> Result:
    return "That button no longer does anything. /research status gives a fresh card."
