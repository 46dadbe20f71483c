"""Finding what the caller means: by a button's number, by a typed name, or by inference."""

import re
from collections.abc import Callable, Sequence

from bot.service import accrual
from bot.service.case import Case
from bot.service.game import Game
from bot.service.records import Character, Phase, Project
from bot.store import records
from bot.store.link import Row
from rules.core import AnySystem, Audience, Refusal, key, nearest, quoted

type Ref = int | str | None


class NoCharacter(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no character here yet. /research start or /character create makes one.")


class NoProject(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no project under way. Start one with /research start, or name one in `project`.")


class WhichSystem(Refusal):
    def __init__(self, options: Sequence[AnySystem]) -> None:
        super().__init__(f"Which system? Set `system` to one of: {', '.join(one.key for one in options)}.")
        self.options = options


def system(game: Game, ref: str | None, among: Sequence[str] | None = None) -> AnySystem:
    """The named system, or the only one of the campaign's (or of `among`)."""
    options = [game.systems[name] for name in (game.campaign.systems if among is None else among)]
    return pick_system(options, ref)


def pick_system(options: Sequence[AnySystem], ref: str | None) -> AnySystem:
    found = [one for one in options if not ref or key(ref) in (key(one.key), key(one.title))]
    if not found:
        raise Refusal(f"{quoted(str(ref))} is not a choice here. {WhichSystem(options)}")
    if len(found) > 1:
        raise WhichSystem(options)
    return found[0]


async def character(game: Game, ref: Ref, *, anyones: bool = False) -> Character:
    """A character that the caller may act for or, with `anyones`, may know of."""
    if ref is None:
        mine = [one for one in await my_characters(game) if not one.retired]
        if not mine:
            raise NoCharacter
        found = max(mine, key=lambda one: (one.chosen, one.id))
    else:
        if number := _number(ref):
            rows = await game.rows(records.CHARACTER, character=number)
        else:
            rows = await game.rows(records.CHARACTER_NAMED, typed=search_key(ref))
        known = [one for row in rows if (one := game.load(Character, row.doc)).owner or game.is_gm]
        if not known:
            hint = nearest(str(ref), [one.name for one in await characters_like(game, "", others=anyones)])
            raise Refusal(f"There is no character called {quoted(str(ref))} here.{hint} Check the name.")
        found = known[0]
    if not anyones:
        game.require_player(found)
    await accrual.catch_up(game, found)
    return found


async def sheet(game: Game, ref: Ref, system_ref: str | None = None) -> Case:
    """A character with the named system's sheet, or else its first."""
    found = await character(game, ref)
    if not found.sheets:
        raise Refusal(f"{found.name} has no sheet yet. /research start gives one.")
    return Case(game, found, system(game, system_ref or next(iter(found.sheets)), list(found.sheets)))


async def project(
    game: Game, ref: Ref, *, anyones: bool = False, prefer: Sequence[Callable[[Project], bool]] = (), past: bool = False
) -> Case:
    """A project that the caller may act on or, with `anyones`, may see. `prefer` breaks ties, in order."""
    if ref is None:
        rows = await game.rows(records.OPEN_PROJECTS_OF, user=game.caller.user)
        if not rows and past:
            rows = await game.rows(records.LAST_PROJECT_OF, user=game.caller.user)
        if not rows:
            raise NoProject
    elif number := _number(ref):
        rows = await game.rows(records.PROJECT, project=number)
    else:
        rows = await game.rows(records.PROJECTS_NAMED, typed=search_key(ref), **visibility(game, others=True))
    # A hidden project gets the same answer as one that does not exist.
    cases = [one for one in _cases(game, rows) if one.public or game.reader(one.character) > Audience.TABLE]
    if not cases:
        hint = nearest(str(ref), [one.work.name for one in await projects_like(game, "", others=anyones)])
        name = f" called {quoted(ref)}" if isinstance(ref, str) else " like that"
        raise Refusal(f"There is no project{name} for you to see here.{hint} /research list shows them.")
    case = _only(game, cases, prefer, by_name=ref is not None)
    if not anyones:
        game.require_player(case.character)
    await accrual.catch_up(game, case.character)
    return await with_helpers(case)


async def with_helpers(case: Case) -> Case:
    for helping in case.work.helpers:
        case.helpers[helping.character] = await numbered(case.game, helping.character)
    return case


async def numbered(game: Game, number: int) -> Character:
    """A character that stored data points to, whoever is asking."""
    return game.load(Character, (await game.rows(records.CHARACTER, character=number))[0].doc)


async def stored_project(game: Game, number: int) -> Case:
    """A project that stored data points to, whoever is asking."""
    return await with_helpers(_cases(game, await game.rows(records.PROJECT, project=number))[0])


async def my_characters(game: Game) -> list[Character]:
    return [game.load(Character, row.doc) for row in await game.rows(records.CHARACTERS_OF, user=game.caller.user)]


async def all_characters(game: Game) -> list[Character]:
    return [game.load(Character, row.doc) for row in await game.rows(records.CHARACTERS)]


async def open_projects(game: Game, owner: Character) -> list[Project]:
    rows = await game.rows(records.CHARACTERS_OPEN_PROJECTS, character=owner.id)
    return sorted((game.load(Project, row.doc) for row in rows), key=lambda one: one.id)


async def clashes(case: Case) -> list[str]:
    """Why the project cannot run beside the character's others."""
    others = await open_projects(case.game, case.character) if case.system.exclusive else []
    return [
        f"{case.character.name} works on one spell at a time here. {other.name} must stop first."
        for other in others
        if other is not case.project and other.system == case.system.key and other.phase is Phase.ACTIVE
    ]


async def queued(game: Game, stalled: int) -> tuple[list[Character], list[Case]]:
    """What may belong in the GMs' queue. A project has stalled if it was last touched by then."""
    characters = [game.load(Character, row.doc) for row in await game.rows(records.QUEUED_CHARACTERS)]
    return characters, _cases(game, await game.rows(records.QUEUED_PROJECTS, stalled=stalled))


async def all_open_projects(game: Game) -> list[Case]:
    return _cases(game, await game.rows(records.OPEN_PROJECTS))


async def characters_like(game: Game, typed: str, *, others: bool) -> list[Character]:
    who = {"user": game.caller.user, "gm": game.is_gm, "others": others}
    rows = await game.rows(records.CHARACTERS_LIKE, typed=search_key(typed), **who)
    return [Character.model_validate_json(row.doc) for row in rows]


async def projects_like(game: Game, typed: str, *, others: bool) -> list[Case]:
    return _cases(
        game, await game.rows(records.PROJECTS_LIKE, typed=search_key(typed), **visibility(game, others=others))
    )


async def projects_page(game: Game, skip: int, size: int) -> list[Case]:
    return _cases(game, await game.rows(records.PROJECTS_PAGE, skip=skip, size=size, **visibility(game, others=True)))


def visibility(game: Game, *, others: bool) -> dict[str, object]:
    return {"user": game.caller.user, "gm": game.is_gm, "others": others, "rolls": game.settings.rolls}


def _cases(game: Game, rows: Sequence[Row]) -> list[Case]:
    found = [(game.load(Project, row.doc), game.load(Character, row.character)) for row in rows]
    return [Case(game, owner, game.systems[one.system], one) for one, owner in found]


def _only(game: Game, cases: list[Case], prefer: Sequence[Callable[[Project], bool]], *, by_name: bool) -> Case:
    if len(cases) == 1:
        return cases[0]
    for wanted in (lambda one: one.columns()["open"], *prefer):
        cases = [one for one in cases if wanted(one.work)] or cases
    if mine := [one for one in cases if game.owns(one.character)]:
        chosen = max((one.character.chosen, one.character.id) for one in mine)[1]
        cases = [one for one in mine if one.character.id == chosen]
    if len(cases) == 1 or (by_name and len({one.character.id for one in cases}) == 1):
        return cases[0]
    names = ", ".join(f"{one.work.name} ({one.character.name})" for one in cases[:10])
    raise Refusal(f"Which project? Pick one from the list in `project`: {names}.")


def _number(ref: int | str) -> int | None:
    """Autocomplete hands back "#12"."""
    if isinstance(ref, int):
        return ref
    return int(ref[1:]) if re.fullmatch(r"#[0-9]{1,15}", ref) else None


def search_key(ref: int | str) -> str:
    return key(str(ref)[:200].replace("\0", ""))
