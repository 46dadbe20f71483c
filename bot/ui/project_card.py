"""A project's card: where it stands, what just happened, and what can be done now."""

from bot.service.cards import Card
from bot.service.records import RUNNING, UNDER_TALKS, Phase
from bot.ui import events, project_controls
from bot.ui.odds import quote_text
from bot.ui.screen import DANGER, Button, Screen, action, message
from bot.ui.text import BLUE, GOLD, GREEN, GREY, RED, bullets, clip, embed, escape, fact_lines, last_lines, prose
from rules.core import Audience, Status, count

PHASES = {
    Phase.DRAFT: "Draft",
    Phase.PROPOSED: "Waiting for a GM",
    Phase.REVISED: "Revised by a GM",
    Phase.ACTIVE: "Under way",
    Phase.PAUSED: "Paused",
    Phase.SUCCESS: "Finished",
    Phase.FAILURE: "Failed",
    Phase.ABANDONED: "Abandoned",
    Phase.HANDED_OVER: "Handed over",
    Phase.REJECTED: "Rejected",
    Phase.WITHDRAWN: "Withdrawn",
}
_COLOURS = {Phase.ACTIVE: BLUE, Phase.SUCCESS: GREEN, Phase.FAILURE: RED} | dict.fromkeys(UNDER_TALKS, GOLD)
_BAR = 10


def project_card(card: Card) -> Screen:
    talks = card.phase in UNDER_TALKS
    story = last_lines(events.digest(card.events, flavour=not card.public), 1000 if talks else 2200)
    if card.phase is Phase.SUCCESS and not story:
        story = f"✨ **{escape(card.character)} has the spell.**"
    effect = "" if card.events and not talks else escape(card.effect if talks else clip(card.effect, 300))
    parts = [f"**{prose(card.notice)}**" * bool(card.notice), story, clip(effect, 1800)]
    parts += [] if card.status else [_standing(card)]
    fields = [(_progress(card.status), _standing(card))] if card.status else []
    fields += [
        ("⛔ Not allowed as it stands", bullets(card.objections)),
        ("The GM changed", bullets(card.revisions)),
        ("The GM says", escape(card.note) * (not card.events and (talks or card.phase is Phase.REJECTED))),
        ("Odds", quote_text(card.odds, neutral=card.neutral)),
        ("The spell", fact_lines(_spell_facts(card)) if talks else ""),
        ("Worth knowing", bullets(card.notices)),
        (card.character, fact_lines(card.sheet) if card.reader is Audience.GM else ""),
        ("The spell", fact_lines(_spell_facts(card)) if not talks and not card.events else ""),
    ]
    secrecy = {"open": "", "private": " · Private", "blind": " · Blind rolls"}[card.rolls]
    made = embed(
        card.name,
        "\n\n".join(filter(None, parts)),
        fields,
        colour=_COLOURS.get(card.phase, GREY),
        author=f"{card.character} · {card.system.title}",
        footer=PHASES[card.phase] + secrecy + " · GM's view" * (card.reader is Audience.GM),
    )
    return Screen(made, project_controls.buttons(card), project_controls.menus(card), public=card.public)


def confirm_abandon(card: Card) -> Screen:
    started = card.phase in RUNNING
    spent = count(card.days, "day") + f" and {card.gold:,} gp" * bool(card.gold)
    loss = f" Its progress will be lost, after {spent}." * (started and bool(card.days))
    verb = "Abandon" if started else "Withdraw"
    keep = Button("Keep it", action("project", *card.ids[:2]))
    return message(f"{verb} {card.name}?{loss}", Button(f"{verb} it", action("abandon", *card.ids), DANGER), keep)


def _spell_facts(card: Card) -> list[tuple[str, str]]:
    return [("Builds on", card.parent)] * bool(card.parent) + card.facts


def _standing(card: Card) -> str:
    lines = [fact_lines(card.status.facts)] if card.status else []
    lists = [("Helpers", ", ".join(name for _, name in card.helpers)), ("GM's modifiers", ", ".join(card.modifiers))]
    lines.append(fact_lines([fact for fact in lists if fact[1]]))
    if card.phase not in (*UNDER_TALKS, Phase.REJECTED, Phase.WITHDRAWN):
        lines.append(_tally(card))
    lines.append(f"**Next:** {prose(_coming(card))}")
    return "\n".join(filter(None, lines))


def _progress(status: Status) -> str:
    filled = min(_BAR, _BAR * status.done // status.total)
    return f"{'▰' * filled}{'▱' * (_BAR - filled)} {status.done} of {status.total} {status.unit}"


def _tally(card: Card) -> str:
    spent = (
        f"{'So far' if card.status else 'In all'}: **{count(card.days, 'day')}**"
        + f", **{card.gold:,} gp**" * bool(card.gold)
    )
    held = [] if card.days_in_hand is None else [count(card.days_in_hand, "day")]
    held += [] if card.purse is None else [f"{card.purse:,} gp"]
    return spent + (f" · In hand: **{'**, **'.join(held)}**" if held and card.status else "")


def _coming(card: Card) -> str:
    gm, timed = card.reader is Audience.GM, card.allowance > 0
    match card.phase:
        case Phase.DRAFT if card.objections:
            return "Edit it, or ask a GM for an exception."
        case Phase.DRAFT:
            return "Send it to the GMs, or edit it first."
        case Phase.PROPOSED if gm:
            grant = f" Approving grants {count(card.allowance, 'day')}, enough 19 times in 20." * timed
            asks = f" “Approve with…” lets you set: {', '.join(card.gm_values)}." * bool(card.gm_values)
            rule = f"Rule on the proposal.{grant}{asks}"
            return "Your changes go back to the player to accept." if card.altered else rule
        case Phase.PROPOSED:
            return "A GM rules on it. You will be mentioned when they do."
        case Phase.REVISED:
            grant = f" Accepting grants {count(card.allowance, 'day')}." * timed
            return f"{'The player may accept' if gm else 'Accept'} these terms, or counter with changes.{grant}"
        case Phase.PAUSED:
            return "Resume when you are ready."
        case Phase.SUCCESS:
            return "See it with /spellbook show, or begin another with /research start."
    if not card.status:
        return "Begin another with /research start."
    if card.waiting == "gm" and "GM" not in card.status.next:
        return f"{card.status.next} (Waiting for a GM.)"
    is_new = not card.days and project_controls.repeatable_step(card)
    return card.status.next + " “Keep going” plays on until you are needed." * bool(is_new)
