"""/gm: setting up a campaign, making it your own, and looking after it."""

import discord
from discord.app_commands import autocomplete, describe

from bot.cogs import complete, files
from bot.cogs.answer import Result, answers, route
from bot.cogs.ask import Ask
from bot.cogs.courier import open_to_everyone
from bot.cogs.doctor import deleted_places, examine, is_homeless
from bot.cogs.gm import group
from bot.service import archive, house, housekeeping, limits, posts, setup, spell_list
from bot.ui import campaign as ui
from bot.ui.forms import Form
from rules.core import NAME_LENGTH, Refusal

_SYSTEM = "Which system, if the campaign has several"
_READY = "The campaign is ready. Players can now use /research start."


@group.command(name="setup")
@describe(
    game="Which game?",
    name="The campaign's name",
    gm_role="Who counts as a GM, besides those with Manage Server",
    gm_channel="A private channel for proposals and hidden dice",
    mishap_channel="Where mishaps are announced",
    separate="Start another campaign, played in this channel or category",
    also_in="Play this campaign in another channel or category too, or stop doing so",
)
@autocomplete(game=complete.games)
@answers
async def set_up(
    ask: Ask,
    game: str | None = None,
    name: str | None = None,
    gm_role: discord.Role | None = None,
    gm_channel: discord.TextChannel | None = None,
    mishap_channel: discord.TextChannel | None = None,
    separate: discord.TextChannel | discord.ForumChannel | discord.CategoryChannel | None = None,
    also_in: discord.TextChannel | discord.ForumChannel | discord.CategoryChannel | None = None,
) -> Result:
    """Start a campaign, or see and change its settings"""
    new = bool(separate) or not await setup.exists(ask)
    chosen = {"gm_role": gm_role, "gm_channel": gm_channel, "mishap_channel": mishap_channel}
    links = {link: target.id for link, target in chosen.items() if target}
    if new:
        setup.require_manager(ask)
    if gm_channel and open_to_everyone(gm_channel):
        raise Refusal(
            "Everyone can read that channel, so it cannot hold secrets. Deny View Channel to @everyone there first."
        )
    if not new:
        changed = await setup.change(
            ask, game_name=game, name=name, links=links, also_in=also_in.id if also_in else None
        )
        return ui.overview(changed)
    if not game and (links or also_in):
        raise Refusal("A new campaign needs `game`. Add it to the same command.")
    name = name or (separate.name if separate else ask.guild.name)[:NAME_LENGTH].replace("@", "")
    if not game:
        return ui.which_game(setup.games(ask.service.systems), separate.id if separate else 0, setup.read_name(name))
    places = [place.id for place in (separate or ask.guild, also_in) if place]
    await setup.create(ask, game, name, places, links)
    return ui.overview(await setup.show(ask, _READY))


@group.command()
@answers
async def doctor(ask: Ask) -> Result:
    """Check the campaign's channels, role, permissions and undelivered posts"""
    if not await setup.exists(ask) and (others := await setup.in_server(ask)):
        return ui.which_campaign(others)
    return await check_up(ask)


@group.command()
@describe(system=_SYSTEM)
@autocomplete(system=complete.gm_systems)
@answers
async def houserules(ask: Ask, system: str | None = None) -> Result:
    """See and change the campaign's house rules"""
    return ui.house_rules(await house.house_rules(ask, system))


@group.command()
@describe(system=_SYSTEM)
@autocomplete(system=complete.gm_systems)
@answers
async def mishaps(ask: Ask, system: str | None = None) -> Result:
    """Write your own mishap tables"""
    return ui.mishaps(await house.mishaps(ask, system))


@group.command()
@describe(
    file="A CSV file with a name column",
    system=_SYSTEM,
    replace="Make the file the whole list, instead of adding to it",
)
@autocomplete(system=complete.gm_systems)
@answers
async def spells(
    ask: Ask, file: discord.Attachment | None = None, system: str | None = None, replace: bool = False
) -> Result:
    """See, paste or upload the campaign's spell list"""
    listing = await spell_list.show(ask, system)
    if file:
        listing = await spell_list.load(
            ask, system, await files.upload(ask, file, limits.SPELL_FILE_BYTES), replace=replace
        )
    return ui.spell_list(listing)


@group.command()
@answers
async def export(ask: Ask) -> Result:
    """Save the whole campaign as a file"""
    ask.reply.defer()
    text = "The whole campaign, secrets included. Keep it from the players; /gm import reads it back."
    return files.download(ask, text, *await archive.export(ask))


@group.command(name="import")
@describe(file="A file from /gm export", place="Where it will be played, if this server already has a campaign")
@answers
async def import_campaign(
    ask: Ask,
    file: discord.Attachment,
    place: discord.TextChannel | discord.ForumChannel | discord.CategoryChannel | None = None,
) -> Result:
    """Make a new campaign from an exported one"""
    setup.require_manager(ask)
    await archive.load(ask, await files.upload(ask, file, limits.UPLOAD_BYTES), place.id if place else None)
    return ui.overview(await setup.show(ask, "Imported. Check its role and channels with /gm doctor."))


@group.command()
@describe(name="The campaign's name, to confirm")
@answers
async def delete(ask: Ask, name: str) -> Result:
    """Delete this campaign and all its history, for good"""
    return await housekeeping.delete(ask, name)


@route("game")
async def choose_game(ask: Ask, place: int, index: int, name: str) -> Result:
    await setup.create(ask, list(setup.games(ask.service.systems))[index], name, [place or ask.guild.id], {})
    return ui.overview(await setup.show(ask, _READY))


@route("settings")
async def settings(ask: Ask, name: str) -> Result:
    if ask.typed is None:
        return Form("settings", await setup.settings_form(ask, name))
    return ui.overview(await setup.edit_settings(ask, ask.typed))


@route("unlink")
async def unlink(ask: Ask, link: str) -> Result:
    return ui.overview(await setup.change(ask, links={link: None}))


@route("system")
async def toggle_system(ask: Ask, system: str) -> Result:
    return ui.overview(await setup.toggle_system(ask, system))


@route("rules")
async def rules(ask: Ask, system: str, name: str) -> Result:
    if ask.typed is None:
        return Form("rules", await house.rules_form(ask, system, name))
    return ui.house_rules(await house.edit_rules(ask, system, ask.typed))


@route("applyrules")
async def apply_rules(ask: Ask, system: str) -> Result:
    return ui.house_rules(await house.apply_rules(ask, system))


@route("table")
async def table(ask: Ask, system: str, name: str) -> Result:
    if ask.typed is None:
        return Form("table", await house.table_form(ask, system, name))
    return ui.mishaps(await house.edit_table(ask, system, name, ask.typed))


@route("paste")
async def paste(ask: Ask, system: str) -> Result:
    if ask.typed is None:
        return Form("paste", await spell_list.paste_form(ask, system))
    return ui.spell_list(await spell_list.paste(ask, system, ask.typed))


@route("doctor")
async def check_up(ask: Ask) -> Result:
    found = await setup.show(ask)
    others = await setup.in_server(ask) if ask.caller.manages else []
    problems, undelivered = examine(ask.guild, ask.caller.channel, found), await posts.undelivered(ask)
    return ui.diagnosis(found, problems, undelivered, others, homeless=is_homeless(ask.guild, found))


@route("retry")
async def retry(ask: Ask, again: int) -> Result:
    await posts.unpark(ask, retry=bool(again))
    return "Trying them again. Run /gm doctor in a moment to check." if again else "They are discarded."


@route("rehome")
async def rehome(ask: Ask) -> Result:
    here = getattr(ask.interaction.channel, "parent_id", ask.caller.channel)  # a thread follows its channel
    deleted = deleted_places(ask.guild, await setup.show(ask))
    return ui.overview(await setup.change(ask, also_in=here, deleted=deleted))
