"""The six Risks, and the rulings that follow from them."""

from typing import get_args

from rules.core import D2, D4, D20, D100, Die, Kind, count, move
from rules.systems.risk.household import ADDICTION
from rules.systems.risk.models import Alignment, Cure, T, V
from rules.systems.risk.modifiers import library_worth, uses_lab

CHANCE = 50
MADNESS = "madness"
# A grid, in rows of three: one place on is a step toward chaos, and one row on a step toward evil.
ALIGNMENTS = get_args(Alignment.__value__)
TOWARD_CHAOS, TOWARD_EVIL = 1, 3


def mark_of_the_beast(turn: T) -> None:
    change = turn.tell("mutation")
    turn.change(charisma=max(1, turn.sheet.charisma - 1))
    turn.mishap("Mark of the Beast", change, "The change is permanent, and costs 1 Charisma.")
    lasting = change.replace("{who}", "the wizard").replace("{spell}", turn.name)
    turn.mark("affliction", f"Mark of the Beast. {lasting[:1].upper()}{lasting[1:]}", "mutation")


def addiction(turn: T) -> None:
    gold = max(1, turn.amount("Daily fix, 4d6 − Constitution", Die(4, 6)) - turn.sheet.constitution)
    if earlier := turn.sheet.marked("affliction", ADDICTION):
        gold = max(gold, earlier.level)
    effect = f"A fix costs {gold} gp a day. Without it, all rolls are at −4 and spells fail 25% of the time."
    turn.mishap("Addiction", turn.tell("addiction"), f"{effect} Restoration cures it, and drains 1d2 levels.")
    turn.change(marks=tuple(mark for mark in turn.sheet.marks if mark != earlier))
    turn.mark("affliction", f"Addiction. {effect}", ADDICTION, gold)


def explosion(turn: T) -> None:
    damage = turn.amount("Explosion damage", Die(turn.spec.spell_level, 6))
    effect = f"{damage} magic flame damage, or {damage // 2} on a save as against a fireball. No resistance applies."
    if uses_lab(turn):
        turn.change(laboratory=0)
        effect += " The lab is destroyed."
    if turn.sheet.library_nearby and library_worth(turn.sheet):
        turn.change(library=0, spellbooks=0)
        effect += " The library burns."
    turn.mishap("Explosion", turn.tell("explosion"), effect)


def alignment_shift(turn: T) -> None:
    place = ALIGNMENTS.index(turn.sheet.alignment)
    chaotic, evil = place % 3 == 2, place // 3 == 2
    if chaotic and evil:
        turn.change(losing_mind=True)
        effect = "There is nothing beyond Chaotic Evil but madness. If a GM confirms it, the character is forfeit."
        turn.mishap("Madness", turn.tell("madness"), effect)
        return
    toward_chaos = evil or (not chaotic and turn.amount("Coin: 1 for chaos, 2 for evil", D2) == 1)
    alignment = ALIGNMENTS[place + (TOWARD_CHAOS if toward_chaos else TOWARD_EVIL)]
    turn.change(alignment=alignment)
    effect = f"Alignment slips to {alignment.replace('_', ' ').title()}."
    turn.mishap("Alignment Shift", turn.tell("alignment_shift"), effect)


def defilement(turn: T) -> None:
    match turn.spec.surroundings:
        case "populated":
            harm = f"Monsters are made of {count(turn.amount('Bystanders', D4), 'bystander')}."
        case "corpses":
            harm = "The dead nearby rise."
        case "wilderness":
            harm = "Savage and uncanny things come to live in the blight."
    effect = f"The land is blighted, as far and as foully as the GM thinks fits a level {turn.spec.spell_level} spell."
    turn.mishap("Defilement", turn.tell("defilement"), f"{effect} {harm} Whoever is blamed will answer for it.")
    turn.mark("affliction", f"Defiled the land while studying {turn.name}. {harm}", "defilement")


def create_monster(turn: T) -> None:
    face = turn.amount("Monster's strength", D20)
    rating = turn.spec.spell_level * (3 if face == 1 else 2 if face <= 4 else 1)
    turn.mishap(
        "Create Monster",
        turn.tell("monster"),
        f"A CR {rating} monster is loose; the GM rolls it on an encounter chart, until one suits the spell. "
        "It runs for days to find a lair, and is always hostile to its maker. If it can think, it knows who that is.",
    )
    turn.mark("affliction", f"Made a hostile CR {rating} monster while studying {turn.name}.", "monster")


RISKS = (
    ("Mark of the Beast", mark_of_the_beast),
    ("Addiction", addiction),
    ("Explosion", explosion),
    ("Alignment Shift", alignment_shift),
    ("Defilement", defilement),
    ("Create Monster", create_monster),
)


@move("Face a Risk", Kind.AUTO, when=lambda view: view.state.risks_left > 0)
def face_risk(turn: T) -> None:
    turn.state.risks_left -= 1
    name, come_true = turn.draw("Which Risk", RISKS)
    if turn.under(name, D100, [("Chance", CHANCE)], fate) == "comes true":
        come_true(turn)
    else:
        turn.note(f"{name} threatens, and passes. {turn.tell('near_miss')}")


def fate(roll: int, chance: int) -> str:
    """In words, since “pass” would read as good news."""
    return "comes true" if roll <= chance else "averted"


def is_losing_mind(view: V) -> bool:
    return view.sheet.losing_mind


@move("Confirm the madness", Kind.CHOICE, gm=True, on_sheet=True, when=is_losing_mind)
def confirm_madness(turn: T) -> None:
    turn.change(losing_mind=False)
    turn.mark("affliction", "Lost to madness. The character now belongs to the GM.", MADNESS)
    turn.note("{who} is lost to madness, and passes into the GM's hands.")


@move("Spare the wizard's mind", Kind.CHOICE, gm=True, on_sheet=True, when=is_losing_mind)
def spare_mind(turn: T) -> None:
    turn.change(losing_mind=False)
    turn.note("{who} comes back from the edge, this time.")


@move(
    "Cure the addiction",
    Kind.OPTION,
    inputs=Cure,
    gm=True,
    on_sheet=True,
    when=lambda view: view.sheet.marked("affliction", ADDICTION) is not None,
)
def cure_addiction(turn: T, cure: Cure) -> None:
    sheet = turn.sheet
    habit = sheet.marked("affliction", ADDICTION)
    level = max(1, sheet.level - turn.amount("Levels drained", D2)) if cure.drain else sheet.level
    turn.change(marks=tuple(mark for mark in sheet.marks if mark != habit), withdrawal=False)
    if level < sheet.level:
        turn.change(level=level, claimed_to=max(sheet.level, sheet.claimed_to))
    turn.note("{who} is free of the addiction" + (f", and falls to level {level}." if level < sheet.level else "."))
