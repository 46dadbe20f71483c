"""A character's card."""

from bot.service.sheets import SheetCard
from bot.ui import events
from bot.ui.forms import page_option
from bot.ui.project_card import PHASES
from bot.ui.project_controls import move_label
from bot.ui.screen import DANGER, GO, PRIMARY, Button, Menu, Option, Screen, action
from bot.ui.text import ago, embed, escape, fact_lines, last_lines, prose
from rules.core import Kind, Move, count


def sheet_card(card: SheetCard) -> Screen:
    held = [] if card.days is None else [("Days in hand", count(card.days, "day"))]
    held += [] if card.gold is None else [("Purse", f"{card.gold:,} gp")]
    player = f"Played by <@{card.owner}>" if card.owner else "An NPC"
    parts = [
        f"**{prose(card.notice)}**" * bool(card.notice),
        last_lines(events.lines(card.events), 1500),
        f"{player}{', retired' * card.retired}\n{fact_lines(held)}",
    ]
    asked = [f"- {escape(one.text)} ({ago(one.at)})" for one in card.requests]
    fields = [
        ("Waiting for a GM", "\n".join(asked)),
        ("Projects", "\n".join(f"{escape(name)} · {PHASES[phase]}" for _, name, phase in card.projects)),
        (card.system.title if card.system else "Sheet", fact_lines(card.facts)),
        (
            "Lasting consequences",
            "\n".join(f"**{mark.kind.capitalize()}:** {escape(mark.text)}" for mark in card.marks),
        ),
    ]
    made = embed(card.name, "\n\n".join(filter(None, parts)), fields, footer="GM's view" * card.gm)
    return Screen(made, _buttons(card), _menus(card))


def _buttons(card: SheetCard) -> list[Button]:
    campaign, character, _ = card.ids
    found = [Button(move_label(move), _move(card, move), PRIMARY) for move in card.moves if move.kind is Kind.CHOICE]
    if card.gm and card.requests:
        # One at a time, oldest first: the card comes back with the next.
        request, ids = card.requests[0], (campaign, character, card.requests[0].id)
        first = " the first" * (len(card.requests) > 1)
        found.append(
            Button(
                f"Grant{first}",
                action("grantwith", *ids) if card.answer_needs_values else action("answer", *ids, 1),
                GO,
            )
        )
        found += [Button("Grant other days…", action("grantwith", *ids))] * (request.kind == "days")
        found.append(Button(f"Decline{first}", action("answer", *ids, 0), DANGER))
    return found


def _menus(card: SheetCard) -> list[Menu]:
    campaign, character, _ = card.ids
    more = [Option(move_label(move), _move(card, move)) for move in card.moves if move.kind in (Kind.OPTION, Kind.STEP)]
    edits = []
    if card.system:
        edits = [
            page_option(t, inputs, "stats", campaign, character, card.system.key) for t, inputs in card.pages.items()
        ]
        more += [Option("Level up", action("level", *card.ids, card.system.key))] * bool(card.system.level_input)
    more += [Option("Ask for more days…", action("days", campaign, character, 7))] * (card.days is not None)
    more += [Option("Nudge the GMs", action("remind", campaign, character), "Once a day")] * card.waiting
    more.append(Option("Spellbook", action("book", campaign, character, 0)))
    more.append(Option("Log and ledger", action("log", campaign, "character", character, 0)))
    more += [Option(f"Sheet for {one.title}", action("sheet", campaign, character, one.key)) for one in card.others]
    more += [
        Option(name, action("project", campaign, project), PHASES[phase]) for project, name, phase in card.projects
    ]
    return [Menu("Edit…", edits), Menu("More…", more)]


def _move(card: SheetCard, move: Move) -> str:
    assert card.system
    return action("own", *card.ids, card.system.key, move.name)
