"""A campaign's own game: its house rules and mishap tables, and the reference that shows them."""

import re
from dataclasses import dataclass, field

from bot.service import find, forms, limits, notices
from bot.service.call import Call, NotSetUp
from bot.service.case import Case, spells, tables
from bot.service.forms import Blank, Typed
from bot.service.game import Game, note
from bot.service.records import RUNNING, SPELL_LIST
from rules.core import AnySystem, Audience, BadInput, Facts, Input, Inputs, Refusal, Table, count
from rules.core import field as asks


class OwnLines(Inputs):
    lines: str = asks("", "One mishap on each line", "Leave it empty to go back to the built-in table", length=4000)


@dataclass(frozen=True)
class HouseRules:
    campaign: int
    system: AnySystem
    values: Facts
    pages: dict[str, list[Input]]
    behind: int  # running projects that began under other rules
    notice: str


@dataclass(frozen=True)
class Mishaps:
    campaign: int
    system: AnySystem
    tables: dict[str, Table]
    own: list[str]
    placeholders: list[str]
    notice: str


@dataclass(frozen=True)
class Reference:
    system: AnySystem
    house_rules: Facts
    charts: Facts = field(default_factory=list)


async def reference(call: Call, ref: str | None) -> Reference:
    """Any installed system's rules, as this campaign plays them, even before there is one."""
    installed = list(call.service.systems.values())
    try:
        async with call.read() as game:
            system = find.pick_system(installed, ref) if ref else await _likeliest(game)
            rules = _rules(game, system)
            charts = system.reference(rules, await spells(game, SPELL_LIST, system.key))
            if lore := game.campaign.lore.get(system.key):
                charts = [*charts, ("Kept by this campaign", "\n".join(f"{v:+3}  {name}" for name, v in lore.items()))]
    except NotSetUp:
        system = find.pick_system(installed, ref)
        rules = system.rules()
        charts = system.reference(rules, ())
    return Reference(system, _all_values(rules), charts)


async def house_rules(call: Call, ref: str | None) -> HouseRules:
    async with call.read(gm=True) as game:
        return await _house_rules(game, find.system(game, ref))


async def rules_form(call: Call, ref: str, name: str) -> Blank:
    async with call.read(gm=True) as game:
        rules = _rules(game, find.system(game, ref))
        title, inputs = forms.page_with(forms.pages(rules, "House rules", gm=True), name)
        return Blank(title, inputs, dict(rules), (game.campaign.id, ref, name), edits=True)


async def edit_rules(call: Call, ref: str, typed: Typed) -> HouseRules:
    async with call.write(gm=True) as game:
        system = find.system(game, ref)
        before = _rules(game, system)
        after = forms.read(system.rules, typed, before.dump(), gm=True)
        if events := forms.describe_changes(before, after, Audience.GM):
            game.campaign.house_rules = game.campaign.house_rules | {system.key: after.dump()}
            game.record(f"House rules for {system.title}", events)
        return await _house_rules(
            game, system, "Saved. New projects will use them." if events else "Nothing was changed."
        )


async def apply_rules(call: Call, ref: str) -> HouseRules:
    """Put running projects under today's house rules."""
    async with call.write(gm=True) as game:
        system = find.system(game, ref)
        rules, behind = _rules(game, system), await _behind(game, system)
        for case in behind:
            await find.with_helpers(case)
            events = forms.describe_changes(case.view().rules, rules, case.audience)
            case.work.rules = rules.dump()
            notices.update_waiting(case)
            game.record("House rules changed", events, case.character, case.work)
        return await _house_rules(game, system, f"Applied to {count(len(behind), 'running project')}.")


async def mishaps(call: Call, ref: str | None) -> Mishaps:
    async with call.read(gm=True) as game:
        return _mishaps(game, find.system(game, ref))


async def table_form(call: Call, ref: str, name: str) -> Blank:
    async with call.read(gm=True) as game:
        system = find.system(game, ref)
        values = {"lines": "\n".join(game.campaign.tables.get(ref, {}).get(name, ()))}
        return Blank(system.tables[name].title, list(OwnLines.inputs().values()), values, (game.campaign.id, ref, name))


async def edit_table(call: Call, ref: str, name: str, typed: Typed) -> Mishaps:
    async with call.write(gm=True) as game:
        system = find.system(game, ref)
        lines = _read_lines(forms.read(OwnLines, typed).lines, _placeholders(system.tables[name]))
        own = {other: kept for other, kept in game.campaign.tables.get(ref, {}).items() if other != name}
        game.campaign.tables = game.campaign.tables | {ref: own | ({name: lines} if lines else {})}
        text = (
            f"{system.tables[name].title}: {count(len(lines), 'line') + ' of your own' if lines else 'built in again'}."
        )
        game.record("Mishap table", [note(text, Audience.GM)])
        return _mishaps(game, system, text)


def _read_lines(text: str, placeholders: set[str]) -> tuple[str, ...]:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        # People number their tables, but the bot deals the lines itself.
        line = re.sub(r"^\s*(?:\d+(?:[-–]\d+)?[.):]|[-*•])\s+", "", line).strip()
        line = re.sub(r"\{\s*(\w+)\s*\}", lambda match: f"{{{match[1].lower()}}}", line)
        if unknown := set(re.findall(r"\{\w+\}", line)) - placeholders:
            raise BadInput(f"Line {number}: {min(unknown)} means nothing here. Use {', '.join(sorted(placeholders))}.")
        if len(line) > limits.TABLE_LINE_LENGTH:
            raise BadInput(f"Line {number} is longer than {limits.TABLE_LINE_LENGTH} characters. Shorten it.")
        lines += [line] if line else []
    if len(lines) > limits.TABLE_LINES:
        raise Refusal(f"A table takes {limits.TABLE_LINES} lines. Remove some.")
    return tuple(lines)


def _placeholders(*some: Table) -> set[str]:
    return {"{who}", "{spell}", *re.findall(r"\{\w+\}", " ".join(line for table in some for line in table.lines))}


def _mishaps(game: Game, system: AnySystem, notice: str = "") -> Mishaps:
    found = {name: table for name, table in tables(game, system).items() if table.mishap}
    words = sorted(_placeholders(*(system.tables[name] for name in found)))
    return Mishaps(game.campaign.id, system, found, list(game.campaign.tables.get(system.key, {})), words, notice)


async def _likeliest(game: Game) -> AnySystem:
    """The campaign's only system, or else the only one that the caller plays."""
    played = {name for one in await find.my_characters(game) for name in one.sheets}
    return find.system(game, None, list(played) if len(played) == 1 and not game.is_gm else None)


def _rules(game: Game, system: AnySystem) -> Inputs:
    rules: Inputs = system.rules.model_validate(game.campaign.house_rules.get(system.key, {}))
    return rules


def _all_values(rules: Inputs) -> Facts:
    return [(one.label, one.show(getattr(rules, name))) for name, one in rules.inputs().items()]


async def _behind(game: Game, system: AnySystem) -> list[Case]:
    current = _rules(game, system).dump()
    return [
        case
        for case in await find.all_open_projects(game)
        if case.system is system and case.work.phase in RUNNING and case.work.rules != current
        if game.rules_over(case.character)
    ]


async def _house_rules(game: Game, system: AnySystem, notice: str = "") -> HouseRules:
    rules = _rules(game, system)
    pages = forms.pages(rules, "House rules", gm=True)
    return HouseRules(game.campaign.id, system, _all_values(rules), pages, len(await _behind(game, system)), notice)
