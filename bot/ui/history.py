"""The log, the list of projects, and the question before an undo."""

from bot.service.history import LOG_PAGE, Line, Log, Projects, Scope, sums
from bot.service.undo import Undoable
from bot.ui import events
from bot.ui.project_card import PHASES
from bot.ui.screen import DANGER, Button, Menu, Option, Screen, action, pager
from bot.ui.text import GOLD, PAGE, ago, embed, escape, last_lines
from rules.core import count

_WAITING = {"gm": ", waiting for a GM", "player": ", waiting for the player", None: ""}
_LOG_ROOM = 1500  # characters: about two screens of a phone


def log(found: Log) -> Screen:
    blocks: list[str] = []
    for line in found.lines[:LOG_PAGE]:
        block = _entry(line, found.ids[1])
        if blocks and sum(map(len, blocks)) + len(block) > _LOG_ROOM:
            break
        blocks.append(block)
    buttons = [Button("Older", action("log", *found.ids, line.id)) for line in found.lines[len(blocks) :][:1]]
    buttons += [] if found.first_page else [Button("Newest", action("log", *found.ids, 0))]
    text = "\n\n".join(reversed(blocks)) or "Nothing has happened yet."
    return Screen(embed(f"Log: {found.title}", text), buttons, replaces=not found.first_page)


def _entry(line: Line, scope: Scope) -> str:
    named = scope != "project"
    title = f"**{escape(line.action)}**" + f" ({escape(line.spell)})" * bool(named and line.spell)
    actor = ""  # it goes without saying that a character's own player acted
    if line.as_gm or scope == "campaign":
        actor = (f"<@{line.actor}>" + " as GM" * line.as_gm) if line.actor else "a GM" * line.as_gm
    told = [event for event in line.events if event.text != f"{line.action}."]
    ledger = ", ".join(sums(line.days, line.gold))
    head = [f"~~{title}~~ (undone)" if line.undone else title, actor, ago(line.at), ledger * named]
    return "\n".join(filter(None, [" · ".join(filter(None, head)), last_lines(events.lines(told), PAGE)]))


def projects(found: Projects) -> Screen:
    lines = [
        f"**{escape(one.name)}** · {escape(one.character)}\n{PHASES[one.phase]}"
        + (f"{_WAITING[one.waiting]}, {count(one.days, 'day')}" if one.days else "")
        + f" · {ago(one.since)}"
        for one in found.projects
    ]
    opens = [Option(one.name, action("project", found.campaign, one.id), one.character) for one in found.projects]
    made = embed("Projects", "\n".join(lines) or "There are none yet. Begin one with `/research start`.")
    return Screen(made, pager(found.page, found.more, "list", found.campaign), [Menu("Open…", opens)])


def confirm_undo(found: Undoable) -> Screen:
    text = f"**{escape(found.action)}**, {ago(found.at)}\n{last_lines(events.lines(found.events), PAGE)}"
    footer = "The project, sheet, spellbook, days and gold all go back."
    made = embed(f"Take back {found.character}'s latest action?", text, colour=GOLD, footer=footer)
    return Screen(made, [Button("Undo it", action("undo", *found.ids), DANGER)])
