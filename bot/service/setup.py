"""Making a campaign, and changing its settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.service import accrual, find, forms, limits
from bot.service.call import Call, NotSetUp
from bot.service.forms import Blank, Typed
from bot.service.game import Forbidden, Game, note
from bot.service.records import Campaign
from bot.service.settings import Settings
from bot.store import campaigns, outbox
from bot.store.database import Conflict
from bot.store.link import Link
from rules.core import NAME_LENGTH, REQUIRED, AnySystem, Audience, Input, Inputs, Refusal, field, key, nearest, quoted

LINKS = {"gm_role": "GM role", "gm_channel": "GM channel", "mishap_channel": "Mishap channel"}

type Links = Mapping[str, int | None]


class Title(Inputs):
    name: str = field(REQUIRED, "The campaign's name", length=NAME_LENGTH)


@dataclass(frozen=True)
class Overview:
    campaign: Campaign
    systems: Sequence[AnySystem]  # all that are installed
    places: list[int]
    is_default: bool
    pages: dict[str, list[Input]]
    notice: str = ""


def games(systems: Mapping[str, AnySystem]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for system in systems.values():
        found.setdefault(system.game, []).append(system.key)
    return found


def read_game(systems: Mapping[str, AnySystem], typed: str) -> list[str]:
    """The systems of a game, or of several games and systems with commas between."""
    known = {one.key: [one.key] for one in systems.values()} | {one.title: [one.key] for one in systems.values()}
    by_key = {key(name): keys for name, keys in (known | games(systems)).items()}
    for name in (names := typed[:500].split(",")):
        if key(name) not in by_key:
            choices = ", ".join(games(systems))
            raise Refusal(f"There is no game called {quoted(name)}.{nearest(name, known)} Choose from: {choices}.")
    return list(dict.fromkeys(system for name in names for system in by_key[key(name)]))


def require_manager(call: Call) -> None:
    if not call.caller.manages:
        raise Forbidden("Only a GM with Manage Server can start a campaign or move one. Ask one of them.")


def read_name(typed: str) -> str:
    return forms.read(Title, {"name": typed}).name


async def create(call: Call, game_name: str, name: str, places: Sequence[int], links: Links) -> None:
    """Start a campaign, and move the call into it. The server's own id as a place makes it the default."""
    require_manager(call)
    caller, systems = call.caller, tuple(read_game(call.service.systems, game_name))
    campaign = Campaign(name=read_name(name), systems=systems, founder=caller.user)
    _set_links(campaign, links, caller.guild)
    try:
        async with call.service.database.write() as link:
            row = await link.first(campaigns.ADD, guild_id=caller.guild, **campaign.columns())
            assert row
            for place in dict.fromkeys(places):
                await bind_new(link, caller.guild, place, row.id)
    except Conflict:
        raise Refusal("A campaign is already played there. Use /gm setup there to see or change it.") from None
    call.saved, call.caller = True, replace(caller, campaign=row.id)


async def bind_new(link: Link, guild: int, place: int, campaign: int) -> None:
    if len(await link.all(campaigns.IN_GUILD, guild=guild)) >= limits.CAMPAIGNS:
        raise Refusal(f"A server may have {limits.CAMPAIGNS} campaigns. Use /gm delete on one that has ended.")
    await link.run(campaigns.BIND, guild_id=guild, place_id=place, campaign_id=campaign)


async def exists(call: Call) -> bool:
    try:
        async with call.read(gm=True):
            return True
    except NotSetUp:
        require_manager(call)
        return False


async def show(call: Call, notice: str = "") -> Overview:
    async with call.read(gm=True) as game:
        return await _overview(game, notice)


async def change(
    call: Call,
    *,
    game_name: str | None = None,
    name: str | None = None,
    links: Links | None = None,
    also_in: int | None = None,
    deleted: Sequence[int] = (),
) -> Overview:
    async with call.write(gm=True) as game:
        campaign = game.campaign
        changes = _set_links(campaign, links or {}, game.caller.guild)
        if game_name:
            changes += _set_systems(game, read_game(game.systems, game_name))
        if name and (name := read_name(name)) != campaign.name:
            campaign.name = name
            changes.append(f"Name: {name}")
        if also_in:
            require_manager(call)
            changes.append(await _toggle_place(game, also_in))
            await game.link.each(campaigns.UNBIND, [{"guild": game.caller.guild, "place": one} for one in deleted])
        if links:
            await game.run(outbox.UNPARK)
            game.posted = True
        return await _saved(game, changes)


async def toggle_system(call: Call, system: str) -> Overview:
    """Dropping a system stops new projects in it. Those under way carry on."""
    async with call.write(gm=True) as game:
        played = game.campaign.systems
        systems = [one for one in game.systems if (one in played) != (one == system)]
        if not systems:
            raise Refusal("A campaign needs one system at least. Add another first.")
        return await _saved(game, _set_systems(game, systems))


async def settings_form(call: Call, name: str) -> Blank:
    async with call.read(gm=True) as game:
        title, inputs = forms.page_with(forms.pages(game.settings, "Settings", gm=True), name)
        return Blank(title, inputs, dict(game.settings), (game.campaign.id, name), edits=True)


async def edit_settings(call: Call, typed: Typed) -> Overview:
    async with call.write(gm=True) as game:
        campaign, now = game.campaign, game.caller.now
        after = forms.read(Settings, typed, game.settings.dump())
        if events := forms.describe_changes(game.settings, after, Audience.GM):
            # What has accrued so far was earned under the old settings.
            for character in await find.all_characters(game) if game.settings.time == "accruing" else ():
                await accrual.catch_up(game, character)
                game.save(character, quietly=True)
            campaign.clock, campaign.clock_at, campaign.settings = campaign.accrued(now), now, after
            game.record("Settings", events)
        return await _overview(game, "Saved." if events else "Nothing was changed.")


async def in_server(call: Call) -> list[Campaign]:
    """Every campaign here, so that one whose channel is gone can still be reached."""
    require_manager(call)
    async with call.service.database.read() as link:
        rows = await link.all(campaigns.IN_GUILD, guild=call.caller.guild)
    return [Campaign.model_validate_json(row.doc).model_copy(update={"id": row.id}) for row in rows]


def _set_links(campaign: Campaign, links: Links, guild: int) -> list[str]:
    if links.get("gm_role") == guild:
        raise Refusal("@everyone cannot be the GM role: every player would see the secrets. Choose another.")
    changed = {link: value for link, value in links.items() if link in LINKS and value != getattr(campaign, link)}
    for link, value in changed.items():
        setattr(campaign, link, value)
    return [f"{LINKS[link]} {'set' if value else 'cleared'}" for link, value in changed.items()]


def _set_systems(game: Game, systems: Sequence[str]) -> list[str]:
    if set(systems) == set(game.campaign.systems):
        return []
    game.campaign.systems = tuple(systems)
    return [f"Systems: {', '.join(game.systems[one].title for one in systems)}"]


async def _toggle_place(game: Game, place: int) -> str:
    guild, number = game.caller.guild, game.campaign.id
    bound = {row.place_id: row.campaign_id for row in await game.link.all(campaigns.PLACES, guild=guild)}
    if place not in bound:
        await game.link.run(campaigns.BIND, guild_id=guild, place_id=place, campaign_id=number)
        return "A place was added"
    if bound[place] != number:
        raise Refusal("Another campaign is played there. Use /gm setup there to take that place off it first.")
    if list(bound.values()).count(number) == 1:
        raise Refusal("That is this campaign's only place. Give it another first, or use /gm delete.")
    await game.link.run(campaigns.UNBIND, guild=guild, place=place)
    return "A place was taken off"


async def _saved(game: Game, changes: list[str]) -> Overview:
    if changes:
        game.record("Setup", [note(text, Audience.GM) for text in changes])
    return await _overview(game, "Saved." if changes else "")


async def _overview(game: Game, notice: str) -> Overview:
    guild, campaign = game.caller.guild, game.campaign
    rows = await game.link.all(campaigns.PLACES, guild=guild)
    places = [row.place_id for row in rows if row.campaign_id == campaign.id]
    pages = forms.pages(campaign.settings, "Settings", gm=True)
    return Overview(
        campaign, list(game.systems.values()), [p for p in places if p != guild], guild in places, pages, notice
    )
