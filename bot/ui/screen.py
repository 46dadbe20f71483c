"""A reply: an embed with buttons and menus, each of which names an action."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import discord
from discord import ButtonStyle

from bot.ui.text import GREY, clip, embed, prose

PRIMARY, PLAIN, GO, DANGER = ButtonStyle.primary, ButtonStyle.secondary, ButtonStyle.success, ButtonStyle.danger
MENU = "menu"  # a menu's own id; the action is the option's value


def action(route: str, campaign: int | str, *arguments: object) -> str:
    """All that a tap needs, so that it works after any restart. Only the last argument may be free text."""
    return ":".join(map(str, (route, campaign, *arguments)))[:100]


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    style: ButtonStyle = PLAIN


@dataclass(frozen=True)
class Option:
    label: str
    action: str
    description: str = ""


@dataclass(frozen=True)
class Menu:
    placeholder: str
    options: Sequence[Option]


@dataclass
class Screen:
    embed: discord.Embed
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    public: bool = False
    replaces: bool = True  # takes the place of the message that was tapped, if that has the same audience
    files: list[discord.File] = field(default_factory=list)

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        menus = [menu for menu in self.menus if menu.options]
        buttons = list({button.action: button for button in self.buttons}.values())[: 5 * (5 - len(menus))]
        for index, button in enumerate(buttons):
            label = clip(button.label, 80)
            view.add_item(discord.ui.Button(label=label, custom_id=button.action, style=button.style, row=index // 5))
        for index, menu in enumerate(menus):
            options = [
                discord.SelectOption(
                    label=clip(one.label, 100), value=one.action, description=clip(one.description, 100) or None
                )
                for one in list({option.action: option for option in menu.options}.values())[:25]
            ]
            view.add_item(discord.ui.Select(custom_id=f"{MENU}:{index}", placeholder=menu.placeholder, options=options))
        view.stop()  # taps are routed by their ids, so discord.py need not keep this view
        return view


def message(text: str, *buttons: Button, colour: int = GREY, replaces: bool = False) -> Screen:
    return Screen(embed(description=prose(text), colour=colour), buttons, replaces=replaces)


def pager(page: int, more: bool, route: str, *ids: int | str) -> list[Button]:
    back = [Button("◀ Back", action(route, *ids, page - 1))] if page else []
    return back + ([Button("Next ▶", action(route, *ids, page + 1))] if more else [])


def paged(title: str, pages: Sequence[str], page: int, route: str, *ids: int | str, footer: str = "") -> Screen:
    page = min(page, len(pages) - 1)
    footer = " · ".join(filter(None, [f"Page {page + 1} of {len(pages)}" * (len(pages) > 1), footer]))
    return Screen(embed(title, pages[page], footer=footer), pager(page, page + 1 < len(pages), route, *ids))
