"""Days that accrue with real time. They are added when a character is next loaded, so no timer runs."""

from dataclasses import replace
from random import Random

from bot.service.case import Case
from bot.service.game import Game, note
from bot.service.records import RUNNING, Character, Project
from bot.store import records
from rules.core import RandomDice, Refusal, ShortOfDays, Turn, count


async def catch_up(game: Game, character: Character) -> None:
    clock = game.campaign.whole_days(game.caller.now)
    owed, character.accrued = clock - character.accrued, max(clock, character.accrued)
    if owed <= 0 or character.retired:
        return
    cap = game.settings.cap
    if character.days + owed > cap:
        cap = max(cap, await _longest_step(game, character))
    if (gained := min(owed, cap - character.days)) > 0:
        character.days += gained
        events = [note(f"{count(gained, 'day')} accrued.")]
        game.record("Time passed", events, character, undo="never", quietly=True, by_nobody=True)


async def _longest_step(game: Game, character: Character) -> int:
    """The most days that any next step needs, found by trying each with none in hand."""
    longest = 0
    for row in await game.rows(records.CHARACTERS_OPEN_PROJECTS, character=character.id):
        project = Project.model_validate_json(row.doc)
        if project.phase not in RUNNING:
            continue
        system, project.helpers = game.systems[project.system], ()
        view = replace(Case(game, character, system, project).view(), days_in_hand=0)
        try:
            if decision := system.decide(view, next(iter(system.policies))):
                decision[0](Turn(view, RandomDice(Random(0))), decision[1])
        except Refusal as refusal:
            longest = max(longest, refusal.needed if isinstance(refusal, ShortOfDays) else 0)
    return longest
