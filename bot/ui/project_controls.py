"""The buttons and menus of a project's card: exactly the moves that are open."""

from bot.service import limits
from bot.service.cards import Card
from bot.service.records import OPEN, RUNNING, Phase
from bot.ui.forms import page_option
from bot.ui.screen import DANGER, GO, PLAIN, PRIMARY, Button, Menu, Option, action
from rules.core import Audience, Kind, Move


def buttons(card: Card) -> list[Button]:
    if not card.may_act:
        return [Button("Log", action("log", card.ids[0], "project", card.ids[1], 0))]
    gm, ids = card.reader is Audience.GM, card.ids
    match card.phase:
        case Phase.DRAFT if card.objections:
            return [_edit_button(card), Button("Ask for an exception", action("send", *ids, card.allowance, 1))]
        case Phase.DRAFT:
            return [Button("Send to the GMs", action("send", *ids, card.allowance, 0), PRIMARY), _edit_button(card)]
        case Phase.PROPOSED if gm:
            return _verdicts(card)
        case Phase.REVISED:
            return [Button("Accept", action("accept", *ids), GO), Button("Counter", action("counter", *ids))]
        case Phase.PAUSED:
            return [Button("Resume", action("resume", *ids), PRIMARY)]
    found = []
    for move in card.moves:
        if move.kind in (Kind.STEP, Kind.CHOICE):
            style = DANGER if move.confirm else PRIMARY if move.kind is Kind.STEP or move.gm else PLAIN
            found.append(Button(move_label(move), _move(card, move), style))
    step = repeatable_step(card)
    if step and card.days_in_hand is not None and card.days_in_hand <= 0:
        found.append(Button("Ask for more days…", action("days", ids[0], card.character_id, 7)))
    elif step:
        found.append(Button("Keep going", action("move", *ids, step.name, limits.BATCH)))
    if card.public and card.waiting == "gm":
        found.append(Button("Review (GM)", action("review", *ids[:2])))
    return found


def repeatable_step(card: Card) -> Move | None:
    return next((move for move in card.moves if move.kind is Kind.STEP and not (move.confirm or move.inputs)), None)


def menus(card: Card) -> list[Menu]:
    if not card.may_act or card.phase not in OPEN:
        return []
    campaign, project, _ = ids = card.ids
    gm, running = card.reader is Audience.GM, card.phase in RUNNING
    options = [move for move in card.moves if move.kind is Kind.OPTION]
    edits = [page_option(title, inputs, "edit", campaign, project, part) for part, title, inputs in card.pages]
    more = [Option(move_label(move), _move(card, move)) for move in options if not move.gm]
    more += [] if gm and card.phase is not Phase.DRAFT else edits
    more.append(Option("Odds", action("odds", campaign, project), "A chart, and what would help most"))
    if running and card.days_in_hand is not None:
        more.append(Option("Ask for more days…", action("days", campaign, card.character_id, 7)))
    if card.waiting == "gm" or (gm and card.phase is not Phase.DRAFT):
        who = "the GMs" if card.waiting == "gm" else "the player"
        more.append(Option(f"Nudge {who}", action("nudge", campaign, project), "Once a day"))
    more += [Option(f"Dismiss {name}", action("dismiss", campaign, project, helper)) for helper, name in card.helpers]
    more += [Option("Log", action("log", campaign, "project", project, 0))] * running
    more.append(Option(f"{card.character}'s sheet", action("sheet", campaign, card.character_id, card.system.key)))
    more += [Option("Pause", action("pause", *ids))] * card.may_pause
    more.append(Option("Abandon…" if running else "Withdraw…", action("giveup", campaign, project)))
    tools = [Option(move_label(move), _move(card, move)) for move in options if move.gm]
    tools += edits if gm and card.phase is not Phase.DRAFT else []
    return [Menu("More…", more), Menu("GM: change or revise…", tools)]


def _verdicts(card: Card) -> list[Button]:
    reject = Button("Reject…", _verdict(card, "reject"), DANGER)
    if card.altered:
        return [Button("Offer the revision…", _verdict(card, "revise"), PRIMARY), reject]
    label, verdict = ("Approve anyway", "override") if card.objections else ("Approve", "approve")
    return [
        Button(label, action("approve", *card.ids, card.allowance, verdict), GO),
        Button("Approve with…", _verdict(card, verdict)),
        Button("Send back…", _verdict(card, "revise")),
        reject,
    ]


def _verdict(card: Card, verdict: str) -> str:
    return action("verdict", *card.ids, card.allowance, verdict)


def _edit_button(card: Card) -> Button:
    return Button("Edit…", action("edit", *card.ids[:2], "spec", ""))


def move_label(move: Move) -> str:
    return move.label + "…" * bool(move.inputs)


def _move(card: Card, move: Move) -> str:
    return action("fill", *card.ids, move.name) if move.inputs else action("move", *card.ids, move.name, 1)
