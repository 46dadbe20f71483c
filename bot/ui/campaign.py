"""A campaign's setup, house rules, mishap tables, spell list and health."""

from collections.abc import Iterable, Sequence

from bot.service.house import HouseRules, Mishaps
from bot.service.posts import Undelivered
from bot.service.records import Campaign
from bot.service.setup import LINKS, Overview
from bot.service.spell_list import Listing
from bot.ui.forms import page_option
from bot.ui.screen import DANGER, PRIMARY, Button, Menu, Option, Screen, action
from bot.ui.text import GOLD, GREEN, bullets, clip, embed, escape, fact_lines, prose
from rules.core import Input, count

# What a setting's choice means, where its name alone does not say.
_MEANINGS = {
    "granted": "granted by a GM",
    "accruing": "accruing with real time",
    "free": "free, and only tallied",
    "tallied": "tallied, with no purse",
    "purse": "purse, which must cover costs",
    "open": "open to the table",
    "private": "private to the player and GMs",
    "blind": "blind, so only GMs see dice",
    "any_gm": "by any GM",
    "another_gm": "by another GM",
    "approved": "approved by a GM",
    "at_once": "announced at once",
    "held": "held for a GM",
    "gms": "GMs may type them in",
    "everyone": "everyone may type them in",
}


def which_game(games: Iterable[str], place: int, name: str) -> Screen:
    buttons = [Button(game, action("game", 0, place, index, name), PRIMARY) for index, game in enumerate(games)]
    return Screen(embed("Which game?", "That is all that setup needs. Everything else can be changed later."), buttons)


def overview(found: Overview) -> Screen:
    campaign, number = found.campaign, found.campaign.id
    where = ["the whole server"] * found.is_default + [f"<#{place}>" for place in found.places]
    links = [
        f"Played in: {', '.join(where)}",
        f"GMs: {f'<@&{campaign.gm_role}>, and ' * bool(campaign.gm_role)}anyone with Manage Server",
        f"Mishaps go to: {f'<#{campaign.mishap_channel}>' if campaign.mishap_channel else 'where they were rolled'}",
        f"GM channel: {f'<#{campaign.gm_channel}>' if campaign.gm_channel else 'none'}",
        "Change these with the options of `/gm setup`.",
    ]
    settings = campaign.settings
    idle = () if settings.time == "accruing" else ("days_a_week", "cap", "accrual_paused")
    fields = [
        (title, fact_lines([_setting(one, getattr(settings, one.name)) for one in inputs if one.name not in idle]))
        for title, inputs in found.pages.items()
    ]
    played = ", ".join(one.title for one in found.systems if one.key in campaign.systems)
    made = embed(campaign.name, _notice(found.notice) + "\n".join(links), fields, author=played)
    changes = [page_option(title, inputs, "settings", number) for title, inputs in found.pages.items()]
    changes += [
        Option(f"{label}: clear it", action("unlink", number, link))
        for link, label in LINKS.items()
        if getattr(campaign, link)
    ]
    changes.append(Option("Log of changes", action("log", number, "campaign", 0, 0)))
    systems = [
        Option(f"{'Drop' if one.key in campaign.systems else 'Add'} {one.title}", action("system", number, one.key))
        for one in found.systems
    ]
    return Screen(made, menus=[Menu("Change…", changes), Menu("Systems…", systems)])


def house_rules(found: HouseRules) -> Screen:
    text = fact_lines(found.values) or "This system has no house rules to set."
    if found.behind:
        text += f"\n\n{count(found.behind, 'running project')} began under other rules, and will keep them."
    ids = (found.campaign, found.system.key)
    buttons = [Button("Apply to running projects", action("applyrules", *ids), DANGER)] * bool(found.behind)
    pages = [page_option(title, inputs, "rules", *ids) for title, inputs in found.pages.items()]
    return Screen(
        embed("House rules", _notice(found.notice) + text, author=found.system.title), buttons, [Menu("Change…", pages)]
    )


def mishaps(found: Mishaps) -> Screen:
    text = f"Pick a table to replace its lines with your own. They may use {', '.join(found.placeholders)}."
    fields = [
        (
            f"{table.title} ({count(len(table.lines), 'line')}, {'yours' if name in found.own else 'built in'})",
            f"> {escape(table.lines[0])}",
        )
        for name, table in found.tables.items()
    ]
    options = [
        Option(table.title, action("table", found.campaign, found.system.key, name))
        for name, table in found.tables.items()
    ]
    text = text if options else "This system has no mishap tables."
    return Screen(
        embed("Mishap tables", _notice(found.notice) + text, fields, author=found.system.title),
        menus=[Menu("Rewrite…", options)],
    )


def spell_list(found: Listing) -> Screen:
    columns = ", ".join(f"`{name}`" for name in ("effect", *found.system.spec.inputs()))
    how = f"Paste CSV, or upload it with `/gm spells file:`. It needs a `name` column, and may have: {columns}."
    fields = [(count(len(found.names), "spell"), escape(clip(", ".join(found.names), 900)))]
    made = embed("The campaign's spell list", _notice(found.notice) + how, fields, author=found.system.title)
    return Screen(made, [Button("Paste…", action("paste", found.campaign, found.system.key), PRIMARY)])


def which_campaign(campaigns: Sequence[Campaign]) -> Screen:
    return Screen(embed("No campaign is played here"), menus=[_check_another(campaigns)])


def diagnosis(
    found: Overview, problems: Sequence[str], posts: Undelivered, others: Sequence[Campaign], *, homeless: bool
) -> Screen:
    number = found.campaign.id
    lines = [f"- {problem}" for problem in problems]
    if posts.parked:
        lines.append(f"- {count(len(posts.parked), 'post')} could not be delivered. Mend the cause, then retry.")
    if posts.retrying:
        lines.append(f"- Discord has not yet taken {count(posts.retrying, 'post')}. The bot will keep trying.")
    fields = [("Why posts failed", bullets(dict.fromkeys(posts.parked)))]
    made = embed(
        f"Check-up: {found.campaign.name}", "\n".join(lines) or "All is well.", fields, colour=GOLD if lines else GREEN
    )
    buttons = [
        Button("Retry the posts", action("retry", number, 1), PRIMARY),
        Button("Discard them", action("retry", number, 0)),
    ]
    rehome = [Button("Play it in this channel", action("rehome", number))] * homeless
    return Screen(
        made, buttons * bool(posts.parked) + rehome, [_check_another([one for one in others if one.id != number])]
    )


def _setting(one: Input, value: object) -> tuple[str, str]:
    return one.label, _MEANINGS.get(str(value)) or one.show(value)


def _check_another(campaigns: Sequence[Campaign]) -> Menu:
    return Menu("Check another campaign…", [Option(one.name, action("doctor", one.id)) for one in campaigns])


def _notice(text: str) -> str:
    return f"**{prose(text)}**\n\n" if text else ""
