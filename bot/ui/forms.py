"""The one form builder, and the reading of what comes back."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import discord

from bot.service.forms import Blank
from bot.ui.screen import Option, action
from bot.ui.text import clip
from rules.core import REQUIRED, Input

_NOTHING = "(none)"


@dataclass(frozen=True)
class Form:
    """A form, and the route that both opens it and takes it back."""

    route: str
    blank: Blank

    @property
    def action(self) -> str:
        return action(self.route, *self.blank.ids)

    def modal(self, kept: Mapping[str, str]) -> discord.ui.Modal:
        """`kept` is what the user typed last time, if that was refused."""
        modal = discord.ui.Modal(title=clip(self.blank.title, 45), custom_id=self.action)
        for one in self.blank.inputs:
            stored = one.write(self.blank.values.get(one.name, one.default))
            # A field's id carries a checksum of what it showed, which tells a change from a value left alone.
            name = f"{one.name}:{_checksum(stored)}" if self.blank.edits else one.name
            hint = one.help or (one.accepts if one.kind in ("number", "list") else None)
            control = _control(one, name, kept.get(one.name, stored))
            modal.add_item(discord.ui.Label(text=one.label, description=hint, component=control))
        if not self.blank.inputs:
            modal.add_item(discord.ui.TextDisplay("There is nothing to fill in. Submit this to go on."))
        modal.stop()  # submissions are routed by their ids, so they survive a restart
        return modal


def page_option(title: str, inputs: list[Input], route: str, *ids: int | str) -> Option:
    """A menu's way to one page of inputs."""
    return Option(title, action(route, *ids, inputs[0].name), ", ".join(one.label for one in inputs))


def read_submission(data: Mapping[str, Any]) -> dict[str, str]:
    """The text of each field, less those of an edit that were left as they were."""
    typed = {}
    for control in _controls(data["components"]):
        name, _, checksum = control["custom_id"].partition(":")
        value = control["values"][0] if control.get("values") else control.get("value")
        if isinstance(value, bool):
            value = "yes" if value else "no"
        value = "" if value == _NOTHING and "values" in control else value
        if value is not None and _checksum(value) != checksum:
            typed[name] = value
    return typed


def _control(one: Input, name: str, shown: str) -> discord.ui.Item[Any]:
    if one.kind == "flag":
        return discord.ui.Checkbox(custom_id=name, default=shown == "yes")
    if one.kind == "choice":
        options = [
            discord.SelectOption(label=_choice_label(choice), value=choice, default=choice == (shown or _NOTHING))
            for choice in (*one.choices, *[_NOTHING] * one.optional)
        ]
        return discord.ui.Select(custom_id=name, options=options)
    length = {"number": 30, "list": 4000}.get(one.kind) or one.length or 4000
    return discord.ui.TextInput(
        custom_id=name,
        default=shown[:length] or None,
        required=one.default is REQUIRED or (one.kind == "number" and not one.optional),
        max_length=length,
        style=discord.TextStyle.paragraph if one.long else discord.TextStyle.short,
    )


def _choice_label(choice: str) -> str:
    return re.sub(r"\bgm(?=s?\b)", "GM", choice.replace("_", " "))


def _controls(components: list[Any]) -> Iterator[Any]:
    for component in components:
        if "custom_id" in component:
            yield component
        yield from _controls([component["component"]] if "component" in component else component.get("components", []))


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):x}"
