"""Keeping track of who is waited on, and telling them once."""

import re
from typing import Literal

from bot.service.case import Case
from bot.service.game import Game
from bot.service.records import OPEN, Character, Phase, Post, Project, Record
from rules.core import Refusal

DAY = 24 * 3600

type Waiting = Literal["gm", "player"] | None


def fill(text: str, who: str, spell: str) -> str:
    """Put names in a rule's placeholders."""
    if "{" not in text:
        return text
    filled = re.sub(r"\{(who|spell)\}", lambda match: who if match[1] == "who" else spell, text)
    return filled[0].upper() + filled[1:] if text[0] == "{" else filled


def update_waiting(case: Case, *, tell: bool = True) -> None:
    """Call after any change that may have started or ended a wait."""
    game, character, project = case.game, case.character, case.project
    if project and _set(game, project, _waiting_on(case)) == "gm" and tell:
        tell_gm(game, character, project)
    update_character(game, character, case, tell=tell)


def update_character(game: Game, character: Character, case: Case | None = None, *, tell: bool = True) -> None:
    sheets = [
        case if case and case.system.key == name else Case(game, character, game.systems[name])
        for name in character.sheets
    ]
    rulings = any(move.gm for one in sheets for move in one.choices(on_sheet=True))
    if _set(game, character, "gm" if rulings or character.requests else None) and tell and rulings:
        tell_gm(game, character)


def tell_gm(game: Game, character: Character, project: Project | None = None, *, again: bool = False) -> None:
    if game.rules_over(character) and not again:
        return  # they are looking at it
    if project:
        what = "A proposal" if project.phase is Phase.PROPOSED else "A ruling"
        detail = f"{character.name}: {project.name}\n{project.effect}"
    else:
        what = "A request" if character.requests else "A ruling"
        detail = "\n".join([character.name, *(one.text for one in character.requests)])
    opens = _opens(character, project)
    text = f"{what} {'is still waiting' if again else 'waits'} for a GM."
    post_to_gm(game, character, Post(kind="gm", channel=game.caller.channel, text=text, detail=detail, opens=opens))


def post_to_gm(game: Game, character: Character, post: Post) -> None:
    game.post(post, character, user=None if game.campaign.gm_role else game.campaign.founder)


def tell_player(game: Game, character: Character, text: str, project: Project | None = None) -> None:
    """The post is in a channel, so its text must give nothing away: the button opens the rest in private."""
    if character.owner and not game.owns(character):
        opens = _opens(character, project)
        post = Post(kind="player", channel=character.channel or game.caller.channel, text=text, opens=opens)
        game.post(post, character, user=character.owner)


def nudge(game: Game, character: Character, project: Project | None) -> str:
    record = project or character
    on_gm = record.waiting == "gm"
    if not on_gm:
        game.require_gm(character)
        if not project or project.phase not in OPEN or not character.owner or game.owns(character):
            raise Refusal("Nobody else is waited on, so there is nobody to nudge.")
    if (hours := (max(record.nudged, record.since) + DAY - game.caller.now) / 3600) > 0:
        raise Refusal(f"A nudge can be sent once a day. Try again in about {max(1, round(hours))} h.")
    record.nudged = game.caller.now
    game.save(record, quietly=True)
    if on_gm:
        tell_gm(game, character, project, again=True)
    else:
        tell_player(game, character, "Your research is waiting for you.", project)
    return f"The {'GMs have' if on_gm else 'player has'} been nudged."


def _opens(character: Character, project: Project | None) -> tuple[Literal["project", "character"], int]:
    return ("project", project.id) if project else ("character", character.id)


def _waiting_on(case: Case) -> Waiting:
    if choices := case.choices():
        return "gm" if any(move.gm for move in choices) else "player"
    phase = case.work.phase
    return "gm" if phase is Phase.PROPOSED else "player" if phase is Phase.REVISED else None


def _set(game: Game, record: Record, waiting: Waiting) -> Waiting:
    """Returns the wait, if it is a new one."""
    began = waiting != record.waiting
    if began or not waiting:
        record.waiting, record.since = waiting, game.caller.now
    return waiting if began else None
