"""What a form asks, and the one way in for what was typed into it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any

from bot.service import limits
from bot.service.game import Forbidden, note
from rules.core import NAME_LENGTH, REQUIRED, Audience, BadInput, Event, Input, Inputs, field

FORM_SIZE = 5

type Typed = Mapping[str, Any]


@dataclass(frozen=True)
class Blank:
    """A form to fill in. `ids` come back with it, the campaign's first."""

    title: str
    inputs: Sequence[Input]
    values: Mapping[str, Any]
    ids: tuple[int | str, ...]
    edits: bool = False  # only what the user changes is applied, so an old form cannot undo newer play


class Naming(Inputs):
    character_name: str = field(REQUIRED, "Character's name", length=NAME_LENGTH)


class Wording(Inputs):
    name: str = field(REQUIRED, "Spell's name", length=NAME_LENGTH)
    effect: str = field("", "What does it do?", length=limits.EFFECT_LENGTH)


class Verdict(Inputs):
    days: int = field(0, "Days granted", "Added to the character's balance", low=0, high=limits.DAYS, unit="days")
    gm_note: str = field("", "A word to the player", length=limits.NOTE_LENGTH)


def settable(values: Inputs, *, gm: bool) -> list[Input]:
    return [one for one in values.inputs().values() if one.applies(values) and (gm or not one.gm)]


def essentials(values: Inputs) -> list[Input]:
    return [one for one in settable(values, gm=False) if one.essential]


def pages(values: Inputs, first: str, *, gm: bool, lead: Iterable[Input] = ()) -> dict[str, list[Input]]:
    """Short forms by title: `lead` and the essentials under `first`, then each group."""
    groups = {first: list(lead)}
    for one in settable(values, gm=gm):
        title = ("GM's values" if one.gm else first) if one.essential else one.group or first
        groups.setdefault(title, []).append(one)
    return {
        f"{title} ({number})" if number > 1 else title: list(page)
        for title, inputs in groups.items()
        for number, page in enumerate(batched(inputs, FORM_SIZE, strict=False), 1)
    }


def page_with(all_pages: Mapping[str, list[Input]], name: str) -> tuple[str, list[Input]]:
    """The page that holds an input. A menu names a page this way, because pages shift as values change."""
    for title, inputs in all_pages.items():
        if not name or any(one.name == name for one in inputs):
            return title, inputs
    raise Forbidden("That form is for a GM, or no longer applies. Open the card again to see what you can change.")


def read[Model: Inputs](
    model: type[Model], typed: Typed, base: Mapping[str, Any] | None = None, *, gm: bool = False
) -> Model:
    """This model's share of what was typed, if the caller may set it."""
    inputs = model.inputs()
    own = {name: value for name, value in typed.items() if name in inputs}
    for name, value in own.items():
        if inputs[name].gm and not gm:
            raise Forbidden(f"Only a GM can set {inputs[name].label}. Ask one.")
        if isinstance(value, str) and not inputs[name].long and re.search(r"@(everyone|here)|<@", value):
            raise BadInput(f"{inputs[name].label} cannot hold a mention such as @everyone. Write it without the @.")
    return model.read(own, base)


def describe_changes(before: Inputs, after: Inputs, audience: Audience) -> list[Event]:
    """A note for each input that differs. A secret one's is for GMs."""
    return [
        note(
            f"{one.label} was rewritten."
            if one.kind == "text" and one.long
            else f"{one.label}: {one.show(old)} → {one.show(new)}",
            Audience.GM if one.secret else audience,
        )
        for name, one in after.inputs().items()
        if (old := getattr(before, name)) != (new := getattr(after, name))
    ]


def shown_values(values: Inputs, reader: Audience) -> list[tuple[str, str]]:
    """What differs from its default, and the essentials that say something, as far as this reader may see."""
    return [
        (f"{one.label} (secret)" if one.secret else one.label, one.show(value))
        for name, one in values.inputs().items()
        if one.applies(values) and (reader is Audience.GM or not one.secret)
        if (value := getattr(values, name)) != one.default or (one.essential and value and value != "none")
    ]


def all_secret(events: Sequence[Event]) -> bool:
    return all(event.audience is Audience.GM for event in events)
