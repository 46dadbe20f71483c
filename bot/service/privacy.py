"""One user's data: a copy of it, or its erasure."""

from dataclasses import replace

from bot.service import find, history, workers
from bot.service.archive_file import to_file
from bot.service.call import Call
from bot.service.game import Game
from bot.service.records import Character, Entry, Known, Project, Values
from bot.store import campaigns, journal, mentions, outbox, records
from rules.core import Audience, Inputs


async def export(call: Call, *, everywhere: bool) -> tuple[str, bytes]:
    """What a player may see of their own characters, and a list of all else that they did."""
    found = []
    for within in await _campaigns(call, everywhere):
        async with within.read() as game:
            acted = game.link.stream(journal.BY_ACTOR, campaign=game.campaign.id, user=call.caller.user)
            entries = [(Entry.model_validate_json(row.doc), row.audience) async for row in acted]
            found.append(
                {
                    "server": game.caller.guild,
                    "campaign": game.campaign.name,
                    "set_up_by_you": game.campaign.founder == call.caller.user,
                    "characters": [await _character(game, one) for one in await find.my_characters(game)],
                    "actions": [{"at": one.at, "action": one.action} for one, seen in entries if seen < Audience.GM],
                }
            )
    ending, content = await workers.slow.run(to_file, {"user": call.caller.user, "campaigns": found})
    return f"my-spellwright-data.{ending}", content


async def erase(call: Call, *, everywhere: bool) -> int:
    """Forget the user, and return in how many campaigns. Their characters stay, as NPCs, so the story still reads."""
    user, all_calls = call.caller.user, await _campaigns(call, everywhere)
    for within in all_calls:
        async with within.write() as game:
            for character in await find.my_characters(game):
                await _delete_unsent_drafts(game, character)
                character.owner, character.channel, character.chosen = None, 0, 0
                game.save(character)
            if game.campaign.founder == user:
                game.campaign.founder = None
            await game.run(journal.FORGET_ACTOR, user=user)
            await game.run(outbox.FORGET_USER, user=user)
        # On its own, because saving a record that was loaded earlier would bring a mention back.
        async with within.write() as game:
            for statement in mentions.REMOVE:
                await game.run(statement, mention=f"<@{user}>")
    call.saved = True  # only now: an erasure that broke off must be asked for again
    return len(all_calls)


async def _campaigns(call: Call, everywhere: bool) -> list[Call]:
    caller = call.caller
    async with call.service.database.read() as link:
        if everywhere:
            rows = await link.all(journal.CAMPAIGNS_OF_USER, user=caller.user)
        else:
            rows = await link.all(campaigns.IN_GUILD, guild=caller.guild)
    # Roles and permissions belong to this server, and count for nothing here.
    plain = replace(caller, roles=frozenset(), manages=False)
    return [Call(call.service, replace(plain, guild=row.guild_id, campaign=row.id)) for row in rows]


async def _delete_unsent_drafts(game: Game, character: Character) -> None:
    for row in await game.rows(records.CHARACTERS_PROJECTS, character=character.id):
        project = Project.model_validate_json(row.doc)
        if project.started or project.state is not None or await _was_asked_about(game, character, project):
            continue
        page = {"reader": int(Audience.GM), "start": journal.NEWEST, "size": 100}
        entries = await game.rows(journal.PROJECT_PAGE, project=project.id, **page)
        if {Entry.model_validate_json(entry.doc).action for entry in entries} <= {"Drafted", "Withdrew"}:
            await game.run(journal.DELETE_PROJECT, project=project.id)
            await game.run(records.DELETE_PROJECT, record=project.id)


async def _was_asked_about(game: Game, character: Character, project: Project) -> bool:
    """Whether a request ever named the project. Undo can bring back one that was answered."""
    rows = await game.rows(journal.OF_CHARACTER, character=character.id, reader=int(Audience.GM))
    changes = filter(None, (Entry.model_validate_json(row.doc).character for row in rows))
    return any(one.get("project") == project.id for change in changes for one in change.after.get("requests", ()))


async def _character(game: Game, character: Character) -> Values:
    rows = await game.rows(records.CHARACTERS_PROJECTS, character=character.id)
    log = game.link.stream(
        journal.OF_CHARACTER, campaign=game.campaign.id, character=character.id, reader=int(Audience.PLAYER)
    )
    lines = [history.line(row, Audience.PLAYER, character.name) async for row in log]
    book = [Known.model_validate_json(row.doc) for row in await game.rows(records.SPELLBOOK, character=character.id)]
    return {
        **character.model_dump(include={"name", "retired", "days", "gold"}),
        "requests": [request.text for request in character.requests],
        "sheets": {
            name: _open_values(game.systems[name].sheet.model_validate(v)) for name, v in character.sheets.items()
        },
        "projects": [_project(game, Project.model_validate_json(row.doc)) for row in rows],
        "spellbook": [spell.model_dump(exclude={"values"}) for spell in book],
        "log": [
            {"at": line.at, "action": line.action, "spell": line.spell, "undone": line.undone}
            | {
                "events": [
                    event.model_dump(include={"kind", "title", "text", "detail", "amount"}) for event in line.events
                ]
            }
            for line in lines
        ],
    }


def _project(game: Game, project: Project) -> Values:
    told = project.model_dump(
        mode="json", include={"name", "effect", "system", "parent", "phase", "days", "gold", "note"}
    )
    return told | {"values": _open_values(game.systems[project.system].spec.model_validate(project.spec))}


def _open_values(values: Inputs) -> Values:
    return {name: value for name, value in values.dump().items() if name == "marks" or _is_open(values, name)}


def _is_open(values: Inputs, name: str) -> bool:
    return name in values.inputs() and not values.inputs()[name].secret
